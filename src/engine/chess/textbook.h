/* Chess for the textbook search, on a struct chess_board. Its evaluation is one that a watcher can
 * check: the plain piece values, and a little for the centre. It knows no draw but stalemate. */
#ifndef KIBITZER_ENGINE_CHESS_TEXTBOOK_H
#define KIBITZER_ENGINE_CHESS_TEXTBOOK_H

#include "search/minimax.h"

extern const struct minimax_game chess_textbook;

#endif
