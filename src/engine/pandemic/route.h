/* The fewest actions from one city to another, with shuttles and the mover's cards. */
#ifndef KIBITZER_ENGINE_PANDEMIC_ROUTE_H
#define KIBITZER_ENGINE_PANDEMIC_ROUTE_H

#include "engine/pandemic/actions.h"

/* All return how many; there are fewer than MAX_CITIES. */
int route_by_road(const struct pandemic_map *map, int from, int to, struct action *moves);
int route_without_cards(const struct pandemic *game, int from, int to, struct action *moves);
/* Of equally short ways it takes the one that spends the fewest cards. */
int route_by_any_means(const struct pandemic *game, int from, int to, struct action *moves);

#endif
