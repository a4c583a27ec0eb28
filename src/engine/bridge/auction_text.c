/*
 * Reads an auction as people type it. With blanks or commas between them, the calls are every
 * seat's. Books give one side's with hyphens, "1S-2S", and put the other's in brackets if they
 * make any but a pass.
 */
#include "base/numbers.h"
#include "engine/bridge/auction.h"

#include <string.h>

#define SEPARATORS " \t,;-"

struct written_call {
    int call;
    bool is_bracketed;
};

/* Moves past the call, and the separators before it. */
static bool scan_call(const char **cursor, struct written_call *written, struct error *error)
{
    const char *start = *cursor + strspn(*cursor, SEPARATORS);
    written->is_bracketed = *start == '(';
    const char *at = start + written->is_bracketed;
    written->call = call_scan(&at);
    bool ends_well = written->is_bracketed ? *at == ')' : !*at || strchr(SEPARATORS "(", *at);
    if (written->call < 0 || !ends_well)
        return fail(error, "'%.*s' is no call; write 1H, 1NT, P, X or XX",
                    min_int((int)strcspn(start, SEPARATORS), 20), start);
    *cursor = at + written->is_bracketed;
    return true;
}

static bool has_more(const char *calls)
{
    return calls[strspn(calls, SEPARATORS)] != '\0';
}

/* Hyphens are also put between every seat's calls, which shows in a pass between two bids, or a
 * double. */
static bool tell_form(const char *calls, bool *is_one_side, struct error *error)
{
    bool has_hyphens = strchr(calls, '-');
    bool has_brackets = false;
    bool has_neighbours = false; /* two bids running */
    bool has_pass = false;
    bool is_every_seat = false;
    for (int last = CALL_PASS, bids = 0; has_more(calls);) {
        struct written_call written;
        if (!scan_call(&calls, &written, error))
            return false;
        bool is_bid = written.call < BIDS;
        has_brackets |= written.is_bracketed;
        has_neighbours |= is_bid && last < BIDS;
        has_pass |= written.call == CALL_PASS;
        is_every_seat |= is_bid ? bids && last == CALL_PASS : written.call != CALL_PASS;
        bids += is_bid;
        last = written.call;
    }
    *is_one_side = has_brackets || (has_hyphens && has_neighbours && !is_every_seat);
    if (*is_one_side && has_pass && !has_brackets)
        return fail(error, "these could be one side's calls or every seat's; give every seat's, "
                           "with blanks and not hyphens between them");
    return true;
}

/* Adds the pass that the text leaves out, if it is the wrong side's turn. */
static bool pass_unless_turn_of(struct auction *auction, int parity, struct error *error)
{
    return auction->count % 2 == parity || auction_is_over(auction) ||
           auction_add(auction, CALL_PASS, error);
}

bool auction_read(struct auction *auction, const char *calls, struct error *error)
{
    bool is_one_side;
    if (!tell_form(calls, &is_one_side, error))
        return false;
    /* Of the places in the auction that belong to the side without brackets. */
    int parity = (auction->count + (calls[strspn(calls, SEPARATORS)] == '(')) % 2;
    while (has_more(calls)) {
        struct written_call written;
        if (!scan_call(&calls, &written, error))
            return false;
        if (is_one_side && !pass_unless_turn_of(auction, parity ^ written.is_bracketed, error))
            return false;
        if (!auction_add(auction, written.call, error))
            return false;
    }
    return !is_one_side || pass_unless_turn_of(auction, parity, error);
}
