/* The bridge tab, as the shell sees it. */
#include "base/alloc.h"
#include "base/numbers.h"
#include "base/utf8.h"
#include "engine/bridge/sketch.h"
#include "tab/bridge/boards/listing.h"
#include "tab/bridge/hidden/hidden.h"
#include "tab/bridge/robots/advice.h"
#include "tab/bridge/wording.h"
#include "tab/tabs.h"

#include <stdlib.h>
#include <string.h>

/* Unasked, the Boards page solves only this far each way from its cursor. */
enum { LISTING_REACH = 2 };

static void *create(const struct options *options)
{
    struct bridge *bridge = alloc_zeroed(1, sizeof *bridge);
    struct random random = options_random(options);
    struct deal deal = deal_random(&random, HAND_SIZE);
    bridge->analyst = analyst_new(options);
    bridge->venue = venue_new();
    study_begin(&bridge->study);
    sitting_begin(&bridge->sitting, options);
    bridge->edited_card = card_of(SPADES, RANK_ACE);
    bridge_set_collection(bridge, collection_of_deal("random deal", &deal, NORTH, VULNERABLE_NONE));
    return bridge;
}

static void *copy(const void *state)
{
    struct bridge *bridge = alloc_copy(state, sizeof *bridge);
    shared_retain(bridge->analyst);
    shared_retain(bridge->venue);
    shared_retain(bridge->collection);
    shared_retain(bridge->edits);
    shared_retain(bridge->revisions);
    shared_retain(bridge->scoresheet);
    quiz_retain(&bridge->quiz);
    study_retain(&bridge->study);
    sitting_retain(&bridge->sitting);
    return bridge;
}

static void destroy(void *state)
{
    struct bridge *bridge = state;
    shared_release(bridge->analyst);
    shared_release(bridge->venue);
    shared_release(bridge->collection);
    shared_release(bridge->edits);
    shared_release(bridge->revisions);
    shared_release(bridge->scoresheet);
    quiz_release(&bridge->quiz);
    study_release(&bridge->study);
    sitting_release(&bridge->sitting);
    free(bridge);
}

static struct label status(const void *state, int page)
{
    const struct bridge *bridge = state;
    const struct collection *collection = bridge->collection;
    const struct board *board = bridge_board(bridge);
    const char *edited = deal_equal(&board->deal, &bridge->deal) ? "" : ", edited";
    struct label name = label_cut(collection->name.text, 56);
    if (page == PAGE_QUIZ && bridge->quiz.boards)
        return label_printf("%s, board %s", label_cut(bridge->quiz.boards->name.text, 56).text,
                            label_cut(board_name(quiz_board(&bridge->quiz)), 8).text);
    if (page >= PAGE_DEAL)
        return (struct label){""};
    if (page == PAGE_BID && venue_is_joined(state))
        return venue_status(state);
    if (page == PAGE_BID)
        return label_printf("board %d (%d/%d)", sitting_board(&bridge->sitting)->number,
                            bridge->sitting.current + 1, bridge->sitting.count);
    if (collection->count == 1)
        return label_printf("%s%s", name.text, edited);
    struct label number = label_printf("%d", bridge->index + 1);
    if (!*board_name(board) || string_equal(board_name(board), number.text))
        return label_printf("%s, board %s/%d%s", name.text, number.text, collection->count, edited);
    /* Spelt out, this would not fit beside the pages' names on 80 columns. */
    return label_printf("%s, bd %s (%s/%d)%s", name.text, label_cut(board_name(board), 8).text,
                        number.text, collection->count, edited);
}

static void describe_sketch(const struct board *board, struct report *report)
{
    bool is_played = board->outcome == BOARD_CONTRACT;
    report_begin(report);
    report_string(report, "board", board_name(board));
    report_string(report, "deal", sketch_code(board, NORTH).text);
    report_string(report, "dealer", seat_code(board->auction.dealer));
    report_string(report, "vulnerable", vulnerability_name(board->vulnerability));
    report_string(report, "contract", is_played ? contract_code(&board->contract).text : "");
    report_string(report, "declarer", is_played ? seat_code(board->contract.declarer) : "");
    wording_report_cards(report, "play", &board->play);
    report_null(report, "to_play");
    report_int(report, "declarer_tricks", 0);
    report_int(report, "defence_tricks", 0);
    report_end(report);
}

static bool describe(struct call *call)
{
    const struct bridge *bridge = call->state;
    struct report *report = call->report;
    if (sitting_is_showing(call))
        return sitting_describe(call);
    if (quiz_is_showing(call))
        return quiz_describe(call);
    if (!deal_size(&bridge->deal)) {
        describe_sketch(bridge_board(bridge), report);
        return true;
    }
    if (!bridge_settle_contract(call))
        return false;
    struct position position = bridge_position(bridge);
    report_begin(report);
    report_string(report, "board", board_name(bridge_board(bridge)));
    report_string(report, "deal", deal_code(&bridge->deal, NORTH).text);
    report_string(report, "dealer", seat_code(bridge->dealer));
    report_string(report, "vulnerable", vulnerability_name(bridge->vulnerability));
    report_string(report, "contract", contract_code(&bridge->contract).text);
    report_string(report, "declarer", seat_code(bridge->contract.declarer));
    wording_report_cards(report, "play", &bridge->line);
    wording_report_mover(report, &position);
    report_int(report, "declarer_tricks", position.declarer_tricks);
    report_int(report, "defence_tricks", position.defence_tricks);
    report_end(report);
    return true;
}

static bool recognises(const char *text)
{
    for (const char *line = text; *line; line += *line != '\0') {
        struct label start = label_printf("%.*s", min_int((int)strcspn(line, "\n"), 90), line);
        enum board_format format = board_format_of(start.text);
        if (format == FORMAT_PBN ? string_find_any_case(text, "[Deal ") != NULL
                                 : format != FORMAT_UNKNOWN)
            return true;
        if (format == FORMAT_PBN)
            return false;
        line += strcspn(line, "\n");
    }
    return false;
}

/* The cards come first, since they are what the user is waiting for. */
static bool background(const void *state, int page, const struct options *options,
                       const struct task *task)
{
    const struct bridge *bridge = state;
    struct analyst *analyst = bridge->analyst;
    struct trick_table table = analyst_peek_table(analyst, &bridge->deal);
    struct position position;
    struct card_values values;
    struct trace trace;
    if (page == PAGE_DEAL)
        return dealing_work_ahead(&bridge->study, options, task);
    if (page == PAGE_ODDS)
        return odds_work_ahead(&bridge->study);
    if (page == PAGE_SUITS)
        return suits_work_ahead(&bridge->study, task);
    if (page == PAGE_BOARDS)
        return listing_extend_near_cursor(bridge, LISTING_REACH, solver_threads(options), task);
    if (page != PAGE_PLAY || !deal_size(&bridge->deal))
        return false;
    if (bridge_peek_position(bridge, &position) && !analyst_peek_cards(analyst, &position, &values))
        return analyst_cards(analyst, &position, &values, task);
    if (!trick_table_is_solved(&table))
        return analyst_extend_table(analyst, &bridge->deal, solver_threads(options), task);
    position = bridge_start(bridge);
    return bridge->line.count && !analyst_peek_trace(analyst, &position, &bridge->line, &trace) &&
           analyst_trace(analyst, &position, &bridge->line, &trace, task);
}

static void keep_settings(void *restored, const void *current)
{
    struct bridge *bridge = restored;
    bridge->hidden = ((const struct bridge *)current)->hidden;
    bridge->forced_cards_play = ((const struct bridge *)current)->forced_cards_play;
    bridge->suit = -1;
    bridge->picking = false;
}

static void reopening_options(const void *state, struct text *line)
{
    const struct bridge *bridge = state;
    text_printf(line, " --board @%d --dealer %s --vul %s", bridge->index + 1,
                seat_code(bridge->collection->usual_dealer),
                vulnerability_name(bridge->collection->usual_vulnerability));
}

static bool same_trick(const void *earlier, const void *later)
{
    const struct card_line *before = &((const struct bridge *)earlier)->line;
    const struct card_line *after = &((const struct bridge *)later)->line;
    return before->count < after->count && before->count / SEATS == after->count / SEATS;
}

/* A person who sits down at a shared table does so on the Bid page. */
static bool wants_screen(const struct command *command, const struct arguments *arguments)
{
    if (string_equal(command->name, "join"))
        return !arguments_find(arguments, "--robot");
    return string_equal(command->name, "host") &&
           (arguments_find(arguments, "--seat") || arguments_find(arguments, "--partner"));
}

/* As `save` chooses it, in boards/save.c. */
static int saved_work(int page)
{
    return page == PAGE_BID ? NO_WORK : WORK_BOARDS;
}

const struct tab bridge_tab = {
    .name = "bridge",
    .title = "Bridge",
    .summary =
        "play hands double dummy or with robots; odds, dealing, suit combinations and scoring",
    .commands = (const struct command *const[]){bridge_board_commands,
                                                bridge_practice_commands,
                                                bridge_save_commands,
                                                bridge_play_commands,
                                                bridge_table_commands,
                                                bridge_position_commands,
                                                bridge_why_commands,
                                                bridge_bulk_commands,
                                                bridge_convert_commands,
                                                bridge_session_commands,
                                                bridge_comment_commands,
                                                bridge_variation_commands,
                                                bridge_quiz_commands,
                                                bridge_edit_commands,
                                                bridge_sitting_commands,
                                                bridge_result_commands,
                                                bridge_host_commands,
                                                bridge_join_commands,
                                                bridge_talk_commands,
                                                bridge_bidding_commands,
                                                bridge_lead_commands,
                                                bridge_card_commands,
                                                bridge_plan_commands,
                                                bridge_match_commands,
                                                bridge_dealing_commands,
                                                bridge_dealer_commands,
                                                bridge_trial_commands,
                                                bridge_odds_commands,
                                                bridge_suit_commands,
                                                bridge_score_commands,
                                                NULL},
    .pages = (const struct page *const[]){&bridge_play_page, &bridge_boards_page, &bridge_edit_page,
                                          &bridge_bid_page, &bridge_deal_page, &bridge_odds_page,
                                          &bridge_suits_page, &bridge_score_page, &bridge_card_page,
                                          &bridge_quiz_page, NULL},
    .create = create,
    .copy = copy,
    .destroy = destroy,
    .works = bridge_works,
    .saved_work = saved_work,
    .status = status,
    .describe = describe,
    .keys =
        (const struct binding[]){
            NEW_KEY("new", "deal a random board"), OPEN_KEY, SAVE_KEY, VENUE_TAB_KEYS, {0}},
    .extensions = "pbn|lin|dup|bri",
    .recognises = recognises,
    .background = background,
    .news = venue_news,
    .wants_screen = wants_screen,
    .keep_settings = keep_settings,
    .reopening_options = reopening_options,
    .stage_name = "trick",
    .same_stage = same_trick,
};
