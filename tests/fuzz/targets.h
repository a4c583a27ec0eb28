/* One target for each reader. All go through the commands that users give. */
#ifndef KIBITZER_TESTS_FUZZ_TARGETS_H
#define KIBITZER_TESTS_FUZZ_TARGETS_H

#include "shell/session.h"

struct target {
    const char *name; /* a tab or "shell", a hyphen, and the format */
    void (*feed)(const struct target *target, struct session *session, char *text);
    const char *read;      /* the command line that reads the input */
    const char *writes[3]; /* lines that print what `read` must accept; the first loses nothing */
    const char *uses;      /* lines that are given a moment each, and may fail */
    bool on_screen;
};

/* Ends with an entry that has no name. */
extern const struct target targets[];

const struct target *target_find(const char *name);
/* After rig_prepare. */
void target_try(const struct target *target, const void *bytes, size_t size);

#endif
