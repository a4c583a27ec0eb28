/* What a position is worth without a search. */
#ifndef KIBITZER_ENGINE_CHESS_EVALUATE_H
#define KIBITZER_ENGINE_CHESS_EVALUATE_H

#include "engine/chess/board.h"
#include "engine/chess/network.h"

enum { PAWN_CACHE_SIZE = 1 << 11 };

/* One for each thread. Starts zeroed. */
struct evaluator {
    struct pawn_entry {
        uint64_t key;
        bitboard passed;
        int16_t sums[2][2 * UNITS];
    } pawns[PAWN_CACHE_SIZE];
};

/* In hundredths of a pawn, for the side to move. */
typedef int evaluate_function(struct evaluator *evaluator, const struct chess_board *board);
/* The fastest that this processor can run. */
evaluate_function *chess_evaluation(void);

#endif
