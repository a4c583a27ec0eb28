/* Curses: taking over the terminal, and painting a canvas on it. */
#ifndef KIBITZER_TUI_TERMINAL_H
#define KIBITZER_TUI_TERMINAL_H

#include "shell/canvas.h"

/* False on a terminal that cannot place its cursor. */
bool terminal_open(struct error *error);
void terminal_close(void);
/* Gives the terminal back to the shell, and takes it again at whatever size it then has. */
void terminal_leave(void);
void terminal_return(void);
void terminal_fit(void);
void terminal_repaint_all(void);

struct canvas terminal_canvas(void);
/* `cursor` is the column of the text cursor on the last row, or -1 to hide it. */
void terminal_paint(const struct canvas *canvas, int cursor);

#endif
