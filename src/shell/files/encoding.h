/* Telling the user that a file is in another character set, and opening it again in one of their
 * choice. */
#ifndef KIBITZER_SHELL_FILES_ENCODING_H
#define KIBITZER_SHELL_FILES_ENCODING_H

#include "shell/session.h"

/* After a handler has run. */
void encoding_warn_of_misfit(struct call *call);
/* After its job has ended: keeps the command, if `encoding` may have to run it again. */
void encoding_note_command(struct workspace *workspace, const struct call *call, bool succeeded);
bool encoding_run(struct call *call);

#endif
