/* Files that are written whole or not at all. */
#ifndef KIBITZER_BASE_FILE_H
#define KIBITZER_BASE_FILE_H

#include "base/text.h"

#include <stdio.h>

/* Enough to tell that a file has been changed. All zero for one that does not exist. */
struct file_version {
    uint64_t inode, size, modified; /* the last in nanoseconds */
};

struct file_version file_version_of(const char *path);
bool file_version_equal(struct file_version a, struct file_version b);

/* Written beside its destination, and moved there by file_commit. */
struct new_file {
    FILE *stream;
    char *path;
    char *temporary;  /* NULL for a device or a pipe, which is written directly */
    bool skips_sync;  /* for a file whose loss in a power cut would not matter */
    bool keeps_inode; /* a new file could not have the old one's owner or its other names */
    struct file_version replaces; /* if set, the commit fails unless the file is still like this */
};

bool file_begin(struct new_file *file, const char *path, struct error *error);
bool file_commit(struct new_file *file, struct error *error);
void file_abandon(struct new_file *file);
bool file_write(const char *path, const struct text *content, struct error *error);

/* Reads the bytes of a regular file of at most `limit` of them. */
bool file_read(const char *path, size_t limit, struct text *content, struct error *error);
bool file_exists(const char *path);
bool file_is_regular(const char *path);
/* Whether both paths lead to one existing file. */
bool file_same(const char *path, const char *other);
const char *file_base_name(const char *path);
/* Removes what writers that were killed long ago left half written. */
void folder_remove_leftovers(const char *path);
/* Creates a folder and its parents, for the user alone. */
bool folder_create(const char *path, struct error *error);

#endif
