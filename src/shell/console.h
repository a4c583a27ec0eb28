/* Standard output and error, for every way of running that is not the full screen. */
#ifndef KIBITZER_SHELL_CONSOLE_H
#define KIBITZER_SHELL_CONSOLE_H

#include "shell/session.h"

/* Sends answers to the console, shows progress where it is a terminal, and has Ctrl-C, a
 * hang-up or SIGTERM stop a command instead of the program. */
void console_attach(struct session *session);
/* Runs the commands on standard input, up to the first that fails. */
void console_run_script(struct session *session);

#endif
