/* Finds the plays that keep a promise, and puts them into words. */
#ifndef KIBITZER_ENGINE_BRIDGE_SUIT_EXPLAIN_H
#define KIBITZER_ENGINE_BRIDGE_SUIT_EXPLAIN_H

#include "engine/bridge/suit/search.h"

/* Tells the line for when the defenders follow low, and where a higher card changes it. */
void suit_explain(struct suit_search *search, const struct suit_spot *start,
                  const struct promise *promise, struct text *words);

#endif
