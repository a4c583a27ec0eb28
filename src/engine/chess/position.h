/* A board with the history that the draws depend on. */
#ifndef KIBITZER_ENGINE_CHESS_POSITION_H
#define KIBITZER_ENGINE_CHESS_POSITION_H

#include "engine/board/rules.h"
#include "engine/chess/board.h"

/* Past the fifty-move rule, older positions no longer matter. */
enum { FIFTY_MOVES = 100, CHESS_HISTORY = 128 };

struct chess_position {
    struct chess_board board;
    uint64_t earlier[CHESS_HISTORY]; /* keys since the last irreversible move, the latest last */
    int earlier_count;
};

void chess_advance(struct chess_position *position, chess_move move);
/* Threefold repetition and the fifty-move rule count as claimed. */
struct outcome chess_outcome(const struct chess_position *position);

extern const struct rules chess_rules;

#endif
