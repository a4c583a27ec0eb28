/* What the evaluation counts for each side. */
#ifndef KIBITZER_ENGINE_CHESS_TERMS_H
#define KIBITZER_ENGINE_CHESS_TERMS_H

/* The name, and how many there are of it. */
#define CHESS_TERMS(TERM)                                                                          \
    TERM(MATERIAL, 5)                                                                              \
    TERM(ALWAYS, 1)                                                                                \
    TERM(SQUARE, 6 * 64)       /* by kind, mirrored so that its king is on the right */            \
    TERM(MOBILITY, 4 * 28)     /* by kind and safe squares */                                      \
    TERM(KING_DISTANCE, 4 * 8) /* from the enemy's, by kind */                                     \
    TERM(PASSED, 8)            /* these ten by rank */                                             \
    TERM(PASSED_BLOCKED, 8)                                                                        \
    TERM(PASSED_FREE, 8)                                                                           \
    TERM(PASSED_CLEAR, 8) /* all the way */                                                        \
    TERM(PASSED_GUARDED, 8)                                                                        \
    TERM(PASSED_OWN_KING, 8) /* times its distance */                                              \
    TERM(PASSED_ENEMY_KING, 8)                                                                     \
    TERM(CANDIDATE, 8)                                                                             \
    TERM(PHALANX, 8)                                                                               \
    TERM(SUPPORTED, 8)                                                                             \
    TERM(UNSTOPPABLE, 1)                                                                           \
    TERM(ISOLATED, 2) /* on a closed or a half-open file */                                        \
    TERM(BACKWARD, 2)                                                                              \
    TERM(DOUBLED, 1)                                                                               \
    TERM(RAMS, 1)           /* pawns head to head */                                               \
    TERM(PAWN_SPAN, 1)      /* in files */                                                         \
    TERM(NEAREST_TARGET, 8) /* from the king to a pawn that no pawn guards, or 0 */                \
    TERM(SHELTER, 3 * 8)    /* from the outer file inwards, by the pawn's rank or 0 */             \
    TERM(STORM, 4 * 8)      /* likewise for the enemy's pawn, then a blocked one */                \
    TERM(OPPOSITE_WINGS, 1)                                                                        \
    TERM(MAY_CASTLE, 2)                                                                            \
    TERM(BISHOP_PAIR, 1)                                                                           \
    TERM(OPPOSITE_BISHOPS, 1)                                                                      \
    TERM(BISHOP_PAWNS, 2) /* on its colour: all, and those that are stuck */                       \
    TERM(OUTPOST, 2)                                                                               \
    TERM(BEHIND_PAWN, 1)                                                                           \
    TERM(ROOK_FILE, 2) /* open or half-open */                                                     \
    TERM(SPACE, 1)                                                                                 \
    TERM(CONTESTED, 1)                                                                             \
    TERM(KING_ZONE, 5)          /* squares attacked beside the enemy king, by kind */              \
    TERM(KING_ATTACKERS, 2 * 5) /* without and with a queen, by how many */                        \
    TERM(KING_HOLES, 2)         /* attacked, and guarded only by the king; likewise */             \
    TERM(KING_WING, 2)          /* squares there that are attacked, and defended */                \
    TERM(KING_FLIGHTS, 4)                                                                          \
    TERM(KING_LINES, 1) /* squares from which a queen would check */                               \
    TERM(SAFE_CHECK, 4)                                                                            \
    TERM(UNSAFE_CHECK, 1)                                                                          \
    TERM(PIN, 3)        /* of a pawn, of a piece, or a check to discover */                        \
    TERM(THREAT, 4 * 5) /* by pawn, minor piece, rook or king, on each kind */                     \
    TERM(HANGING, 2)    /* a pawn or a piece */                                                    \
    TERM(LOOSE, 1)      /* pieces that nothing guards */                                           \
    TERM(PAWN_PUSH_THREAT, 1)                                                                      \
    TERM(QUEEN_CHASE, 1) /* safe squares from which to attack it */

#define TERM_RANGE(name, count) TERM_##name, TERM_##name##_LAST = TERM_##name + (count)-1,
enum { CHESS_TERMS(TERM_RANGE) CHESS_TERM_COUNT };

#endif
