/* One row for each loaded board, on the Boards page and from the boards command. */
#ifndef KIBITZER_TAB_BRIDGE_BOARDS_LISTING_H
#define KIBITZER_TAB_BRIDGE_BOARDS_LISTING_H

#include "tab/bridge/state.h"

/* Solves one more thing that a board's row shows. False when there is none, or when stopped. */
bool listing_extend(const struct bridge *bridge, int index, int threads, const struct task *task);
void listing_report(const struct bridge *bridge, int index, struct report *report);

/* Likewise, for the nearest board that needs it within so many of the cursor. */
bool listing_extend_near_cursor(const struct bridge *bridge, int reach, int threads,
                                const struct task *task);

#endif
