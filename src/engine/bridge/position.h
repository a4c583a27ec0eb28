/* The rules of card play. */
#ifndef KIBITZER_ENGINE_BRIDGE_POSITION_H
#define KIBITZER_ENGINE_BRIDGE_POSITION_H

#include "engine/bridge/deal.h"

struct position {
    struct deal deal; /* the cards not yet played */
    int strain;
    int declarer;
    int leader;       /* of the trick in progress */
    int played;       /* cards in it so far, 0 to 3 */
    int trick[SEATS]; /* in order of play; a finished trick stays until the next lead */
    int last_leader;  /* of the last finished trick, or -1 */
    int declarer_tricks;
    int defence_tricks;
};

/* Cards in order of play. */
struct card_line {
    int count;
    signed char cards[PACK_SIZE];
};

struct position position_start(const struct deal *deal, int strain, int declarer);
/* The position after the first `count` cards of a legal line. */
struct position position_after(struct position position, const struct card_line *line, int count);
int position_mover(const struct position *position);
/* Counts the trick in progress. */
int position_tricks_left(const struct position *position);
card_set position_legal(const struct position *position);
/* Says why the mover may not play a card. */
bool position_check(const struct position *position, int card, struct error *error);
void position_play(struct position *position, int card);
/* Which of the first `count` cards of a trick is winning it. */
int trick_winner(const int trick[SEATS], int count, int strain);

void card_line_add(struct card_line *line, int card);
/* How many cards two lines share at their start. */
int card_line_shared(const struct card_line *a, const struct card_line *b);

#endif
