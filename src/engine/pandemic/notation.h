/* Cards, players and actions as people type them. */
#ifndef KIBITZER_ENGINE_PANDEMIC_NOTATION_H
#define KIBITZER_ENGINE_PANDEMIC_NOTATION_H

#include "engine/pandemic/actions.h"

/* Each takes a name or a beginning that only one has, and is -1 after an error. */
int pandemic_read_any_card(const struct pandemic_map *map, const char *name, struct error *error);
int pandemic_read_colour(const char *name, struct error *error);
/* A role, or a seat from 1. */
int pandemic_read_player(const struct pandemic *game, const char *name, struct error *error);

/* Lists have commas between their items, and are cut up as they are read. */
bool pandemic_read_cards(const struct pandemic_map *map, char *list, city_set allowed,
                         city_set *cards, struct error *error);
/* Returns how many, or -1. */
int pandemic_read_roles(char *list, uint8_t roles[MAX_PLAYERS], struct error *error);
void pandemic_name_cards(const struct pandemic_map *map, city_set cards, struct text *out);

/* "drive Paris", "give Lima to medic". It is refused unless it is legal now. */
bool pandemic_read_action(const struct pandemic *game, const char *text, struct action *action,
                          struct error *error);

#endif
