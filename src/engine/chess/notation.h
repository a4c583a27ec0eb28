/* Moves as people and programs write them. */
#ifndef KIBITZER_ENGINE_CHESS_NOTATION_H
#define KIBITZER_ENGINE_CHESS_NOTATION_H

#include "base/error.h"
#include "engine/chess/board.h"

struct label chess_san(const struct chess_board *board, chess_move move);
/* As in UCI: e2e4, e7e8q. */
struct label chess_coordinates(chess_move move);
/* "12." for White, and "12..." for Black. */
struct label chess_move_number(const struct chess_board *board);

/* Takes SAN however loosely written, long algebraic, coordinates, and -- or Z0 for a null move.
 * A refusal lists the moves that may have been meant. */
bool chess_read_move(const struct chess_board *board, const char *text, chess_move *move,
                     struct error *error);

#endif
