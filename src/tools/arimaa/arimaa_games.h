/* Quick games of Arimaa between two copies of a network, for fit_arimaa to learn from. */
#ifndef KIBITZER_TOOLS_ARIMAA_ARIMAA_GAMES_H
#define KIBITZER_TOOLS_ARIMAA_ARIMAA_GAMES_H

#include "base/random.h"
#include "engine/arimaa/evaluate.h"

enum { MAX_GAME_TURNS = 200 };

/* Files of games are rows of these, in this machine's byte order. */
struct arimaa_game {
    struct arimaa_board start;
    int length;
    int winner; /* -1 if the game was cut off */
    arimaa_steps turns[MAX_GAME_TURNS];
    bool whims[MAX_GAME_TURNS]; /* turns that were not the player's best */
};

/* There is a network for each side. */
void play_quick_game(const struct arimaa_network *const *networks, struct random *random,
                     struct arimaa_game *game);

#endif
