/* Making moves, and the computer's replies. */
#include "base/shared.h"
#include "shell/files/open.h"
#include "tab/board/thinker.h"
#include "tab/board/timing.h"

#include <string.h>
#include <time.h>

static void date_today(const struct rules *rules, struct tree *tree)
{
    time_t now = time(NULL);
    struct tm today;
    char date[16];
    strftime(date, sizeof date, "%Y-%m-%d", localtime_r(&now, &today));
    for (char *dash = date; (dash = strchr(dash, '-')); dash++)
        *dash = rules->date_separator;
    tree_set_tag(tree, rules->date_tag, date);
}

/* A side is named for the computer if that makes its first move. The user's own names stay. */
static void name_side(struct desk *desk, int side, bool is_computer)
{
    static const char ours[] = "kibitzer level ";
    const char *tag = desk->game->rules->player_tags[side];
    const char *old = tree_tag(desk->tree, tag);
    struct label name = desk_engine_name(desk);
    if (*old && !string_starts_any_case(old, ours) && !string_equal(old, name.text))
        return;
    if (!desk_adviser(desk))
        name = label_printf("%s%d", ours, desk->settings.level);
    desk->tree = tree_own(desk->tree);
    tree_set_tag(desk->tree, tag, is_computer ? name.text : "");
}

/* Of a move that has just been added. */
static void record_circumstances(struct desk *desk, int mover)
{
    const struct rules *rules = desk->game->rules;
    if (clock_is_in_force(&desk->clock))
        desk_record_time(desk, mover);
    if (!desk_has_just_opened(desk))
        return;
    name_side(desk, mover, false);
    if (!*tree_tag(desk->tree, rules->date_tag))
        date_today(rules, desk->tree);
}

/* Makes a legal move, as a variation if another has been made here. */
static bool desk_make_move(struct call *call, board_move move)
{
    struct desk *desk = call->state;
    int mover = desk_mover(desk);
    int node = rules_child_with(desk->game->rules, desk->tree, desk->node, desk->position, move);
    bool is_new = node == NO_NODE;
    if (is_new && desk->tree->nodes[desk->node].child != NO_NODE)
        desk_rewind_clock(desk);
    if (is_new) {
        desk->tree = tree_own(desk->tree);
        node = tree_add(desk->tree, desk->node, move);
    }
    if (node == NO_NODE)
        return fail(call->error, "the game has reached the limit of %d moves", TREE_MAX_NODES);
    call->change = desk_move_name(desk, move);
    desk_go_to(desk, node);
    clock_press(&desk->clock, mover);
    if (is_new)
        record_circumstances(desk, mover);
    return true;
}

/* Returns whether the game is over. */
static bool announce_end(struct call *call)
{
    struct desk *desk = call->state;
    struct outcome outcome = desk->game->rules->outcome(desk->position);
    if (outcome.over) {
        report_say(call->report, "%s.", outcome_words(desk->game->rules, &outcome).text);
        desk_set_result(desk, &outcome);
    }
    return outcome.over;
}

static void concede(struct call *call, int side, const char *reason)
{
    struct desk *desk = call->state;
    struct outcome outcome = {.over = true, .winner = !side, .reason = label_printf("%s", reason)};
    desk->owes_reply = false;
    desk_set_result(desk, &outcome);
    report_say(call->report, "%s.", outcome_words(desk->game->rules, &outcome).text);
}

/* False if it did not move, and has said why. */
static bool move_for_side(struct call *call)
{
    struct desk *desk = call->state;
    int mover = desk_mover(desk);
    struct effort effort = desk_effort(call, desk->settings.seconds);
    struct thought thought;
    effort.level = desk->settings.level;
    if (clock_is_in_force(&desk->clock))
        clock_allot(&desk->clock, mover, &effort);
    desk->owes_reply = false;
    bool has_thought = desk_consult(call, desk->tree, desk->node, &effort, &thought);
    if (has_thought && (thought.resigns || !thought.count)) {
        concede(call, mover, "resignation");
        return false;
    }
    if (!has_thought || !desk_make_move(call, thought.variations[0].moves[0])) {
        report_problem(call->report, call->error->message);
        return false;
    }
    if (desk_computer_plays(desk, mover) && desk_has_just_opened(desk))
        name_side(desk, mover, true);
    report_say(call->report, "%s plays %s.", desk->game->rules->sides[mover], call->change.text);
    return true;
}

bool desk_play_on(struct call *call)
{
    struct desk *desk = call->state;
    struct label change = call->change;
    while (!announce_end(call) && desk_computer_plays(desk, desk_mover(desk)) &&
           !task_stopped(call->task)) {
        /* On screen the move just made is drawn first. */
        desk->owes_reply = call->on_screen;
        if (call->on_screen || !desk->invited || !move_for_side(call))
            break;
    }
    call->change = change;
    return true;
}

bool desk_play(struct call *call, board_move move)
{
    if (!desk_make_move(call, move))
        return false;
    report_say(call->report, "%s", call->change.text);
    return desk_play_on(call);
}

bool desk_new_game(struct call *call, struct tree *tree, bool is_typed)
{
    struct desk *desk = call->state;
    date_today(desk->game->rules, tree);
    (is_typed ? call_typed : call_made)(call, WORK_GAME);
    shared_release(desk->library);
    desk->library = NULL;
    desk_begin(desk, tree);
    call->page = PAGE_GAME;
    call->change = label_printf("the new game");
    return desk_play_on(call);
}

static bool run_reply(struct call *call)
{
    struct desk *desk = call->state;
    if (desk->game->rules->outcome(desk->position).over)
        return fail(call->error, "the game is over; new starts another");
    return !move_for_side(call) || desk_play_on(call);
}

static bool run_play(struct call *call)
{
    struct desk *desk = call->state;
    char *rest = call_has(call, "MOVE") ? arguments_find(&call->arguments, "MOVE")->text : NULL;
    struct text played = {0};
    bool legal = true;
    call->page = call->page == PAGE_REVIEW ? PAGE_REVIEW : PAGE_GAME;
    if (!rest)
        return run_reply(call);
    for (const char *word; legal && (word = desk->game->moves_have_blanks ? string_split(&rest, ',')
                                                                          : string_word(&rest));) {
        const char *number_end = word + strspn(word, "0123456789");
        board_move move;
        if (*number_end == '.' && !*(word = number_end + strspn(number_end, ".")))
            continue;
        legal = desk->game->rules->read_move(desk->position, word, &move, call->error) &&
                desk_make_move(call, move);
        text_separate(&played, " ");
        text_add(&played, call->change.text);
    }
    if (legal) {
        call->change = label_printf("%s", text_string(&played));
        report_say(call->report, "%s", text_string(&played));
    }
    text_free(&played);
    return legal && desk_play_on(call);
}

static bool run_takeback(struct call *call)
{
    struct desk *desk = call->state;
    const struct rules *rules = desk->game->rules;
    if (desk->node == TREE_ROOT)
        return fail(call->error, "there is no move to take back");
    desk->tree = tree_own(desk->tree);
    if (desk->node == tree_line_end(desk->tree, TREE_ROOT))
        tree_set_tag(desk->tree, rules->result_tag, "");
    do {
        struct tree_node last = desk->tree->nodes[desk->node];
        if (last.child == NO_NODE)
            tree_cut(desk->tree, desk->node);
        desk_go_to(desk, last.parent);
        report_say(call->report, "Took back %s.", desk_move_name(desk, last.move).text);
    } while (desk->node != TREE_ROOT && desk_computer_plays(desk, desk_mover(desk)) &&
             desk->settings.computer != BOTH_SIDES && (call->on_screen || desk->invited));
    desk_rewind_clock(desk);
    return true;
}

static bool run_resign(struct call *call)
{
    struct desk *desk = call->state;
    bool on_time = call_has(call, "--on-time");
    int side = desk_mover(desk);
    if (!on_time && desk->game->rules->outcome(desk->position).over)
        return fail(call->error, "the game is already over");
    side ^= !on_time && desk_computer_plays(desk, side) && !desk_computer_plays(desk, !side);
    if (on_time) {
        call->echo = label_printf("clock");
        call->change = label_printf("the loss on time");
        desk->clock.has_fallen = true;
    }
    concede(call, side, on_time ? "time" : "resignation");
    return true;
}

static bool run_computer(struct call *call)
{
    static const int next[] = {2, 3, 1, 0};
    struct desk *desk = call->state;
    const char *const *sides = desk->game->rules->sides;
    struct label choices = label_printf("none|%s|%s|both", sides[0], sides[1]);
    const char *asked = call_text(call, "SIDE", NULL);
    int now = desk_computer_plays(desk, 0) + 2 * desk_computer_plays(desk, 1);
    int seats = asked
                    ? max_int(choice_index(choices.text, asked), choice_index(SEAT_CHOICES, asked))
                    : next[now];
    if (seats < 0)
        return fail_usage(call->error, "SIDE must be one of %s, not '%.40s'", choices.text, asked);
    desk->settings.computer = seats;
    desk->invited = true;
    desk->owes_reply = false;
    report_say(call->report, "The computer plays %s%s.", choice_name(choices.text, seats).text,
               seats % BOTH_SIDES ? "" : " of the sides");
    /* Going round the choices by key must not start it playing on the way. */
    if (!asked && desk_computer_plays(desk, desk_mover(desk)))
        report_say(call->report, "Space starts it.");
    return !asked || desk_play_on(call);
}

static bool run_level(struct call *call)
{
    struct desk *desk = call->state;
    struct desk_settings *settings = &desk->settings;
    const char *level = call_text(call, "LEVEL", NULL);
    const char *method = call_text(call, "--method", NULL);
    int step = level ? choice_index("down|same|up", level) : 1;
    if (step >= 0)
        settings->level = clamp_int(settings->level + step - 1, 1, FULL_STRENGTH);
    else if (!string_to_int(level, 1, FULL_STRENGTH, &settings->level))
        return fail_usage(call->error, "LEVEL must be from 1 to %d, up or down, not '%.40s'",
                          FULL_STRENGTH, level);
    if (method && (settings->method = choice_index(desk->game->methods, method)) < 0)
        return fail_usage(call->error, "--method must be one of %s", desk->game->methods);
    settings->seconds = call_seconds(call, "--time", settings->seconds);
    report_say(call->report,
               "Level %d of %d, by %s, with up to %g s a move when there is no clock.",
               settings->level, FULL_STRENGTH,
               choice_name(desk->game->methods, settings->method).text, settings->seconds);
    if (desk_adviser(desk))
        report_say(call->report, "Only the time applies to %s; its options set its strength.",
                   desk_engine_name(desk).text);
    return true;
}

const struct command desk_play_commands[] = {
    {"play", "Make moves, or with none have the computer choose one", "play",
     PARAMETERS({"MOVE", "one or more moves", .optional = true, .joins = true}), run_play,
     EFFECT_CHANGE, .slow = true},
    {"reply", "Have the computer move, as part of the last step of undo", "reply", NULL, run_reply,
     EFFECT_SETTING, .slow = true},
    {"takeback", "Take back your last move, and the computer's reply", "takeback", NULL,
     run_takeback, EFFECT_CHANGE},
    {"resign", "Give up the game", "resign",
     PARAMETERS({"--on-time", "the side to move has run out of time", .type = VALUE_FLAG}),
     run_resign, EFFECT_CHANGE},
    {"computer", "Choose the side that the computer plays", "computer none",
     PARAMETERS({"SIDE", "a side's name, first, second, both or none; by default the next choice",
                 .optional = true, .choices = SEAT_CHOICES}),
     run_computer, EFFECT_SETTING, .slow = true},
    {"level", "Set how well the computer plays", "level 10 --time 2",
     PARAMETERS({"LEVEL", "1 for a beginner to 10 for full strength, up or down", .optional = true,
                 .choices = "up|down"},
                {"--time", "the most that it thinks without a clock", VALUE_SECONDS, "SECONDS"},
                {"--method", "the engine, where the game has several", .shown = "NAME"}),
     run_level, EFFECT_SETTING},
    {0},
};
