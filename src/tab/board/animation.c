#include "tab/board/animation.h"

#include "base/numbers.h"

void animation_control(const struct call *call, bool *animating, int *speed, int speeds)
{
    enum { TOGGLE, OFF, FASTER, SLOWER };
    int action = call_int(call, "ACTION", TOGGLE);
    if (action <= OFF)
        *animating = action == TOGGLE && !*animating;
    else
        *speed = clamp_int(*speed + (action == FASTER ? 1 : -1), 0, speeds - 1);
}
