/* The search's own state, and its two builds. */
#ifndef KIBITZER_ENGINE_BRIDGE_SOLVER_SEARCH_H
#define KIBITZER_ENGINE_BRIDGE_SOLVER_SEARCH_H

#include "base/task.h"
#include "engine/bridge/solver/bounds.h"
#include "engine/bridge/solver/cache.h"
#include "engine/bridge/solver/lessons.h"

#include <setjmp.h>

struct search {
    struct cache cache;
    uint64_t cards_played;
    uint64_t last_card; /* it stops soon after this one; 0 for no limit */
    unsigned until_poll;
    uint64_t cards_at_clearing; /* of the cache */
    bool is_large;
    const struct task *task;
    jmp_buf stopped; /* jumped to when the task is stopped, or the last card is past */
    struct experience experience;
    struct bounds_memo memo;
};

/* Answers a node in which the first `played` cards of the trick, 0 to 4, are already chosen. */
typedef uint64_t search_function(struct search *search, const struct node *node, struct trick trick,
                                 int played, bool trumps);
search_function search_portable;
search_function search_avx2;

#endif
