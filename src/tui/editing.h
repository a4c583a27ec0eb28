/* What both prompts ask of readline: completion, and a history that is kept between runs. */
#ifndef KIBITZER_TUI_EDITING_H
#define KIBITZER_TUI_EDITING_H

#include "shell/session.h"

void editing_begin(struct session *session);
void editing_remember(const char *line);
/* Abandons the line, and any search or other half-finished key sequence. */
void editing_reset(const char *prompt, void (*accept)(char *line));
void editing_end(void);

#endif
