#include "base/statistics.h"

#include "base/alloc.h"

#include <math.h>
#include <stdlib.h>

double binomial(int n, int k)
{
    if (k < 0 || k > n)
        return 0;
    double ways = 1;
    for (int i = 1; i <= k && i <= n - k; i++)
        ways = ways * (n + 1 - i) / i;
    return ways;
}

void mean_add(struct mean *mean, double value)
{
    mean->count++;
    mean->sum += value;
    mean->squares += value * value;
}

double mean_value(const struct mean *mean)
{
    return mean->count > 0 ? mean->sum / mean->count : 0;
}

double mean_error(const struct mean *mean)
{
    if (mean->count < 2)
        return 0;
    double spread = mean->squares - mean->sum * mean_value(mean);
    return sqrt(fmax(spread, 0) / (mean->count - 1) / mean->count);
}

double share_error(double share, double trials)
{
    return trials > 0 ? sqrt(fmax(share * (1 - share), 0) / trials) : 0;
}

struct interval share_interval(double successes, double trials)
{
    const double z = ERRORS_IN_95_PERCENT;
    if (trials <= 0)
        return (struct interval){0, 1};
    double centre = (successes + z * z / 2) / (trials + z * z);
    double reach =
        z * sqrt(successes * (trials - successes) / trials + z * z / 4) / (trials + z * z);
    return (struct interval){fmax(centre - reach, 0), fmin(centre + reach, 1)};
}

double mean_score_margin(const struct mean *scores)
{
    if (mean_error(scores) > 0)
        return ERRORS_IN_95_PERCENT * mean_error(scores);
    /* Scores that are all alike have no spread, yet a few of them prove little. */
    struct interval wilson = share_interval(scores->sum, scores->count);
    return fmax(mean_value(scores) - wilson.low, wilson.high - mean_value(scores));
}

struct lottery lottery_new(const double *weights, int count)
{
    struct lottery lottery = {count, alloc_zeroed((size_t)count, sizeof *lottery.slots)};
    struct lottery_slot *slots = lottery.slots;
    int *waiting = alloc_zeroed((size_t)count, sizeof *waiting); /* light ones, then heavy ones */
    double *shares = alloc_zeroed((size_t)count, sizeof *shares);
    int light = 0;
    int heavy = count;
    int heaviest = 0;
    double total = 0;
    for (int i = 0; i < count; i++) {
        total += weights[i];
        heaviest = weights[i] > weights[heaviest] ? i : heaviest;
    }
    for (int i = 0; i < count; i++) {
        shares[i] = weights[i] / total * count;
        slots[i].otherwise = heaviest;
        waiting[shares[i] < 1 ? light++ : --heavy] = i;
    }
    /* Each light slot is filled up from a heavy one, which may then be light itself. */
    while (light > 0 && heavy < count) {
        int filled = waiting[--light];
        slots[filled].otherwise = waiting[heavy];
        shares[waiting[heavy]] -= 1 - shares[filled];
        if (shares[waiting[heavy]] < 1)
            waiting[light++] = waiting[heavy++];
    }
    for (int i = 0; i < count; i++)
        slots[i].keep = (uint64_t)ldexp(fmin(fmax(shares[i], 0), 1), 63);
    free(shares);
    free(waiting);
    return lottery;
}

void lottery_free(struct lottery *lottery)
{
    free(lottery->slots);
    *lottery = (struct lottery){0};
}
