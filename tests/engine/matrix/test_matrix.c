/* The matrix engine, on games whose answers are in the textbooks. */
#include "base/shared.h"
#include "engine/matrix/dominance.h"
#include "engine/matrix/format/formats.h"
#include "engine/matrix/nash.h"
#include "engine/matrix/zero_sum.h"
#include "support/testing.h"

static struct game *game_of(const char *typed)
{
    struct reading reading = {.as = READ_AS_IT_FITS};
    struct error error;
    struct game *game = game_from_typed(typed, NULL, &reading, &error);
    assert_non_null(game);
    reading_free(&reading);
    return game;
}

static void assert_number(mpq_srcptr number, const char *expected)
{
    assert_string_equal(number_label(number, AS_FRACTION).text, expected);
}

TEST(a_zero_sum_game_has_its_value_and_mixtures)
{
    struct game *game = game_of("3 -1; -2 5");
    struct table payoffs = game_utilities(game, ROW_PLAYER);
    struct zero_sum answer;
    assert_true(zero_sum_solve(&answer, &payoffs, true, NULL));
    assert_number(answer.value, "13/11");
    assert_number(answer.optimal[ROW_PLAYER].items[0].cells, "7/11");
    assert_number(answer.optimal[COLUMN_PLAYER].items[0].cells, "6/11");
    zero_sum_free(&answer);
    table_free(&payoffs);
    shared_release(game);
}

TEST(equilibria_are_counted_by_component)
{
    static const struct {
        const char *game;
        int equilibria, components;
    } cases[] = {
        {"3,3 0,5; 5,0 1,1", 1, 1},                      /* the prisoners' dilemma */
        {"2,1 0,0; 0,0 1,2", 3, 3},                      /* the battle of the sexes */
        {"1,1 1,1; 1,1 1,1", 4, 1},                      /* where nothing matters */
        {"1,1 0,0 0,0; 0,0 1,1 0,0; 0,0 0,0 1,1", 7, 7}, /* one for each set of strategies */
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct game *game = game_of(cases[i].game);
        struct equilibria found = nash_solve(game, &(struct task){0});
        assert_true(found.is_complete);
        assert_int_equal(found.count, cases[i].equilibria);
        assert_int_equal(found.component_count, cases[i].components);
        equilibria_free(&found);
        shared_release(game);
    }
}

static enum domination domination_of_last_row(const char *typed, bool by_mixtures)
{
    static const struct removals none;
    struct game *game = game_of(typed);
    struct removal last = {ROW_PLAYER, (short)(game->players[ROW_PLAYER].count - 1)};
    struct table by = {0};
    enum domination kind = dominance_test(game, &none, last, by_mixtures, &by, NULL);
    table_free(&by);
    shared_release(game);
    return kind;
}

TEST(a_mixture_can_dominate_where_no_pure_strategy_does)
{
    assert_int_equal(domination_of_last_row("3 0; 0 3; 1 1", false), NOT_DOMINATED);
    assert_int_equal(domination_of_last_row("3 0; 0 3; 1 1", true), STRICTLY_DOMINATED);
    assert_int_equal(domination_of_last_row("3 0; 0 3; 2 2", true), NOT_DOMINATED);
    assert_int_equal(domination_of_last_row("3 1; 2 1", false), WEAKLY_DOMINATED);
}

RUN_TESTS(T(a_zero_sum_game_has_its_value_and_mixtures), T(equilibria_are_counted_by_component),
          T(a_mixture_can_dominate_where_no_pure_strategy_does))
