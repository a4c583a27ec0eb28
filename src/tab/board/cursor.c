/* Choosing a move on screen: by cursor, by mouse, or by typing it into the view. */
#include "tab/board/cursor.h"

#include "base/numbers.h"

#include <string.h>

enum { MAX_TYPED = 80 };

bool desk_is_typing(const void *state)
{
    return *((const struct desk *)state)->typed.text;
}

void desk_hints(const struct desk *desk, const char *own, struct text *out)
{
    if (desk_is_typing(desk))
        text_add(out, "Enter play it  Backspace rub out  Esc cancel");
    else
        text_printf(out,
                    "%s  i hint  u undo  ,. browse  l live  m sides  +- level  n new  o open  "
                    "Space computer moves  x flip  w save",
                    own);
}

static bool run_cursor(struct call *call)
{
    static const int steps[][2] = {{0, 1}, {0, -1}, {-1, 0}, {1, 0}};
    struct desk *desk = call->state;
    const int *step = steps[call_int(call, "DIRECTION", 0)];
    int sign = desk->settings.flipped ? -1 : 1;
    int size = desk->game->size(desk->position);
    desk->cursor_x = wrap_int(desk->cursor_x + sign * step[0], size);
    desk->cursor_y = wrap_int(desk->cursor_y + sign * step[1], size);
    return true;
}

static bool run_pick(struct call *call)
{
    struct desk *desk = call->state;
    int size = desk->game->size(desk->position);
    desk->cursor_x = call_int(call, "X", desk->cursor_x + 1) - 1;
    desk->cursor_y = call_int(call, "Y", desk->cursor_y + 1) - 1;
    if (desk->cursor_x >= size || desk->cursor_y >= size)
        return fail(call->error, "the board is only %d wide", size);
    return desk->game->pick(call);
}

static bool play_typed(struct call *call, struct label typed)
{
    struct desk *desk = call->state;
    board_move move;
    call->echo = label_printf("play %s", typed.text);
    if (desk->game->play_typed)
        return desk->game->play_typed(call, typed.text);
    return desk->game->rules->read_move(desk->position, typed.text, &move, call->error) &&
           desk_play(call, move);
}

static bool run_type(struct call *call)
{
    struct desk *desk = call->state;
    const char *key = call_text(call, "KEY", "");
    char *typed = desk->typed.text;
    size_t length = strlen(typed);
    if (string_equal(key, "Enter"))
        return play_typed(call, desk->typed);
    call->unchanged = true;
    if (string_equal(key, "Esc")) {
        *typed = '\0';
        desk->picked = NOTHING_PICKED;
    } else if (string_equal(key, "Backspace")) {
        typed[length - (length > 0)] = '\0';
    } else if (length < MAX_TYPED) {
        desk->typed = label_printf("%s%c", typed, string_equal(key, "Space") ? ' ' : *key);
    }
    return true;
}

static bool run_flip(struct call *call)
{
    ((struct desk *)call->state)->settings.flipped ^= true;
    return true;
}

#define COORDINATE(name, help)                                                                     \
    {                                                                                              \
        name, help, VALUE_INTEGER, .optional = true, .low = 1, .high = 19                          \
    }

const struct command desk_cursor_commands[] = {
    {"cursor", "Move the cursor", "cursor up",
     PARAMETERS({"DIRECTION", "which way", VALUE_CHOICE, .choices = "up|down|left|right"}),
     run_cursor, EFFECT_CURSOR},
    {"pick", "Pick a point of the board, as a click does", "pick 5 2",
     PARAMETERS(COORDINATE("X", "from 1 at the left; by default the cursor's"),
                COORDINATE("Y", "from 1 at the bottom")),
     run_pick, EFFECT_CHANGE},
    {"type", "Add a key to the move being typed into the view", "type e",
     PARAMETERS({"KEY", "a character, Space, Backspace, Enter or Esc"}), run_type, EFFECT_CHANGE},
    {"flip", "Turn the board round", "flip", NULL, run_flip, EFFECT_SETTING},
    {0},
};
