/* State files. A thread of its own writes them, so that a stalled terminal cannot hold them up. */
#ifndef SHELL_STORE_H
#define SHELL_STORE_H

#include "base/text.h"

/* What a state file holds, and how. */
struct stored_kind {
    const char *name;
    int version;
    void (*save)(const void *state, struct text *out);
    bool (*restore)(void *state, char *text, int version, struct error *error);
    void (*destroy)(void *state);
};

struct store;

/* $XDG_STATE_HOME/kibitzer, for the caller to free; NULL if the user has no home. */
char *store_folder(void);
/* `warn` may be called on any thread. */
struct store *store_open(const char *folder, void (*warn)(void *context, const char *message),
                         void *context);
/* Writes whatever is waiting first. */
void store_close(struct store *store);

/* False if there is no file, or it is damaged or newer; such a file is set aside. */
bool store_restore(struct store *store, const struct stored_kind *kind, void *state);
/* Takes the state, and writes it shortly unless a later one of its kind comes first. */
void store_save(struct store *store, const struct stored_kind *kind, void *state);

#endif
