/* Commands that put the engine or the move generator to work on a position. */
#include "base/shared.h"
#include "base/threads.h"
#include "engine/chess/fen.h"
#include "engine/chess/moves.h"
#include "engine/chess/notation.h"
#include "engine/chess/pgn.h"
#include "tab/board/library.h"
#include "tab/board/thinker.h"
#include "tab/chess/state.h"

struct perft_division {
    struct chess_position position;
    int depth;
    struct task *task;
    chess_move moves[CHESS_MAX_MOVES];
    uint64_t leaves[CHESS_MAX_MOVES];
};

static void count_move(void *context, int worker, int index)
{
    struct perft_division *division = context;
    struct chess_board next = division->position.board;
    (void)worker;
    chess_play(&next, division->moves[index]);
    division->leaves[index] = chess_perft(&next, division->depth - 1, division->task);
    division->task->done++;
}

static bool run_perft(struct call *call)
{
    struct perft_division division = {.depth = call_int(call, "DEPTH", 0), .task = call->task};
    if (!chess_read_fen_option(call, &division.position))
        return false;
    int count = division.depth ? chess_moves(&division.position.board, division.moves) : 0;
    uint64_t total = !division.depth;
    task_progress(call->task, 0, (uint64_t)count);
    parallel_for(call->options.threads, count, count_move, &division);
    if (task_stopped(call->task))
        return fail_interrupted(call->error);
    for (int i = 0; i < count; i++)
        total += division.leaves[i];
    report_begin(call->report);
    report_int(call->report, "nodes", (int64_t)total);
    if (call_has(call, "--divide")) {
        report_object(call->report, "moves");
        for (int i = 0; i < count; i++) {
            struct label name = chess_coordinates(division.moves[i]);
            report_line(call->report, "%-6s%s", name.text, label_grouped(division.leaves[i]).text);
            report_int(call->report, name.text, (int64_t)division.leaves[i]);
        }
        report_close(call->report);
    }
    report_end(call->report);
    report_say(call->report, "%s", label_grouped(total).text);
    return true;
}

static struct effort effort_asked(const struct call *call)
{
    bool limited = call_has(call, "--depth") || call_has(call, "--nodes");
    struct effort effort = desk_effort(call, limited ? 0 : 1);
    effort.depth = call_int(call, "--depth", 0);
    effort.nodes = (uint64_t)call_int64(call, "--nodes", 0);
    return effort;
}

static void report_best(struct report *report, const struct chess_board *board,
                        const struct thought *thought)
{
    const struct variation *best = &thought->variations[0];
    bool is_mate = best->mate || (!thought->count && board->checkers);
    if (thought->count) {
        report_string(report, "move", chess_coordinates((chess_move)best->moves[0]).text);
        report_string(report, "san", chess_san(board, (chess_move)best->moves[0]).text);
    } else {
        report_null(report, "move");
        report_null(report, "san");
    }
    report_object(report, "score");
    report_int(report, is_mate ? "mate" : "cp", is_mate ? best->mate : best->score);
    report_close(report);
    report_list(report, "line");
    for (int i = 0; i < best->length; i++)
        report_string(report, NULL, chess_coordinates((chess_move)best->moves[i]).text);
    report_close(report);
    report_int(report, "depth", thought->depth);
    report_int(report, "nodes", (int64_t)thought->nodes);
}

static bool run_best(struct call *call)
{
    struct chess_position position;
    struct effort effort = effort_asked(call);
    struct thought thought;
    struct text line = {0};
    if (!chess_read_fen_option(call, &position) || !desk_think(call, &position, &effort, &thought))
        return false;
    const struct variation *best = &thought.variations[0];
    rules_name_line(&chess_rules, &position, best->moves, best->length, &line);
    if (thought.count)
        report_say(call->report, "%s at depth %d: %s", chess_rules.name_score(&position, best).text,
                   thought.depth, line.data);
    else
        report_say(call->report, "There is no move: it is %s.",
                   chess_outcome(&position).reason.text);
    report_begin(call->report);
    report_best(call->report, &position.board, &thought);
    report_end(call->report);
    text_free(&line);
    return true;
}

static bool lists_move(const struct chess_board *board, struct label names, board_move move)
{
    char *rest = names.text;
    struct error error;
    chess_move listed;
    for (const char *name; (name = string_word(&rest));)
        if (chess_read_move(board, name, &listed, &error) && listed == move)
            return true;
    return false;
}

/* Counts the positions that have an answer, and those that were got right. */
static bool solve(struct call *call, const struct tree *tree, int index, int *tests, int *passed)
{
    struct label best = epd_operand(tree_tag(tree, EPD_TAG), "bm");
    struct label avoided = epd_operand(tree_tag(tree, EPD_TAG), "am");
    struct chess_board *board =
        rules_position_at(&chess_rules, tree, tree_line_end(tree, TREE_ROOT));
    struct effort effort = effort_asked(call);
    struct thought thought;
    bool answered = desk_think(call, board, &effort, &thought) && !task_stopped(call->task);
    if (answered) {
        board_move move = thought.variations[0].moves[0];
        bool right =
            (!*best.text || lists_move(board, best, move)) && !lists_move(board, avoided, move);
        report_begin(call->report);
        report_int(call->report, "index", index);
        report_string(call->report, "id", tree_tag(tree, "Event"));
        report_best(call->report, board, &thought);
        report_string(call->report, "expected", best.text);
        if (*best.text || *avoided.text) {
            ++*tests;
            *passed += right;
            report_bool(call->report, "right", right);
        } else {
            report_null(call->report, "right");
        }
        report_end(call->report);
    }
    shared_release(board);
    return answered || task_stopped(call->task);
}

static bool run_solve(struct call *call)
{
    static const struct column columns[] = {{"index", "Index", 5},  {"id", "Position", -16},
                                            {"san", "Move", -7},    {"depth", "Depth", 5},
                                            {"right", "Right", -5}, {"expected", "Expected", -1}};
    struct game_reader reader;
    int tests = 0;
    int passed = 0;
    bool going = game_reader_stream(&reader, call, call_text(call, "FILE", ""));
    if (!going)
        return false;
    report_columns(call->report, columns, 6);
    for (struct tree *tree; going && (tree = game_reader_next_good(&reader, call));
         shared_release(tree))
        going = solve(call, tree, reader.index, &tests, &passed);
    if (tests)
        report_say(call->report, "%d of %d right.", passed, tests);
    return game_reader_close(&reader, call->error) && going;
}

#define LIMIT_OPTIONS                                                                              \
    TIME_OPTION("how long to think; 1 if there is no other limit"),                                \
        {"--depth", "how many plies to search", VALUE_INTEGER, "N", .low = 1, .high = 100},        \
    {                                                                                              \
        "--nodes", "how many positions to search, on one thread", VALUE_INTEGER, "N",              \
            .low = 1, .high = INT64_MAX                                                            \
    }

const struct command chess_engine_commands[] = {
    {"best", "Find the best move", "best --time 2", PARAMETERS(FEN_OPTION, LIMIT_OPTIONS), run_best,
     .slow = true},
    {"solve", "Find the best move in each position of a file, and check it against bm and am",
     "solve wac.epd --time 0.1",
     PARAMETERS({"FILE", "EPD, FEN or PGN", .type = VALUE_FILE}, LIMIT_OPTIONS), run_solve,
     .slow = true, .bulk = true},
    {"perft", "Count the ways to play so many plies", "perft 5",
     PARAMETERS({"DEPTH", "plies", VALUE_INTEGER, .low = 0, .high = 20}, FEN_OPTION,
                {"--divide", "give the count after each first move", .type = VALUE_FLAG}),
     run_perft, .slow = true},
    {0},
};
