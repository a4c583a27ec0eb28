/* Tables that would make a game, but very likely not the one that was meant. */
#ifndef KIBITZER_ENGINE_MATRIX_FORMAT_DOUBTS_H
#define KIBITZER_ENGINE_MATRIX_FORMAT_DOUBTS_H

#include "engine/matrix/format/layout.h"

/* Fails with the cause, and how to say what was meant. */
bool layout_check_doubts(const struct layout *layout, char separator, struct error *error);

#endif
