/* Games as PGN. A line of FEN or EPD reads as a game with no moves. A node's marks are its NAGs. */
#ifndef KIBITZER_ENGINE_CHESS_PGN_H
#define KIBITZER_ENGINE_CHESS_PGN_H

#include "engine/board/rules.h"
#include "engine/chess/board.h"

enum { PGN_MAX_NESTING = 200, PGN_MAX_TAGS = 200 };
/* Those up to here judge the move, so it can have only one of them. */
enum { PGN_LAST_MOVE_NAG = 6 };
/* The tag that keeps an EPD line's operations. */
#define EPD_TAG "EPD"

bool pgn_split(struct source *source, struct record *record);
bool pgn_parse(struct record *record, struct tree *tree, struct error *error);
void pgn_write(const struct tree *tree, struct text *out);
/* A line of FEN, or of EPD with the operations that it was read with. */
void pgn_write_position(const struct tree *tree, int node, bool as_epd, struct text *out);

struct chess_board pgn_first_board(const struct tree *tree);
void pgn_set_first_board(struct tree *tree, const struct chess_board *board);

/* From just after a tag's opening quote to its closing one, or else the end of the line. What lies
 * between is added to value, unless that is NULL. */
const char *pgn_scan_value(const char *at, struct text *value);
/* The length of the result that a text starts with, or 0. Gives its standard spelling, unless that
 * pointer is NULL. */
int pgn_result_length(const char *text, const char **standard);
/* The NAG that "!?" or "+-" stands for, or 0; and the other way, or NULL. */
int pgn_nag_of(const char *symbol);
const char *pgn_nag_symbol(int nag);
void pgn_add_nag(struct tree *tree, int node, int nag);

#endif
