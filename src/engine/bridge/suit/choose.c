/* Starts from all that could be had with the cards showing, and gives up as little as it can. Each
 * clash that the search finds must lose one of its parts, so this is a least hitting set, found by
 * branch and bound while the clashes are still being discovered. */
#include "engine/bridge/suit/choose.h"

#include "base/alloc.h"
#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PARTS = 64 * PROMISE_MAX_WORDS, BRANCHES_BETWEEN_TRIES = 16, WARM_UP_CLASHES = 1000 };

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

/* A branch looks among the promises within `hope` that include `firm`. */
struct branch {
    struct promise hope, firm;
    struct promises clashes; /* those within the hope: deep in the search, few of all those known */
    int clashes_seen;        /* of the chooser's */
};

static void update_clashes(const struct chooser *chooser, struct branch *branch)
{
    promises_keep_within(&branch->clashes, &branch->hope);
    promises_add_within(&branch->clashes, &chooser->clashes, branch->clashes_seen, &branch->hope);
    branch->clashes_seen = chooser->clashes.count;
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
static bool find_bound(struct chooser *chooser, struct branch *branch, struct bound *bound)
{
    const struct promise *hope = &branch->hope;
    const struct promise *firm = &branch->firm;
    update_clashes(chooser, branch);
    double slack = weight_of(chooser, hope) - chooser->best_weight;
    bound->unpaid = *hope;
    bound->cost = 0;
    memcpy(bound->left, chooser->weights, 64 * (size_t)hope->words * sizeof(double));
    for (int most = 1, next; most < MAX_PARTS; most = next) {
        next = MAX_PARTS;
        for (int i = 0; i < branch->clashes.count; i++) {
            const uint64_t *known = branch->clashes.bits + i * hope->words;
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
static bool try_candidate(struct chooser *chooser, const struct branch *branch,
                          struct promise candidate)
{
    for (int i = chooser->part_count - 1; i >= 0; i--) {
        struct promise clash;
        int part = chooser->order[i];
        if (!promise_has(&branch->hope, part) || promise_has(&candidate, part))
            continue;
        promise_add(&candidate, part);
        if (promises_find_within(&branch->clashes, &candidate, &clash))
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
static int part_in_doubt(const struct chooser *chooser, const struct branch *branch, double *stakes)
{
    const struct promise *hope = &branch->hope;
    const struct promise *firm = &branch->firm;
    int most = -1;
    memset(stakes, 0, 64 * (size_t)hope->words * sizeof *stakes);
    for (int i = 0; i < branch->clashes.count; i++) {
        const uint64_t *known = branch->clashes.bits + i * hope->words;
        int open = open_parts(known, hope, firm);
        for (int word = 0; word < hope->words; word++) {
            for (uint64_t parts = known[word] & ~firm->bits[word]; parts; parts &= parts - 1) {
                int part = 64 * word + lowest_bit(parts);
                stakes[part] += chooser->weights[part] / (open * open);
                most = most < 0 || stakes[part] > stakes[most] ? part : most;
            }
        }
    }
    return most;
}

/* In one layout, to promise some tricks is to promise fewer too. */
static void make_firm(const struct chooser *chooser, struct branch *branch, int part)
{
    for (; part >= 0; part -= 64 * chooser->search->plane_words)
        promise_add(&branch->firm, part);
}

static void give_up(const struct chooser *chooser, struct branch *branch, int part)
{
    for (; part < 64 * branch->hope.words; part += 64 * chooser->search->plane_words)
        promise_remove(&branch->hope, part);
}

/* Settles the parts that the branch cannot afford to lose, and those that it cannot keep. True if
 * it gave any up. */
static bool settle_parts(const struct chooser *chooser, struct branch *branch,
                         const struct bound *bound)
{
    double spare = weight_of(chooser, &branch->hope) - chooser->best_weight - bound->cost;
    for (int i = 0; i < chooser->part_count; i++) {
        int part = chooser->order[i];
        if (!promise_has(&branch->hope, part) || promise_has(&branch->firm, part))
            continue;
        double loss = 0;
        for (int more = part; more < 64 * branch->hope.words;
             more += 64 * chooser->search->plane_words)
            loss += promise_has(&branch->hope, more) ? bound->left[more] : 0;
        if (loss >= spare)
            make_firm(chooser, branch, part);
    }
    bool gave_up = false;
    for (int i = 0; i < branch->clashes.count; i++) {
        const uint64_t *known = branch->clashes.bits + i * branch->hope.words;
        if (open_parts(known, &branch->hope, &branch->firm) > 1)
            continue;
        gave_up = true;
        for (int word = 0; word < branch->hope.words; word++)
            if (known[word] & ~branch->firm.bits[word])
                give_up(chooser, branch,
                        64 * word + lowest_bit(known[word] & ~branch->firm.bits[word]));
    }
    return gave_up;
}

static void explore(struct chooser *chooser, struct branch *branch, struct bound *bound)
{
    while (!task_stopped(&chooser->search->task) && find_bound(chooser, branch, bound)) {
        if (settle_parts(chooser, branch, bound))
            continue;
        int part = part_in_doubt(chooser, branch, bound->left);
        bool tries = part < 0 || ++chooser->branches % BRANCHES_BETWEEN_TRIES == 0;
        if (tries && !try_candidate(chooser, branch, bound->unpaid)) {
            chooser->branches = -1;
            continue;
        }
        if (part < 0)
            return;
        struct branch firmer = {branch->hope, branch->firm, .clashes_seen = branch->clashes_seen};
        promises_add_within(&firmer.clashes, &branch->clashes, 0, &branch->hope);
        make_firm(chooser, &firmer, part);
        explore(chooser, &firmer, bound);
        free(firmer.clashes.bits);
        give_up(chooser, branch, part);
    }
}

/* Only finds a good line, without branching, to cut the full search short. */
static void warm_up(struct chooser *chooser, struct branch *branch, struct bound *bound)
{
    while (chooser->clashes.count < WARM_UP_CLASHES && !task_stopped(&chooser->search->task) &&
           find_bound(chooser, branch, bound) && !try_candidate(chooser, branch, bound->unpaid))
        continue;
}

/* With the first lead fixed, clashes are much smaller and bound more tightly. */
static void try_each_lead(struct chooser *chooser, const struct promise *hope, struct bound *bound,
                          void (*look)(struct chooser *, struct branch *, struct bound *))
{
    for (int hand = 0; hand < 2; hand++) {
        unsigned leads = spot_choices(chooser->search, chooser->start, hand);
        for (; leads; leads &= leads - 1) {
            struct branch all = {.hope = *hope, .firm = {hope->words}};
            chooser->first = (struct round){hand, lowest_bit(leads)};
            chooser->clashes.count = 0;
            chooser->branches = -1;
            look(chooser, &all, bound);
            free(all.clashes.bits);
        }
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
    try_each_lead(chooser, &hope, bound, warm_up);
    try_each_lead(chooser, &hope, bound, explore);
    struct promise best = chooser->best;
    free(chooser->clashes.bits);
    free(chooser);
    free(bound);
    return best;
}
