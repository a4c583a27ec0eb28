/* The keys that play a card, on the Play page and on the Bid page alike. */
#ifndef KIBITZER_TAB_BRIDGE_PLAY_CARD_KEYS_H
#define KIBITZER_TAB_BRIDGE_PLAY_CARD_KEYS_H

#include "base/text.h"
#include "engine/bridge/position.h"

/* clang-format off */
#define CARD_KEYS(q_is_a_queen)                                                    \
    {"s h d c S H D C", "choose %k", "choose a suit to play", NULL},               \
    {"Esc", "choose none", "cancel the choice", NULL},                             \
    {"a k j t 9-2", "play %k", "play that rank of it, or of the suit led", NULL},  \
    {"A K Q J T 9 8 7 6 5 4 3 2", "play %k", "", NULL},                            \
    {"0", "play T", "", NULL}, /* the end of 10 */                                 \
    {"q", "play Q", "the queen, when the hint line says so", q_is_a_queen},        \
    {"x X", "play x", "play the lowest card of that suit", NULL}
/* clang-format on */

/* The hints once a suit is chosen. */
void card_keys_hint_ranks(int suit, struct text *out);
/* Ends a hint line with the queen that q would play; nothing for a suit of -1. */
void card_keys_hint_queen(int suit, struct text *out);

/* The legal card so many places along the strip from the cursor's. */
int card_keys_along_strip(const struct position *position, int cursor, int places);

#endif
