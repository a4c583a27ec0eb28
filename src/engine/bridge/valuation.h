/* What one suit of a hand is worth, in the ways that players count. */
#ifndef KIBITZER_ENGINE_BRIDGE_VALUATION_H
#define KIBITZER_ENGINE_BRIDGE_VALUATION_H

#include "engine/bridge/cards.h"

/* The points for each rank, from the two. */
int holding_points(unsigned holding, const int points[RANKS]);
/* The losing trick count, without corrections. */
int holding_losers(unsigned holding);
/* Kaplan and Rubens's suit quality, in hundredths of a point. */
int holding_quality(unsigned holding);
/* A suit's share of their whole count. The hand then loses 100, or 50 if it is 4333. */
int holding_kaplan_rubens(unsigned holding);

#endif
