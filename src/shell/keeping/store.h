/* The state folder, and the thread that writes to it. It is a thread of its own so that a stalled
 * terminal cannot hold up the writing, nor a slow disk the keys. */
#ifndef KIBITZER_SHELL_KEEPING_STORE_H
#define KIBITZER_SHELL_KEEPING_STORE_H

#include "base/error.h"

enum { STORE_SLOTS = 16 };

/* Something to be written. It is the start of a larger struct, which holds all that it needs. */
struct chore {
    bool (*write)(struct chore *chore, struct error *error);
    void (*destroy)(struct chore *chore);
};

struct store;

/* $XDG_STATE_HOME/kibitzer, for the caller to free; NULL if the user has no home. */
char *store_find_folder(void);
/* `warn` is called once, on any thread, if something cannot be written. */
struct store *store_open(const char *folder, void (*warn)(void *context, const char *message),
                         void *context);
/* Writes whatever is waiting first. */
void store_close(struct store *store);
const char *store_folder(const struct store *store);

/* Takes the chore, and does it unless a later one for the same slot comes first. One that is not
 * urgent waits a moment, so that an animation is not written at every frame. */
void store_submit(struct store *store, int slot, struct chore *chore, bool is_urgent);
/* Returns once all that has been submitted is done. */
void store_flush(struct store *store);

#endif
