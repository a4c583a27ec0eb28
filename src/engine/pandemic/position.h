/* A position as lines of a key and its values, which are both typed and saved. */
#ifndef KIBITZER_ENGINE_PANDEMIC_POSITION_H
#define KIBITZER_ENGINE_PANDEMIC_POSITION_H

#include "engine/pandemic/decks.h"

#define POSITION_KEYS                                                                              \
    "roles|epidemics|edition|events|pawn|hand|used|stored|gone|cubes|stations|cured|outbreaks|"    \
    "drawn|discards|removed|piles|quiet|hopped|forecast|turn"

/* A position takes several lines to enter, so one line may leave it impossible. After an error it
 * is to be thrown away. */
bool pandemic_set(struct pandemic *game, const char *key, char *values, struct error *error);
/* Says what is impossible. Nothing may be played or computed in a position that fails. */
bool pandemic_check(const struct pandemic *game, struct error *error);
void pandemic_write(const struct pandemic *game, struct text *out);

/* The decks' order, as digits that give nothing away at a glance. */
void order_write(const struct pandemic *game, const struct decks *decks, struct text *out);
bool order_read(struct pandemic *game, struct decks *decks, const char *digits);

#endif
