/* The engine's verdict on each move of a game's main line. */
#ifndef KIBITZER_TAB_BOARD_REVIEW_H
#define KIBITZER_TAB_BOARD_REVIEW_H

#include "tab/board/desk.h"

enum { REVIEW_MAX_MOVES = 2000, BETTER_LINE_MOVES = 6 };

/* What a move threw away, beside the best one. */
struct loss {
    double chance, noise; /* of the expected result, and how much of it could be mere noise */
    double points;
    bool has_points;
    enum fault fault;
    bool is_unclear; /* it looks like a fault, but is within the noise */
};

/* Of one position, and the move made in it. */
struct verdict {
    int node;
    int mover;
    double chance; /* for the first side */
    struct label value;
    board_move line[BETTER_LINE_MOVES]; /* the best; only its first move is stored */
    int line_length;
    struct label best_name, played_name;
    bool played_best;
    bool is_weighed; /* or else its loss is just the change in the chance */
    struct loss loss;
};

/* A shared block. */
struct review {
    struct label judge; /* the engine that made it, or "" if that is not known */
    int count;
    struct verdict verdicts[];
};

/* Replaces the desk's review with a new one, as far as it gets before it is stopped. */
bool review_make(struct call *call);
/* The desk's review, or else one made of the values in its record, or else NULL. For the caller to
 * release. */
struct review *review_to_show(const struct desk *desk);
/* Adds a position of the main line, without the engine's opinion of it. */
struct verdict *review_add(struct desk *desk, int node, const void *position);
void review_set_best(const struct desk *desk, struct verdict *verdict, const void *position,
                     const board_move *line, int length);

/* Of the move from this position; nothing for an index that has no move. */
struct loss review_loss(const struct review *review, int index);
enum fault review_fault(const struct review *review, int index);
enum fault fault_of_chance(double lost);
/* From 0 to 100, over one side's moves. Negative if it has made none. */
double review_accuracy(const struct review *review, int side);
/* The place of a node's verdict, or -1. `review` may be NULL. */
int review_find(const struct review *review, int node);
const char *fault_symbol(enum fault fault);

/* Of a desk. When reading, it must have no review yet. */
void review_describe(struct codec *codec, void *state);

/* A sentence if the review was stopped or the game has gone on since, and otherwise "". */
struct label review_shortfall(const struct desk *desk);
/* Likewise if the engine was too weak, or the time too short, to judge every move. */
struct label review_doubts(const struct review *review);

#endif
