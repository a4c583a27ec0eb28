/* An auction as the systems understand it. The same rules choose a call, explain one, and say which
 * hands fit it. Nothing here knows any hand but the one that it is asked about. */
#ifndef KIBITZER_ENGINE_BRIDGE_BIDDING_BIDDER_H
#define KIBITZER_ENGINE_BRIDGE_BIDDING_BIDDER_H

#include "engine/bridge/bidding/conditions.h"
#include "engine/bridge/deal.h"

struct meaning {
    struct shown shown;    /* of the hand, earlier calls included */
    struct shown possible; /* the same, allowing for the rare rules */
    unsigned flags;
    int tag;
    bool by_rule;
    struct label words;
};

struct bidding {
    const struct system *systems[2]; /* North-South's and East-West's */
    int vulnerability;
    struct auction auction;
    struct shown shown[SEATS], possible[SEATS];
    unsigned char flags[MAX_CALLS];
    short tags[MAX_CALLS];
};

/* The calls that the rules offer at one turn, in the order in which they are tried. */
struct turn {
    const struct system *system;
    struct quantities quantities;
    struct candidate_call *candidates;
    int count;
    int lowest_bid;
    bool must_bid;
};

void bidding_begin(struct bidding *bidding, const struct system *const systems[2], int dealer,
                   int vulnerability);
static inline int bidding_seat(const struct bidding *bidding)
{
    return seat_after(bidding->auction.dealer, bidding->auction.count);
}

/* Lists the calls that the rules offer now. */

struct turn turn_begin(const struct bidding *bidding);
void turn_end(struct turn *turn);
int turn_choose(const struct turn *turn, card_set hand);
/* What a legal call would mean. With the hand that makes it, the words are those of its own rule.
 */
struct meaning turn_meaning(const struct turn *turn, const struct bidding *bidding, int call,
                            card_set hand);
/* The sentence, what it shows, and whether it forces. */
void meaning_words(const struct meaning *meaning, struct text *out);

/* Adds a legal call. */
void bidding_add(struct bidding *bidding, int call, const struct meaning *meaning);
/* Adds all the calls of a legal auction from the same dealer. `meanings` may be NULL. */
void bidding_follow(struct bidding *bidding, const struct auction *auction,
                    struct meaning *meanings);
/* Bids for these seats until it is another's turn, or the auction is over. */
void bidding_go_on(struct bidding *bidding, const struct deal *deal, unsigned seats);

#endif
