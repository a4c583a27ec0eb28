/* The card that last worked in a loosely similar situation gets a bonus. Playing the same way each
 * time leads to the same positions, which the cache already knows. In an ordinary search that pays
 * for the lead, and in the early tricks for a hand that cannot follow suit; in a very large one the
 * habit is worth several times. */
#ifndef KIBITZER_ENGINE_BRIDGE_SOLVER_HABITS_H
#define KIBITZER_ENGINE_BRIDGE_SOLVER_HABITS_H

#include "base/hash.h"
#include "engine/bridge/solver/ordering.h"
#include "engine/bridge/solver/search.h"

enum { LARGE_SEARCH_CARDS = 5000000, FEWEST_TRICKS_FOR_HABIT = 7 };
enum { LEAD_HABIT = 27, DISCARD_HABIT = 45, STRONG_HABIT = 60, STRONG_SUIT_HABIT = 130 };

/* Collisions cost only time. */
INLINE size_t habit_index(const struct node *node, const struct trick *trick, int seat)
{
    uint64_t key = node->shape & EACH_LANE(0x0F0F);
    if (seat) {
        int start = lane_start(trick->cards[0]);
        uint64_t following = lane_at(node->hands[seat], start);
        uint64_t place =
            (uint64_t)(trick->cards[trick->winner] << 8 | trick->winner << 6 | start | seat);
        uint64_t side = (node->shape >> 4 * (seat & 1) & EACH_LANE(0x0F0F)) << 2 | (uint64_t)seat |
                        (uint64_t)((trick->winner ^ seat) & 1) << 7 | 1U << 6;
        key = following ? (uint64_t)lane_at(node->shape, start) << 32 | following << 16 | place
                        : side;
    }
    return key * HASH_GOLDEN_RATIO >> (64 - HABIT_BITS);
}

/* A card's suit and its place in the hand, which mean the same after other cards have gone. */
INLINE uint8_t habit_of(uint64_t hand, int card)
{
    uint64_t suit = hand & LANE << lane_start(card);
    int place = run_tops(suit) >> card >> 1 ? count_bits(suit & (((uint64_t)1 << card) - 1)) : 14;
    return (uint8_t)(64 + lane_start(card) + place);
}

INLINE void habit_favour(struct moves *moves, uint64_t hand, uint8_t habit, int suit_bonus,
                         int card_bonus)
{
    for (int i = 0; i < moves->count; i++) {
        int difference = habit_of(hand, moves->scored[i] & 63) ^ habit;
        moves->scored[i] += 64 * ((difference < 16) * suit_bonus + (difference == 0) * card_bonus);
        moves->best = max_int(moves->best, moves->scored[i]);
    }
}

#endif
