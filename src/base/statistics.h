/* Counting, weighted choice, and how far a sample can be trusted. */
#ifndef KIBITZER_BASE_STATISTICS_H
#define KIBITZER_BASE_STATISTICS_H

#include "base/random.h"

/* Ways to choose k of n, and 0 where there are none. Exact below 2^53. */
double binomial(int n, int k);

/* A running mean. Starts as {0}. */
struct mean {
    double count, sum, squares;
};
void mean_add(struct mean *mean, double value);
double mean_value(const struct mean *mean);
/* The standard error; 0 with fewer than two values. */
double mean_error(const struct mean *mean);

/* Standard errors to each side of a 95% interval. */
#define ERRORS_IN_95_PERCENT 1.96

double share_error(double share, double trials);
/* Wilson's 95% interval, which stays sensible when nearly every trial goes one way. */
struct interval {
    double low, high;
};
struct interval share_interval(double successes, double trials);
/* The same for scores from 0 to 1. Draws vary less than wins and losses, and so narrow it. */
struct interval mean_score_interval(const struct mean *scores);
/* Student's 95% interval, for values with no bounds. It needs two of them. */
struct interval mean_interval(const struct mean *mean);

/* Draws an index in proportion to its weight, in constant time (Walker's alias method). */
struct lottery {
    int count;
    struct lottery_slot {
        uint64_t keep; /* the chance of this slot's own index, in 2^63 */
        int otherwise;
    } * slots;
};
/* At least one weight must be positive. */
struct lottery lottery_new(const double *weights, int count);
void lottery_free(struct lottery *lottery);

static inline int lottery_draw(const struct lottery *lottery, struct random *random)
{
    uint64_t bits = random_next(random);
    int index = random_bits_take(&bits, lottery->count);
    const struct lottery_slot *slot = &lottery->slots[index];
    int kept = -(bits >> 1 < slot->keep); /* No branch could be predicted. */
    return (index & kept) | (slot->otherwise & ~kept);
}

#endif
