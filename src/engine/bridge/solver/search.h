/* The search's own state, and its two builds. */
#ifndef KIBITZER_ENGINE_BRIDGE_SOLVER_SEARCH_H
#define KIBITZER_ENGINE_BRIDGE_SOLVER_SEARCH_H

#include "base/task.h"
#include "engine/bridge/solver/cache.h"
#include "engine/bridge/solver/cashing.h"
#include "engine/bridge/solver/lessons.h"

#include <setjmp.h>

enum { HABIT_BITS = 16 };

struct search {
    struct cache cache;
    uint64_t cards_played;
    unsigned until_poll;
    uint64_t cards_at_clearing; /* of the cache */
    bool is_large;
    uint8_t habits[1 << HABIT_BITS];
    int8_t lessons[LESSON_COUNT];
    const struct task *task;
    jmp_buf stopped; /* jumped to when the task is stopped */
    struct cash_plan cash_memo[1 << CASH_MEMO_BITS];
};

/* Answers a node in which the first `played` cards of the trick, 0 to 4, are already chosen. */
typedef uint64_t search_function(struct search *search, const struct node *node,
                                 struct trick *trick, int played, bool trumps);
search_function search_portable;
search_function search_avx2;

#endif
