/* Undo and redo for one tab, as whole states. */
#ifndef KIBITZER_SHELL_HISTORY_H
#define KIBITZER_SHELL_HISTORY_H

#include "shell/work.h"

#include <stdatomic.h>

enum { HISTORY_LIMIT = 500 };

/* An earlier or a later state. It is a shared block, which the thread that stores it holds too. */
struct snapshot {
    const struct tab *tab;
    void *state; /* NULL if it is only on the shelf */
    struct origins origins;
    struct label change;   /* what lies between this state and its neighbour nearer the present */
    _Atomic uint64_t name; /* on the shelf; 0 until it is stored */
};

/* Takes the state. */
struct snapshot *snapshot_new(const struct tab *tab, void *state, const struct origins *origins,
                              struct label change);

/* A stack that forgets its oldest states beyond the limit. Starts as {0}. */
struct snapshots {
    struct snapshot **items;
    int count;
};

/* Takes the snapshot. */
void snapshots_push(struct snapshots *stack, struct snapshot *snapshot);
struct snapshots snapshots_copy(const struct snapshots *stack);
void snapshots_clear(struct snapshots *stack);

struct workspace;

/* The state on top of one of the workspace's stacks, fetched from the shelf if need be. NULL if the
 * stack is empty, or has just been emptied because that state is no longer kept. */
const void *history_peek(struct workspace *workspace, struct snapshots *stack);
/* Makes that state the present one, and returns the change that this crossed. */
struct label history_travel(struct workspace *workspace, bool back);
/* Takes a state and makes it the present one, as a change that can be undone. */
void history_advance(struct workspace *workspace, void *state, struct label change);

#endif
