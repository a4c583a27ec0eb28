/* A survey lists the terms that hold for each side. It is all inlined, so that the evaluation can
 * be built once for each kind of processor. */
#ifndef KIBITZER_ENGINE_CHESS_SURVEY_H
#define KIBITZER_ENGINE_CHESS_SURVEY_H

#include "engine/chess/board.h"
#include "engine/chess/terms.h"

#include <stdlib.h>

/* Sixteen men give at most twelve each, and the side as a whole under sixty. */
enum { MAX_TALLIES = 256 };

struct survey_tally {
    uint16_t term;
    int16_t times;
};

struct survey {
    const struct chess_board *board;
    int counts[2];
    bitboard passed;
    bitboard attacks[2][KINDS]; /* NO_KIND has them all */
    bitboard attacked_twice[2];
    struct survey_tally tallies[2][MAX_TALLIES];
};

INLINE void survey_begin(struct survey *survey, const struct chess_board *board)
{
    survey->board = board;
    survey->counts[WHITE] = survey->counts[BLACK] = 0;
    survey->passed = 0;
}

INLINE void credit(struct survey *survey, int side, int term, int times)
{
    survey->tallies[side][survey->counts[side]] =
        (struct survey_tally){(uint16_t)term, (int16_t)times};
    survey->counts[side] += times != 0;
}

INLINE void credit_square(struct survey *survey, int side, int kind, int square)
{
    int mirror = file_of(king_of(survey->board, side)) < 4 ? 7 : 0;
    credit(survey, side, TERM_SQUARE + 64 * (kind - PAWN) + (seen_by(side, square) ^ mirror), 1);
}

INLINE int distance(int from, int to)
{
    return max_int(abs(file_of(from) - file_of(to)), abs(rank_of(from) - rank_of(to)));
}

INLINE bitboard ranks_ahead(int side, int square)
{
    return side ? square_bit(square & 56) - 1 : ~RANK_1 << (square & 56);
}

#endif
