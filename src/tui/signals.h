/* Signals and news from other threads, turned into bytes on one pipe that the loop can poll. */
#ifndef KIBITZER_TUI_SIGNALS_H
#define KIBITZER_TUI_SIGNALS_H

#include "base/task.h"

struct events {
    bool input, hang_up, interrupt, resize, suspend;
};

/* A hang-up also stops `task`, and so does Ctrl-C unless `full_screen`. */
bool signals_install(struct task *task, bool full_screen);
/* A fatal signal restores the terminal's modes, and first sends it this unless that is NULL. */
void signals_send_on_death(const char *sequence);
/* Safe on any thread. */
void signals_wake(void);
/* Sleeps until there is input or news, or for this long if that is not negative. */
struct events signals_wait(double seconds);
/* Stops the process as Ctrl-Z would have, and returns when it is continued. */
void signals_suspend(void);

#endif
