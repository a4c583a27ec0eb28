/* The controls of a page that steps by itself. */
#ifndef KIBITZER_SHELL_ANIMATION_H
#define KIBITZER_SHELL_ANIMATION_H

#include "shell/call.h"

/* One speed: a command, and the seconds between its runs. */
struct pace {
    double seconds;
    const char *command;
};

/* Does what ANIMATION_PARAMETER asks. Speeds count from 0. */
void animation_control(const struct call *call, bool *animating, int *speed, int speeds);
/* The hint line while it runs. */
void animation_hints(int speed, int speeds, struct text *out);

/* clang-format off */
#define ANIMATION_PARAMETER                                                                        \
    {"ACTION", "what to do", VALUE_CHOICE, .optional = true, .choices = "toggle|off|faster|slower"}

#define ANIMATION_KEYS                                                                             \
    {"a", "animate", "start or pause the animation", NULL},                                        \
    {"Ctrl-C", "animate off", "", NULL},                                                           \
    {"+ =", "animate faster", "faster", NULL},                                                     \
    {"-", "animate slower", "slower", NULL}
/* clang-format on */

#endif
