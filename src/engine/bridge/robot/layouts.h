/* Deals that could be the real one, for all that a player knows. */
#ifndef KIBITZER_ENGINE_BRIDGE_ROBOT_LAYOUTS_H
#define KIBITZER_ENGINE_BRIDGE_ROBOT_LAYOUTS_H

#include "engine/bridge/robot/view.h"

/* Every deal fits the cards seen. They fit the auction too where they can: where a caller has left
 * the system, those that would have been bid most nearly alike are taken. */
void layouts_sample(const struct seat_view *view, struct random *random, struct deal *deals,
                    int count);

#endif
