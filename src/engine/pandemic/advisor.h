/* The advisor. It is given the game as the table knows it, and never the order of the decks. */
#ifndef KIBITZER_ENGINE_PANDEMIC_ADVISOR_H
#define KIBITZER_ENGINE_PANDEMIC_ADVISOR_H

#include "base/task.h"
#include "engine/pandemic/actions.h"
#include "engine/pandemic/decks.h"

enum { MAX_PLAN = 16 };

struct plan {
    struct action actions[MAX_PLAN];
    int count;
};

struct advice_effort {
    /* For a turn. It sets how much is tried, so that a seed gives the same advice on any machine
     * that is quick enough; 0 takes the first impression. */
    double seconds;
    uint64_t seed;
    const float *weights; /* NULL for the usual ones */
    const struct task *task;
};

/* The rest of the turn's actions, with any events and discards among them; or between cards, the
 * events and discards that are best made now, which may be none. */
struct plan advisor_plan(const struct pandemic *game, const struct advice_effort *effort);
/* Follows the advice, or if there is none turns up a card. */
void advisor_advance(struct pandemic *game, const struct decks *decks,
                     const struct advice_effort *effort);
/* Has the advisor play every seat. The decks only supply the cards. */
void advisor_play_to_the_end(struct pandemic *game, const struct decks *decks,
                             struct advice_effort effort);

#endif
