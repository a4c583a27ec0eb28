/* A sheet cut into lines of cells, without its empty lines and its remarks. */
#ifndef KIBITZER_ENGINE_MATRIX_FORMAT_GRID_H
#define KIBITZER_ENGINE_MATRIX_FORMAT_GRID_H

#include "base/cells.h"

struct grid_line {
    struct cells cells; /* the last is never empty */
    int number;
    bool follows_gap;
    int first_filled;
    int first_payoff; /* -1 if it has none */
};

struct sheet_grid {
    struct grid_line *lines;
    int count;
};

/* The grid is the caller's to free, even after a failure. */
bool grid_cut(struct sheet_grid *grid, const char *text, char separator, const char *row_word,
              struct error *error);
void grid_remove_line(struct sheet_grid *grid, int index);
void grid_free(struct sheet_grid *grid);
int line_count_filled(const struct grid_line *line, int from);

#endif
