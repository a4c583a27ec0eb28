/* Lines of play, judged by the solver. All are false when the task was stopped. */
#ifndef KIBITZER_ENGINE_BRIDGE_ANALYSIS_H
#define KIBITZER_ENGINE_BRIDGE_ANALYSIS_H

#include "engine/bridge/solver/solver.h"

/* Declarer's total with best play, before the first card of a line and after each one. */
struct trace {
    signed char tricks[PACK_SIZE + 1];
};

bool analysis_trace(struct solver *solver, const struct position *start,
                    const struct card_line *line, struct trace *trace, const struct task *task);
/* The tricks that the card at this place gave away. */
int trace_cost(const struct trace *trace, int index);
/* Adds up what declarer's side (0) and the defence (1) gave away. */
void trace_losses(const struct trace *trace, int count, int losses[2]);

/* Of equally good cards, the one that a player would pick. */
int analysis_natural_card(const struct position *position, card_set choices);

#endif
