/* A folder of texts that are named by their hashes, so that each is stored once and never changes.
 * Any number of copies of the program may use one shelf at a time. */
#ifndef KIBITZER_SHELL_KEEPING_SHELF_H
#define KIBITZER_SHELL_KEEPING_SHELF_H

#include "base/error.h"
#include "base/text.h"

/* From sixteen hex digits. */
bool shelf_parse_name(const char *word, uint64_t *name);

/* Whether the text is there. If it is, no sweep that has begun will remove it. */
bool shelf_touch(const char *shelf, uint64_t name);
/* `must_last` is false for a text that a power cut may take. */
bool shelf_put(const char *shelf, uint64_t name, const struct text *text, bool must_last,
               struct error *error);
bool shelf_get(const char *shelf, uint64_t name, struct text *text, struct error *error);

/* Finds which texts are still referred to, and removes the others. */
struct sweep {
    const char *shelf;
    int64_t cutoff; /* what was touched after this is kept in any case */
    struct shelved {
        uint64_t name;
        bool is_wanted;
    } * texts;
    size_t count;
};

/* To be called before any reference is read. */
struct sweep sweep_begin(const char *shelf);
/* Keeps each text that is named as @NAME in this one. Returns the bytes of those newly kept. */
uint64_t sweep_keep_named(struct sweep *sweep, const char *text);
/* With `removes` false, it only gives up. */
void sweep_finish(struct sweep *sweep, bool removes);

#endif
