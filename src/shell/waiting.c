/* One array serves all tabs, since it is short and the order between them matters too. */
#include "shell/waiting.h"

#include "base/alloc.h"
#include "base/utf8.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_WAITING = 4096 };

void waiting_add(struct waiting *waiting, int at, int tab, bool is_key, const char *text)
{
    if (waiting->count == MAX_WAITING)
        return;
    struct input *items = alloc_grow(waiting->items, (size_t)waiting->count, sizeof *items);
    memmove(items + at + 1, items + at, (size_t)(waiting->count++ - at) * sizeof *items);
    items[at] = (struct input){.tab = tab, .is_key = is_key, .text = alloc_string(text)};
    waiting->items = items;
}

struct input waiting_take(struct waiting *waiting, int at)
{
    struct input input = waiting->items[at];
    memmove(waiting->items + at, waiting->items + at + 1,
            (size_t)(--waiting->count - at) * sizeof input);
    return input;
}

bool waiting_has(const struct waiting *waiting, int tab)
{
    for (int i = 0; i < waiting->count; i++)
        if (waiting->items[i].tab == tab)
            return true;
    return false;
}

void waiting_list(const struct waiting *waiting, int tab, struct text *out)
{
    bool was_character = false;
    for (int i = 0; i < waiting->count; i++) {
        const struct input *input = &waiting->items[i];
        if (input->tab != tab)
            continue;
        bool is_character = input->is_key && utf8_width(input->text) == 1;
        if (!is_character || !was_character)
            text_separate(out, " ");
        text_printf(out, input->is_key ? "%s" : "[%s]", input->text);
        was_character = is_character;
    }
}

void waiting_retype(struct waiting *waiting, int tab)
{
    for (int i = 0; i < waiting->count; i++)
        if (waiting->items[i].is_key && waiting->items[i].tab == tab)
            waiting->items[i].tab = TYPED_AGAIN;
}

void waiting_drop(struct waiting *waiting, int tab)
{
    int kept = 0;
    for (int i = 0; i < waiting->count; i++) {
        if (waiting->items[i].tab == tab)
            free(waiting->items[i].text);
        else
            waiting->items[kept++] = waiting->items[i];
    }
    waiting->count = kept;
}

void waiting_clear(struct waiting *waiting)
{
    for (int i = 0; i < waiting->count; i++)
        free(waiting->items[i].text);
    free(waiting->items);
    *waiting = (struct waiting){0};
}
