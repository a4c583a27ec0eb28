/* The keys that every board shares. Most letters start a move in one game or another, so each thing
 * also has a key that starts none. */
#ifndef KIBITZER_TAB_BOARD_CURSOR_H
#define KIBITZER_TAB_BOARD_CURSOR_H

#include "tab/board/desk.h"

void desk_hints(const char *own, struct text *out);
void desk_move_cursor(void *state, struct step step);
/* The handler of each game's `type` command, whose argument is MOVE. */
bool desk_run_type(struct call *call);
extern const struct binding desk_keys[];

#define TYPE_A_MOVE ":type " ANSWER_STARTS "%k"

/* clang-format off */
#define CURSOR_KEYS                                                                                \
    {"Up Down Left Right", "cursor %k", "move the cursor", NULL},                                  \
    {"Enter", "pick", "pick the point under the cursor", NULL},                                    \
    {"Esc", "unpick", "", NULL}

#define RECORD_KEYS                                                                                \
    BROWSE_KEYS("back", "forward"),                                                                \
    {"Home", "goto start", "to the start", NULL},                                                  \
    {"End", "goto end", "to the end of the line", NULL},                                           \
    {"v", "variation next", "the next variation of the last move", NULL},                          \
    {"<", "game previous", "the file's previous game", NULL},                                      \
    {">", "game next", "the file's next game", NULL},                                              \
    {"* l", "live", "live analysis on or off", NULL},                                              \
    {"x", "flip", "turn the board round", NULL},                                                   \
    {";", "comment", "edit the comment on the last move", NULL}

#define DESK_KEYS NEW_KEY("new", "a new game"), OPEN_KEY, {"Ctrl-S w", ":save ", "save to a file", NULL}
#define GAME_KEYS                                                                                  \
    {"Space", "play", "the computer makes this move", NULL},                                       \
    {"i", "hint", "a hint", NULL},                                                                 \
    {"U t", "takeback", "take back your move", NULL},                                              \
    {"X m", "computer", "the side that the computer plays", NULL},                                 \
    {"+ =", "level up", "a stronger computer", NULL},                                              \
    {"-", "level down", "a weaker one", NULL},                                                     \
    {"@", ":clock ", "play on a clock", NULL}
/* clang-format on */

#endif
