/* Finds the hands that a condition restricts most, and orders them from a builder. */
#ifndef KIBITZER_ENGINE_BRIDGE_DEALING_PLAN_H
#define KIBITZER_ENGINE_BRIDGE_DEALING_PLAN_H

#include "engine/bridge/dealing/builder.h"
#include "engine/bridge/dealing/expression.h"

/* Every deal that meets the condition is among those built. NULL if none can. */
struct builder *plan_builder(const struct terms *terms, int condition, const struct deal *known);

#endif
