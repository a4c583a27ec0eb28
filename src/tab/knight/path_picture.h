/* A tour drawn as a line, in braille dots. */
#ifndef TAB_KNIGHT_PATH_PICTURE_H
#define TAB_KNIGHT_PATH_PICTURE_H

#include "engine/knight/tour.h"
#include "shell/canvas.h"

/* Draws the first `squares` of the tour, or the part of that round `focus` which fits. */
void path_picture_draw(struct canvas *canvas, const struct tour *tour, int squares, int focus);

#endif
