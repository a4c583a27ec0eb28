/* How often each species is used, and with what; and sets drawn from that. */
#ifndef KIBITZER_ENGINE_POKEMON_TEAMS_USAGE_H
#define KIBITZER_ENGINE_POKEMON_TEAMS_USAGE_H

#include "base/random.h"
#include "engine/pokemon/teams/lineup.h"

enum { MAX_SHARES = 16, USAGE_MAX_LINES = 200000 };
enum part { PART_ABILITY, PART_ITEM, PART_SPREAD, PART_MOVE, PARTS };

/* Hidden Power of a type is the move MOVES + type. A spread is its nature, with EVs. */
struct share {
    float percent;
    int16_t value;
    uint8_t evs[STATS];
};

struct usual {
    float weight;
    bool own; /* from the user's file */
    uint8_t counts[PARTS];
    struct share shares[PARTS][MAX_SHARES];
};

struct usage_table {
    struct usual of[SPECIES_COUNT];
};

void usage_built_in(struct usage_table *table);
/* Smogon's moveset statistics, or sets in Showdown's text. Species that the source lacks keep their
 * built-in sets, but are not expected. */
bool usage_read(struct source *source, struct usage_table *table, struct error *error);
/* The species that are the user's own, as Smogon's statistics. */
void usage_write(const struct usage_table *table, struct text *out);
struct label share_name(enum part part, const struct share *share);

/* What is known of a set that is to be guessed. */
struct clues {
    int species, level;
    int ability, item; /* or NOT_KNOWN */
    int move_count, moves[SET_MOVES];
    bool has_entered; /* so an ability that announces itself would be known */
    bool no_choice_item, no_leftovers, no_life_orb;
};

/* Without `random`, the likeliest. The known moves come first. */
struct set usage_draw_set(const struct usage_table *table, const struct clues *clues,
                          struct random *random);
/* One of at most this tier that is no form of those taken. */
int usage_draw_species(const struct usage_table *table, enum tier highest, const int *taken,
                       int count, struct random *random);
void usage_draw_team(const struct usage_table *table, struct random *random, struct team *team);
/* Gives it the nature and EVs that suit its moves. */
void set_train(struct set *set);
/* Gives it the highest IVs that make Hidden Power this type. */
void set_hidden_power(struct set *set, int type);

#endif
