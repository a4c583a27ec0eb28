/* A team as genes, and the changes that keep it legal. */
#ifndef KIBITZER_ENGINE_POKEMON_TEAMS_GENOME_H
#define KIBITZER_ENGINE_POKEMON_TEAMS_GENOME_H

#include "engine/pokemon/teams/usage.h"
#include "search/genetic.h"

enum {
    GENE_SPECIES,
    GENE_ABILITY,
    GENE_ITEM,
    GENE_NATURE,
    GENE_HIDDEN_TYPE,
    GENE_MOVES,
    GENE_EVS = GENE_MOVES + SET_MOVES,
    MEMBER_GENES = GENE_EVS + STATS,
    TEAM_GENES = PARTY * MEMBER_GENES,
};

/* What teams are made from. */
struct gene_pool {
    enum tier tier; /* the highest */
    int level;
    bool banned[DEX_ABILITY + 1][SPECIES_COUNT]; /* by kind; no kind has more than the species */
    struct lineup start;                         /* the user's own team, or none */
    unsigned locked;                             /* its members that stay as they are */
    const struct usage_table *usage;             /* where half of the new ideas come from */
};

/* What Smogon's clauses for the tiers below Uber forbid. */
void pool_ban_clauses(struct gene_pool *pool);
/* Whether there are species enough for a team. */
bool pool_check(const struct gene_pool *pool, struct error *error);
struct genetics pool_genetics(const struct gene_pool *pool);

/* The pool's own team, as far as there is one, and the rest at random: from the table of usual
 * sets if `usual`. */
void genome_start(const struct gene_pool *pool, bool usual, int genome[TEAM_GENES],
                  struct random *random);
void genome_of(const struct lineup *lineup, int genome[TEAM_GENES]);
void genome_express(const struct gene_pool *pool, const int genome[TEAM_GENES],
                    struct lineup *lineup);

#endif
