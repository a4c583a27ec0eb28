/* Running a suit from the top: each round the side plays its highest card, and the other three
 * hands their lowest. It succeeds if both defenders run out before a round is lost. */
#ifndef KIBITZER_ENGINE_BRIDGE_ODDS_RUNNING_H
#define KIBITZER_ENGINE_BRIDGE_ODDS_RUNNING_H

#include "base/numbers.h"
#include "engine/bridge/cards.h"

static inline bool is_ace_king_jack(unsigned ours)
{
    return ours >> RANK_JACK == 0xD;
}

/* Plays the side's two cards to a round, and gives the rank of the higher. */
static inline int play_round(unsigned *one, unsigned *other)
{
    unsigned high = *one > *other ? *one : *other;
    unsigned low = *one ^ *other ^ high;
    *one = high ^ 1U << highest_bit(high);
    *other = low & (low - 1);
    return highest_bit(high);
}

/* We play downwards, so a defender who ever has a card above all of ours will win with it. */
static inline bool suit_runs(unsigned north, unsigned south, unsigned west, unsigned east)
{
    for (; west | east; west &= west - 1, east &= east - 1) {
        if ((north | south) < (west | east))
            return false;
        play_round(&north, &south);
    }
    return true;
}

#endif
