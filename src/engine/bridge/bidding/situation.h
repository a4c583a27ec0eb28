/* What the auction so far tells the player on turn. */
#ifndef KIBITZER_ENGINE_BRIDGE_BIDDING_SITUATION_H
#define KIBITZER_ENGINE_BRIDGE_BIDDING_SITUATION_H

#include "engine/bridge/bidding/bidder.h"

bool bid_is_game(int bid);
/* Fills in a new turn's quantities of the auction, its lowest bid, and whether it must bid. */
void situation_note(const struct bidding *bidding, struct turn *turn);

#endif
