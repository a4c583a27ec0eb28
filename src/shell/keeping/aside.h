/* Work that was put aside when something replaced it, for `recent` to bring back. Each piece is a
 * file of its own in the tab's `recent` folder. */
#ifndef KIBITZER_SHELL_KEEPING_ASIDE_H
#define KIBITZER_SHELL_KEEPING_ASIDE_H

#include "shell/work.h"

#include <stdatomic.h>

/* For each tab. The oldest go first, and untouched positions never push out anything else. */
enum { ASIDES_KEPT = 1000, UNTOUCHED_KEPT = 20 };

/* A shared block. */
struct aside {
    const struct tab *tab;
    int work;
    struct label name; /* of its file, which is the same for the same work */
    struct label title;
    int64_t date;
    bool is_untouched;
    void *state; /* NULL if it is only in its file */
    struct origins origins;
    atomic_bool is_written;
};

/* Starts as {0}. */
struct asides {
    struct aside **items;
    int count;
};

/* NULL if there is nothing to keep: the piece is empty, or is in a file as it stands. With
 * `only_changed`, also if it is as it was made or typed. */
struct aside *aside_new(const struct tab *tab, int work, const void *state,
                        const struct origins *origins, bool only_changed);
bool aside_write(const char *folder, const char *shelf, struct aside *aside, struct error *error);
bool aside_is_stored(const char *folder, const struct aside *aside);
/* A copy of `base` with the piece in it, whose origin goes into `origins`; NULL after a failure. */
void *aside_open(const char *folder, const char *shelf, const struct aside *aside, const void *base,
                 struct origins *origins, struct error *error);

/* Takes the piece, in place of an equal one. */
void asides_add(struct asides *asides, struct aside *aside);
void asides_drop_written(struct asides *asides);
void asides_clear(struct asides *asides);
/* Those that are held and those in the folder, which may be NULL; the latest first. */
struct asides asides_list(const struct asides *held, const char *folder, const struct tab *tab);

#endif
