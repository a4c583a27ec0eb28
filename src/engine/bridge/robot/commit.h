/* Declarer's look further ahead. Solving each layout alone assumes that every later guess will be
 * right, so it puts guesses off and sees no point in a safety play. Here each of the leading cards
 * is played out to the end in all the layouts at once, and declarer must choose alike in any that
 * he could not yet tell apart. */
#ifndef BRIDGE_ROBOT_COMMIT_H
#define BRIDGE_ROBOT_COMMIT_H

#include "engine/bridge/robot/robot.h"

struct world {
    struct position position;
    struct card_values values;
};

/* Narrows or changes the cards that plain sampling likes best. */
card_set commit_choose(const struct robot *robot, const struct seat_view *view,
                       const struct world *worlds, int count, card_set best,
                       const struct task *task);

#endif
