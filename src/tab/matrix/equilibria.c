/* Equilibria, pure, mixed and correlated; the value of a game; and its class. */
#include "base/numbers.h"
#include "engine/matrix/correlated.h"
#include "engine/matrix/nash.h"
#include "engine/matrix/pure.h"
#include "tab/matrix/state.h"

/* What each pure strategy gets against the other's mixture, which shows that none does better. */
static void say_replies(const struct answer *answer, int player, mpq_srcptr against)
{
    struct table utilities = game_utilities(answer->game, player);
    struct table results = table_new(1, utilities.rows);
    struct text line = {0};
    for (int row = 0; row < utilities.rows; row++)
        table_row_expectation(results.cells + row, &utilities, row, against);
    mpq_srcptr best = table_row_extreme(&results, 0, 1);
    text_printf(&line, "   %s would get", player_name(answer->game, player).text);
    for (int row = 0; row < utilities.rows; row++)
        text_printf(&line, "%s %s from %s%s", row ? "," : "",
                    say_utility(answer->game, results.cells + row, answer->decimals).text,
                    strategy_name(answer->game, player, row).text,
                    mpq_equal(results.cells + row, best) ? " (best)" : "");
    say_text(answer->report, &line);
    table_free(&utilities);
    table_free(&results);
}

static void report_equilibrium(const struct answer *answer, const struct equilibria *found,
                               const struct equilibrium *each)
{
    const struct table *rows = &found->mixtures[0].items[each->mixtures[0]];
    const struct table *columns = &found->mixtures[1].items[each->mixtures[1]];
    struct report *report = answer->report;
    struct text line = {0};
    if (report_is_text(report)) {
        if (found->component_count < found->count &&
            (each == found->items || each[-1].component != each->component))
            report_say(report, "Component %d:", each->component);
        text_printf(&line, "%d. ", (int)(each - found->items) + 1);
        say_equilibrium(&line, answer->game, rows->cells, columns->cells, answer->decimals);
        say_text(report, &line);
        for (int player = 0; answer->working && player < 2; player++)
            say_replies(answer, player, player ? rows->cells : columns->cells);
        return;
    }
    struct table payoffs = table_new(1, 2);
    for (int player = 0; player < 2; player++)
        expected_payoff(payoffs.cells + player, answer->game, player, rows->cells, columns->cells);
    report_begin(report);
    report_vector(report, "row", rows->cells, rows->columns);
    report_vector(report, "column", columns->cells, columns->columns);
    report_vector(report, "payoffs", payoffs.cells, 2);
    report_int(report, "component", each->component);
    report_bool(report, "complete", found->is_complete);
    report_end(report);
    table_free(&payoffs);
}

static bool answer_nash(const struct answer *answer)
{
    struct equilibria found = nash_solve(answer->game, answer->call->task);
    for (int i = 0; i < found.count && !answer->report->broken; i++)
        report_equilibrium(answer, &found, &found.items[i]);
    if (found.is_complete)
        report_say(answer->report, "%d extreme equilibri%s%s.", found.count,
                   found.count == 1 ? "um" : "a",
                   found.component_count < found.count
                       ? label_printf(", in %d component%s", found.component_count,
                                      plural(found.component_count))
                             .text
                       : "");
    else
        report_warn(answer->report, "Incomplete: %d equilibria were found before %s.", found.count,
                    task_stopped(answer->call->task) ? "the search was stopped"
                                                     : "the limit on how many are listed");
    equilibria_free(&found);
    return true;
}

static bool answer_pure(const struct answer *answer)
{
    const struct game *game = answer->game;
    int count = 0;
    for (int cell = 0; cell < game->payoffs.rows && !task_stopped(answer->call->task); cell++) {
        struct text line = {0};
        bool stable = cell_is_equilibrium(game, cell);
        if (!stable && !answer->working)
            continue;
        say_cell(&line, game, cell);
        text_add(&line, game->are_costs ? " costs " : " pays ");
        say_numbers(&line, table_at(&game->payoffs, cell, 0), game->player_count, answer->decimals);
        for (int player = 0; !stable && player < game->player_count; player++)
            if (!cell_is_best_reply(game, cell, player))
                text_printf(&line, "; %s would change", player_name(game, player).text);
        say_text(answer->report, &line);
        if (!stable)
            continue;
        count++;
        report_begin(answer->report);
        report_list(answer->report, "strategies");
        for (int player = 0; player < game->player_count; player++)
            report_int(answer->report, NULL, cell_strategy(game, cell, player) + 1);
        report_close(answer->report);
        report_vector(answer->report, "payoffs", table_at(&game->payoffs, cell, 0),
                      game->player_count);
        report_end(answer->report);
    }
    if (task_stopped(answer->call->task))
        return fail_interrupted(answer->call->error);
    report_say(answer->report, "%d pure equilibri%s.", count, count == 1 ? "um" : "a");
    return true;
}

/* Either way the solution must be freed. */
static bool solve_constant_sum(const struct answer *answer, const struct table *utilities,
                               struct zero_sum *solution)
{
    if (!game_has_constant_sum(answer->game)) {
        zero_sum_init(solution);
        return fail(answer->call->error,
                    "the payoffs' sum varies, so the game has no value; nash finds its equilibria");
    }
    bool solved = zero_sum_solve(solution, utilities, true, answer->call->task);
    if (solved && !solution->is_complete)
        report_warn(answer->report, "Incomplete: there are more optimal mixtures than these.");
    return solved || fail_interrupted(answer->call->error);
}

static void report_optima(const struct answer *answer, const struct zero_sum *solution, int player)
{
    report_list(answer->report, player ? "columns" : "rows");
    for (int i = 0; i < solution->optimal[player].count; i++) {
        const struct table *mixture = &solution->optimal[player].items[i];
        struct text line = {0};
        text_printf(&line, "%s%s ",
                    i ? "or, or anything between," : player_name(answer->game, player).text,
                    i ? "" : " plays");
        say_mixture(&line, answer->game, player, mixture->cells, answer->decimals);
        say_text(answer->report, &line);
        report_vector(answer->report, NULL, mixture->cells, mixture->columns);
        if (answer->working)
            say_replies(answer, !player, mixture->cells);
    }
    report_close(answer->report);
}

static bool answer_value(const struct answer *answer)
{
    const struct game *game = answer->game;
    struct table utilities = game_utilities(game, ROW_PLAYER);
    struct table losses = table_transposed(&utilities);
    struct zero_sum solution;
    int row;
    int column;
    table_negate(&losses);
    bool ok = solve_constant_sum(answer, &utilities, &solution);
    mpq_srcptr lower = pure_guarantee(&utilities, &row);
    mpq_srcptr least_loss = pure_guarantee(&losses, &column);
    mpq_srcptr upper =
        table_at(&utilities, (int)(least_loss - table_at(&losses, column, 0)), column);
    if (ok) {
        report_say(
            answer->report,
            "The value to %s is %s. Without mixing, %s guarantees %s and %s holds it to %s, so "
            "there is %s saddle point.",
            player_name(game, 0).text, say_utility(game, solution.value, answer->decimals).text,
            strategy_name(game, 0, row).text, say_utility(game, lower, answer->decimals).text,
            strategy_name(game, 1, column).text, say_utility(game, upper, answer->decimals).text,
            mpq_equal(lower, upper) ? "a" : "no");
        report_begin(answer->report);
        report_utility(answer, "value", solution.value);
        report_utility(answer, "lower", lower);
        report_utility(answer, "upper", upper);
        report_bool(answer->report, "saddle", mpq_equal(lower, upper));
        report_optima(answer, &solution, ROW_PLAYER);
        report_optima(answer, &solution, COLUMN_PLAYER);
        report_end(answer->report);
    }
    zero_sum_free(&solution);
    table_free(&utilities);
    table_free(&losses);
    return ok;
}

static void report_reply(const struct answer *answer, const struct table *utilities,
                         mpq_srcptr rational, const struct table *optimal)
{
    struct table played = table_new(1, optimal->columns);
    struct table results = table_new(1, utilities->rows);
    struct text line = {0};
    for (int column = 0; column < played.columns; column++) {
        mpq_set_ui(played.cells + column, 1, (unsigned long)played.columns);
        mpq_sub(results.cells, optimal->cells + column, played.cells + column);
        mpq_mul(results.cells, results.cells, rational);
        mpq_add(played.cells + column, played.cells + column, results.cells);
    }
    for (int row = 0; row < utilities->rows; row++)
        table_row_expectation(results.cells + row, utilities, row, played.cells);
    mpq_srcptr best = table_row_extreme(&results, 0, 1);
    text_add(&line, "If the rational play is ");
    say_mixture(&line, answer->game, COLUMN_PLAYER, optimal->cells, answer->decimals);
    text_add(&line, ", expect ");
    say_mixture(&line, answer->game, COLUMN_PLAYER, played.cells, answer->decimals);
    report_begin(answer->report);
    report_list(answer->report, "rows");
    for (int row = 0, count = 0; row < utilities->rows; row++) {
        if (mpq_equal(results.cells + row, best)) {
            text_printf(&line, "%s%s", count++ ? " or " : ". Play ",
                        strategy_name(answer->game, ROW_PLAYER, row).text);
            report_int(answer->report, NULL, row + 1);
        }
    }
    report_close(answer->report);
    report_utility(answer, "value", best);
    report_vector(answer->report, "optimal", optimal->cells, optimal->columns);
    report_vector(answer->report, "column", played.cells, played.columns);
    report_end(answer->report);
    text_printf(&line, ", for %s.", say_utility(answer->game, best, answer->decimals).text);
    say_text(answer->report, &line);
    if (answer->working)
        say_replies(answer, ROW_PLAYER, played.cells);
    table_free(&played);
    table_free(&results);
}

static bool answer_reply(const struct answer *answer)
{
    struct error *error = answer->call->error;
    struct table utilities = game_utilities(answer->game, ROW_PLAYER);
    struct table rational = table_new(1, 1);
    struct zero_sum solution;
    bool ok = solve_constant_sum(answer, &utilities, &solution) &&
              number_parse(rational.cells, call_text(answer->call, "--rational", ""), error) &&
              ((mpq_sgn(rational.cells) >= 0 && mpq_cmp_ui(rational.cells, 1, 1) <= 0) ||
               fail(error, "--rational is a probability, from 0 to 1"));
    for (int i = 0; ok && i < solution.optimal[COLUMN_PLAYER].count; i++)
        report_reply(answer, &utilities, rational.cells, &solution.optimal[COLUMN_PLAYER].items[i]);
    zero_sum_free(&solution);
    table_free(&utilities);
    table_free(&rational);
    return ok;
}

/* A weight for each player's payoff, or a matrix of each cell's worth. */
static bool read_goal(const struct answer *answer, struct table *goal)
{
    const struct game *game = answer->game;
    struct error *error = answer->call->error;
    struct table weights = {0};
    const char *matrix = call_text(answer->call, "--goal", NULL);
    struct game *given = matrix ? game_from_typed(matrix, NULL, error) : NULL;
    bool ok = matrix ? given && ((given->payoffs.rows == game->payoffs.rows &&
                                  given->players[0].count == game->players[0].count) ||
                                 fail(error, "the goal needs a number for each cell"))
                     : vector_parse(&weights, call_text(answer->call, "--weights", ""), error) &&
                           (!weights.columns || weights.columns == game->player_count ||
                            fail(error, "--weights needs a number for each of the %d players",
                                 game->player_count));
    for (int cell = 0; ok && cell < game->payoffs.rows; cell++) {
        if (given)
            mpq_set(goal->cells + cell, table_at(&given->payoffs, cell, 0));
        else if (weights.columns)
            table_row_expectation(goal->cells + cell, &game->payoffs, cell, weights.cells);
        else
            cell_total(goal->cells + cell, game, cell);
    }
    if (game->are_costs && !given)
        table_negate(goal);
    shared_release(given);
    table_free(&weights);
    return ok;
}

/* What a player who is told each strategy expects from each. */
static void say_incentives(const struct answer *answer, const struct table *chances, int player)
{
    const struct game *game = answer->game;
    int count = game->players[player].count;
    for (int told = 0; told < count; told++) {
        struct table sums = table_new(1, count + 2);
        mpq_ptr total = sums.cells + count;
        struct text line = {0};
        for (int cell = 0; cell < game->payoffs.rows; cell++) {
            for (int instead = 0; cell_strategy(game, cell, player) == told && instead < count;
                 instead++) {
                mpq_mul(total + 1, chances->cells + cell,
                        table_at(&game->payoffs,
                                 cell + (instead - told) * cell_stride(game, player), player));
                mpq_add(sums.cells + instead, sums.cells + instead, total + 1);
                if (!instead)
                    mpq_add(total, total, chances->cells + cell);
            }
        }
        for (int instead = 0; mpq_sgn(total) && instead < count; instead++) {
            mpq_div(total + 1, sums.cells + instead, total);
            text_printf(&line, "%s %s from %s", instead ? "," : "",
                        number_label(total + 1, answer->decimals).text,
                        strategy_name(game, player, instead).text);
        }
        if (line.length)
            report_say(answer->report, "Told %s, %s expects%s.",
                       strategy_name(game, player, told).text, player_name(game, player).text,
                       line.data);
        text_free(&line);
        table_free(&sums);
    }
}

static void report_correlated(const struct answer *answer, const struct table *chances)
{
    const struct game *game = answer->game;
    struct table by_player = table_transposed(&game->payoffs);
    struct table payoffs = table_new(1, game->player_count);
    struct text line = {0};
    int rows = game->players[ROW_PLAYER].count;
    for (int cell = 0; cell < game->payoffs.rows; cell++) {
        if (mpq_sgn(chances->cells + cell)) {
            text_printf(&line, "%s%s ", line.length ? " + " : "",
                        number_label(chances->cells + cell, answer->decimals).text);
            say_cell(&line, game, cell);
        }
    }
    for (int player = 0; player < game->player_count; player++)
        table_row_expectation(payoffs.cells + player, &by_player, player, chances->cells);
    text_add(&line, game->are_costs ? " costs " : " pays ");
    say_numbers(&line, payoffs.cells, payoffs.columns, answer->decimals);
    say_text(answer->report, &line);
    for (int player = 0; answer->working && player < game->player_count; player++)
        say_incentives(answer, chances, player);
    struct table grid =
        table_transposed(&(struct table){game->payoffs.rows / rows, rows, chances->cells});
    report_begin(answer->report);
    report_list(answer->report, "chances");
    for (int row = 0; row < rows; row++)
        report_vector(answer->report, NULL, table_at(&grid, row, 0), grid.columns);
    report_close(answer->report);
    report_vector(answer->report, "payoffs", payoffs.cells, payoffs.columns);
    report_end(answer->report);
    table_free(&grid);
    table_free(&by_player);
    table_free(&payoffs);
}

static bool answer_correlated(const struct answer *answer)
{
    struct table goal = table_new(1, answer->game->payoffs.rows);
    struct table chances = {0};
    bool ok = read_goal(answer, &goal) && correlated_solve(answer->game, &goal, &chances,
                                                           answer->call->task, answer->call->error);
    if (ok)
        report_correlated(answer, &chances);
    table_free(&goal);
    table_free(&chances);
    return ok;
}

static bool answer_classify(const struct answer *answer)
{
    const struct game *game = answer->game;
    bool constant = game_has_constant_sum(game);
    struct table sums = table_new(1, game->payoffs.rows);
    for (int cell = 0; cell < sums.columns; cell++)
        cell_total(sums.cells + cell, game, cell);
    const char *sum = !constant ? "variable" : mpq_sgn(sums.cells) ? "constant" : "zero";
    report_say(answer->report, "A finite %s-sum game of %d player%s%s, with simultaneous moves. %s",
               sum, game->player_count, plural(game->player_count),
               game_is_symmetric(game) ? ", symmetric" : "",
               constant && game->player_count == 2
                   ? "It is antagonistic: one's gain is the other's loss."
               : game->player_count > 2 ? "Coalitions are possible."
                                        : "It may be played with or without agreements.");
    if (answer->working)
        report_say(answer->report, "The cells' sums run from %s to %s.",
                   number_label(table_row_extreme(&sums, 0, -1), answer->decimals).text,
                   number_label(table_row_extreme(&sums, 0, 1), answer->decimals).text);
    report_begin(answer->report);
    report_list(answer->report, "strategies");
    for (int player = 0; player < game->player_count; player++)
        report_int(answer->report, NULL, game->players[player].count);
    report_close(answer->report);
    report_string(answer->report, "sum", sum);
    report_bool(answer->report, "antagonistic", constant && game->player_count == 2);
    report_bool(answer->report, "symmetric", game_is_symmetric(game));
    report_end(answer->report);
    table_free(&sums);
    return true;
}

static bool run_nash(struct call *call)
{
    return answer_for_game(call, "GAME", true, answer_nash);
}

static bool run_pure(struct call *call)
{
    return answer_for_game(call, "GAME", false, answer_pure);
}

static bool run_value(struct call *call)
{
    return answer_for_game(call, "GAME", true, answer_value);
}

static bool run_reply(struct call *call)
{
    return answer_for_game(call, "GAME", true, answer_reply);
}

static bool run_correlated(struct call *call)
{
    return answer_for_game(call, "GAME", false, answer_correlated);
}

static bool run_classify(struct call *call)
{
    return answer_for_game(call, "GAME", false, answer_classify);
}

const struct command matrix_equilibrium_commands[] = {
    {"nash", "Find every extreme equilibrium of a game of two players",
     "nash '3 0; 1 8' '4 1; 2 3'", PARAMETERS(GAME_ARGUMENTS("GAME"), ANSWER_OPTIONS), run_nash,
     .slow = true},
    {"pure", "Find the pure equilibria, for any number of players", "pure chicken",
     PARAMETERS(GAME_ARGUMENTS("GAME"), ANSWER_OPTIONS), run_pure, .slow = true},
    {"value", "Find the value and the optimal mixtures of a constant-sum game",
     "value '2 -3; 4 -1'", PARAMETERS(GAME_ARGUMENTS("GAME"), ANSWER_OPTIONS), run_value,
     .slow = true},
    {"reply", "Find the best row against an opponent who is only sometimes rational",
     "reply cards --rational 1/2",
     PARAMETERS(GAME_ARGUMENTS("GAME"),
                {"--rational", "the chance that he plays optimally, and not at random",
                 .shown = "P", .required = true},
                ANSWER_OPTIONS),
     run_reply, .slow = true},
    {"correlated", "Find the best correlated equilibrium, by default for the sum",
     "correlated chicken --weights 2,1",
     PARAMETERS(GAME_ARGUMENTS("GAME"),
                {"--weights", "how much each player's payoff counts", .shown = "W,..."},
                {"--goal", "each cell's worth instead", .shown = "MATRIX"}, ANSWER_OPTIONS),
     run_correlated, .slow = true},
    {"classify", "Say what kind of game it is", "classify prisoners",
     PARAMETERS(GAME_ARGUMENTS("GAME"), ANSWER_OPTIONS), run_classify, .slow = true},
    {0},
};
