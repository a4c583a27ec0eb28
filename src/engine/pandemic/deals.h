/* Fixed deals, for comparing players. doc/formats.md describes their file. */
#ifndef KIBITZER_ENGINE_PANDEMIC_DEALS_H
#define KIBITZER_ENGINE_PANDEMIC_DEALS_H

#include "engine/pandemic/decks.h"

/* Reads one row. Only the shuffles after epidemics are left to chance. */
bool deal_from_row(const struct pandemic_map *map, const char *line, int edition,
                   struct random *random, struct pandemic *game, struct decks *decks,
                   struct error *error);

#endif
