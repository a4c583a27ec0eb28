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

/* The latest time among the side's last so many moves. */
static bool find_time(const struct desk *desk, int side, int moves, struct clock_reading *reading)
{
    for (int node = last_move_of(desk, side);
         desk->game->recorded_time && moves-- && node != TREE_ROOT;
         node = tree_walk(desk->tree, node, -2)) {
        *reading = (struct clock_reading){0};
        if (desk->game->recorded_time(desk->tree, node, side, reading))
            return true;
    }
    return false;
}

bool desk_recorded_time(const struct desk *desk, int side, struct clock_reading *reading)
{
    return find_time(desk, side, 1, reading);
}

void desk_record_time(struct desk *desk, int mover)
{
    const struct board_game *game = desk->game;
    if (desk_has_just_opened(desk))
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
        else if (clock->control.kind == CLOCK_ARIMAA)
            clock_limit_reserve(clock, side, moves);
        else if (find_time(desk, side, moves, &reading))
            clock_put_back(clock, side, reading, moves);
    }
    clock->has_fallen = clock->left[0] <= 0 || clock->left[1] <= 0;
}

static bool is_recorded_control(const struct desk *desk)
{
    struct tree *own = tree_new();
    bool is_same = true;
    desk->game->record_control(own, &desk->clock.control);
    for (const char *const *tag = desk->game->control_tags; is_same && *tag; tag++)
        is_same = string_equal_any_case(tree_tag(own, *tag), tree_tag(desk->tree, *tag));
    shared_release(own);
    return is_same;
}

/* A game played here under two controls has no one control to name. */
static void unrecord_control(struct desk *desk)
{
    desk->tree = tree_own(desk->tree);
    for (const char *const *tag = desk->game->control_tags; *tag; tag++)
        tree_set_tag(desk->tree, *tag, "");
}

static bool start_clock(struct call *call, bool had_clock)
{
    struct desk *desk = call->state;
    struct clock_reading reading;
    bool is_asked_to_resume = call_has(call, "--resume");
    bool has_times = find_time(desk, !desk_mover(desk), TREE_MAX_NODES, &reading);
    if (is_asked_to_resume && !has_times)
        return fail(call->error, "the record has no times up to this move");
    if (has_times && (is_asked_to_resume || is_recorded_control(desk))) {
        desk_rewind_clock(desk);
        report_say(call->report, "The clocks go on from the record's times with the next move.");
        return true;
    }
    desk->clock.first_ply = tree_depth(desk->tree, desk->node);
    if (!desk->library && desk->clock.first_ply && (had_clock || has_times))
        unrecord_control(desk);
    report_say(call->report, "The clocks start with the next move%s.",
               has_times ? "; --resume would go on from the record's times" : "");
    return true;
}

static bool run_clock(struct call *call)
{
    struct desk *desk = call->state;
    const char *text = call_text(call, "CONTROL", "");
    bool has_reserve = desk->game->clock_has_reserve;
    struct time_control control = {0};
    if (!string_equal_any_case(text, "off") && !time_control_parse(text, has_reserve, &control))
        return fail_usage(
            call->error,
            "CONTROL is minutes and the seconds added a move, as in 5+3; %s; or off; not '%.40s'",
            has_reserve
                ? "a turn's time and a reserve, as in 30s/4m, with no limit for the whole game"
                : "moves in a time, as in 40/90+30; overtime, as in 10+5x30 or 10+25/5",
            text);
    bool had_clock = clock_is_on(&desk->clock);
    desk->clock = clock_set(control);
    if (clock_is_on(&desk->clock))
        return start_clock(call, had_clock);
    report_say(call->report, "There is no clock.");
    return true;
}

const struct command desk_clock_commands[] = {
    {"clock", "Play on a clock", "clock 5+3",
     PARAMETERS({"CONTROL", "5+3, 40/90+30, byo-yomi as 10+5x30, in Arimaa 30s/4m; or off",
                 .choices = "off|1+0|3+2|5+3|15+10"},
                {"--resume", "go on from the record's times, whatever control it names",
                 .type = VALUE_FLAG}),
     run_clock, EFFECT_SETTING},
    {0},
};
