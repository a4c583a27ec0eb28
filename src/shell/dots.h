/* Fine drawing: each cell of a canvas as two by four braille dots, which are nearly square. */
#ifndef SHELL_DOTS_H
#define SHELL_DOTS_H

#include "shell/canvas.h"

struct dots {
    int width, height;
    unsigned char *cells;
};

struct dots dots_new(const struct canvas *canvas);
void dots_set(struct dots *dots, int x, int y);
void dots_line(struct dots *dots, int x0, int y0, int x1, int y1);
/* Draws the dots on the canvas, and frees them. */
void dots_finish(struct dots *dots, struct canvas *canvas, enum role role);

#endif
