/* The knight tab, as the shell sees it. */
#include "base/alloc.h"
#include "tab/knight/state.h"
#include "tab/tabs.h"

static const struct pace speeds[SPEEDS] = {
    {1, "frame"},        {0.5, "frame"},       {0.2, "frame"},
    {0.08, "frame"},     {0.04, "frame"},      {0.04, "frame 7"},
    {0.04, "frame 101"}, {0.04, "frame 2001"}, {0.04, "frame 50001"}};

static void *create(const struct options *options)
{
    const struct grid chessboard = {8, 8};
    struct knight *knight = alloc_zeroed(1, sizeof *knight);
    struct quest quest = quest_for_tour(chessboard, 0);
    struct tour tour;
    struct error error;
    quest.target = grid_area(chessboard) - 1;
    quest.method = SEARCH_BREADTH_FIRST;
    knight_watch(knight, &quest, options->memory);
    struct quest racers[RACERS] = {quest, quest};
    racers[1].method = SEARCH_A_STAR;
    knight_set_race(knight, racers, options->memory);
    quest = quest_for_tour(OPENING_GRID, 0);
    knight_watch(knight, &quest, options->memory);
    tour_build(&tour, chessboard, 0, true, NULL, &error);
    knight_set_solution(knight, solution_new(&tour, true, false));
    knight->attempt.quest = quest_for_tour(chessboard, NO_SQUARE);
    struct board_plan plan = problem_plan(&knight->attempt.quest);
    draft_set(&knight->draft, &plan, NULL);
    knight->look.tour_tree = true;
    knight->speed = 2;
    return knight;
}

static void *copy(const void *state)
{
    struct knight *knight = alloc_copy(state, sizeof *knight);
    shared_retain(knight->search);
    shared_retain(knight->route);
    shared_retain(knight->racers[0]);
    shared_retain(knight->racers[1]);
    shared_retain(knight->draft.notes);
    shared_retain(knight->solution);
    return knight;
}

static void destroy(void *state)
{
    struct knight *knight = state;
    shared_release(knight->search);
    shared_release(knight->route);
    shared_release(knight->racers[0]);
    shared_release(knight->racers[1]);
    shared_release(knight->draft.notes);
    shared_release(knight->solution);
    free(knight);
}

static struct label board_status(const struct terrain *terrain, bool closed)
{
    struct label status =
        label_printf("%s%s", grid_name(terrain->grid).text, closed ? " closed" : "");
    if (leaper_is_knight(terrain->leaper))
        return status;
    return label_printf("%s (%d,%d)", status.text, terrain->leaper.shorter, terrain->leaper.longer);
}

/* There is little room, and the page names the method in full. */
static struct label quest_status(const struct quest *quest, bool with_method)
{
    struct label board = board_status(&quest->terrain, quest->closed);
    if (quest_is_route(quest))
        return label_printf("%s %s to %s", board.text, quest_square_name(quest, quest->start).text,
                            quest_square_name(quest, quest->target).text);
    if (!with_method || quest->closed || !leaper_is_knight(quest->terrain.leaper))
        return board;
    return label_printf("%s %s", board.text,
                        quest->method == SEARCH_DEEPENING ? "deepening"
                                                          : problem_method_name(quest));
}

static struct label status(const void *state, int page)
{
    const struct knight *knight = state;
    const struct tour *tour = &knight->solution->tour;
    switch (page) {
    case PAGE_WATCH:
        return quest_status(&knight->search->quest, true);
    case PAGE_PLAY:
        return quest_status(&knight->attempt.quest, false);
    case PAGE_SOLVE:
        return label_printf("%s at %s", board_status(&tour->terrain, knight->solution->closed).text,
                            grid_square_name(tour->terrain.grid, knight->view_square).text);
    case PAGE_ROUTE:
        return quest_status(&knight->route->quest, false);
    case PAGE_RACE:
        return quest_status(&knight->racers[0]->quest, false);
    default:
        return (struct label){""};
    }
}

static bool describe(struct call *call)
{
    struct knight *knight = call->state;
    const struct attempt *attempt = &knight->attempt;
    if (call->page == PAGE_RACE) {
        race_report(knight, call->report);
        return true;
    }
    if (call->page == PAGE_BOARD) {
        draft_report(&knight->draft, call->report);
        return true;
    }
    report_begin(call->report);
    if (call->page == PAGE_PLAY) {
        knight_report_path(call->report, "path", attempt->quest.terrain.grid, attempt->squares,
                           attempt->length);
        report_string(call->report, "can_finish",
                      choice_name("yes|no|unknown", (int)attempt->outlook).text);
    } else {
        moment_report(*knight_watched(knight, call->page), call->report);
    }
    report_end(call->report);
    return true;
}

/* It changes nothing that is drawn, so there is never more to report. */
static bool catch_up(const void *state, int page, const struct options *options,
                     const struct task *task)
{
    const struct knight *knight = state;
    (void)options;
    if (page == PAGE_WATCH || page == PAGE_ROUTE)
        moment_catch_up(page == PAGE_ROUTE ? knight->route : knight->search, task);
    for (int side = 0; page == PAGE_RACE && side < RACERS; side++)
        moment_catch_up(knight->racers[side], task);
    return false;
}

static const char *animation(const void *state, int page, double *seconds)
{
    const struct knight *knight = state;
    *seconds = speeds[knight->speed].seconds;
    bool steps =
        page == PAGE_WATCH || page == PAGE_SOLVE || page == PAGE_ROUTE || page == PAGE_RACE;
    if (knight->animating && steps)
        return speeds[knight->speed].command;
    return NULL;
}

static void keep_settings(void *restored, const void *current)
{
    struct knight *knight = restored;
    const struct knight *now = current;
    knight->speed = now->speed;
    knight->as_path = now->as_path;
    knight->look = now->look;
    knight->tally_count = now->tally_count;
    for (int i = 0; i < now->tally_count; i++)
        knight->tallies[i] = now->tallies[i];
    knight->animating = false;
    knight->repeat = knight->chosen_row = 0;
    knight->draft.wall_start = NO_SQUARE;
}

/* As `save` chooses it, in export.c. */
static int saved_work(int page)
{
    return page == PAGE_BOARD ? WORK_BOARD : NO_WORK;
}

const struct tab knight_tab = {
    .name = "knight",
    .title = "Knight",
    .summary = "watch the search for a knight's tour or route; build and count tours",
    .commands =
        (const struct command *const[]){
            knight_search_commands, knight_preset_commands, knight_route_commands,
            knight_step_commands, knight_tree_commands, knight_race_commands, knight_play_commands,
            knight_solve_commands, knight_draft_commands, knight_compare_commands,
            knight_count_commands, knight_export_commands, NULL},
    .pages =
        (const struct page *const[]){&knight_watch_page, &knight_play_page, &knight_solve_page,
                                     &knight_route_page, &knight_compare_page, &knight_count_page,
                                     &knight_race_page, &knight_board_page, NULL},
    .create = create,
    .copy = copy,
    .destroy = destroy,
    .works = knight_works,
    .saved_work = saved_work,
    .status = status,
    .describe = describe,
    .keys = (const struct binding[]){OPEN_KEY, SAVE_KEY, {0}},
    .place_cursor = knight_cursor_to_next_move,
    .extensions = "board",
    .recognises = board_file_recognises,
    .background = catch_up,
    .background_is_endless = true,
    .animation = animation,
    .keep_settings = keep_settings,
};
