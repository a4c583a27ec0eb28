/* Drives a real session as a user would, without a terminal. */
#ifndef KIBITZER_TESTS_SUPPORT_USER_H
#define KIBITZER_TESTS_SUPPORT_USER_H

#include "shell/session.h"
#include "support/testing.h"

/* A session as scripts have, or as the full screen has. `folder` is for its state, or NULL. */
struct session *user_script(void);
struct session *user_screen(const char *folder);
void user_leave(void);
/* There are two sessions, 0 and 1, for two copies of the program. All else here acts on this one.
 */
void user_become(int copy);
/* Waits until the state has been written. */
void user_flush(void);

/* Run a line and return all that it answered; the first insists that it succeeds, the second that
 * it fails with this exit status. */
const char *user_run(const char *format, ...) PRINTF_LIKE(1);
const char *user_fail(int status, const char *format, ...) PRINTF_LIKE(2);

/* Runs a made-up command of the tab's that changes its state, for a moment at most. It may fail. */
void user_try_invented(const struct tab *tab, struct random *random);
/* The number after the first "KEY": in some JSON. */
double json_number(const char *json, const char *key);

/* On screen. Each returns the 80x24 screen once all work is done. While a question is open, any
 * word among the keys is typed into it. */
const char *user_keys(const char *names);
const char *user_type(const char *format, ...) PRINTF_LIKE(1);
const char *user_paste(const char *text);
/* Clicks on the first character of the first place where the screen has this text. */
const char *user_click(const char *text);
const char *user_look(int width, int height);

#endif
