/* The files of the state folder. Each starts with "kibitzer KIND VERSION" and ends with a checksum,
 * so that one which is damaged, or from a newer program, is known for what it is. */
#ifndef KIBITZER_SHELL_KEEPING_SEALED_H
#define KIBITZER_SHELL_KEEPING_SEALED_H

#include "base/error.h"
#include "base/text.h"

enum sealed_status { SEALED_WHOLE, SEALED_ABSENT, SEALED_NEWER, SEALED_DAMAGED };

struct sealed {
    enum sealed_status status;
    int version;
    struct text body; /* between the first line and the last; the caller's to free */
};

/* Sets the error unless the file is whole. */
struct sealed sealed_read(const char *path, const char *kind, int newest_version,
                          struct error *error);
bool sealed_write(const char *path, const char *kind, int version, const struct text *body,
                  struct error *error);
/* Renames a file to PATH.aside-N, where nothing will overwrite it. Returns the name that it then
 * has, for the caller to free. */
char *sealed_set_aside(const char *path);

#endif
