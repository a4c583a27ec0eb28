/* The terms of the evaluation, each with a weight for the middlegame and one for the ending.
 * tests/fit/fit_chess.c fits the weights to the engine's own games. */
#ifndef CHESS_TERMS_H
#define CHESS_TERMS_H

#include <stdint.h>

/* The name, and how many there are of it. */
#define CHESS_TERMS(TERM)                                                                          \
    TERM(MATERIAL, 5)                                                                              \
    TERM(SQUARE, 6 * 32)   /* by kind, on the half of the board that mirrors the other */          \
    TERM(MOBILITY, 4 * 28) /* by kind and safe squares */                                          \
    TERM(PASSED, 8)        /* these six by rank */                                                 \
    TERM(PASSED_BLOCKED, 8)                                                                        \
    TERM(PASSED_FREE, 8)                                                                           \
    TERM(PASSED_OWN_KING, 8) /* times its distance */                                              \
    TERM(PASSED_ENEMY_KING, 8)                                                                     \
    TERM(PHALANX, 8)                                                                               \
    TERM(SUPPORTED, 8)                                                                             \
    TERM(UNSTOPPABLE, 1)                                                                           \
    TERM(ISOLATED, 2) /* on a closed or a half-open file */                                        \
    TERM(BACKWARD, 2)                                                                              \
    TERM(DOUBLED, 1)                                                                               \
    TERM(SHELTER, 2 * 8) /* beside or on the king's file, by the pawn's rank or 0 */               \
    TERM(STORM, 2 * 8)   /* free or blocked, by the enemy pawn's rank or 0 */                      \
    TERM(BISHOP_PAIR, 1)                                                                           \
    TERM(BISHOP_PAWNS, 1) /* on its colour */                                                      \
    TERM(OUTPOST, 2)                                                                               \
    TERM(ROOK_FILE, 2)          /* open or half-open */                                            \
    TERM(KING_ZONE, 4)          /* squares attacked beside the enemy king, by kind */              \
    TERM(KING_ATTACKERS, 2 * 5) /* without and with a queen, by how many */                        \
    TERM(KING_HOLES, 2)         /* attacked, and guarded only by the king; likewise */             \
    TERM(SAFE_CHECK, 4)                                                                            \
    TERM(THREAT, 3 * 5) /* by pawn, minor piece or rook, on each kind */                           \
    TERM(HANGING, 2)    /* a pawn or a piece */                                                    \
    TERM(PAWN_PUSH_THREAT, 1)                                                                      \
    TERM(TEMPO, 1)

#define TERM_RANGE(name, count) TERM_##name, TERM_##name##_LAST = TERM_##name + (count)-1,
enum { CHESS_TERMS(TERM_RANGE) CHESS_TERM_COUNT };

/* Both weights in one number, so that one addition sums both. */
typedef int32_t weight_pair;
#define WEIGHTS(middle, end) ((middle) + (end)*65536)

static inline int middle_weight(weight_pair pair)
{
    return (int16_t)pair;
}

static inline int end_weight(weight_pair pair)
{
    return (pair - middle_weight(pair)) / 65536;
}

extern const weight_pair chess_weights[CHESS_TERM_COUNT];

#endif
