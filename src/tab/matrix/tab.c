/* The matrix tab, as the shell sees it. Its state file is settings, then "game" and Gambit's text.
 */
#include "base/alloc.h"
#include "base/utf8.h"
#include "shell/fields.h"
#include "tab/matrix/state.h"
#include "tab/tabs.h"

#include <stdlib.h>
#include <string.h>

static void *create(const struct options *options)
{
    struct matrix *matrix = alloc_zeroed(1, sizeof *matrix);
    (void)options;
    matrix_set_game(matrix, classic_game(choice_index(CLASSIC_NAMES, "chicken")));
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
    return matrix;
}

static void destroy(void *state)
{
    struct matrix *matrix = state;
    shared_release(matrix->game);
    shared_release(matrix->removals);
    shared_release(matrix->optimism);
    shared_release(matrix->chances);
    free(matrix);
}

static void save(const void *state, struct text *out)
{
    const struct matrix *matrix = state;
    struct error error;
    text_printf(out, "flags %d %d %d %d\noptimism %s\nchances %s\n", matrix->game->is_single,
                matrix->game->are_costs, matrix->mixed_threats, matrix->decimals, matrix->optimism,
                matrix->chances);
    for (int i = 0; i < matrix->removals->count; i++)
        text_printf(out, "removed %d %d\n", matrix->removals->items[i].player,
                    matrix->removals->items[i].strategy);
    text_add(out, "game\n");
    game_write(out, matrix->game, GAME_NFG, true, &error);
}

static bool restore_removal(struct matrix *matrix, struct fields *fields)
{
    struct removals *removals = shared_change(matrix->removals, sizeof *removals);
    int player = fields_int(fields, 0, matrix->game->player_count - 1);
    int strategy = fields_int(fields, 0, matrix->game->players[player].count - 1);
    int left = matrix->game->players[player].count - 1;
    matrix->removals = removals;
    for (int i = 0; i < removals->count; i++)
        left -= removals->items[i].player == player;
    if (!left || removals->count == COUNT_OF(removals->items) ||
        is_removed(removals, player, strategy))
        return false;
    removals->items[removals->count++] = (struct removal){(short)player, (short)strategy};
    return true;
}

static bool restore(void *state, char *text, int version, struct error *error)
{
    static const char divider[] = "\ngame\n";
    struct matrix *matrix = state;
    char *body = strstr(text, divider);
    struct game *game = body ? nfg_parse(body + strlen(divider), error) : NULL;
    (void)version;
    if (!game)
        return fail(error, "its game is not valid");
    *body = '\0';
    matrix_set_game(matrix, game);
    for (char *line; (line = string_split(&text, '\n'));) {
        struct fields fields = {line, false, error};
        const char *key = fields_word(&fields);
        const char **belief = string_equal(key, "optimism")  ? &matrix->optimism
                              : string_equal(key, "chances") ? &matrix->chances
                                                             : NULL;
        if (belief) {
            shared_release(*belief);
            *belief = shared_string(fields.rest);
        } else if (string_equal(key, "flags")) {
            game->is_single = fields_int(&fields, 0, game->player_count == 2);
            game->are_costs = fields_int(&fields, 0, 1);
            matrix->mixed_threats = fields_int(&fields, 0, 1);
            matrix->decimals = fields_int(&fields, AS_FRACTION, MAX_DECIMALS);
        } else {
            fields.spoilt |= !string_equal(key, "removed") || !restore_removal(matrix, &fields);
        }
        if (fields.spoilt)
            return fail(error, "its %.20s is not valid", key);
    }
    return true;
}

static struct label status(const void *state, int page)
{
    const struct game *game = ((const struct matrix *)state)->game;
    struct label size = {""};
    (void)page;
    for (int player = 0; player < game->player_count; player++)
        size = label_printf("%s%s%d", size.text, player ? "x" : "", game->players[player].count);
    return label_printf("%s%s%s%s%s", game->title ? label_cut(game->title, 36).text : "",
                        game->title ? ", " : "", size.text, game->is_single ? " zero-sum" : "",
                        game->are_costs ? " costs" : "");
}

static bool describe(struct call *call)
{
    const struct game *game = ((const struct matrix *)call->state)->game;
    struct report *report = call->report;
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
        report_vector(report, NULL, table_at(&game->payoffs, cell, 0), game->player_count);
    report_close(report);
    report_end(report);
    return true;
}

static bool recognises(const char *text)
{
    return string_starts(skip_blanks(text), "NFG 1 ");
}

static void keep_settings(void *restored, const void *current)
{
    struct matrix *matrix = restored;
    matrix->decimals = ((const struct matrix *)current)->decimals;
    matrix->mixed_threats = ((const struct matrix *)current)->mixed_threats;
    *matrix->typed = '\0';
}

const struct tab matrix_tab = {
    .name = "matrix",
    .title = "Matrix",
    .summary = "exact game theory: equilibria, dominance, bargaining and decisions",
    .commands =
        (const struct command *const[]){matrix_equilibrium_commands, matrix_value_commands,
                                        matrix_correlation_commands, matrix_dominance_commands,
                                        matrix_cooperation_commands, matrix_nature_commands,
                                        matrix_game_commands, matrix_edit_commands, NULL},
    .pages = (const struct page *const[]){&matrix_grid_page, &matrix_plot_page, &matrix_nature_page,
                                          NULL},
    .create = create,
    .copy = copy,
    .destroy = destroy,
    .state_version = 1,
    .save = save,
    .restore = restore,
    .status = status,
    .describe = describe,
    .extensions = "nfg|csv",
    .recognises = recognises,
    .keep_settings = keep_settings,
    .undo_file = "matrix-undo",
};
