/* The keys and command lines that wait for a busy tab, in the order they came. */
#ifndef KIBITZER_SHELL_WAITING_H
#define KIBITZER_SHELL_WAITING_H

#include "base/text.h"

/* In place of a tab: the key goes back to the front end, as if it were typed now. */
enum { TYPED_AGAIN = -1 };

/* A key stays a key while it waits, since what it means depends on the state. */
struct input {
    int tab;
    bool is_key;
    char *text;
};

/* Starts as {0}. */
struct waiting {
    struct input *items;
    int count;
};

/* Copies the text. When the queue is full, nothing is added. */
void waiting_add(struct waiting *waiting, int at, int tab, bool is_key, const char *text);
/* Its text is the caller's to free. */
struct input waiting_take(struct waiting *waiting, int at);
bool waiting_has(const struct waiting *waiting, int tab);
/* Adds a tab's input, as the user is shown it. */
void waiting_list(const struct waiting *waiting, int tab, struct text *out);
/* Makes a tab's keys TYPED_AGAIN. */
void waiting_retype(struct waiting *waiting, int tab);
void waiting_drop(struct waiting *waiting, int tab);
void waiting_clear(struct waiting *waiting);

#endif
