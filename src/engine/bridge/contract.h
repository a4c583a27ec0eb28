/* Contracts and what they score at duplicate. */
#ifndef KIBITZER_ENGINE_BRIDGE_CONTRACT_H
#define KIBITZER_ENGINE_BRIDGE_CONTRACT_H

#include "engine/bridge/cards.h"

enum { BOOK = 6, MAX_LEVEL = 7, BIDS = MAX_LEVEL * STRAINS, MAX_IMPS = 24 };
/* Bit 0 is North-South, bit 1 East-West. */
enum { VULNERABLE_NONE, VULNERABLE_NS, VULNERABLE_EW, VULNERABLE_ALL };

enum { MAX_SCORE = 7600 };

struct contract {
    int level; /* 0 in an ending, which has only a strain */
    int strain;
    int doubling; /* 0, 1 doubled, 2 redoubled */
    int declarer;
};

/* Bids are numbered in rising order from 0, one club. */
int bid_of(int level, int strain);
int bid_level(int bid);
int bid_strain(int bid);

/* Reads 4S, 3NT, 3N, 5HXX or a strain alone; leaves the declarer as it is. */
bool contract_parse(const char *word, struct contract *contract);
bool contract_equal(const struct contract *a, const struct contract *b);
struct label contract_code(const struct contract *contract);   /* 4SX */
struct label contract_symbol(const struct contract *contract); /* 4♠X */
/* "=", "+1" or "-2"; in an ending, the number of tricks. */
struct label contract_outcome(const struct contract *contract, int tricks);

/* Declarer's score, and the same from North-South's side. */
int contract_score(const struct contract *contract, int tricks, bool vulnerable);
int contract_score_ns(const struct contract *contract, int tricks, int vulnerability);

/* The IMPs for a difference in points, with its sign, and the least difference worth so many. */
int imps_for(int points);
int imps_threshold(int imps);

bool seat_is_vulnerable(int vulnerability, int seat);
/* None, NS, EW or All; the parser also takes Love, Both, N-S and the like, and gives -1. */
const char *vulnerability_name(int vulnerability);
int vulnerability_parse(const char *word);
/* The usual cycles, by board number from 1. */
int board_dealer(int number);
int board_vulnerability(int number);

#endif
