/* The correlated equilibrium that is best for a goal. For any number of players. */
#ifndef KIBITZER_ENGINE_MATRIX_CORRELATED_H
#define KIBITZER_ENGINE_MATRIX_CORRELATED_H

#include "base/task.h"
#include "engine/matrix/game.h"

/* Its linear programme has a constraint for every two strategies of a player. */
enum { CORRELATED_MAX_SIZE = 1000000 };

/* `goal` is each cell's worth, and `chances` becomes each cell's probability. */
bool correlated_solve(const struct game *game, const struct table *goal, struct table *chances,
                      const struct task *task, struct error *error);

#endif
