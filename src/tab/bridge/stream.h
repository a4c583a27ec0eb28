/* Passes a file's boards through all the cores, in order and in constant memory. */
#ifndef TAB_BRIDGE_STREAM_H
#define TAB_BRIDGE_STREAM_H

#include "engine/bridge/analysis.h"
#include "engine/bridge/format/reader.h"
#include "shell/call.h"

struct solved_board {
    struct board board;
    long index; /* in the file, from 0, counting refused boards too */
    struct trick_table table;
    struct trace trace;
};

enum { SOLVE_NOTHING, SOLVE_TABLE, SOLVE_TRACE };

/* `deliver` gets the boards of this run's shard one at a time, on any thread. Faulty boards are
 * reported in their place. */
bool stream_boards(struct call *call, const char *what, int solve,
                   void (*deliver)(struct call *call, struct solved_board *solved));

#endif
