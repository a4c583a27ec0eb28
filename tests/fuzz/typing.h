/* Lines that a user might type: commands, or "press" and the names of keys. */
#ifndef KIBITZER_TESTS_FUZZ_TYPING_H
#define KIBITZER_TESTS_FUZZ_TYPING_H

#include "shell/session.h"

/* Parses, completes and runs it in the rig. What would write a file, start a program or leave the
 * rig's folder is parsed but not run. */
void typing_try(struct session *session, char *line);

#endif
