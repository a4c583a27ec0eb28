/* Works ahead for the page on screen, on a copy of its state, and gives way to any command. */
#ifndef KIBITZER_SHELL_BACKGROUND_H
#define KIBITZER_SHELL_BACKGROUND_H

#include "shell/session.h"

/* Does nothing if it is under way, or has finished since the last stop. */
void background_start(struct session *session);
void background_stop(struct session *session);
void background_free(struct session *session);

#endif
