/* Completion, for the prompt and for bash. */
#ifndef KIBITZER_SHELL_COMPLETE_H
#define KIBITZER_SHELL_COMPLETE_H

#include "shell/session.h"

/* The words that could replace the last one of a line, sorted and unquoted. A folder ends in /. */
struct words complete_line(struct session *session, const char *line);

#endif
