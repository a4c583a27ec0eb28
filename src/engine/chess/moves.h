/* Legal moves. */
#ifndef KIBITZER_ENGINE_CHESS_MOVES_H
#define KIBITZER_ENGINE_CHESS_MOVES_H

#include "base/task.h"
#include "engine/chess/board.h"

/* Each returns how many. Noisy moves are captures and promotions to a queen. */
int chess_moves(const struct chess_board *board, chess_move moves[CHESS_MAX_MOVES]);
int chess_noisy_moves(const struct chess_board *board, chess_move moves[CHESS_MAX_MOVES]);
int chess_count_moves(const struct chess_board *board);

/* The number of ways to play so many plies. It is short of the truth if the task was stopped. */
uint64_t chess_perft(const struct chess_board *board, int depth, const struct task *task);

#endif
