/* Counts tours exactly, by sweeping the board and merging partial tours that have the same future.
 */
#ifndef KIBITZER_ENGINE_KNIGHT_COUNT_H
#define KIBITZER_ENGINE_KNIGHT_COUNT_H

#include "base/task.h"
#include "engine/knight/grid.h"

/* The longest that the board's shorter side may be, and its longer. */
enum { COUNT_CLOSED_SIDE = 7, COUNT_OPEN_SIDE = 6, COUNT_LONG_SIDE = 1000 };

/* Closed tours are counted as cycles with no start or direction; otherwise every numbering of the
 * squares counts. Adds the number to `decimal`. */
bool tour_count(struct grid grid, bool closed, size_t memory, struct task *task,
                struct text *decimal, struct error *error);

#endif
