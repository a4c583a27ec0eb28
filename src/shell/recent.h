/* Putting work aside, and the `recent` command, which brings it back. */
#ifndef KIBITZER_SHELL_RECENT_H
#define KIBITZER_SHELL_RECENT_H

#include "shell/session.h"

/* Puts a piece of the present state aside, as it is about to be replaced, and says so. */
void recent_put_aside(struct session *session, struct workspace *workspace, int work,
                      bool only_changed, struct report *report);
bool recent_run(struct call *call);

#endif
