#ifndef TAB_BRIDGE_PLAY_VIEW_H
#define TAB_BRIDGE_PLAY_VIEW_H

#include "shell/canvas.h"

void play_view_draw(const void *state, struct canvas *canvas);

#endif
