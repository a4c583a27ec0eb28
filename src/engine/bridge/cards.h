/* Cards, seats and strains, and their names. */
#ifndef KIBITZER_ENGINE_BRIDGE_CARDS_H
#define KIBITZER_ENGINE_BRIDGE_CARDS_H

#include "base/text.h"

enum { SPADES, HEARTS, DIAMONDS, CLUBS, NOTRUMP, SUITS = 4, STRAINS = 5 };
enum { NORTH, EAST, SOUTH, WEST, SEATS };
enum { RANK_TWO = 0, RANK_TEN = 8, RANK_JACK, RANK_QUEEN, RANK_KING, RANK_ACE, RANKS };
enum { HAND_SIZE = 13, PACK_SIZE = 52, HOLDINGS = 1 << RANKS, MAX_HCP = 37, PACK_HCP = 40 };

/* A card is 16 * suit + rank, which is also its bit in a card_set. */
enum { NO_CARD = -1, CARD_LIMIT = 64 };
typedef uint64_t card_set;
#define WHOLE_PACK ((card_set)0x1FFF1FFF1FFF1FFF)

static inline int card_of(int suit, int rank)
{
    return 16 * suit + rank;
}

static inline int card_suit(int card)
{
    return card >> 4;
}

static inline int card_rank(int card)
{
    return card & 15;
}

static inline card_set card_bit(int card)
{
    return (card_set)1 << card;
}

static inline card_set cards_in_suit(card_set cards, int suit)
{
    return cards & (card_set)0x1FFF << 16 * suit;
}

/* One suit's cards, a bit for each rank. */
static inline unsigned holding_of(card_set cards, int suit)
{
    return (unsigned)(cards >> 16 * suit) & (HOLDINGS - 1);
}

/* The seat so many places clockwise. */
static inline int seat_after(int seat, int places)
{
    return (seat + places) & 3;
}

static inline bool same_side(int seat, int other)
{
    return ((seat ^ other) & 1) == 0;
}

/* Lists the cards as a hand is read, spades first and high to low. Returns how many. */
int cards_list(card_set cards, int list[PACK_SIZE]);
int cards_hcp(card_set cards);

char rank_letter(int rank);
char seat_letter(int seat);
const char *seat_code(int seat); /* N */
const char *seat_name(int seat);
const char *side_name(int seat);       /* NS */
const char *strain_code(int strain);   /* S, NT */
const char *strain_symbol(int strain); /* ♠, NT */
const char *strain_name(int strain);   /* spades */
struct label card_code(int card);      /* SA */
struct label card_symbol(int card);    /* ♠A */

/* Each returns -1 for anything else. The scans move the cursor past what they read. */
int rank_scan(const char **cursor);
int suit_scan(const char **cursor);
int strain_scan(const char **cursor);
int seat_parse(const char *word);
int strain_parse(const char *word);
/* SA, sa, ♠A, S10 or AS. */
int card_parse(const char *word);

#endif
