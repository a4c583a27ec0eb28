/* A tour drawn as a line, in braille dots or ASCII strokes. */
#ifndef KIBITZER_TAB_KNIGHT_PATH_PICTURE_H
#define KIBITZER_TAB_KNIGHT_PATH_PICTURE_H

#include "engine/knight/tour.h"
#include "engine/knight/trail.h"
#include "shell/canvas.h"

/* Whether there is room for a picture worth having beside the numbers. */
bool path_picture_fits(const struct canvas *canvas, struct grid grid);
/* Draws the path so far, if it fits. */
void path_picture_of_trail(struct canvas *canvas, const struct trail *trail);
/* Draws the first `squares` of the tour, or the part of that round `focus` which fits. */
void path_picture_draw(struct canvas *canvas, const struct tour *tour, int squares, int focus);

#endif
