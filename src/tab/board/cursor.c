/* Choosing a move on screen: by cursor, by mouse, or by typing it into the view. */
#include "tab/board/cursor.h"

#include "base/numbers.h"
#include "shell/parts/cursor.h"

void desk_hints(const char *own, struct text *out)
{
    text_printf(out,
                "%s  i hint  u undo  ,. browse  * live  X sides  +- level  ^N new  ^O open  "
                "Space computer moves  x flip  ^S save",
                own);
}

void desk_move_cursor(void *state, struct step step)
{
    struct desk *desk = state;
    int sign = desk->settings.flipped ? -1 : 1;
    int size = desk->game->size(desk->position);
    desk->cursor_x = wrap_int(desk->cursor_x + sign * step.across, size);
    desk->cursor_y = wrap_int(desk->cursor_y - sign * step.down, size);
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

static bool run_unpick(struct call *call)
{
    ((struct desk *)call->state)->picked = NOTHING_PICKED;
    return true;
}

bool desk_run_type(struct call *call)
{
    struct desk *desk = call->state;
    const char *typed = call_text(call, "MOVE", "");
    board_move move;
    call->echo = label_printf("play %s", typed);
    if (desk->game->play_typed)
        return desk->game->play_typed(call, typed);
    return desk->game->rules->read_move(desk->position, typed, &move, call->error) &&
           desk_play(call, move);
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
     PARAMETERS({"WHERE", "which way", VALUE_CHOICE, .choices = CURSOR_DIRECTIONS}), cursor_run,
     EFFECT_CURSOR},
    {"pick", "Pick a point of the board, as a click does", "pick 5 2",
     PARAMETERS(COORDINATE("X", "from 1 at the left; by default the cursor's"),
                COORDINATE("Y", "from 1 at the bottom")),
     run_pick, EFFECT_CHANGE},
    {"unpick", "Let go of what was picked", "unpick", NULL, run_unpick, EFFECT_CURSOR},
    {"flip", "Turn the board round", "flip", NULL, run_flip, EFFECT_SETTING},
    {0},
};

const struct binding desk_keys[] = {DESK_KEYS, {0}};
