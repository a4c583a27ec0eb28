/* Draws an 8x8 board of squares, at the largest size that is wanted and fits. */
#ifndef KIBITZER_TAB_BOARD_SQUARES_H
#define KIBITZER_TAB_BOARD_SQUARES_H

#include "tab/board/desk.h"

struct square_look {
    const char *face;       /* the piece's letter; NULL for an empty square */
    const char *const *art; /* five rows: two of 3 columns and three of 5, with # for the face */
    bool second_side;
    enum role ground;
    const char *empty;    /* what an empty square shows */
    const char *brackets; /* two characters to stand either side, or NULL */
};

struct squares_view {
    struct square_look squares[64];
    bool flipped, large, clickable;
};

/* For a game's `size`. */
int squares_size(const void *position);
/* Returns the width that it used. */
int squares_draw(const struct squares_view *view, struct canvas *canvas);

#endif
