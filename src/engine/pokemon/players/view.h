/* What one side can see of a battle, and the battles that fit it. */
#ifndef KIBITZER_ENGINE_POKEMON_PLAYERS_VIEW_H
#define KIBITZER_ENGINE_POKEMON_PLAYERS_VIEW_H

#include "engine/pokemon/battle/battle.h"
#include "engine/pokemon/teams/usage.h"

/* The foe's members hold only what has been seen, with HP in percent. Their order, and that of
 * their moves, is by name, since the real one is not known either. */
struct view {
    struct battle battle;
    int side;
    uint8_t trapped; /* its own slots that cannot switch, a bit each */
};

void view_of(const struct battle *battle, int side, struct view *view);
/* A whole battle with the foe's sets drawn from the table; without `random`, the likeliest. */
void view_imagine(const struct view *view, const struct usage_table *usage, struct random *random,
                  struct battle *battle);
/* Never 0 or 100 by rounding. */
int member_percent(const struct member *member);

#endif
