/* The matrix tab, as the shell sees it. */
#include "base/alloc.h"
#include "base/numbers.h"
#include "base/utf8.h"
#include "tab/matrix/state.h"
#include "tab/tabs.h"

#include <stdlib.h>
#include <string.h>

static void *create(const struct options *options)
{
    struct matrix *matrix = alloc_zeroed(1, sizeof *matrix);
    (void)options;
    matrix_set_game(matrix, matrix_classic_game(choice_index(CLASSIC_GAMES, "chicken")));
    outline_start(&matrix->outline, matrix_classic_tree(choice_index(CLASSIC_TREES, "entry")));
    matrix->optimism = shared_string("1/2");
    matrix->decimals = AS_FRACTION;
    return matrix;
}

static void *copy(const void *state)
{
    struct matrix *matrix = alloc_copy(state, sizeof *matrix);
    shared_retain(matrix->game);
    shared_retain(matrix->removals);
    shared_retain(matrix->optimism);
    shared_retain(matrix->chances);
    outline_retain(&matrix->outline);
    return matrix;
}

static void destroy(void *state)
{
    struct matrix *matrix = state;
    shared_release(matrix->game);
    shared_release(matrix->removals);
    shared_release(matrix->optimism);
    shared_release(matrix->chances);
    outline_release(&matrix->outline);
    free(matrix);
}

static struct label tree_status(const struct tree *tree)
{
    return label_printf("%s%s%s node%s", label_cut(extensive_name(tree, tree->title), 60).text,
                        tree->title ? ", " : "", label_grouped((uint64_t)tree->node_count).text,
                        plural(tree->node_count));
}

struct label matrix_status(const void *state, int page)
{
    if (page == PAGE_TREE)
        return tree_status(((const struct matrix *)state)->outline.tree);
    const struct game *game = ((const struct matrix *)state)->game;
    struct label size = {""};
    for (int player = 0; player < game->player_count; player++)
        size = label_printf("%s%s%d", size.text, player ? "x" : "", game->players[player].count);
    return label_printf("%s%s%s%s%s", game->title ? label_cut(game->title, 70).text : "",
                        game->title ? ", " : "", size.text, game->is_single ? " zero-sum" : "",
                        game->are_costs ? " costs" : "");
}

static bool describe(struct call *call)
{
    const struct game *game = ((const struct matrix *)call->state)->game;
    struct report *report = call->report;
    if (call->page == PAGE_TREE) {
        matrix_describe_tree(report, ((const struct matrix *)call->state)->outline.tree);
        return true;
    }
    report_begin(report);
    report_string(report, "title", game->title ? game->title : "");
    report_bool(report, "costs", game->are_costs);
    report_list(report, "players");
    for (int player = 0; player < game->player_count; player++) {
        report_object(report, NULL);
        report_string(report, "name", player_name(game, player).text);
        report_list(report, "strategies");
        for (int i = 0; i < game->players[player].count; i++)
            report_string(report, NULL, strategy_name(game, player, i).text);
        report_close(report);
        report_close(report);
    }
    report_close(report);
    report_list(report, "payoffs");
    for (int cell = 0; cell < game->payoffs.rows; cell++)
        matrix_report_vector(report, NULL, table_at(&game->payoffs, cell, 0), game->player_count);
    report_close(report);
    report_end(report);
    return true;
}

static bool recognises(const char *text)
{
    text = skip_blanks(text);
    const char *second_row = strpbrk(text, ";\n");
    bool has_rows = second_row && *skip_blanks(second_row + 1);
    return string_starts_any_case(text, "NFG 1 ") || string_starts_any_case(text, "EFG 2 ") ||
           (has_rows && game_is_typed(text));
}

static void keep_settings(void *restored, const void *current)
{
    struct matrix *matrix = restored;
    matrix->decimals = ((const struct matrix *)current)->decimals;
    matrix->mixed_threats = ((const struct matrix *)current)->mixed_threats;
    field_close(&matrix->typed);
}

/* As `save` chooses it, in games.c. */
static int saved_work(int page)
{
    return page == PAGE_TREE ? WORK_TREE : WORK_GAME;
}

const struct tab matrix_tab = {
    .name = "matrix",
    .title = "Matrix",
    .summary = "exact game theory: equilibria, trees, dominance, bargaining and decisions",
    .commands =
        (const struct command *const[]){
            matrix_equilibrium_commands, matrix_value_commands, matrix_correlation_commands,
            matrix_dominance_commands, matrix_cooperation_commands, matrix_nature_commands,
            matrix_parameter_commands, matrix_repetition_commands, matrix_tree_commands,
            matrix_game_commands, matrix_edit_commands, matrix_tree_edit_commands,
            matrix_tree_view_commands, NULL},
    .pages = (const struct page *const[]){&matrix_grid_page, &matrix_plot_page, &matrix_nature_page,
                                          &matrix_tree_page, NULL},
    .create = create,
    .copy = copy,
    .destroy = destroy,
    .works = matrix_works,
    .saved_work = saved_work,
    .status = matrix_status,
    .describe = describe,
    .keys =
        (const struct binding[]){
            NEW_KEY(":new ", "start a game of a given size"), OPEN_KEY, SAVE_KEY, {0}},
    .place_cursor = matrix_place_cursor,
    .extensions = "nfg|efg|csv",
    .recognises = recognises,
    .keep_settings = keep_settings,

};
