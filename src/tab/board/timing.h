/* Ties a game's clock to its record. */
#ifndef KIBITZER_TAB_BOARD_TIMING_H
#define KIBITZER_TAB_BOARD_TIMING_H

#include "tab/board/desk.h"

/* What the record says that a side had left after its last move. */
bool desk_recorded_time(const struct desk *desk, int side, struct clock_reading *reading);
/* Writes the time of the move just made, which must be new to the record. */
void desk_record_time(struct desk *desk, int mover);
/* Puts the clock back to how it stood in the position on the board, as far as the record tells. */
void desk_rewind_clock(struct desk *desk);

#endif
