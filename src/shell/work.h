/* A tab's state is made of pieces of work, such as a game, a table of hatchlings or a battle. The
 * tab describes each piece once. From that the shell stores the state, with its undo and redo; puts
 * a piece aside when something replaces it; and takes up what another copy of the program has done.
 */
#ifndef KIBITZER_SHELL_WORK_H
#define KIBITZER_SHELL_WORK_H

#include "shell/codec.h"
#include "shell/files/link.h"

enum { MAX_WORKS = 10, NO_WORK = -1 };

struct work {
    const char *name;
    /* When reading, it is given a copy of some other state of the tab. It replaces all that belongs
     * to this piece, and resets the cursors that pointed into it. */
    void (*describe)(struct codec *codec, void *state);
    /* What `recent` calls it, or "" while there is nothing to keep. NULL for mere settings. */
    struct label (*title)(const void *state);
    int page;          /* that shows it */
    bool starts_empty; /* as the program makes it, it is not worth putting aside */
};

/* What a piece of work was when it was last made, opened or saved. */
#define STANDING_NAMES "fresh|made|typed|filed"
enum standing {
    STANDING_FRESH, /* as the tab starts, and not yet looked at */
    STANDING_MADE,  /* by the program, as a random deal is */
    STANDING_TYPED, /* or pasted, so that it is nowhere else */
    STANDING_FILED,
};

/* Where a piece of work came from. */
struct origin {
    uint64_t lineage; /* stays the same through edits and saves, until the piece is replaced */
    enum standing standing;
    uint64_t settled; /* its fingerprint when it got that standing */
    /* Shared, and either may be NULL: the file that it came from, and the last other one that it
     * was saved in. */
    const struct file_link *opened, *saved;
    bool prefers_saved; /* that was the later of the two to be used */
};

struct origins {
    struct origin of[MAX_WORKS];
};

struct origins origins_copy(const struct origins *origins);
void origins_free(struct origins *origins);
void origin_assign(struct origin *origin, const struct origin *other);
uint64_t origin_new_lineage(void);
/* Its link to this file, or NULL. */
const struct file_link *origin_link_to(const struct origin *origin, const char *path);
/* The file that `save` means when it is given none, or NULL. */
const struct file_link *origin_latest_link(const struct origin *origin);

struct tab;

/* A hash of the piece, without how it is being looked at. */
uint64_t work_fingerprint(const struct tab *tab, int work, const void *state);

/* Writes one piece with its origin, or with NO_WORK all of them. */
bool works_write(const struct tab *tab, int work, const void *state, const struct origins *origins,
                 const char *shelf, struct text *out, struct error *error);
/* Reads whichever pieces the text has into a copy of `base`, and their origins into `origins`. It
 * uses the text up. NULL after a failure. */
void *works_read(const struct tab *tab, const void *base, struct origins *origins,
                 const char *shelf, char *text, struct error *error);

#endif
