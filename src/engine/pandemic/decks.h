/* The order of the decks, which no player knows. */
#ifndef KIBITZER_ENGINE_PANDEMIC_DECKS_H
#define KIBITZER_ENGINE_PANDEMIC_DECKS_H

#include "base/random.h"
#include "engine/pandemic/game.h"

/* Of the cards that can be next, the one with the lowest rank is. */
struct decks {
    uint8_t player_ranks[CARDS];
    uint8_t epidemic_offsets[MAX_EPIDEMICS]; /* within each pile */
    uint8_t infection_ranks[MAX_EPIDEMICS + 1]
                           [MAX_CITIES]; /* at the start, and after each epidemic */
};

/* Any order that fits what is known, each as likely as another. */
struct decks decks_shuffle(const struct pandemic *game, struct random *random);
int decks_next(const struct decks *decks, const struct pandemic *game);
/* Fills the roles from this seat on with others of the edition. */
void deal_roles(struct pandemic_options *options, int chosen, struct random *random);

#endif
