/* Starts from all that could be had with the cards showing, and gives up as little as it can. Each
 * clash that the search finds must lose one of its parts, so this is a least hitting set, found by
 * branch and bound while the clashes are still being discovered. */
#include "engine/bridge/suit/choose.h"

#include "base/alloc.h"
#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PARTS = 64 * PROMISE_MAX_WORDS, BRANCHES_BETWEEN_TRIES = 16 };

struct chooser {
    struct suit_search *search;
    const struct spot *start;
    struct round first; /* the lead being tried */
    double weights[MAX_PARTS];
    int order[MAX_PARTS]; /* the parts, lightest first */
    int part_count;
    struct promises clashes;
    struct promise best;
    double best_weight;
    long branches;
};

static double weight_of(const struct chooser *chooser, const struct promise *promise)
{
    double total = 0;
    for (int word = 0; word < promise->words; word++)
        for (uint64_t left = promise->bits[word]; left; left &= left - 1)
            total += chooser->weights[64 * word + lowest_bit(left)];
    return total;
}

/* If the promise cannot be kept, notes a clash in it from which no part can be spared. */
static bool keeps(struct chooser *chooser, const struct promise *promise)
{
    struct promise found;
    struct promise *clash = &found;
    if (lead_keeps(chooser->search, chooser->start, chooser->first, promise, clash))
        return true;
    for (int i = 0; i < chooser->part_count; i++) {
        struct promise fewer = *clash;
        struct promise smaller;
        promise_remove(&fewer, chooser->order[i]);
        if (promise_has(clash, chooser->order[i]) &&
            !lead_keeps(chooser->search, chooser->start, chooser->first, &fewer, &smaller))
            *clash = smaller;
    }
    promises_add(&chooser->clashes, clash);
    return false;
}

/* What is known of one branch: each clash costs at least its cheapest part, which is then paid. */
struct bound {
    struct promise unpaid;
    double left[MAX_PARTS];
    double cost;
};

/* False if all of the clash's parts are firm. */
static bool pay(struct bound *bound, const uint64_t *clash, const struct promise *firm)
{
    double least = -1;
    for (int word = 0; word < firm->words; word++)
        for (uint64_t parts = clash[word] & ~firm->bits[word]; parts; parts &= parts - 1)
            if (least < 0 || bound->left[64 * word + lowest_bit(parts)] < least)
                least = bound->left[64 * word + lowest_bit(parts)];
    for (int word = 0; word < firm->words; word++)
        for (uint64_t parts = clash[word] & ~firm->bits[word]; parts; parts &= parts - 1)
            if ((bound->left[64 * word + lowest_bit(parts)] -= least) <= 0)
                promise_remove(&bound->unpaid, 64 * word + lowest_bit(parts));
    bound->cost += least;
    return least >= 0;
}

/* The clash's parts that could still be given up; more than any if it is not within the promise. */
static int open_parts(const uint64_t *clash, const struct promise *promise,
                      const struct promise *firm)
{
    int count = 0;
    for (int word = 0; word < firm->words; word++) {
        if (clash[word] & ~promise->bits[word])
            return MAX_PARTS;
        count += count_bits(clash[word] & ~firm->bits[word]);
    }
    return count;
}

/* Pays the known clashes, the tightest first. False if the branch cannot beat the best so far. */
static bool find_bound(struct chooser *chooser, const struct promise *hope,
                       const struct promise *firm, struct bound *bound)
{
    double slack = weight_of(chooser, hope) - chooser->best_weight;
    bound->unpaid = *hope;
    bound->cost = 0;
    memcpy(bound->left, chooser->weights, 64 * (size_t)hope->words * sizeof(double));
    for (int most = 1, next; most < MAX_PARTS; most = next) {
        next = MAX_PARTS;
        for (int i = 0; i < chooser->clashes.count; i++) {
            const uint64_t *known = chooser->clashes.bits + i * hope->words;
            int open = open_parts(known, &bound->unpaid, firm);
            if (open > most)
                next = min_int(next, open);
            else if (!pay(bound, known, firm) || bound->cost >= slack)
                return false;
        }
    }
    return slack > 0;
}

/* Takes back, heaviest first, whatever was paid for but causes no known clash, and tries that if it
 * would be the best so far. False if it turned up a new clash. */
static bool try_candidate(struct chooser *chooser, struct promise candidate,
                          const struct promise *hope)
{
    for (int i = chooser->part_count - 1; i >= 0; i--) {
        struct promise clash;
        int part = chooser->order[i];
        if (!promise_has(hope, part) || promise_has(&candidate, part))
            continue;
        promise_add(&candidate, part);
        if (promises_find_within(&chooser->clashes, &candidate, &clash))
            promise_remove(&candidate, part);
    }
    if (weight_of(chooser, &candidate) <= chooser->best_weight)
        return true;
    if (!keeps(chooser, &candidate))
        return false;
    chooser->best = candidate;
    chooser->best_weight = weight_of(chooser, &candidate);
    return true;
}

/* The part on which most hangs, among those of unsettled clashes; -1 if there are none. */
static int part_in_doubt(const struct chooser *chooser, const struct promise *hope,
                         const struct promise *firm, double *stakes)
{
    int most = -1;
    memset(stakes, 0, 64 * (size_t)hope->words * sizeof *stakes);
    for (int i = 0; i < chooser->clashes.count; i++) {
        const uint64_t *known = chooser->clashes.bits + i * hope->words;
        int open = open_parts(known, hope, firm);
        for (int word = 0; word < hope->words && open < MAX_PARTS; word++) {
            for (uint64_t parts = known[word] & ~firm->bits[word]; parts; parts &= parts - 1) {
                int part = 64 * word + lowest_bit(parts);
                stakes[part] += chooser->weights[part] / (open * open);
                most = most < 0 || stakes[part] > stakes[most] ? part : most;
            }
        }
    }
    return most;
}

/* Looks among the promises within `hope` that include `firm`. */
static void explore(struct chooser *chooser, struct promise hope, struct promise firm,
                    struct bound *bound)
{
    while (!task_stopped(&chooser->search->task) && find_bound(chooser, &hope, &firm, bound)) {
        int part = part_in_doubt(chooser, &hope, &firm, bound->left);
        bool tries = part < 0 || ++chooser->branches % BRANCHES_BETWEEN_TRIES == 0;
        if (tries && !try_candidate(chooser, bound->unpaid, &hope)) {
            chooser->branches = -1;
            continue;
        }
        if (part < 0)
            return;
        struct promise firmer = firm;
        int plane = 64 * chooser->search->plane_words;
        /* In one layout, to promise some tricks is to promise fewer too. */
        for (int fewer = part; fewer >= 0; fewer -= plane)
            promise_add(&firmer, fewer);
        explore(chooser, hope, firmer, bound);
        for (int more = part; more < 64 * hope.words; more += plane)
            promise_remove(&hope, more);
    }
}

struct promise promise_choose(struct suit_search *search, const struct spot *start,
                              const double *weights)
{
    struct promise hope = spot_best_case(search, start);
    struct chooser *chooser = alloc_zeroed(1, sizeof *chooser);
    struct bound *bound = alloc_zeroed(1, sizeof *bound);
    chooser->search = search;
    chooser->start = start;
    chooser->best.words = hope.words;
    for (int part = 0; part < 64 * hope.words; part++) {
        double weight = chooser->weights[part] =
            promise_has(&hope, part) ? weights[part % (64 * search->plane_words)] : 0;
        if (weight <= 0) {
            promise_remove(&hope, part);
            continue;
        }
        int at = chooser->part_count++;
        for (; at && chooser->weights[chooser->order[at - 1]] > weight; at--)
            chooser->order[at] = chooser->order[at - 1];
        chooser->order[at] = part;
    }
    /* With the first lead fixed, clashes are much smaller and bound more tightly. The first pass
     * only finds a good line, to cut the second short. */
    for (int pass = 0; pass < 4; pass++) {
        for (unsigned leads = spot_choices(search, start, pass % 2); leads; leads &= leads - 1) {
            struct promise nothing = {hope.words};
            chooser->first = (struct round){pass % 2, lowest_bit(leads)};
            chooser->clashes.count = 0;
            chooser->branches = -1;
            if (pass >= 2)
                explore(chooser, hope, nothing, bound);
            while (pass < 2 && !task_stopped(&search->task) &&
                   find_bound(chooser, &hope, &nothing, bound) &&
                   !try_candidate(chooser, bound->unpaid, &hope))
                continue;
        }
    }
    struct promise best = chooser->best;
    free(chooser->clashes.bits);
    free(chooser);
    free(bound);
    return best;
}
