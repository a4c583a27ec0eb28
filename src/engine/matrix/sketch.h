/* A dictionary in floating point, each number with a bound on its error. It pivots a hundred times
 * as fast as the exact one, and is believed only where the bounds leave no doubt. */
#ifndef KIBITZER_ENGINE_MATRIX_SKETCH_H
#define KIBITZER_ENGINE_MATRIX_SKETCH_H

#include "engine/matrix/dictionary.h"

struct estimate {
    double value, error;
};

/* Laid out as a dictionary is, and divided by its determinant. */
struct sketch {
    int rows, columns;
    struct estimate *cells;
};

enum { UNSURE = -1 };

static inline struct estimate *sketch_at(const struct sketch *sketch, int row, int column)
{
    return sketch->cells + row * (sketch->columns + 1) + column;
}

/* Anything that has overflowed is neither. */
static inline bool is_surely_positive(struct estimate estimate)
{
    return estimate.value > estimate.error;
}

static inline bool is_surely_negative(struct estimate estimate)
{
    return -estimate.value > estimate.error;
}

struct sketch sketch_new(int rows, int columns);
void sketch_trace(struct sketch *sketch, const struct dictionary *dictionary);
/* The two may be one. */
void sketch_pivot(struct sketch *to, const struct sketch *from, int row, int column);
/* Whether every basic variable is surely above 0, so that the vertex is not degenerate. */
bool sketch_is_clear(const struct sketch *sketch);
/* These need it to be clear, and may be UNSURE. The first is the ratio test. */
int sketch_leaving_row(const struct sketch *sketch, int column);
/* Whether, after a pivot, another column would raise the objective. */
int sketch_would_improve(const struct sketch *sketch, int row, int column, int other);

#endif
