/* Opens what release 0.1 stored: a file TAB.state for each tab, and two files of undo.
 *
 * Each is translated, as text, into the form that the tabs now describe. Nothing here includes a
 * tab or an engine, so the numbers in the old files keep their meanings whatever becomes of the C.
 */
#ifndef KIBITZER_UPGRADE_UPGRADE_H
#define KIBITZER_UPGRADE_UPGRADE_H

#include "shell/session.h"

/* Converts whichever of those files the session's state folder has. */
void upgrade_state_folder(struct session *session);

/* The text of a tab's old file, without its first and last lines, as works_read wants it. Uses the
 * text up. False if the tab is none of the old ones, or the text is not its. */
bool upgrade_text(const char *tab, char *text, struct text *out);

#endif
