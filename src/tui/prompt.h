/* The command line of the full screen. Readline edits it but never touches the terminal: it is fed
 * one whole key at a time, and its buffer is drawn from here. */
#ifndef KIBITZER_TUI_PROMPT_H
#define KIBITZER_TUI_PROMPT_H

#include "shell/session.h"
#include "tui/input.h"

void prompt_begin(struct session *session);
void prompt_end(void);

bool prompt_is_open(void);
/* Opens or closes it as keys and commands have asked. A question takes the same row. */
void prompt_follow_session(void);
void prompt_close(void);
void prompt_key(const struct terminal_input *input);
/* Opens the prompt and types the text, with ; for its line ends. Nothing is run. */
void prompt_insert(const char *text);
void prompt_clear(void);
const char *prompt_line(void);
/* Draws on a canvas one row high. Returns the cursor's column, or -1 when closed. */
int prompt_draw(struct canvas *row);

#endif
