/* One thread's alpha-beta search, a step at a time, below the root's turns. */
#ifndef KIBITZER_ENGINE_ARIMAA_SEARCHER_H
#define KIBITZER_ENGINE_ARIMAA_SEARCHER_H

#include "base/task.h"
#include "engine/arimaa/evaluate.h"
#include "search/table.h"

enum {
    ARIMAA_WIN = 30000,
    ARIMAA_SURE_WIN = 29000,
    ARIMAA_INFINITY = 31000,
    ARIMAA_MAX_DEPTH = 40
};

struct arimaa_searcher {
    struct transpositions *table;
    const struct task *task;
    const struct arimaa_network *network;
    uint64_t nodes, next_check;
    bool stopped;
    arimaa_steps killers[ARIMAA_MAX_DEPTH + 2 * STEPS_IN_A_TURN][2];
    int history[2][2][256]; /* by side, by whether it dislodges, and by first step */
};

/* For the side that has just made a turn on this board, which is still its `mover`. The depth is in
 * steps; at 0 only goals and captures are followed. */
int search_after_turn(struct arimaa_searcher *searcher, const struct arimaa_board *board, int depth,
                      int alpha, int beta);
/* The turn that the table holds for the mover, as far as it goes; 0 for none. */
arimaa_steps arimaa_remembered_turn(const struct transpositions *table,
                                    const struct arimaa_board *board);

#endif
