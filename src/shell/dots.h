/* Fine drawing: each cell of a canvas as two by four braille dots, which are nearly square.
 * In ASCII a line is drawn with the strokes that best follow its slope. */
#ifndef KIBITZER_SHELL_DOTS_H
#define KIBITZER_SHELL_DOTS_H

#include "shell/canvas.h"

struct dots {
    int width, height;
    unsigned char *cells; /* a bit for each dot, or in ASCII a character */
    bool ascii;
};

struct dots dots_new(const struct canvas *canvas);
/* A point on a line that ASCII marks with an o. */
void dots_joint(struct dots *dots, int x, int y);
void dots_line(struct dots *dots, int x0, int y0, int x1, int y1);
/* Draws the dots on the canvas, and frees them. */
void dots_finish(struct dots *dots, struct canvas *canvas, enum role role);

#endif
