/* The opening bids whose frequencies are tabled: three systems, each cut down to one rule for every
 * hand, whatever the seat and vulnerability. The robots' systems are fuller. */
#ifndef KIBITZER_ENGINE_BRIDGE_ODDS_OPENINGS_H
#define KIBITZER_ENGINE_BRIDGE_ODDS_OPENINGS_H

#include "engine/bridge/auction.h"
#include "engine/bridge/shapes.h"

/* 4333, 4432, or 5332 with the five cards in a minor. */
bool opening_is_balanced(struct shape shape);

/* Each gives a call. */
int opening_in_acol(struct shape shape, int points);
int opening_in_sayc(struct shape shape, int points);
int opening_in_precision(struct shape shape, int points);

#endif
