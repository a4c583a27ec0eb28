/* The exact chances of what the rest of this turn's cards will do, from public knowledge alone. It
 * is taken that nobody acts or plays an event first, and outbreaks are counted past the game's end.
 */
#ifndef KIBITZER_ENGINE_PANDEMIC_ODDS_H
#define KIBITZER_ENGINE_PANDEMIC_ODDS_H

#include "engine/pandemic/game.h"

#include <gmp.h>

enum { MOST_COUNTED_OUTBREAKS = 64 };

struct pandemic_odds {
    mpq_t epidemic, outbreak, loss, mean_outbreaks;
    mpq_t outbreaks[MOST_COUNTED_OUTBREAKS + 1]; /* of exactly so many; the last of that or more */
    mpq_t infected[MAX_CITIES], breaks_out[MAX_CITIES];
};

/* For the caller to free. */
struct pandemic_odds *pandemic_odds_new(const struct pandemic *game);
void pandemic_odds_free(struct pandemic_odds *odds);

#endif
