/* The Pokémon tab's state, and the parts of the tab that share it. */
#ifndef TAB_POKEMON_STATE_H
#define TAB_POKEMON_STATE_H

#include "engine/pokemon/evs.h"
#include "engine/pokemon/generator.h"
#include "engine/pokemon/teams/evolution.h"
#include "shell/parts/field.h"
#include "shell/tab.h"

enum { PAGE_IVS, PAGE_GENERATOR, PAGE_EVS, PAGE_DAMAGE, PAGE_BATTLE, PAGE_EVOLVE };
enum { WORK_HATCHLINGS, WORK_FIRST_TEAM, WORK_SECOND_TEAM, WORK_BATTLE, WORK_RUN };
enum { MAX_HATCHLINGS = 500, MAX_OWN_SPECIES = 200 };

/* Base stats under a name: a species', or the user's own. */
struct breed {
    char name[48];
    struct six bases;
};

struct hatchling {
    int number;
    char nickname[48];
    struct breed breed;
    struct evidence evidence;
};

/* The level being entered, which is not evidence until it is saved. */
struct entry {
    int level;
    struct six stats;
    bool touched; /* typed or corrected, and not only predicted */
    int stat;
    struct field typed; /* the chosen stat */
};

/* A position in which somebody must choose, and what led to it. It never changes. */
struct round {
    const struct round *previous;
    int number; /* from 0 */
    struct battle battle;
    struct choice choices[SLOTS]; /* made in the previous round */
    char log[];
};

/* What a review says of a round, with chances for the user. */
struct appraisal {
    float chance;
    float loss; /* by the user's choices, against the best */
    struct choice best[SLOTS];
};

/* A battle against the computer. The user is side 0. */
struct duel {
    /* These three are shared blocks. */
    const struct lineup *lineups;
    const struct round *last;
    const struct appraisal *appraisals; /* one to a round, or NULL */
    int shown;                          /* a round */
    enum player_kind opponent;
    int milliseconds, simulations; /* for each of its decisions */
    bool blind;
    uint64_t seed;
    int target;       /* a slot */
    bool half_chosen; /* in doubles, the first slot has its choice */
    struct choice first;
};

struct pokemon {
    struct hatchling hatchling;
    struct entry entry;
    struct iv_sets wanted;
    /* These three are shared blocks. */
    const struct hatchling *finished;
    const struct breed *own_breeds;
    const struct team *teams; /* two of them */
    int finished_count, own_count;
    int next_team;
    bool in_table;
    int table_row;

    uint32_t seed;
    struct encounter encounter;
    bool shows_plot;

    char bulk_name[48];
    struct bulk_question bulk;
    struct attack attack;

    struct duel duel;
    /* Shared blocks too. */
    const struct usage_table *usage;
    const struct evolution *run; /* or NULL */
    struct live *live;           /* where a run that is going on shows its progress */
};

/* Arguments that several commands take. Those for options leave the result alone if it is absent.
 */
bool read_breed(struct call *call, const char *name, struct breed *breed);
bool read_name(struct call *call, const char *parameter, enum dex_kind kind, int *index);
bool read_ivs(struct call *call, struct six *ivs);
bool read_evs(struct call *call, struct six *evs);
/* A file, or text in which | may end a line and which errors call `name`. */
bool read_team(struct call *call, const char *name, const char *what, bool is_text,
               struct team *team);
/* A member of a team, this side's first; a species; Showdown text; or a file of it. */
bool read_set(struct call *call, const char *parameter, int side, struct set *set);
bool read_attack(struct call *call, struct attack *attack);

void report_numbers(struct report *report, const char *key, const int *numbers, int count);
void complete_species(const void *state, struct words *candidates);
void complete_natures(const void *state, struct words *candidates);
void complete_moves(const void *state, struct words *candidates);
void complete_types(const void *state, struct words *candidates);
void complete_characteristics(const void *state, struct words *candidates);

/* Fills the entry in for a level: with what was saved for it, or else with predictions. */
void entry_open(struct pokemon *pokemon, int level);
void entry_move_cursor(void *state, struct step step);
bool entry_place_cursor(struct call *call, const char *where);
int hatchling_level(const struct hatchling *hatchling);
/* "keep", "no: Atk", "open", or nothing when nothing is wanted. */
struct label hatchling_verdict(const struct hatchling *hatchling, const struct iv_sets *wanted);
/* A sentence: keep, reject, or how many candies will decide. */
void hatchling_advice(const struct pokemon *pokemon, const struct evidence *evidence,
                      struct text *out);
/* "Fire, Ice; power 55-70". */
void say_hidden_powers(const struct inference *inference, struct text *out);
void say_natures(uint32_t natures, struct text *out);
/* Adds the keys `ivs`, `natures`, `hidden_powers` and `narrows_at`. */
void report_inference(struct report *report, const struct hatchling *hatchling);
/* Moves the current hatchling to the table, if anything is known of it, and starts the next. */
bool hatchling_finish(struct call *call);

extern const struct work pokemon_works[];

extern const struct command pokemon_iv_commands[], pokemon_entry_commands[],
    pokemon_table_commands[], pokemon_generator_commands[], pokemon_ev_commands[],
    pokemon_damage_commands[];
extern const struct page pokemon_iv_page, pokemon_generator_page, pokemon_ev_page,
    pokemon_damage_page;

#define SPECIES_PARAMETER                                                                          \
    {                                                                                              \
        "SPECIES", "a species, a name given with bases, or six base stats",                        \
            .complete = complete_species                                                           \
    }
#define NATURE_PARAMETER                                                                           \
    {                                                                                              \
        "--nature", "its nature", .shown = "NATURE", .complete = complete_natures                  \
    }
#define LEVEL_PARAMETER                                                                            \
    {                                                                                              \
        "--level", "its level (default 100)", VALUE_INTEGER, .low = 1, .high = MAX_POKEMON_LEVEL   \
    }
#define IVS_PARAMETER                                                                              \
    {                                                                                              \
        "--ivs", "HP/Atk/Def/SpA/SpD/Spe (default 31 each)", .shown = "IVS"                        \
    }
#define EVS_PARAMETER                                                                              \
    {                                                                                              \
        "--evs", "HP/Atk/Def/SpA/SpD/Spe (default none)", .shown = "EVS"                           \
    }
/* In the order of the WHEN_ bits. Each is also an option of `damage`. */
#define CONDITION_NAMES                                                                            \
    "crit|reflect|light-screen|doubles|helping-hand|flash-fire|charge|mud-sport|water-sport|me-"   \
    "first|doubled|plus-minus|attacker-gift|defender-gift|started"
#define SET_HELP "a species, a member of a loaded team, or Showdown text, in which | may end a line"
#define FLAG(name, help)                                                                           \
    {                                                                                              \
        name, help, .type = VALUE_FLAG                                                             \
    }
#define FIGHTER_PARAMETERS(side)                                                                   \
    {"--" side "-stages", "Atk/Def/SpA/SpD/Spe, or one number for the stat that counts",           \
     .shown = "STAGES"},                                                                           \
        {"--" side "-status", "its status", .shown = "STATUS", .choices = STATUS_NAMES},           \
    {                                                                                              \
        "--" side "-hp", "its HP now, or a percentage such as 50%", .shown = "HP"                  \
    }
#define ATTACK_PARAMETERS                                                                          \
    {"ATTACKER", SET_HELP, .complete = complete_species},                                          \
        {"MOVE", "Hidden Power may name its type", .complete = complete_moves},                    \
        {"DEFENDER", "likewise", .complete = complete_species},                                    \
        {"--weather", "the weather", VALUE_CHOICE, .choices = WEATHER_NAMES},                      \
        FIGHTER_PARAMETERS("attacker"), FIGHTER_PARAMETERS("defender"),                            \
        FLAG("--crit", "a critical hit"), FLAG("--reflect", "Reflect is up"),                      \
        FLAG("--light-screen", "Light Screen is up"),                                              \
        FLAG("--doubles", "all four Pokémon are standing"),                                        \
        FLAG("--helping-hand", "with Helping Hand"),                                               \
        FLAG("--flash-fire", "Flash Fire has been set off"), FLAG("--charge", "after Charge"),     \
        FLAG("--mud-sport", "Mud Sport is in play"),                                               \
        FLAG("--water-sport", "Water Sport is in play"), FLAG("--me-first", "through Me First"),   \
        FLAG("--doubled", "the move's own condition doubles it, as Avalanche's after a hit"),      \
        FLAG("--plus-minus", "Plus and Minus are together"),                                       \
        FLAG("--attacker-gift", "the attacker's ally has Flower Gift"),                            \
        FLAG("--defender-gift", "the defender's ally has Flower Gift"),                            \
        FLAG("--started", "Slow Start has worn off"),                                              \
        {"--power", "the move's power, where it depends on more than this", VALUE_INTEGER,         \
         .low = 1, .high = 999},                                                                   \
        {"--repeats", "earlier uses in a row, for the Metronome item", VALUE_INTEGER, .high = 10}, \
        {"--hits", "for a move that hits 2 to 5 times (default 3)", VALUE_INTEGER, .low = 2,       \
         .high = 5},                                                                               \
    {                                                                                              \
        "--accuracy", "the accuracy stage less the evasion stage", VALUE_INTEGER,                  \
            .low = -MAX_STAGE, .high = MAX_STAGE                                                   \
    }

/* A file's name may end in #2 or #TITLE, for one team of a backup. `wanted` gets that, or NULL. */
struct source *open_teams(struct call *call, const char *what, const char **wanted);
bool names_team_file(const char *what);

#endif
