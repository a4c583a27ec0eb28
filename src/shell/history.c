#include "shell/history.h"

#include "base/alloc.h"
#include "shell/tab.h"

#include <stdlib.h>
#include <string.h>

void snapshots_push(struct snapshots *stack, const struct tab *tab, struct snapshot snapshot)
{
    if (stack->count == HISTORY_LIMIT) {
        tab->destroy(stack->items[0].state);
        memmove(stack->items, stack->items + 1, (size_t)--stack->count * sizeof snapshot);
    }
    stack->items = alloc_grow(stack->items, (size_t)stack->count, sizeof snapshot);
    stack->items[stack->count++] = snapshot;
}

void snapshots_clear(struct snapshots *stack, const struct tab *tab)
{
    while (stack->count)
        tab->destroy(stack->items[--stack->count].state);
    free(stack->items);
    stack->items = NULL;
}

struct label snapshots_travel(struct snapshots *from, struct snapshots *to, const struct tab *tab,
                              void **present)
{
    struct snapshot reached = from->items[--from->count];
    if (tab->keep_settings)
        tab->keep_settings(reached.state, *present);
    snapshots_push(to, tab, (struct snapshot){*present, reached.change});
    *present = reached.state;
    return reached.change;
}
