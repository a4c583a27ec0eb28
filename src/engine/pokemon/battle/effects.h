/* The tables that say what each move, ability and item does in a battle. */
#ifndef KIBITZER_ENGINE_POKEMON_BATTLE_EFFECTS_H
#define KIBITZER_ENGINE_POKEMON_BATTLE_EFFECTS_H

#include "engine/pokemon/battle/battle.h"

/* The first three let the user choose in doubles. The last three hit nobody. */
enum aim {
    AIM_CHOSEN,
    AIM_FOE,
    AIM_SELF_OR_PARTNER,
    AIM_RANDOM_FOE,
    AIM_ATTACKER,
    AIM_PARTNER,
    AIM_BOTH_FOES,
    AIM_ALL_OTHERS,
    AIM_SELF,
    AIM_FOE_SIDE,
    AIM_FIELD,
};

enum {
    TRAIT_CONTACT = 1 << 0,
    TRAIT_BLOCKED = 1 << 1, /* by Protect */
    TRAIT_BOUNCED = 1 << 2, /* by Magic Coat */
    TRAIT_SNATCHED = 1 << 3,
    TRAIT_MIRRORED = 1 << 4,
    TRAIT_PASSES_SUBSTITUTE = 1 << 5,
    TRAIT_THAWS = 1 << 6,
    TRAIT_AIRBORNE = 1 << 7, /* so Gravity forbids it */
    TRAIT_HEALING = 1 << 8,
    TRAIT_CHARGES = 1 << 9,
    TRAIT_RECHARGES = 1 << 10,
    TRAIT_DRAINS = 1 << 11,
    TRAIT_KEEN = 1 << 12, /* more critical hits */
    TRAIT_KINGS_ROCK = 1 << 13,
    TRAIT_NO_METRONOME = 1 << 14,
    TRAIT_NO_ASSIST = 1 << 15, /* nor Copycat */
    TRAIT_NO_SLEEP_TALK = 1 << 16,
    TRAIT_NO_ME_FIRST = 1 << 17,
    TRAIT_NO_MIMIC = 1 << 18,
    TRAIT_NO_ENCORE = 1 << 19,
};

/* The status, confusion and stages are all that a status move does, and an attack's side effect. */
struct move_effect {
    uint32_t traits;
    uint8_t aim;
    uint8_t chance, flinch; /* in percent */
    uint8_t recoil;         /* divides the damage */
    uint8_t status;
    bool confuses;
    int8_t stages[STAGED_STATS], own_stages[STAGED_STATS];
};

struct use;

/* What a move does beyond its struct move_effect. Any part may be missing. */
struct move_rule {
    /* Before accuracy; false makes it fail. */
    bool (*begin)(struct use *use);
    /* On each target reached, after any damage; false if a status move did nothing. */
    bool (*apply)(struct use *use);
    /* Afterwards, even if it missed. */
    void (*finish)(struct use *use);
    int argument;
};

struct ability_effect {
    uint8_t wards;      /* statuses, a bit each */
    uint8_t guards;     /* stats that others cannot lower, a bit each */
    uint8_t on_contact; /* a status */
    uint8_t summons;    /* weather */
    uint8_t thrives_in; /* weather that does it no harm */
    bool announced;     /* always, on entry */
    bool watchful;      /* may have something to do after any event */
    bool ends_turn;
};

/* When an item is used up of itself. */
enum trigger {
    TRIGGER_NONE,
    TRIGGER_HALF_HP,
    TRIGGER_PINCH,
    TRIGGER_AILMENT,
    TRIGGER_NO_PP,
    TRIGGER_LOWERED,
    TRIGGER_LOVE
};

struct item_effect {
    uint8_t trigger;
    uint8_t cures;             /* statuses, a bit each; that of STATUS_NONE stands for confusion */
    uint8_t heals, heals_part; /* points, or a divisor of its HP */
    uint8_t flavour;           /* confuses a nature that lowers this stat */
    uint8_t raises;
    uint8_t inflicts; /* on the holder at the turn's end, or on whoever it is flung at */
    uint8_t prolongs; /* weather */
    bool locks;       /* into one move */
    bool flinches, lags, ends_turn;
};

struct item_throw {
    uint8_t fling_power, gift_type, gift_power;
};

extern const struct move_effect move_effects[MOVES];
extern const struct move_rule *const move_rules[MOVES]; /* NULL for most */
extern const struct ability_effect ability_effects[ABILITIES];
extern const struct item_effect item_effects[ITEMS];
extern const struct item_throw item_throws[ITEMS];

static inline bool item_is_berry(int item)
{
    return item >= ITEM_CHERI_BERRY && item <= ITEM_ROWAP_BERRY;
}

/* While it is held in a battle between players; it may still be flung or given. */
bool item_does_nothing(int item);
bool ability_does_nothing(int ability);

#endif
