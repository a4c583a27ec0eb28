/* Ladders: every attacking move is an atari. A ko counts as an escape. */
#ifndef KIBITZER_ENGINE_GO_LADDER_H
#define KIBITZER_ENGINE_GO_LADDER_H

#include "engine/go/board.h"

enum { GO_MAX_LINE = 400 };

/* The moves that bear a reading out. */
struct go_sequence {
    int16_t points[GO_MAX_LINE];
    int length;
};

void go_sequence_join(struct go_sequence *line, int first, const struct go_sequence *rest);

/* Whether the block at a point is caught: with one liberty and its owner to move, or with two and
 * the other side to move. `line` may be NULL. */
bool go_ladder_catches(const struct go_board *board, int point, struct go_sequence *line);
/* The same after one side has moved, with the other to move. */
bool go_ladder_catches_after(const struct go_board *board, int move, int side, int point);

#endif
