/* The double-dummy solver. Every result is declarer's total number of tricks, those already won
 * included. A solver serves one thread, and remembers what it has proved from call to call. */
#ifndef KIBITZER_ENGINE_BRIDGE_SOLVER_SOLVER_H
#define KIBITZER_ENGINE_BRIDGE_SOLVER_SOLVER_H

#include "base/machine.h"
#include "base/task.h"
#include "engine/bridge/position.h"

#define SOLVER_DEFAULT_MEMORY (80 * MEGABYTE)

/* What a function returns when its task was stopped, and a table holds until it is solved. */
enum { UNSOLVED = -1 };

struct trick_table {
    signed char tricks[STRAINS][SEATS]; /* by declarer */
};

struct card_values {
    card_set legal;
    card_set best; /* for the side on play */
    int best_tricks;
    signed char tricks[CARD_LIMIT];
};

struct solver;

struct solver *solver_new(size_t memory);
/* The same, but NULL when there is no memory, for a caller that must not end the program. */
struct solver *solver_try_new(size_t memory);
void solver_free(struct solver *solver);
/* The work done so far, which is the same on every run. */
uint64_t solver_cards_played(const struct solver *solver);

/* A first guess from the sides' high cards and trumps. */
int solver_estimate(const struct position *position);
/* `guess` is a likely answer, or UNSOLVED; it only affects the time taken. */
int solver_tricks(struct solver *solver, const struct position *position, int guess,
                  const struct task *task);
/* The same, clamped to the range from `low` to `high`. The narrower that is, the less work. */
int solver_tricks_within(struct solver *solver, const struct position *position, int guess, int low,
                         int high, const struct task *task);
/* One result of a table, guessed from those of its strain that are known. */
int solver_cell(struct solver *solver, const struct deal *deal, int strain, int declarer,
                const signed char known[SEATS], const struct task *task);
/* The strains, the likely slowest first, so that threads which share them finish together. */
void solver_strain_order(const struct deal *deal, int strains[STRAINS]);

struct solver_outset {
    double surprise;     /* how far above solver_estimate the total is likely to be */
    uint64_t most_cards; /* 0 for no limit */
};

/* solver_cards, with nothing remembered, so that any solver plays as many cards; returns how many.
 * The values are void if that is past the limit, or the task was stopped. */
uint64_t solver_cards_afresh(struct solver *solver, const struct position *position,
                             struct solver_outset outset, struct card_values *values,
                             const struct task *task);

/* The rest return false when the task was stopped. */
bool solver_cards(struct solver *solver, const struct position *position,
                  struct card_values *values, const struct task *task);
/* The cards whose ranks the result was proved with. Those below them in a suit may change places
 * at will; some of these might too. */
bool solver_ranks(struct solver *solver, const struct position *position, card_set *matter,
                  const struct task *task);
/* Fills in those of a strain's four results that are still UNSOLVED. */
bool solver_strain(struct solver *solver, const struct deal *deal, int strain,
                   signed char tricks[SEATS], const struct task *task);
bool solver_table(struct solver *solver, const struct deal *deal, struct trick_table *results,
                  const struct task *task);

struct trick_table trick_table_unsolved(void);
bool trick_table_is_solved(const struct trick_table *table);

#endif
