/* The chess tab, as the shell and the shared board code see it. */
#include "base/alloc.h"
#include "base/shared.h"
#include "engine/chess/fen.h"
#include "engine/chess/pgn.h"
#include "tab/board/cursor.h"
#include "tab/board/panel.h"
#include "tab/board/thinker.h"
#include "tab/chess/state.h"
#include "tab/tabs.h"

#include <stdlib.h>
#include <string.h>

static int size(const void *position)
{
    (void)position;
    return 8;
}

static void remark(const struct desk *desk, struct text *out)
{
    const struct chess_board *board = board_on(desk);
    int lead = 0;
    for (int kind = PAWN; kind < KING; kind++)
        lead +=
            chess_plain_values[kind] / 100 *
            (count_bits(pieces_of(board, WHITE, kind)) - count_bits(pieces_of(board, BLACK, kind)));
    text_add(out, board->checkers ? "Check" : "");
    if (lead) {
        text_separate(out, "; ");
        text_printf(out, "%s is %d up", chess_rules.sides[lead < 0], abs(lead));
    }
}

/* A FEN, or moves from the first; tags alone might be bridge's. */
static bool recognises(const char *text)
{
    text = skip_blanks(text);
    return fen_looks_like(text) || strstr(text, "[White ") || strstr(text, "[FEN ") ||
           (string_starts(text, "1.") && strchr(text, ' '));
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
    static const int nags[] = {0, 6, 2, 4};
    pgn_add_nag(tree, node, nags[fault]);
}

static bool write_position(const struct desk *desk, const char *path, struct text *out)
{
    bool wanted = string_ends(path, ".fen") || string_ends(path, ".epd");
    if (wanted)
        pgn_write_position(desk->tree, desk->node, string_ends(path, ".epd"), out);
    return wanted;
}

static const struct board_game game = {
    .rules = &chess_rules,
    .client = &uci_client,
    .methods = "alpha-beta",
    .how_to_move = "Type a move such as e4 or Nf3 and press Enter; or pick a piece and its square "
                   "with the arrows and Enter, or the mouse.",
    .fixed_tags = "FEN|SetUp|Variant",
    .size = size,
    .draw_board = chess_draw_board,
    .remark = remark,
    .pick = chess_pick,
    .is_text = is_text,
    .symbols = symbols,
    .mark_fault = mark_fault,
    .write_position = write_position,
    .save = watch_save,
    .restore = watch_restore,
};

static void *create(const struct options *options)
{
    struct chess *chess = alloc_zeroed(1, sizeof *chess);
    (void)options;
    desk_init(&chess->desk, &game);
    chess->desk.cursor_y = 1;
    chess->speed = 2;
    watch_first_lesson(chess);
    return chess;
}

static void *copy(const void *state)
{
    struct chess *chess = alloc_copy(state, sizeof *chess);
    desk_retain(&chess->desk);
    shared_retain(chess->search);
    shared_retain(chess->anchor);
    return chess;
}

static void destroy(void *state)
{
    struct chess *chess = state;
    desk_release(&chess->desk);
    shared_release(chess->search);
    shared_release(chess->anchor);
    free(chess);
}

static struct label status(const void *state, int page)
{
    const struct minimax *search = ((const struct chess *)state)->search;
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
    static const struct {
        double seconds;
        const char *command;
    } speeds[WATCH_SPEEDS] = {{1.5, "frame"},      {0.7, "frame"},  {0.3, "frame"},
                              {0.1, "frame"},      {0.04, "frame"}, {0.04, "frame 21"},
                              {0.04, "frame 1001"}};
    const struct chess *chess = state;
    if (page != PAGE_WATCH || !chess->animating)
        return desk_animation(state, page, seconds);
    *seconds = speeds[chess->speed].seconds;
    return speeds[chess->speed].command;
}

static void keep_settings(void *restored, const void *current)
{
    struct chess *chess = restored;
    desk_keep_settings(restored, current);
    chess->speed = ((const struct chess *)current)->speed;
    chess->animating = false;
}

/* A move needs no verb at the prompt. */
static const char *implied_command(const char *word)
{
    bool has_square = false;
    for (const char *at = word; *at; at++)
        has_square |= square_named(at) != OFF_BOARD;
    return (has_square && !word[strspn(word, "abcdefghxqrnKQRBN0123456789.=+#-")]) ||
                   string_starts(word, "O-O") || string_starts(word, "0-0")
               ? "play"
               : NULL;
}

static void hints(const void *state, struct text *out)
{
    desk_hints(state, "e4 type a move", out);
}

static const struct binding keys[] = {
    TYPING_KEYS,
    {"a-h K Q R B N O", "type %k", "start typing a move; Enter plays it", NULL},
    {"a b c d e f g h K Q R B N O 0", "type %k", "", NULL},
    CURSOR_KEYS,
    GAME_KEYS,
    RECORD_KEYS,
    {"s", "board", "a small or a large board", NULL},
    {"!", ":mark ", "mark the last move", NULL},
    {0},
};

static const struct page game_page = {"Game", draw_game_page, hints, keys, .tall = true};
static const struct page review_page = {"Review", draw_review_page, review_hints, review_keys,
                                        .tall = true};

const struct tab chess_tab = {
    .name = "chess",
    .title = "Chess",
    .summary = "play and analyse chess; watch minimax think",
    .commands = (const struct command *const[]){chess_position_commands, DESK_COMMANDS,
                                                chess_engine_commands, chess_watch_commands,
                                                chess_uci_commands, NULL},
    .pages = (const struct page *const[]){&game_page, &review_page, &chess_watch_page, NULL},
    .create = create,
    .copy = copy,
    .destroy = destroy,
    .state_version = 1,
    .save = desk_save,
    .restore = desk_restore,
    .status = status,
    .describe = describe,
    .extensions = "pgn|fen|epd",
    .recognises = recognises,
    .background = desk_think_ahead,
    .background_is_endless = true,
    .implied_command = implied_command,
    .animation = animation,
    .keep_settings = keep_settings,
};
