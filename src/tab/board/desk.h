/* What the chess, Go and Arimaa tabs share: a game on a board, its record, and the computer across
 * the table. Each tab's state starts with a struct desk, so these commands work on any of them. */
#ifndef KIBITZER_TAB_BOARD_DESK_H
#define KIBITZER_TAB_BOARD_DESK_H

#include "base/numbers.h"
#include "engine/board/rules.h"
#include "shell/call.h"
#include "shell/tab.h"
#include "tab/board/clock.h"

#define SEAT_CHOICES "none|first|second|both"
enum { PAGE_GAME, PAGE_REVIEW, PAGE_WATCH };
/* The first pieces of work of each tab. */
enum { WORK_GAME, WORK_SETTINGS, DESK_WORKS };
enum { NOTHING_PICKED = -1, BOTH_SIDES = 3 };
enum fault { FAULT_NONE, FAULT_INACCURACY, FAULT_MISTAKE, FAULT_BLUNDER };

struct desk;

struct board_game {
    const struct rules *rules;
    const struct client *client; /* how to talk to another program */
    const char *methods;         /* of its engine, as "a|b", the default first */
    const char *styles;          /* of its board, likewise */
    int speeds;                  /* of its Watch page */
    const char *how_to_move;
    const char *fixed_tags;      /* that the moves depend on, as "a|b" */
    const char *control_tags[3]; /* that name the time control; ends with NULL */
    bool moves_have_blanks;      /* so that a command takes only one */
    bool clock_has_reserve;      /* so that a time control is read in Arimaa's way */
    size_t state_size;           /* of the tab's state, which starts with its desk */
    int (*size)(const void *position);
    /* Returns the width that it used. */
    int (*draw_board)(const struct desk *desk, struct canvas *canvas);
    /* A line about the position, beside who is to move. */
    void (*remark)(const struct desk *desk, struct text *out);
    /* Enter or a click on the cursor's point. */
    bool (*pick)(struct call *call);
    /* Whether an argument is a game's text rather than a file's name. */
    bool (*is_text)(const char *text);
    /* Reads and writes a node's marks as symbols such as "?!". */
    struct label (*symbols)(const struct tree *tree, int node);
    void (*mark_fault)(struct tree *tree, int node, enum fault fault);
    void (*record_control)(struct tree *tree, const struct time_control *control);

    /* The rest may be NULL. */
    /* Visits each shared block of the tab's own. */
    void (*for_each_block)(const struct desk *desk, void (*visit)(const void *block));
    /* The size of a board that cannot shrink, as for a page. */
    struct extent (*figure)(const struct desk *desk);
    /* The start of a game under the same conditions as this one, or with NULL the usual ones. */
    struct tree *(*rematch)(const struct tree *tree);
    /* Takes what was typed into the view, which need not be a whole move. */
    bool (*play_typed)(struct call *call, const char *text);
    /* Writes the position alone, if that is what a file of this name holds. */
    bool (*write_position)(const struct desk *desk, const char *path, struct text *out);
    /* What the record says of a node: the time that the side which moved had left, and the value
     * of its position, as a variation without moves for the side to move. False if it is silent. */
    bool (*recorded_time)(const struct tree *tree, int node, int side,
                          struct clock_reading *reading);
    bool (*recorded_value)(const struct tree *tree, int node, int mover, struct variation *value);
    /* Writes what a side had left after its move. */
    void (*record_time)(struct tree *tree, int node, int side, const struct game_clock *clock);
    /* Where comments hold commands for programs: adds one as it is to be read, and as it is to be
     * edited; and adds to an edited one the commands that it is to keep from the old. */
    void (*show_comment)(const char *comment, struct text *out);
    void (*strip_comment)(const char *comment, struct text *out);
    void (*keep_commands)(const char *old, struct text *edited);
    /* Forgets what belonged to the position just left. */
    void (*on_leaving)(struct desk *desk);
    /* Describes that, for storing with the game. */
    void (*describe_position)(struct codec *codec, struct desk *desk);
};

/* What undo leaves alone. */
struct desk_settings {
    int computer; /* a bit for each side that it plays */
    int level, method;
    double seconds; /* a move, without a clock */
    int style;      /* of the board; the game's to interpret */
    int speed;      /* of the Watch page */
    bool flipped, live;
};

struct desk {
    const struct board_game *game;
    struct tree *tree; /* these six are shared blocks */
    void *position;
    struct library *library; /* NULL unless the game was loaded */
    struct review *review;
    struct thinker *thinker;
    const void *knowledge; /* that the user has given the engine, or NULL */
    int node;
    int index; /* of the game in the library */
    struct desk_settings settings;
    struct game_clock clock;
    bool invited;    /* the computer was asked to play, so it does even in a script or a file */
    bool owes_reply; /* on screen, it is about to move */
    bool animating;  /* on the Watch page */
    int cursor_x, cursor_y;
    int picked; /* a point, as x + y * size */
};

/* A tab's state, all zero but for its desk. */
void *desk_new(const struct board_game *game);
void *desk_copy(const void *state);
void desk_destroy(void *state);
void desk_keep_settings(void *restored, const void *current);

/* Takes the tree, and shows its start. */
void desk_begin(struct desk *desk, struct tree *tree);
void desk_go_to(struct desk *desk, int node);
/* Starts a new game from the tree, which it takes, and lets the computer open if it should.
 * `is_typed` is whether the user gave its position. */
bool desk_new_game(struct call *call, struct tree *tree, bool is_typed);
/* Makes a legal move, as a variation if need be; says so, and gives the computer its turn. */
bool desk_play(struct call *call, board_move move);
/* Says that the game is over if it is, and otherwise gives the computer its turn. */
bool desk_play_on(struct call *call);
void desk_set_result(struct desk *desk, const struct outcome *outcome);

int desk_mover(const struct desk *desk);
bool desk_computer_plays(const struct desk *desk, int side);
/* Whether the last move was its side's first, in a game that is being played here. */
bool desk_has_just_opened(const struct desk *desk);
struct label desk_engine_name(const struct desk *desk);
/* With its number. */
struct label desk_move_name(const struct desk *desk, board_move move);
struct label outcome_words(const struct rules *rules, const struct outcome *outcome);
/* Adds to the record that `show` gives. */
void desk_describe(struct call *call);
struct label desk_status(const void *state, int page);
const char *desk_owed(const void *state);
int desk_saved_work(int page);
const char *desk_animation(const void *state, int page, double *seconds);

/* The handler of a command that writes each game of FILE again. */
bool desk_convert(struct call *call);
bool desk_convert_with(struct call *call, void (*write)(const struct tree *tree, struct text *out));

void desk_reopening_options(const void *state, struct text *line);

void desk_describe_game(struct codec *codec, void *state);
struct label desk_game_title(const void *state);
void desk_describe_settings(struct codec *codec, void *state);

#define DESK_WORK_LIST                                                                             \
    [WORK_GAME] = {"game", desk_describe_game, desk_game_title, PAGE_GAME, .starts_empty = true},  \
    [WORK_SETTINGS] = {"settings", desk_describe_settings}

extern const struct command desk_play_commands[], desk_clock_commands[], desk_record_commands[],
    desk_cursor_commands[], desk_file_commands[], desk_save_commands[], desk_analysis_commands[],
    desk_review_commands[], desk_match_commands[], desk_engine_commands[];
#define DESK_COMMANDS                                                                              \
    desk_play_commands, desk_clock_commands, desk_record_commands, desk_cursor_commands,           \
        desk_file_commands, desk_save_commands, desk_analysis_commands, desk_review_commands,      \
        desk_match_commands, desk_engine_commands

/* The members that each game's struct tab has in common. */
#define DESK_TAB_MEMBERS                                                                           \
    .copy = desk_copy, .destroy = desk_destroy, .background = desk_think_ahead,                    \
    .background_is_endless = true, .keep_settings = desk_keep_settings,                            \
    .reopening_options = desk_reopening_options, .owed = desk_owed, .saved_work = desk_saved_work

#endif
