/* The `cursor` command of every tab. Each page owns its cursor, and says how that moves. */
#ifndef KIBITZER_SHELL_PARTS_CURSOR_H
#define KIBITZER_SHELL_PARTS_CURSOR_H

#include "shell/call.h"

/* Its first parameter is WHERE: a direction, or a word for the tab's place_cursor. With a direction
 * it may have TIMES. */
bool cursor_run(struct call *call);

/* clang-format off */
#define CURSOR_DIRECTIONS "left|right|up|down"
#define TIMES_PARAMETER {"TIMES", "how far", VALUE_INTEGER, .optional = true, .low = 1, .high = 20000}
/* clang-format on */

#endif
