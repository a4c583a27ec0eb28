/*
 * An auction is only its calls. What stands, and who may double it, is worked out from the last
 * few.
 */
#include "engine/bridge/auction.h"

#include "base/alloc.h"
#include "base/numbers.h"

#include <string.h>

int call_scan(const char **cursor)
{
    /* A word comes before any shorter one that it starts with. */
    static const struct {
        const char *word;
        int call;

    } words[] = {{"pass", CALL_PASS},  {"p", CALL_PASS},        {"xx", CALL_REDOUBLE},
                 {"x", CALL_DOUBLE},   {"rdbl", CALL_REDOUBLE}, {"r", CALL_REDOUBLE},
                 {"dbl", CALL_DOUBLE}, {"d", CALL_DOUBLE}};
    for (int i = 0; i < COUNT_OF(words); i++) {
        if (string_starts_any_case(*cursor, words[i].word)) {
            *cursor += strlen(words[i].word);
            return words[i].call;
        }
    }
    int level = **cursor - '0';
    if (level < 1 || level > MAX_LEVEL)
        return -1;
    const char *rest = *cursor + 1;
    int strain = strain_scan(&rest);
    if (strain < 0)
        return -1;
    *cursor = rest;
    return bid_of(level, strain);
}

static struct label spell(int call, const char *(*strain)(int))
{
    static const char *const others[] = {"Pass", "X", "XX"};
    if (call >= BIDS)
        return label_printf("%s", others[call - BIDS]);
    return label_printf("%d%s", bid_level(call), strain(bid_strain(call)));
}

struct label call_code(int call)
{
    return spell(call, strain_code);
}

struct label call_symbol(int call)
{
    return spell(call, strain_symbol);
}

/* The place of the last call that was not a pass, or -1. */
static int last_action(const struct auction *auction)
{
    int at = auction->count - 1;
    while (at >= 0 && auction->calls[at] == CALL_PASS)
        at--;
    return at;
}

bool auction_is_over(const struct auction *auction)
{
    return auction->count >= 4 && auction->count - last_action(auction) > 3;
}

bool auction_allows(const struct auction *auction, int call)
{
    if (call == CALL_PASS)
        return true;
    int last = last_action(auction);
    if (call < BIDS) {
        while (last >= 0 && auction->calls[last] >= BIDS)
            last--;
        return last < 0 || call > auction->calls[last];
    }
    bool was_by_opponents = last >= 0 && (auction->count - last) % 2;
    if (!was_by_opponents)
        return false;
    return call == CALL_DOUBLE ? auction->calls[last] < BIDS : auction->calls[last] == CALL_DOUBLE;
}

bool auction_add(struct auction *auction, int call, struct error *error)
{
    const char *caller = seat_name(seat_after(auction->dealer, auction->count));
    bool allowed = auction_allows(auction, call);
    struct contract contract;
    if (auction_is_over(auction))
        return fail(error, "%s comes after the end of the auction", call_code(call).text);
    if (call == CALL_DOUBLE && !allowed)
        return fail(error, "%s cannot double: only an opponent's undoubled bid can be", caller);
    if (call == CALL_REDOUBLE && !allowed)
        return fail(error, "%s cannot redouble: only an opponent's double can be", caller);
    if (!allowed && auction_contract(auction, &contract))
        return fail(error, "%s's %s is insufficient: it must be above %d%s", caller,
                    call_code(call).text, contract.level, strain_code(contract.strain));
    auction->calls[auction->count++] = (unsigned char)call;
    return true;
}

bool auction_contract(const struct auction *auction, struct contract *contract)
{
    int at = auction->count - 1;
    int doubling = 0;
    for (; at >= 0 && auction->calls[at] >= BIDS; at--)
        doubling = max_int(doubling, auction->calls[at] - CALL_PASS);
    if (at < 0)
        return false;
    int bid = auction->calls[at];
    /* Declarer is whichever of that side first named the strain. */
    int first = at % 2;
    while (auction->calls[first] >= BIDS || bid_strain(auction->calls[first]) != bid_strain(bid))
        first += 2;
    *contract = (struct contract){.level = bid_level(bid),
                                  .strain = bid_strain(bid),
                                  .doubling = doubling,
                                  .declarer = seat_after(auction->dealer, first)};
    return true;
}

struct auction auction_reaching(int dealer, const struct contract *contract)
{
    struct auction auction = {.dealer = dealer};
    while (seat_after(dealer, auction.count) != contract->declarer)
        auction.calls[auction.count++] = CALL_PASS;
    auction.calls[auction.count++] =
        (unsigned char)bid_of(max_int(contract->level, 1), contract->strain);
    for (int doubling = 1; doubling <= contract->doubling; doubling++)
        auction.calls[auction.count++] = (unsigned char)(CALL_PASS + doubling);
    while (!auction_is_over(&auction))
        auction.calls[auction.count++] = CALL_PASS;
    return auction;
}
