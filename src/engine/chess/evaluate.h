/* What a position is worth without a search. */
#ifndef CHESS_EVALUATE_H
#define CHESS_EVALUATE_H

#include "engine/chess/board.h"
#include "engine/chess/terms.h"

enum { FULL_PHASE = 24, FULL_SCALE = 16, PAWN_CACHE_SIZE = 1 << 13 };

/* One for each thread. Starts zeroed, but for the weights. */
struct evaluator {
    const weight_pair *weights;
    struct pawn_entry {
        uint64_t key;
        bitboard passed;
        weight_pair sum;
    } pawns[PAWN_CACHE_SIZE];
};

/* In hundredths of a pawn, for the side to move. */
typedef int evaluate_function(struct evaluator *evaluator, const struct chess_board *board);
/* The fastest that this processor can run. */
evaluate_function *chess_evaluation(void);

/* For fitting: how often each term counts for White, less how often for Black. */
struct evaluation_trace {
    int8_t counts[CHESS_TERM_COUNT];
    int phase; /* the middlegame's share, of FULL_PHASE */
    int scale; /* what is left of the ending's weight, of FULL_SCALE */
};
void chess_trace(const weight_pair *weights, const struct chess_board *board,
                 struct evaluation_trace *trace);

#endif
