/* The Arimaa tab, as the shell and the shared board code see it. */
#include "engine/arimaa/record.h"
#include "engine/arimaa/think.h"
#include "tab/arimaa/state.h"
#include "tab/board/cursor.h"
#include "tab/board/panel.h"
#include "tab/board/review.h"
#include "tab/board/squares.h"
#include "tab/board/thinker.h"
#include "tab/tabs.h"

static struct label symbols(const struct tree *tree, int node)
{
    return label_printf("%s", tree_note(tree, node, NOTE_MARKS));
}

static void mark_fault(struct tree *tree, int node, enum fault fault)
{
    tree_set_note(tree, node, NOTE_MARKS, fault_symbol(fault));
}

static bool write_position(const struct desk *desk, const char *path, struct text *out)
{
    if (string_ends_any_case(path, ".pos"))
        arimaa_long_position(desk->position, out);
    return string_ends_any_case(path, ".pos");
}

static void on_leaving(struct desk *desk)
{
    struct arimaa *arimaa = (struct arimaa *)desk;
    arimaa->steps = 0;
    arimaa->arrangement = 0;
    arimaa->suggestion = 0;
}

/* The unfinished turn or set-up. */
static void describe_position(struct codec *codec, struct desk *desk)
{
    struct arimaa *arimaa = (struct arimaa *)desk;
    board_move built = arimaa->arrangement | arimaa->steps;
    if (!code_line_if(codec, "building", built != 0))
        return;
    const char *read = code_word(codec, built ? arimaa_name_move(desk->position, built).text : "");
    struct partial_turn turn = arimaa_empty_turn(desk->position);
    if (read && is_setting_up(desk))
        codec_require(codec,
                      arimaa_read_move(desk->position, read, &arimaa->arrangement, codec->error));
    else if (read && codec_require(codec, arimaa_read_steps(&turn, read, codec->error)))
        arimaa->steps = turn.steps;
}

static void record_control(struct tree *tree, const struct time_control *control)
{
    tree_set_tag(tree, "TimeControl", time_control_arimaa_name(control).text);
}

static const struct board_game game = {
    .rules = &arimaa_rules,
    .client = &aei_client,
    .methods = ARIMAA_METHODS,
    .styles = "large|small",
    .how_to_move =
        "Pick two pieces to swap them, or s for another set-up. Then pick a piece with Enter "
        "and step it with the arrows, or type steps such as e2nn. Space ends the turn. "
        "~ is frozen and ! under threat; * marks a step, p a push and l a pull.",
    .fixed_tags = POSITION_TAG,
    .moves_have_blanks = true,
    .clock_has_reserve = true,
    .control_tags = {"TimeControl"},
    .state_size = sizeof(struct arimaa),
    .size = squares_size,
    .draw_board = arimaa_draw_board,
    .remark = arimaa_remark,
    .pick = arimaa_pick,
    .record_control = record_control,
    .is_text = arimaa_looks_like,
    .symbols = symbols,
    .mark_fault = mark_fault,
    .play_typed = arimaa_play_typed,
    .write_position = write_position,
    .on_leaving = on_leaving,
    .describe_position = describe_position,
};

static void *create(const struct options *options)
{
    struct arimaa *arimaa = desk_new(&game);
    (void)options;
    arimaa->desk.cursor_y = 1;
    return arimaa;
}

static bool describe(struct call *call)
{
    const struct arimaa *arimaa = call->state;
    const struct arimaa_position *position = position_on(call->state);
    report_begin(call->report);
    report_string(call->report, "position", arimaa_short_position(&position->board).text);
    report_string(call->report, "turn", arimaa_turn_number(position).text);
    report_string(call->report, "steps", arimaa_name_steps(&position->board, arimaa->steps).text);
    desk_describe(call);
    report_end(call->report);
    return true;
}

/* A turn needs no verb at the prompt. */
static const char *implied_command(const char *word)
{
    const char *rest;
    if (square_named(word) != OFF_BOARD || (*word && square_named(word + 1) != OFF_BOARD) ||
        arimaa_read_turn_number(word, &rest) >= 0)
        return "play";
    return NULL;
}

static bool is_building(const void *state)
{
    return ((const struct arimaa *)state)->steps || is_setting_up(state);
}

static bool holds_piece(const void *state)
{
    return ((const struct desk *)state)->picked != NOTHING_PICKED && !is_setting_up(state);
}

static void hints(const void *state, struct text *out)
{
    if (is_setting_up(state))
        text_add(out,
                 "Space accept  Enter pick and swap  s suggestion  X sides  +- level  ^O open");
    else if (is_building(state) || holds_piece(state))
        text_printf(out, "%s  Backspace step back  Space end the turn",
                    holds_piece(state) ? "Arrows step  Enter let go" : "Enter pick");
    else
        desk_hints("Enter pick  e2nn type steps", out);
}

static const struct binding keys[] = {
    {"a-h E M H D C R", TYPE_A_MOVE, "start typing steps; Enter adds them", NULL},
    {"a b c d e f g h m r E M H D C R 0 1 2 3 4 5 6 7 8 9", TYPE_A_MOVE, "", NULL},
    {"Up Down Left Right", "nudge %k", "step the piece that has been picked", holds_piece},
    {"Space", "done", "end the turn, or accept the set-up", is_building},
    {"Backspace", "unstep", "take back a step", NULL},
    {"s", "arrange", "the next suggested set-up", is_setting_up},
    CURSOR_KEYS,
    GAME_KEYS,
    RECORD_KEYS,
    {"V s", "board", "a small or a large board", NULL},
    {0},
};

static const struct page game_page = {.name = "Game",
                                      .draw = desk_draw_game_page,
                                      .hints = hints,
                                      .keys = keys,
                                      .move_cursor = desk_move_cursor};

static const struct command typing_commands[] = {
    {"type", "Play what is typed on the board", "type e2nn",
     PARAMETERS({"MOVE", "steps to add to the turn, or a set-up", .joins = true}), desk_run_type,
     EFFECT_CHANGE, .slow = true},
    {0},
};

static const struct work works[] = {DESK_WORK_LIST, {0}};

const struct tab arimaa_tab = {
    .name = "arimaa",
    .title = "Arimaa",
    .summary = "play and analyse Arimaa",
    .commands =
        (const struct command *const[]){arimaa_position_commands, arimaa_turn_commands,
                                        DESK_COMMANDS, typing_commands, arimaa_aei_commands, NULL},
    .pages = (const struct page *const[]){&game_page, &desk_review_page, NULL},
    DESK_TAB_MEMBERS,
    .keys = desk_keys,
    .create = create,
    .works = works,
    .status = desk_status,
    .describe = describe,
    .extensions = "arimaa|pos",
    .recognises = arimaa_looks_like,
    .implied_command = implied_command,
    .animation = desk_animation,
};
