/* The record holds the time left after each move, so a takeback or a resumed game reads it there.
 */
#include "tab/board/timing.h"

#include "base/numbers.h"
#include "base/shared.h"

static int last_move_of(const struct desk *desk, int side)
{
    bool is_to_move = desk->node != TREE_ROOT && desk_mover(desk) == side;
    return is_to_move ? desk->tree->nodes[desk->node].parent : desk->node;
}

bool desk_recorded_time(const struct desk *desk, int side, struct clock_reading *reading)
{
    int node = last_move_of(desk, side);
    *reading = (struct clock_reading){0};
    return node != TREE_ROOT && desk->game->recorded_time &&
           desk->game->recorded_time(desk->tree, node, side, reading);
}

void desk_record_time(struct desk *desk, int mover)
{
    const struct board_game *game = desk->game;
    if (game->record_control && desk_has_just_opened(desk))
        game->record_control(desk->tree, &desk->clock.control);
    if (game->record_time)
        game->record_time(desk->tree, desk->node, mover, &desk->clock);
}

void desk_rewind_clock(struct desk *desk)
{
    struct game_clock *clock = &desk->clock;
    if (!clock_is_on(clock))
        return;
    clock->first_ply = min_int(clock->first_ply, tree_depth(desk->tree, desk->node));
    for (int side = 0; side < 2; side++) {
        struct clock_reading reading;
        int moves = (tree_depth(desk->tree, last_move_of(desk, side)) - clock->first_ply + 1) / 2;
        if (moves <= 0)
            clock_restart(clock, side);
        else if (desk_recorded_time(desk, side, &reading))
            clock_put_back(clock, side, reading, moves);
    }
    clock->has_fallen = clock->left[0] <= 0 || clock->left[1] <= 0;
}

/* Whether writing the control into the record would change nothing. */
static bool is_recorded_control(const struct desk *desk, const struct time_control *control)
{
    if (!desk->game->record_control || !desk->game->recorded_time)
        return false;
    struct tree *tree = tree_own(shared_hold(desk->tree));
    desk->game->record_control(tree, control);
    bool is_same = tree->tag_count == desk->tree->tag_count;
    for (int i = 0; is_same && i < tree->tag_count; i++)
        is_same =
            string_equal_any_case(tree->tags[i].value, tree_tag(desk->tree, tree->tags[i].name));
    shared_release(tree);
    return is_same;
}

static bool run_clock(struct call *call)
{
    struct desk *desk = call->state;
    const char *text = call_text(call, "CONTROL", "");
    bool has_reserve = desk->game->clock_has_reserve;
    struct time_control control = {0};
    struct clock_reading reading;
    if (!string_equal_any_case(text, "off") && !time_control_parse(text, has_reserve, &control))
        return fail_usage(
            call->error,
            "CONTROL is minutes and the seconds added a move, as in 5+3; %s; or off; not '%.40s'",
            has_reserve
                ? "a turn's time and a reserve, as in 30s/4m, with no limit for the whole game"
                : "moves in a time, as in 40/90+30; overtime, as in 10+5x30 or 10+25/5",
            text);
    desk->clock = clock_set(control);
    if (!clock_is_on(&desk->clock)) {
        report_say(call->report, "There is no clock.");
    } else if (desk_recorded_time(desk, !desk_mover(desk), &reading) &&
               is_recorded_control(desk, &control)) {
        desk_rewind_clock(desk);
        report_say(call->report, "The clocks go on from the record's times with the next move.");
    } else {
        desk->clock.first_ply = tree_depth(desk->tree, desk->node);
        report_say(call->report, "The clocks start with the next move.");
    }
    return true;
}

const struct command desk_clock_commands[] = {
    {"clock", "Play on a clock", "clock 5+3",
     PARAMETERS({"CONTROL", "5+3, 40/90+30, byo-yomi as 10+5x30, in Arimaa 30s/4m; or off",
                 .choices = "off|1+0|3+2|5+3|15+10"}),
     run_clock, EFFECT_SETTING},
    {0},
};
