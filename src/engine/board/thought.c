#include "engine/board/thought.h"

#include <math.h>

void effort_from_clock(struct effort *effort, double left, double increment, int moves_to_go)
{
    /* For the controller and the link between us. */
    const double reserve = 0.03;
    double usable = fmax(left - reserve, left / 4);
    double usual = usable / (moves_to_go ? moves_to_go + 0.5 : 24) + 0.75 * increment;
    effort->seconds = fmax(fmin(4 * usual, 0.7 * usable), 0.001);
    effort->usual_seconds = fmin(usual, effort->seconds);
}
