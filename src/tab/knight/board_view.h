/* Draws as much of a board as fits, round a square that must show. */
#ifndef KIBITZER_TAB_KNIGHT_BOARD_VIEW_H
#define KIBITZER_TAB_KNIGHT_BOARD_VIEW_H

#include "engine/knight/trail.h"
#include "shell/canvas.h"

enum { SIDE_PANEL_WIDTH = 32 };

struct board_view {
    struct canvas *canvas;
    struct grid grid;
    int left, bottom, columns, rows; /* the squares showing */
    int margin, cell_width, cell_height;
};

/* Lays the board out with room for numbers up to `largest`, and draws its edges. */
struct board_view board_view_open(struct canvas *canvas, struct grid grid, int focus, int largest);
/* The canvas columns that it takes. */
int board_view_width(const struct board_view *view);
/* The part of a page that a board may take if a panel is to stand beside it. */
struct canvas board_view_room(struct canvas *page);
/* Rules off the board, and returns the rest of the page. */
struct canvas board_view_panel(const struct board_view *view, struct canvas *page);
bool board_view_shows(const struct board_view *view, int square);
/* `brackets` is "[]", "()" or "". */
void board_view_mark(const struct board_view *view, int square, enum role role,
                     const char *brackets, const char *text);
void board_view_action(const struct board_view *view, int square, const char *command);
/* The numbers so far, the knight, its moves with their ways onward, and what it can no longer
 * reach. */
void board_view_trail(const struct board_view *view, const struct trail *trail);

#endif
