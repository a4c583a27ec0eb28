/* Commands about positions: starting from one, listing its turns and searching it. */
#include "base/shared.h"
#include "engine/arimaa/record.h"
#include "engine/arimaa/searcher.h"
#include "engine/arimaa/tactics.h"
#include "engine/arimaa/think.h"
#include "engine/arimaa/turns.h"
#include "tab/arimaa/state.h"
#include "tab/board/library.h"
#include "tab/board/thinker.h"

static bool read_position_option(struct call *call, struct arimaa_position *position)
{
    *position = *position_on(call->state);
    return !call_has(call, "--position") ||
           arimaa_read_position(call_text(call, "--position", ""), position, call->error);
}

static bool run_new(struct call *call)
{
    struct arimaa_position position;
    if (!read_position_option(call, &position))
        return false;
    struct tree *tree = tree_new();
    if (call_has(call, "--position"))
        arimaa_set_start(tree, &position);
    return desk_new_game(call, tree, call_has(call, "--position"));
}

static bool run_position(struct call *call)
{
    struct text text = {0};
    if (call_has(call, "--short"))
        text_add(&text, arimaa_short_position(&position_on(call->state)->board).text);
    else
        arimaa_long_position(position_on(call->state), &text);
    text_trim_end(&text);
    report_line(call->report, "%s", text.data);
    text_free(&text);
    return call->tab->describe(call);
}

static bool run_moves(struct call *call)
{
    struct arimaa_position position;
    struct turn_list list = {0};
    if (!read_position_option(call, &position))
        return false;
    /* Before the set-ups there are no turns, so the usual arrangement stands in. */
    if (position.ply < SETUP_PLIES)
        report_say(call->report, "After the balanced set-up:");
    while (position.ply < SETUP_PLIES)
        arimaa_advance(&position, arimaa_suggested_setup(&position.board, 0));
    arimaa_list_turns(&list, &position.board);
    report_begin(call->report);
    report_int(call->report, "count", list.count);
    if (call_has(call, "--list")) {
        report_list(call->report, "moves");
        for (int i = 0; i < list.count && !task_stopped(call->task); i++) {
            struct label name = arimaa_name_steps(&position.board, list.turns[i]);
            report_line(call->report, "%s", name.text);
            report_string(call->report, NULL, name.text);
        }
        report_close(call->report);
    }
    report_end(call->report);
    report_say(call->report, "%s distinct board%s after one turn.",
               label_grouped((uint64_t)list.count).text, plural(list.count));
    turn_list_free(&list);
    return true;
}

static bool run_goal(struct call *call)
{
    struct arimaa_position position;
    arimaa_steps goal = 0;
    if (!read_position_option(call, &position))
        return false;
    for (int steps = 1; steps <= STEPS_IN_A_TURN && !goal; steps++)
        goal = arimaa_find_goal(&position.board, steps);
    struct label name = arimaa_name_steps(&position.board, goal);
    report_say(call->report, "%s%s", goal ? "Goal: " : "No rabbit can reach its goal this turn.",
               name.text);
    report_begin(call->report);
    report_int(call->report, "steps", step_count(goal));
    report_string(call->report, "move", name.text);
    report_end(call->report);
    return true;
}

static bool run_best(struct call *call)
{
    struct arimaa_position position;
    struct effort effort = desk_effort(call, call_has(call, "--depth") ? 0 : 1);
    struct thought thought;
    struct text line = {0};
    effort.depth = call_int(call, "--depth", 0);
    effort.method = effort.depth ? METHOD_ALPHA_BETA : call_int(call, "--method", effort.method);
    if (!read_position_option(call, &position) || !desk_think(call, &position, &effort, &thought))
        return false;
    const struct variation *best = &thought.variations[0];
    rules_name_line(&arimaa_rules, &position, best->moves, best->length, &line);
    report_begin(call->report);
    if (thought.count) {
        report_say(call->report, "%s at depth %d: %s",
                   arimaa_rules.name_score(&position, best).text, thought.depth, line.data);
        report_string(call->report, "move", arimaa_name_move(&position, best->moves[0]).text);
    } else {
        report_say(call->report, "There is no move: the game is over.");
        report_null(call->report, "move");
    }
    report_int(call->report, "score", best->score);
    report_string(call->report, "line", text_string(&line));
    report_int(call->report, "depth", thought.depth);
    report_int(call->report, "nodes", (int64_t)thought.nodes);
    report_end(call->report);
    text_free(&line);
    return true;
}

static bool run_board(struct call *call)
{
    struct desk_settings *settings = &((struct desk *)call->state)->settings;
    settings->style = call_int(call, "STYLE", !settings->style);
    return true;
}

#define POSITION_OPTION(help)                                                                      \
    {                                                                                              \
        "--position", help ": 'g [64 characters]' or a diagram", .shown = "POSITION"               \
    }
#define OTHER_POSITION POSITION_OPTION("in place of the one on the board")

const struct command arimaa_position_commands[] = {
    {"new", "Start a game", "new", PARAMETERS(POSITION_OPTION("where to start")), run_new,
     EFFECT_CHANGE, .slow = true},
    {"position", "Print the position as a diagram", "position --short",
     PARAMETERS({"--short", "on one line", .type = VALUE_FLAG}), run_position},
    {"moves", "Count the boards that one turn can lead to, ignoring repetition", "moves",
     PARAMETERS(OTHER_POSITION, {"--list", "give a turn for each", .type = VALUE_FLAG}), run_moves,
     .slow = true},
    {"goal", "Find the shortest goal in this turn", "goal", PARAMETERS(OTHER_POSITION), run_goal},
    {"best", "Find the best turn", "best --time 2",
     PARAMETERS(OTHER_POSITION, TIME_OPTION("how long to think; 1 if there is no depth"),
                {"--depth", "how many steps alpha-beta searches", VALUE_INTEGER, "N",
                 .low = STEPS_IN_A_TURN, .high = ARIMAA_MAX_DEPTH},
                {"--method", "the engine", VALUE_CHOICE, .choices = ARIMAA_METHODS}),
     run_best, .slow = true},
    {"board", "Choose how the board is drawn", "board small",
     PARAMETERS({"STYLE", "by default the other", VALUE_CHOICE, .optional = true,
                 .choices = "large|small"}),
     run_board, EFFECT_SETTING},
    {"convert", "Write a file's games as clean records", "convert games.tsv",
     PARAMETERS({"FILE", "records, positions or rows of the game archive", .type = VALUE_FILE}),
     desk_convert, .slow = true, .bulk = true},
    {0},
};
