/* The value of a matrix to the player who chooses its rows, against an opponent who minimises it.
 */
#ifndef KIBITZER_ENGINE_MATRIX_ZERO_SUM_H
#define KIBITZER_ENGINE_MATRIX_ZERO_SUM_H

#include "engine/matrix/points.h"

/* Far more than anyone reads, and still a few megabytes. */
enum { MAX_LISTED_POINTS = 20000 };

struct zero_sum {
    mpq_t value;
    struct points optimal[2]; /* extreme optimal mixtures: of the rows, and of the columns */
    bool is_complete;
};

/* Moves and scales payoffs to be positive whole numbers. */
struct table zero_sum_positive_payoffs(const struct table *payoffs);
/* An empty answer that can be freed; solving needs none. */
void zero_sum_init(struct zero_sum *answer);
/* Finds one optimal mixture for each side, or `all` of them. False if it was stopped before that;
 * either way the answer must be freed. */
bool zero_sum_solve(struct zero_sum *answer, const struct table *payoffs, bool all,
                    const struct task *task);
void zero_sum_free(struct zero_sum *answer);
/* The best that a pure strategy guarantees, and the first row that does. */
mpq_srcptr pure_guarantee(const struct table *payoffs, int *row);

#endif
