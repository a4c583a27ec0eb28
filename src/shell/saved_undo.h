/* Undo across a restart, for a tab whose state does not hold the moves that led to it. */
#ifndef SHELL_SAVED_UNDO_H
#define SHELL_SAVED_UNDO_H

#include "shell/session.h"

/* Both do nothing unless the tab has an `undo_file`. */
void saved_undo_write(struct session *session, const struct workspace *workspace);
/* Once the tab's state has been restored. Steps that led to some other state are left out. */
void saved_undo_read(struct session *session, struct workspace *workspace);
/* Does the same with the file's text, between its first and last lines. */
bool saved_undo_parse(struct workspace *workspace, const struct options *options, char *text,
                      struct error *error);

#endif
