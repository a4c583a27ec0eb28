/* The rows of a table, as spreadsheets save it. */
#ifndef KIBITZER_BASE_CELLS_H
#define KIBITZER_BASE_CELLS_H

#include "base/text.h"

enum { CELLS_MAX = 4100 };

/* One row, trimmed and out of its quotes. Starts as {0}, and may be read into again and again. */
struct cells {
    char **items;
    int count;
    bool is_cut_short; /* it had more than CELLS_MAX cells */
    struct text bytes;
};

/* A tab, or else a semicolon, or else a comma, since commas may be decimal. One that is on fewer
 * than half as many lines as a later one is only part of some text. */
char cells_separator(const char *text);
/* Reads the first row of some text, and returns the rest. A quoted cell may hold line ends. */
const char *cells_read(struct cells *row, const char *text, char separator);
/* "" outside the row. */
const char *cells_at(const struct cells *row, int index);
/* The first cell that is one of some names, such as "vul|vulnerable", in any case; or -1. */
int cells_find(const struct cells *row, const char *names);
void cells_free(struct cells *row);

#endif
