/* Undo and redo for one tab, as whole states. */
#ifndef SHELL_HISTORY_H
#define SHELL_HISTORY_H

#include "base/text.h"

enum { HISTORY_LIMIT = 500 };

struct tab;

struct snapshot {
    void *state;
    struct label change; /* what lies between this state and its neighbour nearer the present */
};

/* A stack that forgets its oldest states beyond the limit. Starts as {0}. */
struct snapshots {
    struct snapshot *items;
    int count;
};

void snapshots_push(struct snapshots *stack, const struct tab *tab, struct snapshot snapshot);
void snapshots_clear(struct snapshots *stack, const struct tab *tab);
/* Makes the top of `from` the present state, and returns the change that this crossed. */
struct label snapshots_travel(struct snapshots *from, struct snapshots *to, const struct tab *tab,
                              void **present);

#endif
