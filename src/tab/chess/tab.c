/* The chess tab, as the shell and the shared board code see it. */
#include "engine/chess/embedded.h"
#include "engine/chess/fen.h"
#include "engine/chess/moves.h"
#include "engine/chess/notation.h"
#include "engine/chess/pgn.h"
#include "tab/board/cursor.h"
#include "tab/board/panel.h"
#include "tab/board/thinker.h"
#include "tab/chess/state.h"
#include "tab/tabs.h"

#include <stdlib.h>
#include <string.h>

static void remark(const struct desk *desk, struct text *out)
{
    const struct chess_board *board = board_on(desk);
    int lead = 0;
    for (int kind = PAWN; kind < KING; kind++)
        lead +=
            chess_plain_values[kind] / 100 *
            (count_bits(pieces_of(board, WHITE, kind)) - count_bits(pieces_of(board, BLACK, kind)));
    text_add(out, board->is_960 ? "Chess960" : "");
    if (board->checkers) {
        text_separate(out, "; ");
        text_add(out, "Check");
    }
    if (lead) {
        text_separate(out, "; ");
        text_printf(out, "%s is %d up", chess_rules.sides[lead < 0], abs(lead));
    }
}

/* A FEN, or moves from the first; tags alone might be bridge's. */
static bool recognises(const char *text)
{
    text = skip_blanks(text);
    if (fen_looks_like(text) || strstr(text, "[White ") || strstr(text, "[FEN "))
        return true;
    if (*text == '[')
        return strstr(text, "\n1.") && !strstr(text, "[Deal ");
    return string_starts_any_case(text, "1.") && strchr(text, ' ');
}

static bool is_text(const char *text)
{
    return recognises(text) || strchr(text, '\n') || *text == '[';
}

static struct label symbols(const struct tree *tree, int node)
{
    struct label marks = label_printf("%s", tree_note(tree, node, NOTE_MARKS));
    struct label shown = {""};
    char *rest = marks.text;
    int nag = 0;
    for (const char *word; (word = string_word(&rest)) && string_to_int(word + 1, 0, 255, &nag);)
        shown = label_printf("%s%s%s", shown.text, nag >= 1 && nag <= PGN_LAST_MOVE_NAG ? "" : " ",
                             pgn_nag_symbol(nag) ? pgn_nag_symbol(nag) : word);
    return shown;
}

static void mark_fault(struct tree *tree, int node, enum fault fault)
{
    /* The standard's numbers for ?!, ? and ??. */
    static const int nags[] = {0, 6, 2, 4};
    pgn_add_nag(tree, node, nags[fault]);
}

static bool write_position(const struct desk *desk, const char *path, struct text *out)
{
    bool wanted = string_ends_any_case(path, ".fen") || string_ends_any_case(path, ".epd");
    if (wanted)
        pgn_write_position(desk->tree, desk->node, string_ends_any_case(path, ".epd"), out);
    return wanted;
}

static bool recorded_time(const struct tree *tree, int node, int side,
                          struct clock_reading *reading)
{
    (void)side;
    return embedded_time(tree_note(tree, node, NOTE_COMMENT), &reading->seconds);
}

/* PGN has no form for overtime. */
static void record_control(struct tree *tree, const struct time_control *control)
{
    tree_set_tag(tree, "TimeControl",
                 control->kind == CLOCK_FISCHER ? time_control_name(control).text : "?");
}

static void record_time(struct tree *tree, int node, int side, const struct game_clock *clock)
{
    if (clock->control.kind == CLOCK_FISCHER)
        tree_set_note(tree, node, NOTE_COMMENT, embedded_clock(clock->left[side]).text);
}

static bool recorded_value(const struct tree *tree, int node, int mover, struct variation *value)
{
    return embedded_value(tree_note(tree, node, NOTE_COMMENT), mover, value);
}

/* The board has no colours for marks, and no room for whole arrows, so they are named too. */
static void show_comment(const char *comment, struct text *out)
{
    struct board_mark marks[MAX_BOARD_MARKS];
    int count = embedded_marks(comment, marks);
    embedded_strip(comment, out);
    for (int i = 0; i < count; i++) {
        text_separate(out, i ? ", " : " ");
        text_printf(out, "%s%s %s", i ? "" : "(", marks[i].colour, square_name(marks[i].from).text);
        if (marks[i].to != marks[i].from)
            text_printf(out, "-%s", square_name(marks[i].to).text);
    }
    if (count)
        text_add_char(out, ')');
}

static void for_each_block(const struct desk *desk, void (*visit)(const void *block))
{
    const struct chess *chess = (const struct chess *)desk;
    visit(chess->search);
    visit(chess->anchor);
}

static const struct board_game game = {
    .rules = &chess_rules,
    .client = &uci_client,
    .methods = "alpha-beta",
    .styles = STYLE_CHOICES,
    .speeds = WATCH_SPEEDS,
    .how_to_move = "Type a move such as e4 or Nf3 and press Enter; or pick a piece and its square "
                   "with the arrows and Enter, or the mouse.",
    .fixed_tags = "FEN|SetUp|Variant",
    .control_tags = {"TimeControl"},
    .state_size = sizeof(struct chess),
    .size = squares_size,
    .draw_board = chess_draw_board,
    .remark = remark,
    .pick = chess_pick,
    .is_text = is_text,
    .symbols = symbols,
    .mark_fault = mark_fault,
    .for_each_block = for_each_block,
    .write_position = write_position,
    .recorded_time = recorded_time,
    .recorded_value = recorded_value,
    .record_control = record_control,
    .record_time = record_time,
    .show_comment = show_comment,
    .strip_comment = embedded_strip,
    .keep_commands = embedded_keep,
};

static void *create(const struct options *options)
{
    struct chess *chess = desk_new(&game);
    (void)options;
    chess->desk.cursor_y = 1;
    chess->desk.settings.speed = 2;
    chess_watch_first_lesson(chess);
    return chess;
}

static struct label status(const void *state, int page)
{
    const struct minimax *search = ((const struct chess *)state)->search;
    if (page == PAGE_EDIT)
        return label_printf(((const struct chess *)state)->drafting ? "edited" : "as in the game");
    return page == PAGE_WATCH ? label_printf("step %s", label_grouped(search->steps).text)
                              : desk_status(state, page);
}

static bool describe(struct call *call)
{
    struct text fen = {0};
    fen_write(board_on(call->state), true, &fen);
    report_begin(call->report);
    report_string(call->report, "fen", fen.data);
    desk_describe(call);
    report_end(call->report);
    text_free(&fen);
    return true;
}

static const char *animation(const void *state, int page, double *seconds)
{
    static const struct pace speeds[WATCH_SPEEDS] = {
        {1.5, "frame"},  {0.7, "frame"},     {0.3, "frame"},      {0.1, "frame"},
        {0.04, "frame"}, {0.04, "frame 21"}, {0.04, "frame 1001"}};
    const struct chess *chess = state;
    if (page != PAGE_WATCH || !chess->desk.animating)
        return desk_animation(state, page, seconds);
    *seconds = speeds[chess->desk.settings.speed].seconds;
    return speeds[chess->desk.settings.speed].command;
}

/* A move needs no verb at the prompt. */
static const char *implied_command(const char *word)
{
    bool has_square = false;
    for (const char *at = word; *at; at++)
        has_square |= square_named(at) != OFF_BOARD;
    if ((has_square && !word[strspn(word, "abcdefghxqrnKQRBN0123456789.=+#-")]) ||
        string_starts_any_case(word, "O-O") || string_starts_any_case(word, "0-0"))
        return "play";
    return NULL;
}

static void complete_moves(const void *state, struct words *candidates)
{
    chess_move moves[CHESS_MAX_MOVES];
    for (int i = chess_moves(board_on(state), moves); i--;)
        words_add(candidates, chess_san(board_on(state), moves[i]).text);
}

static void hints(const void *state, struct text *out)
{
    (void)state;
    desk_hints("e4 type a move", out);
}

static const struct binding keys[] = {
    {"a-h K Q R B N O", TYPE_A_MOVE, "start typing a move; Enter plays it", NULL},
    {"a b c d e f g h k n o p q r A B C D E F G H K N O P Q R 0 1 2 3 4 5 6 7 8 9", TYPE_A_MOVE, "",
     NULL},
    CURSOR_KEYS,
    GAME_KEYS,
    RECORD_KEYS,
    {"#", "edit", "set up a position", NULL},
    {"V s", "board", "a small or a large board", NULL},
    {"!", ":mark ", "mark the last move", NULL},
    {0},
};

static bool is_chess960(const void *state)
{
    return board_on(state)->is_960;
}

static const struct binding keys_of_every_page[] = {
    {"Ctrl-N", "new --chess960 random", "a new game of Chess960", is_chess960},
    DESK_KEYS,
    {0},
};

static const struct page game_page = {.name = "Game",
                                      .draw = desk_draw_game_page,
                                      .hints = hints,
                                      .keys = keys,
                                      .move_cursor = desk_move_cursor};

static const struct command typing_commands[] = {
    {"type", "Play what is typed on the board", "type Nf3",
     PARAMETERS({"MOVE", "your move", .joins = true, .complete = complete_moves}), desk_run_type,
     EFFECT_CHANGE, .slow = true},
    {0},
};

static const struct work works[] = {
    DESK_WORK_LIST,
    {"watch", chess_watch_describe},
    {"draft", chess_draft_describe, chess_draft_title, PAGE_EDIT},
    {0},
};

const struct tab chess_tab = {
    .name = "chess",
    .title = "Chess",
    .summary = "play and analyse chess; watch minimax think",
    .commands =
        (const struct command *const[]){chess_position_commands, DESK_COMMANDS, typing_commands,
                                        chess_engine_commands, chess_watch_commands,
                                        chess_edit_commands, chess_uci_commands, NULL},
    .pages = (const struct page *const[]){&game_page, &desk_review_page, &chess_watch_page,
                                          &chess_edit_page, NULL},
    DESK_TAB_MEMBERS,
    .keys = keys_of_every_page,
    .create = create,
    .works = works,
    .status = status,
    .describe = describe,
    .extensions = "pgn|fen|epd",
    .recognises = recognises,
    .implied_command = implied_command,
    .animation = animation,
};
