/* Which IVs a Pokémon can have, given what has been seen of it. */
#ifndef KIBITZER_ENGINE_POKEMON_IVS_H
#define KIBITZER_ENGINE_POKEMON_IVS_H

#include "engine/pokemon/stats.h"

enum { NOT_KNOWN = -1 };
#define ANY_IV UINT32_MAX

/* A bit for each IV of each stat. */
struct iv_sets {
    uint32_t of[STATS];
};

struct evidence {
    struct six bases, evs;
    int nature, characteristic, hidden_type, hidden_power; /* each may be NOT_KNOWN */
    uint16_t seen[MAX_POKEMON_LEVEL + 1][STATS];           /* by level; 0 where nothing was */
};

struct inference {
    bool possible;
    struct iv_sets ivs; /* each is part of some whole spread that fits */
    uint32_t natures;
    uint32_t hidden_types;
    int least_power, most_power;
};

struct evidence evidence_blank(const struct six *bases);
/* `within`, unless NULL, limits the IVs further. */
struct inference evidence_infer(const struct evidence *evidence, const struct iv_sets *within);
/* Says which stat and levels disagree, and the likely cause. Returns false. */
bool evidence_contradiction(const struct evidence *evidence, struct error *error);

/* The stats of the middle IVs. */
struct six evidence_predict(const struct evidence *evidence, const struct inference *inference,
                            int level);
/* The next value above or below that some IV gives, or the same if there is none. */
int evidence_next_value(const struct evidence *evidence, int stat, int level, int value,
                        int direction);
/* The first level from `from` at which a stat tells some of these IVs apart, or every wanted one
 * from every other; 0 if none does. */
int evidence_narrowing_level(const struct evidence *evidence, const struct inference *inference,
                             int stat, int from);
int evidence_deciding_level(const struct evidence *evidence, const struct inference *inference,
                            int stat, uint32_t wanted, int from);

/* "24-26", "31", or "1,5,9" for a set with gaps. */
struct label iv_set_code(uint32_t set);
/* Six of: a number, LOW-HIGH, LOW+, or x for any. */
bool iv_ranges_parse(const char *text, struct iv_sets *sets, struct error *error);
struct label iv_range_code(uint32_t range);

#endif
