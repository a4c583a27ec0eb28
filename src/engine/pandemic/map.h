/* The cities and their links. doc/formats.md describes the file. */
#ifndef KIBITZER_ENGINE_PANDEMIC_MAP_H
#define KIBITZER_ENGINE_PANDEMIC_MAP_H

#include "base/error.h"
#include "base/numbers.h"
#include "base/text.h"

#define COLOUR_CHOICES "blue|yellow|black|red"
enum {
    COLOURS = 4,
    MAX_CITIES = 56,
    LEAST_CITIES_OF_A_COLOUR = 6,
    MAP_MAX_BYTES = 1 << 16,
    NO_CITY = -1
};
/* The grid that cities stand on, and the room that each needs. */
enum { MAP_COLUMNS = 80, MAP_ROWS = 12, CITY_COLUMNS = 7 };

/* A bit for each city, or for each card. */
typedef uint64_t city_set;
#define ALL_CITIES (((city_set)1 << MAX_CITIES) - 1)

INLINE city_set city_bit(int city)
{
    return (city_set)1 << city;
}

INLINE int take_city(city_set *set)
{
    int city = lowest_bit(*set);
    *set &= *set - 1;
    return city;
}

/* A shared block. */
struct pandemic_map {
    int count, home;
    struct city {
        char name[32], code[4];
        int colour, x, y;
        city_set links;
    } cities[MAX_CITIES];
    city_set all, of_colour[COLOURS];
    uint8_t distance[MAX_CITIES][MAX_CITIES]; /* by driving */
    uint8_t toward[MAX_CITIES][MAX_CITIES];   /* the first city on the way */
    char text[];                              /* that it was read from; empty for the world */
};

extern const char *const colour_names[COLOURS];

/* NULL for the world. Errors give the line. */
struct pandemic_map *map_read(const char *text, struct error *error);
/* By name or code, or by a beginning that only one city has. NO_CITY, with a suggestion, if none.
 */
int map_find(const struct pandemic_map *map, const char *name, struct error *error);
/* Adds the names, with commas between them. */
void map_name_cities(const struct pandemic_map *map, city_set cities, struct text *out);

#endif
