/* The file of games that play_chess writes and fit_chess reads, in this machine's byte order. Each
 * game is a header and then its plies, from the usual start. */
#ifndef KIBITZER_TOOLS_CHESS_CHESS_GAMES_H
#define KIBITZER_TOOLS_CHESS_CHESS_GAMES_H

#include "engine/chess/searcher.h"

enum { MAX_GAME_PLIES = 320 };

struct game_header {
    int16_t plies;
    int16_t white_points; /* in halves */
};

struct scored_ply {
    chess_move move;
    int16_t score; /* for the mover; NO_SCORE if the move was random */
};

#endif
