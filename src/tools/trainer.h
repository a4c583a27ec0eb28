/* What the chess and Arimaa networks have in common. Each is rows of weights, a row for each thing
 * that can be seen on a board. The rows of a position are summed, and each column of the sum is a
 * unit. The games differ in how they see a board and in what they fit it to; the units, the
 * descent and the printed form are the same. */
#ifndef KIBITZER_TOOLS_TRAINER_H
#define KIBITZER_TOOLS_TRAINER_H

#include <stdint.h>

struct activation {
    float value, slope;
};

/* A unit is its sum, clipped to from 0 to `ceiling` and squared, over `scale`. */
static inline struct activation trainer_activate(float sum, float ceiling, float scale)
{
    float clipped = sum < 0 ? 0 : sum;
    if (clipped > ceiling)
        return (struct activation){.value = ceiling * ceiling / scale, .slope = 0};
    return (struct activation){.value = clipped * clipped / scale, .slope = 2 * clipped / scale};
}

/* One row of weights, and what Adam keeps for it. All are `width` long. */
struct trained_row {
    int width;
    float *weights;
    float *gradient;         /* summed since the last step */
    float *momentum, *scale; /* running means of the gradient, and of its square */
    float rate;              /* how far a step moves a weight, at most */
    float pull;              /* toward zero, in proportion to the weight */
    float least_scale;       /* keeps a gradient that is only noise from making full steps */
};

/* One step of Adam, which clears the gradient. */
void trainer_step(struct trained_row row);
/* From 0 to 1. Full steps at the start would push many units below zero, where they stop learning.
 */
float trainer_warmth(int steps_taken, int warming_steps);
/* As an initialiser in C. Zeros at the end are left to the compiler. */
void trainer_print_row(const int16_t *weights, int width);
/* The first line of a file of weights, which says what made it. */
void trainer_print_command(int count, char **arguments);

#endif
