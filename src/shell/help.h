/* Help and the manual's reference, from the declarations of commands and keys. */
#ifndef KIBITZER_SHELL_HELP_H
#define KIBITZER_SHELL_HELP_H

#include "shell/session.h"

bool help_run(struct call *call);
bool help_run_keys(struct call *call);
void help_write_roff(const struct session *session, struct text *out);

#endif
