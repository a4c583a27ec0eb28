/* Turns command lines, keys and pastes into jobs, in the order they came. */
#ifndef KIBITZER_SHELL_DISPATCH_H
#define KIBITZER_SHELL_DISPATCH_H

#include "shell/session.h"

/* Away from the screen these finish before they return, and are false after a failure. */
bool dispatch_line(struct session *session, const char *line);
/* One command whose words are already split. Takes the words. */
bool dispatch_words(struct session *session, struct words *words);
/* The same for the command that the session was opened for. If it fails, the session ends. */
bool dispatch_opening(struct session *session, struct words *words);
/* Runs a tab's `load` on a file's name or on pasted text. */
bool dispatch_load(struct session *session, int tab, const char *what, const char *echo);
/* Reports a mistake as if a command had made it. */
void dispatch_refuse(struct session *session, const struct error *error);

/* On screen. */
void dispatch_key(struct session *session, const char *key);
/* Alt and a digit. */
void dispatch_tab_key(struct session *session, const char *number);
/* Runs what a cell of the canvas says that a click on it does. */
void dispatch_click(struct session *session, const char *command);
void dispatch_wheel(struct session *session, int y, bool is_upward);
/* Gives the open question its answer. */
void dispatch_answer(struct session *session, const char *answer);
/* Keys that were typed ahead come back, to be taken as if typed now, once a question, the command
 * line or another tab has opened for them. */
bool dispatch_has_key_to_retype(const struct session *session);
bool dispatch_take_key_to_retype(struct session *session, struct label *name);
/* Starts what was waiting and now can run, and any animation that is due. */
void dispatch_run_due(struct session *session);
/* Collects finished jobs and starts what was waiting. Returns the seconds until it should be called
 * again, or a negative number if only input or `wake` can bring anything new. */
double dispatch_poll(struct session *session);
/* Stops the jobs and drops what was typed ahead. False if nothing was running. */
bool dispatch_interrupt(struct session *session);
/* Stops the jobs, and keeps what they have done. */
void dispatch_finish(struct session *session);

#endif
