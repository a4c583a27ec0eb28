/* How often each kind of hand, side and suit turns up. Every table of odds is read off a census,
 * whether that was counted exactly or sampled. */
#ifndef KIBITZER_ENGINE_BRIDGE_ODDS_CENSUS_H
#define KIBITZER_ENGINE_BRIDGE_ODDS_CENSUS_H

#include "base/random.h"
#include "engine/bridge/shapes.h"

enum {
    SIDE_LENGTHS = LENGTHS * LENGTHS * LENGTHS,
    SIDE_SIZE = 2 * HAND_SIZE,
    FIT = 8,
    LEAST_FIT = 7
};

/* Counts of deals, or for the exact census chances. A double counts exactly up to 2^53. Each deal
 * adds its North hand, its North-South side and its spade suit, so the samples are independent. */
struct census {
    double hands[SHAPES][MAX_HCP + 1];
    double sides[SIDE_LENGTHS][PACK_HCP + 1]; /* by side_lengths, and points */
    double splits[LENGTHS][LENGTHS];          /* by the side's cards, and West's */
    double runs[2][LENGTHS][2]; /* by AKJ without the queen, the side's cards from 7, success */
};

/* The suit lengths that go with a place in `sides`. False if they are not a side's. */
bool side_lengths(int place, struct shape *lengths);

/* Takes a zeroed census. */
void census_count(struct census *census);
void census_sample(struct census *census, struct random *random, int deals);
/* Moves all of `part` into the total. */
void census_merge(struct census *total, struct census *part);

#endif
