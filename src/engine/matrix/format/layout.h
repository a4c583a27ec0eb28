/* Where in a sheet the payoffs are, and what stands round them. */
#ifndef KIBITZER_ENGINE_MATRIX_FORMAT_LAYOUT_H
#define KIBITZER_ENGINE_MATRIX_FORMAT_LAYOUT_H

#include "engine/matrix/format/formats.h"
#include "engine/matrix/format/grid.h"

enum pairing { PAIRS_IN_CELLS, PAIRS_SIDE_BY_SIDE, PAIRS_STACKED };

/* One matrix. The pointers are NULL where the sheet has no such thing. */
struct layout {
    const struct grid_line *rows;
    int row_count;
    int first_column, column_count; /* of the payoffs; any labels are just before them */
    bool is_labelled;
    enum pairing pairing;

    const struct grid_line *headings;
    int first_heading, heading_step;
    const char *title, *corner, *players[2];
};

/* Takes any row of chances out of the grid and into the reading. */
void layout_take_chances(struct sheet_grid *grid, struct reading *reading);
/* Finds the first matrix from a line on. It has no rows if there is none. */
bool layout_find(struct layout *layout, const struct sheet_grid *grid, int start, enum read_as as,
                 struct error *error);

/* Column -1 is the label. */
const char *layout_cell(const struct layout *layout, int row, int column);

#endif
