/* The root of the alpha-beta search, where whole turns are tried. */
#ifndef KIBITZER_ENGINE_ARIMAA_ROOT_H
#define KIBITZER_ENGINE_ARIMAA_ROOT_H

#include "engine/arimaa/position.h"
#include "engine/arimaa/searcher.h"

struct root_turn {
    arimaa_steps steps;
    int score;
};

/* The legal turns, for the caller to free, the best first by what they are worth after the other
 * side's goals and captures. Returns how many. If the searcher is stopped, the rest come last. */
int arimaa_rank_turns(struct arimaa_searcher *searcher, const struct arimaa_position *position,
                      struct root_turn **turns);

void arimaa_think_by_alpha_beta(struct transpositions *table,
                                const struct arimaa_position *position, const struct effort *effort,
                                const struct task *task, struct thought *thought);

#endif
