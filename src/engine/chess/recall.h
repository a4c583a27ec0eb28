/* What a searcher remembers of positions: their scores, in the table that all threads share, and
 * how far its evaluation has proved to be off in positions like them. */
#ifndef KIBITZER_ENGINE_CHESS_RECALL_H
#define KIBITZER_ENGINE_CHESS_RECALL_H

#include "base/hash.h"
#include "engine/chess/ordering.h"
#include "engine/chess/searcher.h"

enum {
    /* A table entry's detail is the raw evaluation above the move. */
    MOVE_BITS = 16,
    /* An evaluation is scaled by (this - quiet plies) / this. */
    FADING_PLIES = 240,
    /* The groups' corrections add up to so many for each centipawn. */
    CORRECTION_UNITS = 300,
    MOST_CORRECTION_STEP = 4096,
};

/* A weakened search must not share its opinions with a full one. */
INLINE uint64_t table_key(const struct searcher *searcher, const struct chess_board *board)
{
    return board->key ^ searcher->noise_seed;
}

/* Mates are stored as distances from the position, and used as distances from the root. */
INLINE int shift_mate(int score, int by)
{
    if (score >= SURE_MATE)
        return score + by;
    if (score <= -SURE_MATE)
        return score - by;
    return score;
}

INLINE void remember(struct searcher *searcher, const struct chess_board *board, int height,
                     int depth, int score, enum bound bound, chess_move move, int evaluation)
{
    struct table_entry entry = {.detail = (uint32_t)evaluation << MOVE_BITS | move,
                                .score = (int16_t)shift_mate(score, height),
                                .depth = (int8_t)depth,
                                .bound = bound & BOUND_EXACT};
    transpositions_store(searcher->table, table_key(searcher, board), entry);
}

INLINE struct table_entry recall(const struct searcher *searcher, const struct chess_board *board,
                                 int height)
{
    struct table_entry entry = transpositions_find(searcher->table, table_key(searcher, board));
    entry.score = (int16_t)shift_mate(entry.score, -height);
    return entry;
}

/* Whether the entry shows on which side of this value the truth lies. */
INLINE bool decides(struct table_entry entry, int value)
{
    return entry.bound & (entry.score >= value ? BOUND_LOWER : BOUND_UPPER);
}

/* A player in check has no evaluation, since he cannot choose to stand still. */
INLINE int raw_evaluation(struct searcher *searcher, const struct chess_board *board,
                          struct table_entry entry)
{
    if (board->checkers)
        return NO_SCORE;
    if (entry.bound)
        return (int16_t)(entry.detail >> MOVE_BITS);
    int value = searcher->evaluate(&searcher->evaluator, board);
    if (searcher->noise) {
        /* From the key, so that a position is always misjudged in the same way. */
        unsigned spread = 2U * (unsigned)searcher->noise + 1;
        value += (int)(table_key(searcher, board) % spread) - searcher->noise;
    }
    return clamp_int(value, -SURE_MATE / 2, SURE_MATE / 2);
}

/* Positions are grouped by their pawns and kings, by White's pieces and by Black's. */
INLINE int16_t *correction_of(struct searcher *searcher, const struct chess_board *board, int group)
{
    uint64_t key = group == BY_PAWNS
                       ? board->pawn_key
                       : (board->sides[group] & ~board->kinds[PAWN]) * HASH_GOLDEN_RATIO;
    return &searcher->history.corrections[group][key >> (64 - CORRECTION_BITS)][board->mover];
}

INLINE int corrected(struct searcher *searcher, const struct chess_board *board, int raw)
{
    if (board->checkers)
        return NO_SCORE;
    /* An advantage fades as the fifty-move rule comes nearer. */
    int faded = raw * (FADING_PLIES - min_int(board->quiet_plies, FIFTY_MOVES)) / FADING_PLIES;
    int correction = 0;
    for (int group = 0; group < CORRECTION_GROUPS; group++)
        correction += *correction_of(searcher, board, group);
    return faded + correction / CORRECTION_UNITS;
}

/* A search found the position better than its evaluation by `surprise`. Deeper ones count for more.
 */
INLINE void learn_correction(struct searcher *searcher, const struct chess_board *board,
                             int surprise, int depth)
{
    int step = clamp_int(2 * surprise * depth, -MOST_CORRECTION_STEP, MOST_CORRECTION_STEP);
    for (int group = 0; group < CORRECTION_GROUPS; group++)
        nudge(correction_of(searcher, board, group), step);
}

#endif
