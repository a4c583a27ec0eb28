/* Solvers kept warm, and their latest answers. Every copy of the tab's state shares one analyst,
 * from any thread: commands and the background ask, and views only peek at what is known. */
#ifndef KIBITZER_TAB_BRIDGE_PLAY_ANALYST_H
#define KIBITZER_TAB_BRIDGE_PLAY_ANALYST_H

#include "engine/bridge/analysis.h"
#include "shell/options.h"

struct analyst;

/* A shared block. */
struct analyst *analyst_new(const struct options *options);

/* The memory for each solver, and how many of them the machine has room for. */
size_t solver_memory(const struct options *options);
int solver_threads(const struct options *options);

bool analyst_peek_cards(struct analyst *analyst, const struct position *position,
                        struct card_values *values);
bool analyst_peek_trace(struct analyst *analyst, const struct position *start,
                        const struct card_line *line, struct trace *trace);
/* Cells that are not known yet are UNSOLVED. */
struct trick_table analyst_peek_table(struct analyst *analyst, const struct deal *deal);

/* These are false when the task was stopped. */
bool analyst_cards(struct analyst *analyst, const struct position *position,
                   struct card_values *values, const struct task *task);
bool analyst_trace(struct analyst *analyst, const struct position *start,
                   const struct card_line *line, struct trace *trace, const struct task *task);
/* Solves one more strain on each thread. */
bool analyst_extend_table(struct analyst *analyst, const struct deal *deal, int threads,
                          const struct task *task);
bool analyst_table(struct analyst *analyst, const struct deal *deal, int threads,
                   struct trick_table *table, const struct task *task);

#endif
