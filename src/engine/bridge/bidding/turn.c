/* Finds the rules that apply at one turn of an auction. */
#include "base/alloc.h"
#include "base/numbers.h"
#include "engine/bridge/bidding/bidder.h"

#include <stdlib.h>
#include <string.h>

enum { CALLS = CALL_REDOUBLE + 1, MAX_CANDIDATES = 20000 };

struct listing {
    const struct bidding *bidding;
    struct turn *turn;
    bool legal[CALLS], conventional[CALLS];
    const struct block *owners[CALLS]; /* a call means what the first block to offer it says */
    const struct block *block;
    int height;
};

/* The last bid before a place, or -1. */
static int bid_before(const struct auction *auction, int place)
{
    while (--place >= 0)
        if (auction->calls[place] < BIDS)
            return auction->calls[place];
    return -1;
}

static int cheapest_level(int after, int strain)
{
    return after < 0 ? 1 : bid_level(after) + (bid_of(bid_level(after), strain) <= after);
}

static bool is_game(int bid)
{
    return contract_score(&(struct contract){bid_level(bid), bid_strain(bid)},
                          BOOK + bid_level(bid), false) >= 400;
}

static void note_strains(const struct bidding *bidding, int seat, signed char (*values)[STRAINS])
{
    const struct auction *auction = &bidding->auction;
    const struct shown *shown = bidding->shown;
    bool named[2][STRAINS] = {{false}};
    int partners_last = -1;
    for (int i = 0; i < auction->count; i++) {
        int places = (auction->count - i) % SEATS;
        if (auction->calls[i] < BIDS && !(bidding->flags[i] & (RULE_ARTIFICIAL | RULE_ALERT)))
            named[places % 2][bid_strain(auction->calls[i])] = true;
        partners_last =
            places == 2 && auction->calls[i] < BIDS ? bid_strain(auction->calls[i]) : partners_last;
    }
    for (int strain = 0; strain < STRAINS; strain++) {
        bool is_suit = strain != NOTRUMP;
        int their_length = is_suit ? max_int(shown[seat_after(seat, 1)].low[strain],
                                             shown[seat_after(seat, 3)].low[strain])
                                   : 0;
        int our_length =
            is_suit ? max_int(shown[seat].low[strain], shown[seat ^ 2].low[strain]) : 0;
        values[QUANTITY_PARD][strain] =
            (signed char)(is_suit ? shown[seat ^ 2].low[strain] : named[0][strain]);
        values[QUANTITY_PARD_MOST][strain] =
            (signed char)(is_suit ? shown[seat ^ 2].high[strain] : 0);
        values[QUANTITY_MINE][strain] =
            (signed char)(is_suit ? shown[seat].low[strain] : named[0][strain]);
        values[QUANTITY_THEIRS][strain] =
            (signed char)(their_length >= 5 ||
                          (named[1][strain] && (our_length < 5 || !named[0][strain])));
        values[QUANTITY_UNBID][strain] =
            (signed char)(!values[QUANTITY_THEIRS][strain] && !named[0][strain] && our_length < 5);
        values[QUANTITY_PARD_LAST][strain] = (signed char)(strain == partners_last);
        values[QUANTITY_RANK][strain] = (signed char)(bid_of(1, strain) + 1);
    }
}

/* Whether a pass could leave a force unanswered, or a bid that was never meant to be played. */
static void note_forces(const struct bidding *bidding, int last_bid, struct turn *turn)
{
    const struct auction *auction = &bidding->auction;
    signed char(*values)[STRAINS] = turn->quantities.values;
    unsigned partners = auction->count >= 2 ? bidding->flags[auction->count - 2] : 0;
    bool unanswered = auction->count && auction->calls[auction->count - 1] == CALL_PASS;
    bool ours = *values[QUANTITY_OURS];
    bool to_game = false;
    for (int i = auction->count - 2; i >= 0; i -= 2)
        to_game |= bidding->flags[i] & RULE_GAME_FORCING;
    to_game &= !*values[QUANTITY_GAME];
    bool forced = unanswered && last_bid >= 0 &&
                  ((partners & (RULE_FORCING | RULE_GAME_FORCING | RULE_ARTIFICIAL)) ||
                   (ours && (to_game || bidding->flags[last_bid] & RULE_ARTIFICIAL)));
    forced |= unanswered && last_bid < 0 && partners & RULE_FORCING;
    turn->must_bid = forced && turn->lowest_bid < BIDS;
    *values[QUANTITY_FORCED] =
        (signed char)(turn->must_bid || (unanswered && partners & RULE_TAKEOUT));
    *values[QUANTITY_GAME_FORCED] = (signed char)to_game;
    *values[QUANTITY_INVITED] = (partners & RULE_INVITES) != 0;
    *values[QUANTITY_SIGNED_OFF] = (partners & RULE_SIGNS_OFF) != 0;
}

static void note_auction(const struct bidding *bidding, struct turn *turn)
{
    const struct auction *auction = &bidding->auction;
    signed char(*values)[STRAINS] = turn->quantities.values;
    int seat = bidding_seat(bidding);
    int actions[SEATS] = {0}; /* by places before the caller */
    int first_bid = -1;
    int last_bid = -1;
    int passes = 0;
    for (int i = 0; i < auction->count; i++) {
        actions[(auction->count - i) % SEATS] += auction->calls[i] != CALL_PASS;
        passes = auction->calls[i] == CALL_PASS ? passes + 1 : 0;
        last_bid = auction->calls[i] < BIDS ? i : last_bid;
        first_bid = first_bid < 0 ? last_bid : first_bid;
    }
    int bid = last_bid < 0 ? -1 : auction->calls[last_bid];
    int own_first = auction->count % SEATS;
    const int facts[][2] = {
        {QUANTITY_SEAT, own_first + 1},
        {QUANTITY_PASSED, own_first < first_bid},
        {QUANTITY_VULNERABLE, is_vulnerable(bidding->vulnerability, seat)},
        {QUANTITY_THEY_VULNERABLE, is_vulnerable(bidding->vulnerability, seat + 1)},
        {QUANTITY_HEIGHT, bid < 0 ? 0 : bid_level(bid)},
        {QUANTITY_CONTESTED, actions[1] + actions[3] > 0},
        {QUANTITY_OURS, bid >= 0 && (auction->count - last_bid) % 2 == 0},
        {QUANTITY_DOUBLED, bid >= 0 && auction->count - passes - 1 > last_bid},
        {QUANTITY_GAME, bid >= 0 && is_game(bid)},
        {QUANTITY_BALANCING, bid >= 0 && passes == 2},
        {QUANTITY_TURNS, actions[0]},
        {QUANTITY_PARD_TURNS, actions[2]},
        {QUANTITY_OPENER, bid >= 0 && (auction->count - first_bid) % SEATS == 0},
        {QUANTITY_RESPONDER, bid >= 0 && (auction->count - first_bid) % SEATS == 2},
        {QUANTITY_MY_MIN, bidding->shown[seat].low[SHOWN_POINTS]},
        {QUANTITY_MY_MAX, bidding->shown[seat].high[SHOWN_POINTS]},
        {QUANTITY_PARD_MIN, bidding->shown[seat ^ 2].low[SHOWN_POINTS]},
        {QUANTITY_PARD_MAX, bidding->shown[seat ^ 2].high[SHOWN_POINTS]},
        {QUANTITY_PARD_ACES, bidding->shown[seat ^ 2].low[SHOWN_ACES]},
        {QUANTITY_PARD_KINGS, bidding->shown[seat ^ 2].low[SHOWN_KINGS]},
    };
    for (int i = 0; i < COUNT_OF(facts); i++)
        values[facts[i][0]][0] = (signed char)facts[i][1];
    if (bid >= 0)
        values[QUANTITY_STANDING][bid_strain(bid)] = 1;
    turn->lowest_bid = bid + 1;
    note_strains(bidding, seat, values);
    note_forces(bidding, last_bid, turn);
}

static bool call_matches(const struct bidding *bidding, int place,
                         const struct call_pattern *pattern, struct binding_of_suits *binding)
{
    const struct auction *auction = &bidding->auction;
    int call = auction->calls[place];
    if (pattern->kind == PATTERN_TAG) /* The other side's tags are those of another system. */
        return bidding->tags[place] == pattern->value && (auction->count - place) % 2 == 0;
    if (pattern->kind != PATTERN_BID)
        return pattern->kind == PATTERN_ANYTHING ||
               (pattern->kind == PATTERN_CALL ? call == pattern->value : call < BIDS);
    if (call >= BIDS)
        return false;
    int level = pattern->value >= 0 ? pattern->value
                                    : cheapest_level(bid_before(auction, place), bid_strain(call)) -
                                          pattern->value - 1;
    return (!level || level == bid_level(call)) &&
           bind_suit(binding, pattern->suit, bid_strain(call));
}

static bool auction_matches(const struct bidding *bidding, const struct auction_pattern *pattern,
                            struct binding_of_suits *binding)
{
    int start = bidding->auction.count - pattern->count;
    int passes = 0;
    while (passes < bidding->auction.count && bidding->auction.calls[passes] == CALL_PASS)
        passes++;
    if (start < 0 || (!pattern->any_start && start != passes))
        return false;
    for (int i = 0; i < pattern->count; i++) {
        const struct pattern_step *step = &pattern->steps[i];
        int choice = 0;
        while (choice < step->count &&
               !call_matches(bidding, start + i, &step->choices[choice], binding))
            choice++;
        if (choice == step->count)
            return false;
    }
    return true;
}

static void offer(struct listing *listing, const struct rule *rule, struct binding_of_suits binding)
{
    struct turn *turn = listing->turn;
    struct candidate_call candidate = {rule,
                                       binding,
                                       (unsigned char)rule->call.value,
                                       (unsigned char)listing->height,
                                       0,
                                       listing->block->is_fallback};
    if (rule->call.kind == PATTERN_BID) {
        int strain = (int)binding.suits[rule->call.suit];
        int cheapest = cheapest_level(turn->lowest_bid - 1, strain);
        int level = rule->call.value > 0 ? rule->call.value : cheapest - rule->call.value - 1;
        if (level < cheapest || level > MAX_LEVEL)
            return;
        candidate.call = (unsigned char)bid_of(level, strain);
        candidate.level = (unsigned char)level;
        candidate.jump = (unsigned char)(level - cheapest);
    }
    const struct block **owner = &listing->owners[candidate.call];
    /* Any block may pass, and the fallback may bid a game that is not a convention. */
    bool is_common = candidate.call == CALL_PASS ||
                     (candidate.is_fallback && candidate.call < BIDS && is_game(candidate.call) &&
                      !listing->conventional[candidate.call]);
    bool is_taken = *owner && *owner != listing->block && !is_common;
    if (!listing->legal[candidate.call] || turn->count == MAX_CANDIDATES || is_taken ||
        !condition_may_hold(turn->system, rule->condition, &candidate, &turn->quantities))
        return;
    *owner = *owner ? *owner : listing->block;
    listing->conventional[candidate.call] |=
        rule->flags & ~(unsigned)(RULE_SIGNS_OFF | RULE_UP_THE_LINE);
    turn->candidates = alloc_grow(turn->candidates, (size_t)turn->count, sizeof candidate);
    turn->candidates[turn->count++] = candidate;
}

/* Goes through the suits that the free letters could be: the call's own first, highest first. */
static void offer_all(struct listing *listing, const struct rule *rule,
                      struct binding_of_suits binding)
{
    int letter = rule->call.kind == PATTERN_BID && binding.suits[rule->call.suit] == UNBOUND
                     ? rule->call.suit
                     : -1;
    for (int variable = 0; letter < 0 && variable < VARIABLES; variable++)
        if (rule->variables >> variable & 1 && binding.suits[FIRST_VARIABLE + variable] == UNBOUND)
            letter = FIRST_VARIABLE + variable;
    if (letter < 0) {
        offer(listing, rule, binding);
        return;
    }
    for (int i = 0; i < SUITS; i++) {
        int cheapest_first = bid_strain((listing->turn->lowest_bid % STRAINS % SUITS + i) % SUITS);
        struct binding_of_suits next = binding;
        if (bind_suit(&next, letter, rule->flags & RULE_UP_THE_LINE ? cheapest_first : i))
            offer_all(listing, rule, next);
    }
}

/* A letter that only the block's condition names is the first suit that meets it. */
static bool guard_holds(const struct listing *listing, const struct block *block,
                        struct binding_of_suits *binding)
{
    const struct system *system = listing->turn->system;
    for (int variable = 0; block->guard != NO_CONDITION && variable < VARIABLES; variable++) {
        if (!(block->guard_variables >> variable & 1) ||
            binding->suits[FIRST_VARIABLE + variable] != UNBOUND)
            continue;
        for (int suit = 0; suit < SUITS; suit++) {
            struct binding_of_suits next = *binding;
            if (bind_suit(&next, FIRST_VARIABLE + variable, suit) &&
                guard_holds(listing, block, &next)) {
                *binding = next;
                return true;
            }
        }
        return false;
    }
    return condition_holds(
        system, block->guard,
        &(struct candidate_call){.binding = *binding, .level = (unsigned char)listing->height},
        &listing->turn->quantities);
}

static bool block_applies(const struct listing *listing, const struct block *block,
                          struct binding_of_suits *binding)
{
    for (int i = 0; i < block->pattern_count; i++) {
        *binding = (struct binding_of_suits){{SPADES, HEARTS, DIAMONDS, CLUBS, NOTRUMP}};
        memset(binding->suits + FIRST_VARIABLE, UNBOUND, VARIABLES);
        if (auction_matches(listing->bidding, &block->patterns[i], binding) &&
            guard_holds(listing, block, binding))
            return true;
    }
    return false;
}

struct turn turn_begin(const struct bidding *bidding)
{
    struct turn turn = {.system = bidding->systems[bidding_seat(bidding) % 2]};
    struct listing listing = {bidding, &turn};
    note_auction(bidding, &turn);
    listing.height = (int)*turn.quantities.values[QUANTITY_HEIGHT];
    for (int call = 0; call < CALLS; call++)
        listing.legal[call] =
            auction_allows(&bidding->auction, call) && !(call == CALL_PASS && turn.must_bid);
    for (int i = 0; i < turn.system->block_count; i++) {
        struct binding_of_suits binding;
        const struct block *block = listing.block = &turn.system->blocks[i];
        if (!block_applies(&listing, block, &binding))
            continue;
        for (int k = 0; k < block->rule_count; k++)
            offer_all(&listing, &turn.system->rules[block->first_rule + k], binding);
        if (block->is_last)
            break;
    }
    return turn;
}

void turn_end(struct turn *turn)
{
    free(turn->candidates);
}
