/* A page's one scrolling window, for text or rows with no cursor. The shell keeps its place, since
 * only drawing shows how much fits, and goes back to its top whenever the tab's state changes. */
#ifndef KIBITZER_SHELL_PARTS_SCROLL_H
#define KIBITZER_SHELL_PARTS_SCROLL_H

#include "shell/call.h"

/* Makes a canvas the window on so many rows, and gives the first to draw. If they do not all fit,
 * its last row is taken to say so. */
int scroll_window(struct canvas *window, int rows);
/* Text is wrapped, and a newline starts a paragraph. */
void scroll_text(struct canvas *window, enum role role, const char *text);
int scroll_text_rows(const char *text, int width);

#define SCROLL_ACTIONS "up|down|page-up|page-down"
bool scroll_run(struct call *call);

/* clang-format off */
#define SCROLL_KEYS {"Up k", "scroll up", "scroll up", NULL}, {"Down j", "scroll down", "scroll down", NULL}
/* clang-format on */

#endif
