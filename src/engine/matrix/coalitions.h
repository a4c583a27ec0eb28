/* A game given by what each coalition can get on its own. */
#ifndef KIBITZER_ENGINE_MATRIX_COALITIONS_H
#define KIBITZER_ENGINE_MATRIX_COALITIONS_H

#include "engine/matrix/points.h"

enum { COALITION_MAX_PLAYERS = 12 };

struct coalition_game {
    int count;
    struct label names[COALITION_MAX_PLAYERS];
    struct table worths; /* by a bit for each member */
};

/* Starts as {0}. Reads one such as 12=3, A+B=1/2 or Ann,Bob=4; those never named are worth 0. */
bool coalition_read(struct coalition_game *game, const char *entry, struct error *error);
/* A weighted vote: a coalition is worth 1 if its weights reach the quota. */
void coalition_of_votes(struct coalition_game *game, mpq_srcptr quota, const struct table *weights);
/* A row for each number of earlier arrivals, of what each player adds on average; the Shapley value
 * is their mean, in a last row. */
struct table shapley_values(const struct coalition_game *game);
/* The core's corners, of which an empty one has none. False if there are more than were listed. */
bool core_corners(const struct coalition_game *game, struct points *corners,
                  const struct task *task);

#endif
