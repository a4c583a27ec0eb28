/* Another program, talked to a line at a time. */
#ifndef KIBITZER_BASE_CHILD_H
#define KIBITZER_BASE_CHILD_H

#include "base/source.h"

#include <sys/types.h>

struct child {
    pid_t id;
    int input;
    struct source *output;
    struct task waiting;
    struct label name;
    bool is_silent; /* it has ended, or run out of time */
};

/* `arguments` ends with NULL. The child must not move while the program runs. */
bool child_start(struct child *child, char *const *arguments, const struct task *task,
                 struct error *error);
/* A program that has gone shows in the next child_line. */
void child_say(struct child *child, const char *format, ...) PRINTF_LIKE(2);
/* Sets how long it has for all the lines that are read next. */
void child_allow(struct child *child, double seconds);
/* NULL, with the reason, once it has ended or run out of time. */
char *child_line(struct child *child, struct error *error);
/* Skips to a line that starts with this word, and returns what follows the word. */
char *child_await(struct child *child, const char *word, struct error *error);
/* Closes its input, and kills it if that is not enough. */
void child_end(struct child *child);

#endif
