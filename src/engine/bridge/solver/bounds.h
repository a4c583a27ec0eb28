/* Tricks that a side is sure of without a search, and the ranks that make it so. */
#ifndef KIBITZER_ENGINE_BRIDGE_SOLVER_BOUNDS_H
#define KIBITZER_ENGINE_BRIDGE_SOLVER_BOUNDS_H

#include "engine/bridge/solver/cashing.h"

enum { NO_ROUND_LIMIT = 15 };

struct sure_tricks {
    int tricks;
    uint64_t ranks;
};

/* Each trump of a hand falls on a trick of its own, and each higher enemy trump spoils at most one
 * of them. Looks no deeper into the suit than it takes to reach `need`. */
INLINE struct sure_tricks sure_trumps(const struct node *node, int side, int need)
{
    unsigned lengths = lane_at(node->shape, 0);
    unsigned first = lane_at(node->hands[side], 0);
    unsigned second = lane_at(node->hands[side + 2], 0);
    unsigned enemy = lane_at(node->hands[!side] | node->hands[!side + 2], 0);
    int longer = max_int(length_at(lengths, side), length_at(lengths, side + 2));
    int by_length = longer - length_at(lengths, !side) - length_at(lengths, !side + 2);
    struct sure_tricks sure = {max_int(by_length, 0), 0};
    for (unsigned ours = first | second; ours && sure.tricks < need; ours &= ours - 1) {
        unsigned above = ours ^ (ours - 1);
        int spoilt = count_bits(enemy & above);
        if (longer - spoilt <= sure.tricks)
            break;
        int tricks = max_int(count_bits(first & above), count_bits(second & above)) - spoilt;
        if (tricks > sure.tricks)
            sure = (struct sure_tricks){tricks, above};
    }
    return sure;
}

/* The larger of two small numbers, in each lane at once. */
INLINE uint64_t lanes_max(uint64_t a, uint64_t b)
{
    uint64_t a_is_larger = (((a | EACH_LANE(16)) - b) >> 4 & EACH_LANE(1)) * 15;
    return b ^ ((a ^ b) & a_is_larger);
}

/* The memo's keys for all four suits: the low and high halves of each, a lane a suit. */
struct cash_keys {
    uint64_t low, high;
};

INLINE struct cash_keys cash_keys_of(const struct node *node)
{
    uint64_t ours = (node->hands[0] | node->hands[2]) & EACH_LANE((1 << CASH_MAX_TOPS) - 1);
    uint64_t closing = (ours + EACH_LANE(1)) & ~ours;
    uint64_t shape = node->shape;
    return (struct cash_keys){(node->hands[2] & (closing - EACH_LANE(1))) | closing |
                                  (shape & EACH_LANE(15)) << CASH_LEADER_LENGTH |
                                  (shape >> 8 & EACH_LANE(15)) << CASH_PARTNER_LENGTH,
                              lanes_max(shape >> 4 & EACH_LANE(15), shape >> 12 & EACH_LANE(15))};
}

/* `limits` has each suit's limit on rounds. */
INLINE uint32_t cash_key(struct cash_keys keys, uint64_t limits, int suit)
{
    return lane_at(keys.low, 16 * suit) |
           lane_at(keys.high | limits << (CASH_ROUND_LIMIT - CASH_ENEMY_LENGTH), 16 * suit)
               << CASH_ENEMY_LENGTH;
}

/* What the leader's side can cash in the lanes from `first` on, with the lead in `hand` (0 for
 * the leader, 1 for partner). It cashes that hand's suits, may cross once in one suit, and then
 * cashes the other hand's. Discards cannot spoil this: a hand plays one card a trick, so while
 * there are tricks left it has a card that the plan does not need. */
INLINE bool can_cash(struct cash_plan *memo, struct cash_keys keys, uint64_t limits, int first,
                     int hand, int need, uint64_t *ranks)
{
    int own_stays = 2 * hand;
    int other_stays = 2 - own_stays;
    struct cash_plan plans[4];
    int staying = 0;
    int either = 0;
    int crossing = -16 * 16;
#pragma GCC unroll 4
    for (int suit = first; suit < 4; suit++) {
        plans[suit] = cash_plan_recall(memo, cash_key(keys, limits, suit));
        const uint8_t *routes = plans[suit].routes;
        int better = max_int(routes[own_stays] >> 4, routes[other_stays] >> 4);
        int crossed = routes[own_stays + 1] >> 4;
        staying += routes[own_stays] >> 4;
        either += better;
        crossing = max_int(crossing, crossed ? 4 * (crossed - better) + suit : crossing);
    }
    bool crosses = staying < need;
    int spare = (crosses ? either + (crossing >> 2) : staying) - need;
    if (spare < 0)
        return false;

    for (int suit = 3; suit >= first; suit--) {
        const uint8_t *routes = plans[suit].routes;
        int route = own_stays;
        if (crosses && suit == (crossing & 3))
            route++;
        else if (crosses && routes[other_stays] >> 4 > routes[own_stays] >> 4)
            route = other_stays;
        int chosen = routes[route];
        int fewer = max_int((chosen >> 4) - spare, route & 1);
        if (fewer < chosen >> 4) { /* Tricks to spare: rely on fewer ranks. */
            uint32_t key = cash_key(keys, EACH_LANE(fewer), suit);
            int shorter = fewer ? cash_plan_recall(memo, key).routes[route] : 0;
            if (shorter >> 4 == fewer && (shorter & 15) < (chosen & 15)) {
                spare -= (chosen >> 4) - fewer;
                chosen = shorter;
            }
        }
        *ranks |= top_cards(16 * suit, chosen & 15);
    }
    return true;
}

INLINE bool leader_is_sure_in_notrump(struct cash_plan *memo, const struct node *node,
                                      uint64_t *ranks)
{
    *ranks = 0;
    return can_cash(memo, cash_keys_of(node), EACH_LANE(NO_ROUND_LIMIT), 0, 0, node->need, ranks);
}

INLINE bool leader_is_sure_with_trumps(struct cash_plan *memo, const struct node *node,
                                       uint64_t *ranks)
{
    struct sure_tricks sure = sure_trumps(node, 0, node->need);
    *ranks = sure.ranks;
    if (sure.tricks >= node->need)
        return true;
    unsigned trumps = lane_at(node->shape, 0);
    int longer = max_int(length_at(trumps, 0), length_at(trumps, 2));
    int enemy = max_int(length_at(trumps, 1), length_at(trumps, 3));
    struct cash_keys keys = cash_keys_of(node);
    /* An opponent with trumps allows only as many rounds of a suit as he must follow to. */
    uint64_t shortage = ~node->shape & EACH_LANE((length_at(trumps, 1) ? 0x00F0 : 0) |
                                                 (length_at(trumps, 3) ? 0xF000 : 0));
    uint64_t limits =
        EACH_LANE(15) ^ lanes_max(shortage >> 4 & EACH_LANE(15), shortage >> 12 & EACH_LANE(15));
    /* Side tricks first, which needs a side card from both hands each time; then the trumps. */
    int side_tricks = node->need - sure.tricks;
    if (side_tricks <= node->tricks - longer &&
        can_cash(memo, keys, limits, 1, 0, side_tricks, ranks))
        return true;

    /* Or draw trumps first. */
    if (!enemy || longer < enemy || !((node->hands[0] | node->hands[2]) & 1))
        return false;
    struct cash_plan drawing = cash_plan_recall(memo, cash_key(keys, (uint64_t)enemy, 0));
    for (int hand = 0; hand < 2; hand++) {
        if (drawing.routes[hand] >> 4 != enemy)
            continue;
        *ranks = top_cards(0, drawing.routes[hand] & 15);
        if (longer >= node->need ||
            can_cash(memo, keys, EACH_LANE(NO_ROUND_LIMIT), 1, hand, node->need - longer, ranks))
            return true;
    }
    return false;
}

/* Whether the node is decided by sure tricks alone. */
INLINE bool bounds_decide(struct cash_plan *memo, const struct node *node, bool trumps,
                          uint64_t *answer)
{
    if (trumps) {
        int enemy_need = node->tricks - node->need + 1;
        unsigned lengths = lane_at(node->shape, 0);
        if (max_int(length_at(lengths, 1), length_at(lengths, 3)) >= enemy_need) {
            struct sure_tricks sure = sure_trumps(node, 1, enemy_need);
            *answer = sure.ranks;
            if (sure.tricks >= enemy_need)
                return true;
        }
    }
    bool sure = trumps ? leader_is_sure_with_trumps(memo, node, answer)
                       : leader_is_sure_in_notrump(memo, node, answer);
    *answer |= ANSWER_YES;
    return sure;
}

#endif
