/* The results of one board at several tables, and how they compare. */
#ifndef KIBITZER_ENGINE_BRIDGE_TRAVELLER_H
#define KIBITZER_ENGINE_BRIDGE_TRAVELLER_H

#include "engine/bridge/board.h"

enum { TRAVELLER_MAX_RESULTS = 5000 };

struct table_result {
    int score; /* North-South's */
    int times; /* the tables that had it */
    char pairs[2][16];
    char contract[24];
};

struct traveller {
    struct table_result *results;
    int count;
    int unscored;  /* rows with an artificial score, or none */
    int misshapen; /* rows with more cells than there are columns */
    double tables;
};

void traveller_add(struct traveller *traveller, struct table_result result);
/* From the board's ScoreTable; empty if it has none. */
bool traveller_read(struct traveller *traveller, const struct board *board, struct error *error);
/* North-South's percentage, and their average IMPs against the other tables. */
double traveller_matchpoints(const struct traveller *traveller, int index);
double traveller_cross_imps(const struct traveller *traveller, int index);

/* What bidding on wins and loses, when one trick is at stake and the other table stops lower. */
struct stake {
    int won, lost; /* IMPs */
    int points_won, points_lost;
};
struct stake stake_of(const struct contract *higher, const struct contract *lower, bool vulnerable);

#endif
