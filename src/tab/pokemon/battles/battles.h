/* What the Battle and Evolve pages and their commands share. */
#ifndef TAB_POKEMON_BATTLES_H
#define TAB_POKEMON_BATTLES_H

#include "tab/pokemon/state.h"

#define BATTLE_HEADING "kibitzer pokemon battle "
#define RUN_HEADING "kibitzer pokemon evolution "
#define SIGNIFICANT_LOSS 0.05F
enum { USUAL_MILLISECONDS = 500, MAX_TRIAL_BATTLES = 100000 };
enum { MAX_ROUNDS = 5000, MAX_SAVED_BYTES = 16 << 20, MAX_SIMULATIONS = 1000000000 };

/* arguments.c */

/* A file, text, 1 or 2 for a loaded team, a sample, `random`, `best`, or two joined by +. */
bool read_lineup(struct call *call, const char *what, int format, struct random *random,
                 struct lineup *lineup);
bool read_any_team(struct call *call, const char *what, struct random *random, struct team *team);
struct battle_rules read_rules(const struct call *call);
struct thinking read_thinking(const struct call *call, const char *time_parameter, double seconds);
/* With --usage, which it puts in the call's state. */
bool read_plan(struct call *call, const char *time_parameter, struct match_plan *plan);
bool load_usage(struct call *call, const char *path);
void complete_teams(const void *state, struct words *candidates);

/* duel.c */

/* Keeps the duel's settings and seed, and plays up to the first choice. */
void duel_start(struct duel *duel, struct battle_rules rules, const struct lineup lineups[SIDES]);
void duel_open_sample(struct duel *duel, uint64_t seed);
void duel_retain(const struct duel *duel);
void duel_release(const struct duel *duel);
/* Drops whatever came after the round that is shown. */
void duel_add_round(struct duel *duel, const struct battle *battle,
                    const struct choice choices[SLOTS], const char *log);

const struct round *duel_round(const struct duel *duel, int number);
const struct battle *duel_shown(const struct duel *duel);
/* The user's slots that are asked, a bit each. In a multi battle the computer is the partner. */
unsigned duel_own_slots(const struct battle *battle);
/* The one that chooses next, or NOT_KNOWN. */
int duel_slot(const struct duel *duel);
/* The slot that a move of this one's is meant for. */
int duel_target(const struct duel *duel, int slot);
/* The battle as the user may work with it: in a blind one, the foe has its likeliest sets. */
void duel_as_known(const struct pokemon *pokemon, struct battle *battle);
bool duel_is_blind(const struct duel *duel);
struct label choice_phrase(const struct battle *battle, int slot, struct choice choice);
struct label duel_status(const struct duel *duel);
/* Its `seen` is what the user knows: all of their own, and whatever a foe has taken from others. */
struct member member_as_shown(const struct battle *battle, int side, int place);
void say_known_moves(const struct member *member, bool with_pp, struct text *out);

/* What a move would do to its target. */
struct forecast {
    bool known;
    int hit_percent;
    double least, most; /* in percent of the target's HP, over all its hits */
    int uses;           /* the fewest that can knock out, or 0 if that is more than four */
    double knockout;    /* the chance within so many */
};
struct forecast forecast_of(const struct battle *battle, int slot, int move, int target);

/* saved_battle.c and saved_run.c. A failure leaves what was there. */

void duel_write(const struct duel *duel, struct text *out);
bool duel_read(const char *name, char *text, struct duel *duel, struct error *error);
void run_write(const struct evolution *run, struct text *out);
/* A new shared block, or NULL. */
struct evolution *run_read(const char *name, char *text, struct error *error);

/* files.c */

bool save_battle(struct call *call);
bool save_run(struct call *call);
bool is_saved_battle_or_run(const char *text);
/* `path` is the argument that gave the text, and `name` what errors call it. */
bool load_battle_or_run(struct call *call, const char *path, const char *name, char *text);
/* Insists on one of the two headings. */
bool open_saved(struct call *call, const char *path, const char *heading);

/* review_commands.c */

/* The record of the round that is shown, with the log from an earlier one. */
bool describe_rounds(struct call *call, int first);
/* As lines of text, or as the items of a list. */
void report_log(struct report *report, const struct duel *duel, int first, int last);
struct label own_choices_phrase(const struct battle *battle, const struct choice choices[SLOTS]);

/* battle_story.c */

void draw_story(const struct duel *duel, struct canvas *canvas);

/* match_commands.c */

bool read_opponents(struct call *call, int format, struct random *random,
                    struct lineup opponents[MAX_OPPONENTS], int *count);
void report_win_rate(struct report *report, int64_t wins, int64_t battles);
struct label win_rate_phrase(int64_t wins, int64_t battles);

/* evolve_commands.c and evolve_page.c */

bool describe_run(struct call *call);
struct live *live_new(void);
/* That of the run that is going on now, or else of the state's; false if there is neither. */
bool run_progress(const struct pokemon *pokemon, struct progress *progress);
/* Draws a scale from 0 to 100, and returns the room beside it. */
struct canvas plot_axis(struct canvas *canvas, int x, int y, int width, int height);
void plot_shares(const float *values, int count, enum role role, struct canvas *canvas);

extern const struct command pokemon_battle_commands[], pokemon_review_commands[],
    pokemon_match_commands[], pokemon_team_commands[], pokemon_evolve_commands[];
extern const struct page pokemon_battle_page, pokemon_evolve_page;

#define TEAM_HELP                                                                                  \
    "a file of Showdown text; 1 or 2 for a loaded team; the sample attack, defence, sun or room; " \
    "random; best for evolution's winner; or A+B for the two halves of a side"
#define TEAM_PARAMETER(name, help, ...)                                                            \
    {                                                                                              \
        name, help, VALUE_FILE, .complete = complete_teams, __VA_ARGS__                            \
    }
#define RULES_PARAMETERS(most_turns)                                                               \
    {"--format", "by default singles", VALUE_CHOICE, .choices = FORMAT_NAMES},                     \
        {"--game", "whose rules hold; platinum, the default, is also HeartGold's", VALUE_CHOICE,   \
         .choices = EDITION_NAMES},                                                                \
        {"--turns", "a battle is a draw after so many (default 1000)", VALUE_INTEGER, .low = 1,    \
         .high = (most_turns)},                                                                    \
        FLAG("--sleep-clause", "only one of a side can be put to sleep at a time"),                \
        FLAG("--unchecked", "allow sets that the game could not have")
#define SIMULATIONS_PARAMETER                                                                      \
    {                                                                                              \
        "--simulations", "search so many in place of the time, which --seed can repeat",           \
            VALUE_INTEGER, .low = 1, .high = MAX_SIMULATIONS                                       \
    }
#define USAGE_PARAMETER                                                                            \
    {                                                                                              \
        "--usage", "the usual sets, as for the usage command", .type = VALUE_FILE                  \
    }
#define PLAYERS_PARAMETER                                                                          \
    {                                                                                              \
        "--players",                                                                               \
            "who plays each side: random, greedy, search or erratic (default greedy,greedy)",      \
            .shown = "P,P"                                                                         \
    }

#endif
