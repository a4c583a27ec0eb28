/* Arimaa by Monte Carlo search: a few of the best-looking turns at a time, and short playouts that
 * the evaluation ends. */
#ifndef KIBITZER_ENGINE_ARIMAA_MONTE_CARLO_H
#define KIBITZER_ENGINE_ARIMAA_MONTE_CARLO_H

#include "engine/arimaa/position.h"
#include "search/mcts.h"

void arimaa_think_by_playouts(struct mcts *tree, const struct arimaa_position *position,
                              const struct effort *effort, const struct task *task,
                              struct thought *thought);

#endif
