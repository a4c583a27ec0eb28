/* A grid of cells that a view draws on. The screen, a one-shot command and a test all show the
 * same drawing. Whatever falls outside is dropped, so a view need not check its size. */
#ifndef KIBITZER_SHELL_CANVAS_H
#define KIBITZER_SHELL_CANVAS_H

#include "base/text.h"

/* What a cell is for. Colour only adds to what the characters already say. */
enum role {
    ROLE_PLAIN,
    ROLE_TITLE,
    ROLE_DIM,
    ROLE_RED_SUIT,
    ROLE_GOOD,
    ROLE_BAD,
    ROLE_NOTICE,
    ROLE_CURSOR,
    ROLE_BLUE,
    /* A game board's grounds, each under a white piece and then under a black one. */
    ROLE_LIGHT_SQUARE,
    ROLE_DARK_SQUARE = ROLE_LIGHT_SQUARE + 2,
    ROLE_MARKED_SQUARE = ROLE_DARK_SQUARE + 2,
    ROLES = ROLE_MARKED_SQUARE + 2,
};

struct cell {
    uint32_t character; /* 0 in the second half of a wide one */
    uint32_t accent;    /* a combining character, or 0 */
    enum role role;
    int action; /* what a click runs, from 1 */
};

/* The page's scrolling window: the first row that it shows, and the furthest that can be. */
struct scrolling {
    int first, last, rows;
};

struct canvas {
    int width, height;
    struct canvas *root; /* owns the cells; NULL in the root itself */
    int left, top;       /* within the root */
    int covered_rows;    /* at the bottom, to the right of the page's figure */
    bool ascii;          /* it will be shown with no other characters */
    struct cell *cells;
    char **actions;
    int action_count;
    struct scrolling scrolling;
};

struct canvas canvas_new(int width, int height);
void canvas_free(struct canvas *canvas);
/* A window on a canvas, with its own origin and edges. It needs no freeing. */
struct canvas canvas_part(struct canvas *canvas, int x, int y, int width, int height);

/* Each returns the column after what it drew. */
int canvas_text(struct canvas *canvas, int x, int y, enum role role, const char *text);
int canvas_printf(struct canvas *canvas, int x, int y, enum role role, const char *format, ...)
    PRINTF_LIKE(5);
int canvas_repeat(struct canvas *canvas, int x, int y, enum role role, const char *text, int count);
/* Ends with an ellipsis where the text is wider than `width`. */
int canvas_clipped(struct canvas *canvas, int x, int y, int width, enum role role,
                   const char *text);
/* Draws "[text]" if chosen and " text " if not. */
int canvas_choice(struct canvas *canvas, int x, int y, bool chosen, enum role role,
                  const char *text);
/* Ends just before column `right`, and returns where it started. */
int canvas_right(struct canvas *canvas, int right, int y, enum role role, const char *text);
/* Wraps at the canvas's right edge, and returns the row after the last. */
int canvas_paragraph(struct canvas *canvas, int x, int y, enum role role, const char *text);
/* A bar of so many cells when `share` is 1. Any share above 0 shows. */
int canvas_bar(struct canvas *canvas, int x, int y, int width, enum role role, double share);
void canvas_vertical(struct canvas *canvas, int x, int y, int height);

/* The rows down to the last that has anything on it. */
int canvas_rows_used(struct canvas *canvas);
/* Makes a click on these cells run a command. */
void canvas_action(struct canvas *canvas, int x, int y, int width, const char *command);

/* These take the root. */
const char *canvas_action_at(const struct canvas *canvas, int x, int y);
const struct cell *canvas_cell(const struct canvas *canvas, int x, int y);
/* A line for each row, without blanks at the right or the bottom. */
void canvas_to_text(const struct canvas *canvas, struct text *out);

#endif
