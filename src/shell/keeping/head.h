/* A head is the file in which one copy of the program has left a tab: its state, and the names on
 * the shelf of its undo and redo.
 *
 * Copies take no locks, since one may be stopped for a week at any moment. Instead each writes only
 * heads of its own, named COPY-SERIAL.state, and never changes one. A head lists the latest head of
 * each copy whose work it has taken in, either by going on from it or by putting it in `recent`.
 * Only those are removed, and only once the new head is on the disk. */
#ifndef KIBITZER_SHELL_KEEPING_HEAD_H
#define KIBITZER_SHELL_KEEPING_HEAD_H

#include "shell/history.h"
#include "shell/keeping/sealed.h"

/* Of heads, of what they refer to, and of the files of `recent`. */
enum { KEEPING_VERSION = 1 };
enum { COPIES_REMEMBERED = 32 };

struct head_name {
    uint64_t copy;
    int64_t serial;
};

/* The latest head seen of each copy, the most recent first. */
struct ancestry {
    int count;
    struct head_name latest[COPIES_REMEMBERED];
};

bool ancestry_covers(const struct ancestry *ancestry, struct head_name name);
void ancestry_add(struct ancestry *ancestry, struct head_name name);
void ancestry_join(struct ancestry *ancestry, const struct ancestry *other);

struct head {
    struct head_name name;
    struct ancestry ancestry; /* which includes itself */
    int64_t changed;          /* the date of the user's last change; 0 if there has been none */
    struct snapshots undo, redo;
    struct text works; /* the state, as works_write has it */
};

/* The caller frees both. */
char *head_path(const char *folder, struct head_name name);
struct head_name *heads_list(const char *folder, int *count);

/* Its snapshots are only on the shelf. */
enum sealed_status head_read(const char *folder, const struct tab *tab, struct head_name name,
                             struct head *head, struct error *error);
/* Its snapshots must be on the shelf already. */
bool head_write(const char *folder, const struct head *head, struct error *error);
void head_remove_ancestors(const char *folder, const struct head *head);
void head_free(struct head *head);

#endif
