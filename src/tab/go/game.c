/* Starting a game, setting stones up, and counting. */
#include "base/shared.h"
#include "engine/go/score.h"
#include "engine/go/sgf.h"
#include "tab/board/library.h"
#include "tab/go/state.h"

enum { LEAST_PLAYED_SIZE = 5 };

static bool read_named_point(struct call *call, const char *text, int *point)
{
    int size = position_on(call->state)->board.size;
    if ((*point = go_read_vertex(text, size)) > 0)
        return true;
    return fail(call->error, "'%.20s' is no point; give one from A1 to %s, without the I", text,
                go_vertex(go_point(size - 1, size - 1)).text);
}

bool go_read_point_argument(struct call *call, int *point)
{
    const struct desk *desk = call->state;
    *point = go_point(desk->cursor_x, desk->cursor_y);
    return !call_has(call, "POINT") || read_named_point(call, call_text(call, "POINT", ""), point);
}

static bool run_new(struct call *call)
{
    const struct desk *desk = call->state;
    const struct go_position *now = position_on(desk);
    int size = call_int(call, "SIZE", now->board.size);
    int handicap = call_int(call, "--handicap", 0);
    int points[9];
    struct go_rule_set rules =
        call_has(call, "--rules") ? go_rule_sets[call_int(call, "--rules", 0)] : now->rules;
    rules.ko = (enum go_ko)call_int(call, "--ko", (int)rules.ko);
    /* The komi of a handicap game, or of a problem, is not carried over to an even game. */
    if (handicap)
        rules.komi = 0.5;
    else if (*tree_tag(desk->tree, "HA") || desk->library)
        for (int i = 0; i <= choice_index(GO_RULE_SET_CHOICES, rules.name); i++)
            rules.komi = go_rule_sets[i].komi;
    if (call_has(call, "--komi") &&
        !string_to_double(call_text(call, "--komi", ""), -GO_MAX_KOMI, GO_MAX_KOMI, &rules.komi))
        return fail_usage(call->error, "--komi must be a number from %d to %d", -GO_MAX_KOMI,
                          GO_MAX_KOMI);
    if (handicap > 1 && !go_handicap_points(size, handicap, points))
        return fail(call->error,
                    "a %dx%d board has no fixed places for %d stones; setup puts them "
                    "anywhere",
                    size, size, handicap);
    struct tree *tree = go_new_record(size, &rules);
    if (handicap > 1)
        go_give_handicap(tree, points, handicap);
    report_say(call->report, "%dx%d, %s rules, komi %g.", size, size, rules.name, rules.komi);
    return desk_new_game(call, tree, false);
}

static bool run_setup(struct call *call)
{
    static const char *const names[] = {"AB", "AW", "AE"};
    enum { TURN = 3 };
    struct desk *desk = call->state;
    int size = position_on(desk)->board.size;
    int what = call_int(call, "WHAT", 0);
    int node = desk->node;
    int mover = desk_mover(desk) ^ (what == TURN);
    desk->tree = tree_own(desk->tree);
    /* Moves that follow might not fit the new stones, so they keep a line of their own. */
    if (desk->tree->nodes[node].move != GO_NO_MOVE || desk->tree->nodes[node].child != NO_NODE)
        node = tree_add(desk->tree, node, GO_NO_MOVE);
    if (node == NO_NODE)
        return fail(call->error, "the game has reached the limit of %d moves", TREE_MAX_NODES);
    for (int i = 0; what != TURN && (!i || call_text_at(call, "POINT", i)); i++) {
        int point = go_point(desk->cursor_x, desk->cursor_y);
        if (call_has(call, "POINT") &&
            !read_named_point(call, call_text_at(call, "POINT", i), &point))
            return false;
        for (int colour = GO_BLACK; colour <= GO_EMPTY; colour++) {
            bool chosen[GO_POINTS];
            sgf_points(tree_note(desk->tree, node, NOTE_MARKS), names[colour], size, chosen);
            chosen[point] = colour == what && (colour != GO_EMPTY || node != TREE_ROOT);
            sgf_set_points(desk->tree, node, names[colour], chosen);
        }
    }
    sgf_set_property(desk->tree, node, "PL", mover ? "[W]" : "[B]");
    desk_go_to(desk, node);
    const struct go_board *board = desk->position;
    FOR_EACH_POINT (board, point)
        if (go_has_stone(board, point) && !go_liberties(board, point))
            return fail(call->error, "that leaves %s without a liberty", go_vertex(point).text);
    return true;
}

static bool run_score(struct call *call)
{
    static const struct column columns[] = {{"side", "Side", -5},    {"territory", "Territory", 9},
                                            {"stones", "Stones", 6}, {"prisoners", "Prisoners", 9},
                                            {"komi", "Komi", 5},     {"points", "Points", 6}};
    struct go_position end = *position_on(call->state);
    if (!end.settled)
        go_settle(&end);
    struct go_count count = go_count(&end);
    report_columns(call->report, columns, 6);
    for (int side = 0; side < 2; side++) {
        report_begin(call->report);
        report_string(call->report, "side", go_rules.sides[side]);
        report_int(call->report, "territory", count.territory[side]);
        report_int(call->report, "stones", end.rules.by_area ? count.stones[side] : 0);
        report_int(call->report, "prisoners", end.rules.by_area ? 0 : count.prisoners[side]);
        report_number(call->report, "komi", side ? end.rules.komi : 0, 1);
        report_number(call->report, "points", count.points[side], 1);
        report_list(call->report, "dead");
        FOR_EACH_POINT (&end.board, point)
            if (end.dead[point] && end.board.colour[point] == side)
                report_string(call->report, NULL, go_vertex(point).text);
        report_close(call->report);
        report_end(call->report);
    }
    return true;
}

static bool run_dead(struct call *call)
{
    struct desk *desk = call->state;
    struct go_position end = *position_on(desk);
    int point;
    if (!go_read_point_argument(call, &point))
        return false;
    if (!end.settled)
        return fail(call->error, "stones are marked dead once both sides have passed");
    if (end.rules.all_stones_live)
        return fail(call->error, "under %s rules every stone counts as alive", end.rules.name);
    if (!go_has_stone(&end.board, point))
        return fail(call->error, "there is no stone at %s", go_vertex(point).text);
    go_toggle_dead(&end, point);
    struct go_count count = go_count(&end);
    desk->tree = tree_own(desk->tree);
    for (int side = 0; side < 2; side++) {
        bool land[GO_POINTS] = {0};
        FOR_EACH_POINT (&end.board, other)
            land[other] =
                end.dead[other] ? end.board.colour[other] != side : count.land[other] == side;

        sgf_set_points(desk->tree, desk->node, side ? "TW" : "TB", land);
    }
    /* Even an empty list says that the stones have been agreed on. */
    struct sgf_property property;
    if (!sgf_find(tree_note(desk->tree, desk->node, NOTE_MARKS), "TB", &property))
        sgf_set_property(desk->tree, desk->node, "TB", "[]");
    desk_go_to(desk, desk->node);
    report_say(call->report, "%s is %s.", go_vertex(point).text,
               end.dead[point] ? "dead" : "alive");
    return end.passes < 2 || desk_play_on(call);
}

bool go_pick(struct call *call)
{
    const struct desk *desk = call->state;
    const struct go_position *position = position_on(desk);
    int point = go_point(desk->cursor_x, desk->cursor_y);
    board_move move = go_move(point, position->board.mover);
    if (position->settled && go_has_stone(&position->board, point))
        return run_dead(call);
    return go_is_legal(position, move, call->error) && desk_play(call, move);
}

static bool run_overlay(struct call *call)
{
    static const char *const legends[] = {
        "No overlay.", "Each stone has its block's liberties after it.",
        "Ownership: b and w sure, comma and tick likely; ! dead, ? in danger.",
        "Candidates, numbered from the best."};
    struct desk_settings *settings = &((struct desk *)call->state)->settings;
    bool was_live = settings->style >= OVERLAY_OWNERSHIP;
    settings->style = call_int(call, "OVERLAY", (settings->style + 1) % (OVERLAY_CANDIDATES + 1));
    settings->live = settings->style >= OVERLAY_OWNERSHIP || (settings->live && !was_live);
    report_say(call->report, "%s", legends[settings->style]);
    return true;
}

const struct command go_game_commands[] = {
    {"new", "Start a game, by default of the same size and rules", "new 19 --handicap 4",
     PARAMETERS(
         {"SIZE", "lines each way", VALUE_INTEGER, .optional = true, .low = LEAST_PLAYED_SIZE,
          .high = GO_MAX_SIZE},
         {"--handicap", "Black's stones; the komi is then 0.5", VALUE_INTEGER, "N", .high = 9},
         {"--komi", "White's points", .shown = "POINTS"},
         {"--rules", "how to count, the ko rule and the usual komi", VALUE_CHOICE,
          .choices = GO_RULE_SET_CHOICES},
         {"--ko", "another ko rule", VALUE_CHOICE, .choices = GO_KO_CHOICES}),
     run_new, EFFECT_CHANGE, .slow = true},
    {"setup", "Add or remove stones, or give the other side the turn", "setup black C3 D4",
     PARAMETERS(
         {"WHAT", "what to put there", VALUE_CHOICE, .choices = "black|white|empty|turn"},
         {"POINT", "by default the one under the cursor", .optional = true, .repeats = true}),
     run_setup, EFFECT_CHANGE},
    {"score", "Count the position as it stands, without its dead stones", "score", NULL, run_score,
     .slow = true, .is_about_view = true},
    {"dead", "After two passes, mark a group as dead, or as alive again", "dead C3",
     PARAMETERS(POINT_PARAMETER("one of its stones")), run_dead, EFFECT_CHANGE},
    {"overlay", "Choose what is shown on the board", "overlay ownership",
     PARAMETERS({"OVERLAY", "by default the next", VALUE_CHOICE, .optional = true,
                 .choices = OVERLAY_CHOICES}),
     run_overlay, EFFECT_SETTING},
    {"convert", "Write a file's games as clean SGF", "convert old.sgf",
     PARAMETERS({"FILE", "SGF", .type = VALUE_FILE}), desk_convert, .slow = true, .bulk = true},
    {0},
};
