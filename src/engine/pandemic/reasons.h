/* Why a plan does what it does, in words. */
#ifndef KIBITZER_ENGINE_PANDEMIC_REASONS_H
#define KIBITZER_ENGINE_PANDEMIC_REASONS_H

#include "engine/pandemic/advisor.h"

/* For the plan's action at this place; `game` is as it stands just before that action. */
struct label reason_for(const struct pandemic *game, const struct plan *plan, int place);

#endif
