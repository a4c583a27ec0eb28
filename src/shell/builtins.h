/* The commands that work in every tab. */
#ifndef KIBITZER_SHELL_BUILTINS_H
#define KIBITZER_SHELL_BUILTINS_H

#include "shell/command.h"

enum { VIEW_WIDTH = 80, VIEW_HEIGHT = 16 };

extern const struct command shell_commands[];

/* Whether a command must wait while a job is changing its tab's state. */
bool command_needs_state(const struct command *command);
bool command_quits(const struct command *command);

#endif
