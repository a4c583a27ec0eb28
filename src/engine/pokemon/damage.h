/* Generation 4's damage, to the last point. */
#ifndef POKEMON_DAMAGE_H
#define POKEMON_DAMAGE_H

#include "engine/pokemon/set.h"

enum { ROLLS = 16, MAX_STAGE = 6, KNOCKOUT_HITS = 4 };

#define STATUS_NAMES "none|brn|par|psn|tox|slp|frz"
enum status {
    STATUS_NONE,
    STATUS_BURN,
    STATUS_PARALYSIS,
    STATUS_POISON,
    STATUS_TOXIC,
    STATUS_SLEEP,
    STATUS_FREEZE
};
#define WEATHER_NAMES "none|sun|rain|sand|hail"
enum weather { WEATHER_NONE, WEATHER_SUN, WEATHER_RAIN, WEATHER_SAND, WEATHER_HAIL };

/* What else is so at the moment of the attack. */
enum {
    WHEN_CRITICAL = 1 << 0,
    WHEN_REFLECT = 1 << 1,
    WHEN_LIGHT_SCREEN = 1 << 2,
    WHEN_DOUBLES = 1 << 3, /* with all four standing */
    WHEN_HELPING_HAND = 1 << 4,
    WHEN_FLASH_FIRE = 1 << 5,
    WHEN_CHARGED = 1 << 6,
    WHEN_MUD_SPORT = 1 << 7,
    WHEN_WATER_SPORT = 1 << 8,
    WHEN_ME_FIRST = 1 << 9,
    WHEN_DOUBLED =
        1 << 10, /* the move's own condition holds: Avalanche after a hit, Payback, Pursuit */
    WHEN_PLUS_MINUS = 1 << 11,
    WHEN_ATTACKER_GIFT = 1 << 12, /* an ally has Flower Gift */
    WHEN_DEFENDER_GIFT = 1 << 13,
    WHEN_STARTED = 1 << 14, /* Slow Start has worn off */
};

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
    int conditions;
    int power;    /* in place of the move's own, if not 0 */
    int repeats;  /* earlier uses in a row, for the Metronome item */
    int accuracy; /* the attacker's stage less the defender's evasion */
    int hits;     /* of a move that hits several times; 0 for the usual number */
};

struct fighter fighter_of(const struct set *set);
/* The damage of one hit for each roll. `notes`, unless NULL, gets the modifiers that applied. False
 * for a move whose damage depends on what a calculator cannot know, unless `power` is given. */
bool attack_rolls(const struct attack *attack, int rolls[ROLLS], struct text *notes);
int attack_hits(const struct attack *attack);
/* In percent. */
int attack_hit_chance(const struct attack *attack);
/* The chances, given that they land, that 1 to 4 uses knock the defender out. */
void attack_knockouts(const struct attack *attack, double chances[KNOCKOUT_HITS]);

#endif
