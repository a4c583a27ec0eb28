/* The engine's verdict on each move of a game's main line. */
#ifndef KIBITZER_TAB_BOARD_REVIEW_H
#define KIBITZER_TAB_BOARD_REVIEW_H

#include "tab/board/desk.h"

enum { REVIEW_MAX_MOVES = 2000 };

/* Of one position. */
struct verdict {
    int node;
    int mover;
    double chance; /* for the first side */
    struct label value;
    board_move best;
    struct label best_name, played_name;
    bool played_best;
};

/* A shared block. */
struct review {
    int count;
    struct verdict verdicts[];
};

/* How much of the expected result the move from this position threw away. */
double review_loss(const struct review *review, int index);
enum fault review_fault(const struct review *review, int index);
/* The place of a node's verdict, or -1. `review` may be NULL. */
int review_find(const struct review *review, int node);
const char *fault_symbol(enum fault fault);

/* Of a desk. When reading, it must have no review yet. */
void review_describe(struct codec *codec, void *state);

/* A sentence if the review was stopped or the game has gone on since, and otherwise "". */
struct label review_shortfall(const struct desk *desk);

#endif
