/* Runs a Monte Carlo search as a board game's engine. */
#ifndef KIBITZER_ENGINE_BOARD_MONTE_CARLO_H
#define KIBITZER_ENGINE_BOARD_MONTE_CARLO_H

#include "engine/board/thought.h"
#include "search/mcts.h"

/* The variations hold the tree's own moves, and no score. */
void monte_carlo_think(struct mcts *tree, void *const *players, int threads,
                       const struct effort *effort, const struct task *task,
                       struct thought *thought);

#endif
