/* The species, moves, items, abilities, natures and types of generation 4. */
#ifndef KIBITZER_ENGINE_POKEMON_DEX_H
#define KIBITZER_ENGINE_POKEMON_DEX_H

#include "base/text.h"

enum { STAT_HP, STAT_ATK, STAT_DEF, STAT_SPA, STAT_SPD, STAT_SPE, STATS };
enum { NATURES = 25, NATURE_NEUTRAL = 0 };
enum category { CATEGORY_PHYSICAL, CATEGORY_SPECIAL, CATEGORY_STATUS };
enum { FLAG_PUNCH = 1, FLAG_SOUND = 2, FLAG_RECOIL = 4, FLAG_SPREAD = 8, FLAG_KNOCKOUT = 16 };

#define TYPE(symbol, ...) TYPE_##symbol,
#define ABILITY(symbol, ...) ABILITY_##symbol,
#define ITEM(symbol, ...) ITEM_##symbol,
#define MOVE(symbol, ...) MOVE_##symbol,
#define SPECIES(symbol, ...) SPECIES_##symbol,
enum {
#include "engine/pokemon/data/types.inc"
    TYPES,
    TYPE_NONE = TYPES,
};
enum {
    ABILITY_NONE,
#include "engine/pokemon/data/abilities.inc"
    ABILITIES,
};
enum {
    ITEM_NONE,
#include "engine/pokemon/data/items.inc"
    ITEMS,
};
enum {
#include "engine/pokemon/data/moves.inc"
    MOVES,
};
enum {
#include "engine/pokemon/data/species.inc"
    SPECIES_COUNT,
};
#undef TYPE
#undef ABILITY
#undef ITEM
#undef MOVE
#undef SPECIES

struct species {
    const char *name;
    int number; /* shared by its forms */
    int types[2];
    int abilities[2];
    int weight;         /* in tenths of a kilogram */
    int eighths_female; /* -1 if it has no gender */
    int bases[STATS];
};

struct move {
    const char *name;
    int type;
    enum category category;
    int power;    /* 0 if it varies */
    int accuracy; /* 0 if it cannot miss */
    int pp, priority;
    int least_hits, most_hits;
    int flags;
};

struct item {
    const char *name;
    int boosts, resists; /* types */
};

struct nature {
    const char *name;
    int raises, lowers;
};

struct type {
    const char *name;
    int halves[TYPES + 1]; /* of the damage that it deals to each type */
};

extern const struct species dex_species[SPECIES_COUNT];
extern const struct move dex_moves[MOVES];
extern const struct item dex_items[ITEMS];
extern const struct nature dex_natures[NATURES];
extern const struct type dex_types[TYPES + 1];

enum dex_kind {
    DEX_SPECIES,
    DEX_MOVE,
    DEX_ITEM,
    DEX_ABILITY,
    DEX_NATURE,
    DEX_TYPE,
    DEX_CHARACTERISTIC
};

int dex_count(enum dex_kind kind);
const char *dex_name(enum dex_kind kind, int index);
/* "-East" for Gastrodon-East; "" unless the name has a form that dex_find passes over. */
struct label dex_look(const char *name);
/* Ignores case, accents and punctuation, and suggests a name when it fails. */
bool dex_find(enum dex_kind kind, const char *name, int *index, struct error *error);
const char *stat_name(int stat);

#endif
