/* The controls of a search that steps by itself. */
#ifndef KIBITZER_TAB_BOARD_ANIMATION_H
#define KIBITZER_TAB_BOARD_ANIMATION_H

#include "shell/call.h"

void animation_control(const struct call *call, bool *animating, int *speed, int speeds);

#define ANIMATION_PARAMETER                                                                        \
    {                                                                                              \
        "ACTION", "what to do", VALUE_CHOICE, .optional = true,                                    \
                                              .choices = "toggle|off|faster|slower"                \
    }

#define ANIMATION_KEYS                                                                             \
    {"a", "animate", "start or pause the animation", NULL}, {"Ctrl-C", "animate off", "", NULL},   \
        {"+ =", "animate faster", "faster", NULL},                                                 \
    {                                                                                              \
        "-", "animate slower", "slower", NULL                                                      \
    }

#endif
