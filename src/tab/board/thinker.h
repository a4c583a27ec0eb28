/* The engine that all copies of a tab's state share, and its live opinion of the position. */
#ifndef KIBITZER_TAB_BOARD_THINKER_H
#define KIBITZER_TAB_BOARD_THINKER_H

#include "tab/board/desk.h"

enum { LIVE_VARIATIONS = 3 };

/* A shared block. */
struct thinker *thinker_new(const struct rules *rules);

/* Full strength for so long, unless the command has --time, with its threads and seed. */
struct effort desk_effort(const struct call *call, double seconds);
/* Fails only for want of memory. */
bool desk_think(struct call *call, const void *position, const struct effort *effort,
                struct thought *thought);
/* For a tab's `background`. */
bool desk_think_ahead(const void *state, int page, const struct options *options,
                      const struct task *task);
/* The live analysis of the position on the board; false if there is none yet. */
bool desk_live_thought(const struct desk *desk, struct thought *thought);

#define TIME_OPTION(help)                                                                          \
    {                                                                                              \
        "--time", help, VALUE_SECONDS, "SECONDS"                                                   \
    }

#endif
