/* The whole screen but its last row, which is the command line. */
#ifndef KIBITZER_SHELL_FRAME_H
#define KIBITZER_SHELL_FRAME_H

#include "shell/session.h"

/* `typing` is whether the command line has the keys. */
void frame_draw(struct session *session, struct canvas *screen, bool typing);
/* "42%, 1:05 left", or the time so far where the end is unknown. */
struct label frame_progress(const struct task *task, double started);

#endif
