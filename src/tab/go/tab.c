/* The Go tab, as the shell and the shared board code see it. */
#include "base/alloc.h"
#include "base/shared.h"
#include "engine/go/score.h"
#include "engine/go/sgf.h"
#include "tab/board/cursor.h"
#include "tab/board/panel.h"
#include "tab/board/thinker.h"
#include "tab/go/watch.h"
#include "tab/tabs.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_SIZE = 9 };

static int size(const void *position)
{
    return ((const struct go_board *)position)->size;
}

static void remark(const struct desk *desk, struct text *out)
{
    const struct go_position *position = position_on(desk);
    const struct go_board *board = &position->board;
    struct thought thought;
    if (position->passes)
        text_printf(out, "%s passed; ", go_rules.sides[!board->mover]);
    else if (board->ko)
        text_printf(out, "Ko at %s; ", go_vertex(board->ko).text);
    if (desk_live_thought(desk, &thought) && thought.counts_points) {
        int lead = thought.variations[0].score * (board->mover ? -1 : 1);
        text_printf(out, "%c+%.1f; ", "BW"[lead < 0], abs(lead) / 100.0);
    }
    text_printf(out, "● took %d, ○ took %d; komi %g", board->prisoners[GO_BLACK],
                board->prisoners[GO_WHITE], position->rules.komi);
}

static bool recognises(const char *text)
{
    text = skip_blanks(text);
    if (*text != '(')
        return gib_starts(text) || strstr(text, "\nPMAB");
    return *skip_blanks(text + 1) == ';' || sgf_starts_property(skip_blanks(text + 1));
}

/* SGF's four judgements of a move, as the signs that players write. */
static struct label symbols(const struct tree *tree, int node)
{
    static const char *const names[] = {"BM", "TE", "DO", "IT"};
    static const char *const signs[][2] = {{"?", "??"}, {"!", "!!"}, {"?!", "?!"}, {"!?", "!?"}};
    struct sgf_property property;
    for (int i = 0; i < COUNT_OF(names); i++)
        if (sgf_find(tree_note(tree, node, NOTE_MARKS), names[i], &property))
            return label_printf("%s", signs[i][property.values[1] == '2']);
    return (struct label){""};
}

static void mark_fault(struct tree *tree, int node, enum fault fault)
{
    static const char *const how_bad[] = {[FAULT_NONE] = "",
                                          [FAULT_INACCURACY] = "",
                                          [FAULT_MISTAKE] = "[1]",
                                          [FAULT_BLUNDER] = "[2]"};
    sgf_set_property(tree, node, "DO", fault == FAULT_INACCURACY ? "[]" : "");
    sgf_set_property(tree, node, "BM", how_bad[fault]);
}

/* An empty record with the size, rules and handicap of this one. */
static struct tree *rematch(const struct tree *tree)
{
    if (!tree)
        return go_new_record(FIRST_SIZE, &go_rule_sets[RULES_CHINESE]);
    struct go_position *start = rules_position_at(&go_rules, tree, TREE_ROOT);
    struct tree *again = go_new_record(start->board.size, &start->rules);
    tree_set_tag(again, "HA", tree_tag(tree, "HA"));
    tree_set_note(again, TREE_ROOT, NOTE_MARKS, tree_note(tree, TREE_ROOT, NOTE_MARKS));
    shared_release(start);
    return again;
}

static void on_leaving(struct desk *desk)
{
    struct go *go = (struct go *)desk;
    struct go_position *position = desk->position;
    shared_release(go->line);
    go->line = NULL;
    shared_release(go->watch);
    go->watch = NULL;
    go->saved_steps = 0;
    go->desk.animating = false;
    /* Once, rather than each time that the result is drawn. */
    if (position->passes >= 2 && !position->settled)
        go_settle(position);
}

static void describe_position(struct codec *codec, struct desk *desk)
{
    struct go *go = (struct go *)desk;
    int steps = codec_reads(codec) ? 0 : go_watched_steps(go);
    if (codec_wants_view(codec) && code_line_if(codec, "watched", steps > 0))
        go->saved_steps = CODE_INT(steps, 0, WATCH_MAX_STEPS);
}

static void describe_own_rules(struct codec *codec, void *state)
{
    struct go *go = state;
    const char *old = go->own_rules ? go->own_rules : "";
    struct text text = {0};
    text_add(&text, old);
    code_line(codec, "rules");
    if (code_passage(codec, &text) && !string_equal(text.data, old))
        codec_require(codec, go_learn(go, text.data, codec->error));
    text_free(&text);
}

static struct extent figure(const struct desk *desk)
{
    return go_figure_of(size(desk->position));
}

static void for_each_block(const struct desk *desk, void (*visit)(const void *block))
{
    const struct go *go = (const struct go *)desk;
    visit(go->own_rules);
    visit(go->watch);
    visit(go->line);
}

static bool read_number(const char *marks, const char *name, double *number)
{
    enum { LARGEST = 100000000 };
    struct sgf_property property;
    struct text value = {0};
    bool found = sgf_find(marks, name, &property) && sgf_next_value(&property, &value) &&
                 string_to_double(text_string(&value), 0, LARGEST, number);
    text_free(&value);
    return found;
}

static bool recorded_time(const struct tree *tree, int node, int side,
                          struct clock_reading *reading)
{
    const char *marks = tree_note(tree, node, NOTE_MARKS);
    double count;
    if (read_number(marks, side == GO_BLACK ? "OB" : "OW", &count))
        reading->count = (int)count;
    return read_number(marks, side == GO_BLACK ? "BL" : "WL", &reading->seconds);
}

static void record_control(struct tree *tree, const struct time_control *control)
{
    struct label overtime = time_control_name(control);
    if (control->kind == CLOCK_FISCHER && !control->count)
        overtime = control->increment > 0 ? label_printf("%g fischer", control->increment)
                                          : (struct label){""};
    tree_set_tag(tree, "TM", label_printf("%g", control->main).text);
    tree_set_tag(tree, "OT", overtime.text);
}

static void record_time(struct tree *tree, int node, int side, const struct game_clock *clock)
{
    struct clock_reading reading = clock_read(clock, side, false);
    sgf_set_property(tree, node, side == GO_BLACK ? "BL" : "WL",
                     label_printf("[%.1f]", reading.seconds).text);
    if (reading.count && clock->control.kind != CLOCK_FISCHER)
        sgf_set_property(tree, node, side == GO_BLACK ? "OB" : "OW",
                         label_printf("[%d]", reading.count).text);
}

static const struct board_game game = {
    .rules = &go_rules,
    .client = &gtp_client,
    .methods = "mcts",
    .styles = OVERLAY_CHOICES,
    .speeds = WATCH_SPEEDS,
    .how_to_move = "Place a stone with the arrows and Enter, with the mouse, or by typing a point "
                   "such as d4 or pass and Enter. # starts a game of any size.",
    .fixed_tags = "SZ|HA|GM|FF|CA",
    .control_tags = {"TM", "OT"},
    .state_size = sizeof(struct go),
    .size = size,
    .draw_board = go_draw_board,
    .remark = remark,
    .pick = go_pick,
    .is_text = recognises,
    .symbols = symbols,
    .mark_fault = mark_fault,
    .for_each_block = for_each_block,
    .figure = figure,
    .rematch = rematch,
    .recorded_time = recorded_time,
    .record_control = record_control,
    .record_time = record_time,
    .on_leaving = on_leaving,
    .describe_position = describe_position,
};

static void *create(const struct options *options)
{
    struct go *go = desk_new(&game);
    (void)options;
    go->desk.settings.speed = 1;
    return go;
}

static struct label status(const void *state, int page)
{
    const struct go *go = state;
    if (page == PAGE_WATCH)
        return label_printf("step %s", label_grouped((uint64_t)go_watched_steps(go)).text);
    return label_printf("%s, %s", position_on(&go->desk)->rules.name,
                        desk_status(state, page).text);
}

static bool describe(struct call *call)
{
    const struct go_position *position = position_on(call->state);
    const struct go_board *board = &position->board;
    report_begin(call->report);
    for (int side = 0; side < 2; side++) {
        report_list(call->report, side ? "white" : "black");
        FOR_EACH_POINT (board, point)
            if (board->colour[point] == side)
                report_string(call->report, NULL, go_vertex(point).text);
        report_close(call->report);
    }
    report_int(call->report, "size", board->size);
    report_number(call->report, "komi", position->rules.komi, 2);
    report_int(call->report, "captured_by_black", board->prisoners[GO_BLACK]);
    report_int(call->report, "captured_by_white", board->prisoners[GO_WHITE]);
    desk_describe(call);
    report_end(call->report);
    return true;
}

static const char *animation(const void *state, int page, double *seconds)
{
    const struct go *go = state;
    *seconds = 1;
    if (page == PAGE_WATCH && go->saved_steps)
        return "step 0";
    return page == PAGE_WATCH && go->desk.animating ? go_watch_animation(go, seconds)
                                                    : desk_animation(state, page, seconds);
}

/* A move needs no verb at the prompt. */
static const char *implied_command(const char *word)
{
    return go_read_vertex(word, GO_MAX_SIZE) >= 0 ? "play" : NULL;
}

static void hints(const void *state, struct text *out)
{
    desk_hints(position_on(state)->settled ? "Enter dead or alive  $ count"
                                           : "Enter place  d4 type a point or pass  V overlay",
               out);
}

static bool has_stone_at_cursor(const void *state)
{
    const struct desk *desk = state;
    return go_has_stone(desk->position, go_point(desk->cursor_x, desk->cursor_y));
}

static const struct binding keys[] = {
    {"a-h j-t", TYPE_A_MOVE, "start typing a point, or pass; Enter plays it", NULL},
    {"a b c d e f g h j k l m n o p q r s t A B C D E F G H J K L M N O P Q R S T", TYPE_A_MOVE, "",
     NULL},
    {"p", "play pass", "and Enter: pass", NULL},
    CURSOR_KEYS,
    GAME_KEYS,
    {"#", ":new ", "a new game of any size or handicap", NULL},
    RECORD_KEYS,
    {"V", "overlay", "show liberties, ownership or candidates", NULL},
    {"!", "capture", "can this block be captured?", has_stone_at_cursor},
    {"!", "explain", "which rules fire at this point?", NULL},
    {"/", "ladder", "read this block's ladder", NULL},
    {"y", "life", "does this group live?", NULL},
    {"$", "score", "count the position", NULL},
    {"1", "setup black", "set up a black stone", NULL},
    {"2", "setup white", "set up a white stone", NULL},
    {"0", "setup empty", "take a stone away", NULL},
    {0},
};

static const struct page game_page = {.name = "Game",
                                      .draw = desk_draw_game_page,
                                      .hints = hints,
                                      .keys = keys,
                                      .move_cursor = desk_move_cursor,
                                      .figure = desk_figure};

static const struct command typing_commands[] = {
    {"type", "Play what is typed on the board", "type d4",
     PARAMETERS({"MOVE", "a point, or p to pass", .joins = true}), desk_run_type, EFFECT_CHANGE,
     .slow = true},
    {0},
};

static const struct work works[] = {DESK_WORK_LIST, {"rules", describe_own_rules}, {0}};

const struct tab go_tab = {
    .name = "go",
    .title = "Go",
    .summary = "play and analyse Go; read life and death; watch Monte Carlo search",
    .commands = (const struct command *const[]){go_game_commands, DESK_COMMANDS, typing_commands,
                                                go_reading_commands, go_watch_commands,
                                                go_gtp_commands, NULL},
    .pages = (const struct page *const[]){&game_page, &desk_review_page, &go_watch_page, NULL},
    DESK_TAB_MEMBERS,
    .keys = desk_keys,
    .create = create,
    .works = works,
    .status = status,
    .describe = describe,
    .extensions = "sgf",
    .recognises = recognises,
    .implied_command = implied_command,
    .animation = animation,
};
