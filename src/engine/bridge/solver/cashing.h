/* How many tricks a partnership can cash from the top in one suit. */
#ifndef KIBITZER_ENGINE_BRIDGE_SOLVER_CASHING_H
#define KIBITZER_ENGINE_BRIDGE_SOLVER_CASHING_H

#include "engine/bridge/solver/node.h"

/* Which hand leads the suit first, and whether it still has the lead afterwards. */
enum { LEADER_STAYS, LEADER_CROSSES, PARTNER_STAYS, PARTNER_CROSSES, CASH_ROUTES };

/* All that the answer depends on, packed so that it can be the key of a memo. */
enum {
    CASH_TOPS = 0, /* the side's unbroken top cards, 1 for partner's, then a closing 1 */
    CASH_LEADER_LENGTH = 8,
    CASH_PARTNER_LENGTH = 12,
    CASH_ENEMY_LENGTH = 16, /* the longer opponent's */
    CASH_ROUND_LIMIT = 20,
    CASH_MAX_TOPS = 7,
    CASH_MEMO_BITS = 13,
};

struct cash_plan {
    uint32_t key;
    /* Tricks in the high four bits, top cards relied on in the low. 0 where there is no way. */
    uint8_t routes[CASH_ROUTES];
};

struct cash_plan cash_plan_work_out(uint32_t key);

INLINE struct cash_plan cash_plan_recall(struct cash_plan *memo, uint32_t key)
{
    struct cash_plan *entry = &memo[key * 0x9E3779B1U >> (32 - CASH_MEMO_BITS)];
    if (__builtin_expect(entry->key != key, 0))
        *entry = cash_plan_work_out(key);
    return *entry;
}

#endif
