/* A list or table that keeps its cursor in sight. */
#ifndef KIBITZER_SHELL_PARTS_LIST_H
#define KIBITZER_SHELL_PARTS_LIST_H

#include "shell/canvas.h"

enum { NO_CURSOR = -1 };

struct list {
    int count;
    int cursor;  /* marked with > in the first column; or NO_CURSOR */
    int in_view; /* the row to keep in sight, where there is no cursor */
    void (*draw_row)(const void *context, int index, struct canvas *row);
    const void *context;
};

/* It turns a page at a time, so that moving the cursor redraws little. */
int list_first_row(int count, int cursor, int rows);
/* Fills the canvas, and returns "11-20 of 48", or "" if all of it shows. */
struct label list_draw(const struct list *list, struct canvas *canvas);

#endif
