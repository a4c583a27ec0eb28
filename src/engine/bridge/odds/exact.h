/* The exact chance of a condition on the points and shapes of one or two hands. */
#ifndef KIBITZER_ENGINE_BRIDGE_ODDS_EXACT_H
#define KIBITZER_ENGINE_BRIDGE_ODDS_EXACT_H

#include "base/task.h"
#include "engine/bridge/dealing/script.h"

/* False if the condition is of another kind, if its arithmetic can fail, or when stopped. */
bool exact_chance(const struct script *script, double *chance, struct task *task);

#endif
