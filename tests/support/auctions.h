/* Checks on the robots' bidding, for tests and benchmarks. */
#ifndef KIBITZER_TESTS_SUPPORT_AUCTIONS_H
#define KIBITZER_TESTS_SUPPORT_AUCTIONS_H

#include "engine/bridge/bidding/bidder.h"

/* Bids a board, and says whether every call was legal and no force or cue-bid was passed out. */
bool auction_is_sound(const struct system *system, const struct deal *deal, int number,
                      struct bidding *bidding);
/* In a table of group, hand, auction, vulnerability and call. */
int count_right_calls(const char *path, int *cases);

#endif
