/* The rules of the auction. */
#ifndef KIBITZER_ENGINE_BRIDGE_AUCTION_H
#define KIBITZER_ENGINE_BRIDGE_AUCTION_H

#include "engine/bridge/contract.h"

/* A call is a bid's number or one of these. */
enum { CALL_PASS = BIDS, CALL_DOUBLE, CALL_REDOUBLE };
/* The longest legal auction. */
enum { MAX_CALLS = 319 };

struct auction {
    int dealer;
    int count;
    unsigned char calls[MAX_CALLS];
};

/* Reads 1C, 1NT, 1N, P, Pass, X, D, Dbl, XX, R or Rdbl and moves past it; else gives -1. */
int call_scan(const char **cursor);
struct label call_code(int call);   /* Pass, X, 1NT, 2S */
struct label call_symbol(int call); /* the same with 2♠ */

bool auction_is_over(const struct auction *auction);
/* Whether a call would be legal in an auction that is not over. */
bool auction_allows(const struct auction *auction, int call);
/* Adds calls as people type them: "1S P 2S", "1S-2S" or "1S-(2H)-2S". */
bool auction_read(struct auction *auction, const char *calls, struct error *error);
/* Adds a call, or says why it is illegal. */
bool auction_add(struct auction *auction, int call, struct error *error);
/* The contract as it stands; false if nobody has bid. */
bool auction_contract(const struct auction *auction, struct contract *contract);
/* The shortest auction that ends in a contract. */
struct auction auction_reaching(int dealer, const struct contract *contract);

#endif
