/* The damage calculator: one attack between two sets. */
#ifndef KIBITZER_ENGINE_POKEMON_DAMAGE_H
#define KIBITZER_ENGINE_POKEMON_DAMAGE_H

#include "engine/pokemon/formula.h"

struct fighter {
    struct set set;
    struct six stats, stages;
    int hp;
    enum status status;
};

struct attack {
    struct fighter attacker, defender;
    int move;
    enum weather weather;
    int conditions; /* WHEN_DOUBLES has all four standing */
    int power;      /* in place of the move's own, if not 0 */
    int repeats;    /* earlier uses in a row, for the Metronome item */
    int accuracy;   /* the attacker's stage less the defender's evasion */
    int hits;       /* of a move that hits several times; 0 for the usual number */
};

struct fighter fighter_of(const struct set *set);
struct combatant combatant_of(const struct set *set);
/* As blow_rolls. */
bool attack_rolls(const struct attack *attack, int rolls[ROLLS], struct text *notes);
int attack_hits(const struct attack *attack);
/* In percent. */
int attack_hit_chance(const struct attack *attack);
/* The chances, given that they land, that 1 to 4 uses knock the defender out. */
void attack_knockouts(const struct attack *attack, double chances[KNOCKOUT_HITS]);

#endif
