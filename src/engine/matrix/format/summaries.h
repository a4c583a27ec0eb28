/* The sums, extremes and averages that people put after a table's last row or column. */
#ifndef KIBITZER_ENGINE_MATRIX_FORMAT_SUMMARIES_H
#define KIBITZER_ENGINE_MATRIX_FORMAT_SUMMARIES_H

#include "engine/matrix/format/formats.h"

/* Takes the game. */
struct game *summaries_leave_out(struct game *game, struct reading *reading);

#endif
