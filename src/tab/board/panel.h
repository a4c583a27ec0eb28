/* The pages that every board game has: the board, and beside it the moves or their review. */
#ifndef KIBITZER_TAB_BOARD_PANEL_H
#define KIBITZER_TAB_BOARD_PANEL_H

#include "tab/board/desk.h"

void desk_draw_game_page(const void *state, struct canvas *canvas);
void desk_draw_review_plot(const void *state, struct canvas *canvas);
struct extent desk_figure(const void *state);
extern const struct page desk_review_page;

/* Draws the board, and returns the room that is left beside it. */
struct canvas desk_draw_board_beside(const struct desk *desk, struct canvas *canvas);
/* Draws the live analysis, if that is on, at the bottom; returns the rows left above it. */
int desk_draw_live_analysis(const struct desk *desk, struct canvas *panel);

#endif
