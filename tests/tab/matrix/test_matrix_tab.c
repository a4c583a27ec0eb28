/* Game theory: the textbook answers, the formats, and the pages. */
#include "base/random.h"
#include "base/shared.h"
#include "engine/matrix/cooperation.h"
#include "engine/matrix/format/formats.h"
#include "engine/matrix/nash.h"
#include "support/user.h"

#define TWO_MATRICES "'3 0; 1 8' '4 1; 2 3'"

static void begin(void)
{
    user_script();
    user_run("matrix");
}

TEST(equilibria_are_exact_and_grouped)
{
    begin();
    assert_contains(
        user_run("nash " TWO_MATRICES " --json"),
        "{\"row\":[\"1/4\",\"3/4\"],\"column\":[\"4/5\",\"1/5\"],\"payoffs\":[\"12/5\",\"5/2\"],");
    assert_contains(user_run("nash " TWO_MATRICES " --decimals 2"),
                    "0.25 r1 + 0.75 r2 against 0.80 c1 + 0.20 c2 pays (2.40, 2.50)");
    assert_contains(user_run("nash '3 3; 2 5; 0 6' '3 3; 2 6; 3 1'"),
                    "3 extreme equilibria, in 2 components.");
    assert_contains(user_run("nash '0 0; 0 0'"), "4 extreme equilibria, in 1 component.");
    assert_contains(user_run("nash '1e150 0; 0 1e-30' '1 0; 0 1'"), "3 extreme equilibria.");
    assert_contains(user_run("nash prisoners"), "talk against talk costs (6, 6)\n1 extreme");
    assert_contains(user_run("value '2 -3; 4 -1' --json"),
                    "{\"value\":\"-1\",\"lower\":\"-1\",\"upper\":\"-1\",\"saddle\":true,\"rows\":["
                    "[\"0\",\"1\"]]");
    assert_contains(user_run("value rock-paper-scissors"),
                    "Row plays 1/3 rock + 1/3 paper + 1/3 scissors");
    assert_contains(user_run("reply cards --rational 1/2"), "Play eight, for 1/4.");
    assert_contains(
        user_run("correlated chicken --json"),
        "{\"chances\":[[\"1/2\",\"1/4\"],[\"1/4\",\"0\"]],\"payoffs\":[\"21/4\",\"21/4\"]}");
    assert_contains(user_run("classify '1 2; 3 4' '4 3; 2 1' --json"),
                    "\"sum\":\"constant\",\"antagonistic\":true");
    assert_contains(user_run("dominance '3 0; 0 3; 1 1'"),
                    "Row drops r3: 1/2 r1 + 1/2 r2 is always better.");
    assert_contains(user_run("dominance '2 0 1; 0 2 3; 1 1 1' '0 0 0; 0 0 0; 0 0 0' --weak"),
                    "1/2 r1 + 1/2 r2 is never worse");
}

static struct game *random_game(struct random *random, int most)
{
    struct error error;
    struct game *game =
        game_new(2, (int[]){1 + random_below(random, 5), 1 + random_below(random, 5)}, &error);
    for (int i = 0; i < 2 * game->payoffs.rows; i++)
        mpq_set_si(game->payoffs.cells + i, random_below(random, most) - 1, 1);
    return game;
}

TEST(nobody_can_do_better_in_any_equilibrium_or_bargain)
{
    struct random random = random_from_seed(1);
    struct table sums = table_new(1, 3);
    for (int trial = 0; trial < 300; trial++) {
        struct game *game = random_game(&random, trial % 2 ? 4 : 1000);
        struct equilibria found = nash_solve(game, NULL);
        struct cooperation agreed;
        assert_true(found.count > 0 && found.is_complete &&
                    cooperation_solve(&agreed, game, trial % 3, NULL));
        for (int i = 0; i < 2 * found.count; i++) {
            mpq_srcptr mixtures[2] = {
                found.mixtures[0].items[found.items[i / 2].mixtures[0]].cells,
                found.mixtures[1].items[found.items[i / 2].mixtures[1]].cells};
            struct table utilities = game_utilities(game, i % 2);
            nash_expected_payoff(sums.cells, game, i % 2, mixtures[0], mixtures[1]);
            for (int row = 0; row < utilities.rows; row++) {
                table_row_expectation(sums.cells + 1, &utilities, row, mixtures[!(i % 2)]);
                assert_true(mpq_cmp(sums.cells + 1, sums.cells) <= 0);
            }
            table_free(&utilities);
        }
        double gains[2];
        for (int player = 0; player < 2; player++)
            gains[player] = mpq_get_d(table_at(&agreed.pairs, BARGAIN, player)) -
                            mpq_get_d(table_at(&agreed.pairs, GUARANTEED, player));
        assert_true(gains[0] >= 0 && gains[1] >= 0);
        for (int pair = 0; pair < game->payoffs.rows * game->payoffs.rows; pair++) {
            double middle[2];
            for (int player = 0; player < 2; player++)
                middle[player] =
                    (mpq_get_d(table_at(&game->payoffs, pair % game->payoffs.rows, player)) +
                     mpq_get_d(table_at(&game->payoffs, pair / game->payoffs.rows, player))) /
                        2 -
                    mpq_get_d(table_at(&agreed.pairs, GUARANTEED, player));
            assert_true(middle[0] < 0 || middle[1] < 0 ||
                        middle[0] * middle[1] <= gains[0] * gains[1] + 1e-6);
            assert_false(middle[0] >= gains[0] && middle[1] >= gains[1] &&
                         middle[0] + middle[1] > gains[0] + gains[1] + 1e-6);
        }
        cooperation_free(&agreed);
        equilibria_free(&found);
        shared_release(game);
    }
    table_free(&sums);
}

TEST(cooperation_and_decisions_match_the_textbook)
{
    begin();
    assert_contains(user_run("cooperate " TWO_MATRICES " --json"),
                    "{\"guaranteed\":[\"1\",\"2\"],\"joint\":\"11\",\"halves\":[\"11/2\",\"11/"
                    "2\"],\"contribution\":[\"99/19\",\"110/"
                    "19\"],\"surplus\":[\"5\",\"6\"],\"bargaining\":[\"7\",\"16/5\"],");
    assert_contains(user_run("cooperate " TWO_MATRICES " --json --mixed"), "[\"12/5\",\"5/2\"]");
    assert_contains(user_run("cooperate '0 0; 0 0' --json"), "\"contribution\":null");
    assert_contains(user_run("coalition 12=1 13=1 123=1 --json"),
                    "\"shapley\":[\"2/3\",\"1/6\",\"1/6\"],\"core\":[[\"1\",\"0\",\"0\"]]");
    assert_contains(user_run("coalition 12=1 13=1 23=1 123=1"), "The core is empty");
    assert_contains(user_run("coalition Ann=1 Bob=2 Ann+Bob=7/2"), "corners: (1, 5/2), (3/2, 2)");
    assert_contains(user_run("decide weather --optimism 3/4 --chances .4,.1,.1,.4 --json"),
                    "{\"laplace\":{\"rows\":[2],\"value\":\"23/"
                    "4\"},\"wald\":{\"rows\":[1],\"value\":\"4\"},\"savage\":{\"rows\":[4],"
                    "\"value\":\"6\"},\"hurwicz\":{\"rows\":[3],\"value\":\"37/"
                    "4\"},\"risk\":{\"rows\":[3],\"value\":\"27/5\"},");
    assert_contains(user_run("decide '1 2; 2 1' --json"), "\"wald\":{\"rows\":[1,2],");
    assert_contains(user_run("decide weather"), "rye wins at an optimism of 0 to 3/10");
}

TEST(every_format_reads_alike_and_is_written_back)
{
    static const char *const files[][2] = {
        {"a.nfg", "NFG 1 D \"a \\\"b\\\"\" { \"1\" \"2\" } { 2 2 }\n3 4 1 2 0 1 0.8e1 1/2"},
        {"b.nfg", "NFG 1 R \"\" { \"\" \"\" } { { \"U\" \"U\" } { \"L\" \"R\" } } \"note\" { { "
                  "\"\" 3, 4 } { \"\" 1 2 } { \"\" 0 1 } { \"\" 8 .5 } } 1 2 3 4"},
        {"c.txt", "2 2\n\n3 0\n1 8\n\n4 1\n2 1/2\n"},
        {"d.csv", "\xEF\xBB\xBFMy game;;\r\n;;\r\n;left;right\r\nup;(3; 4);0 | 1\r\n;;\r\ndown;1, "
                  "2;8,0 | 0,5\r\n"},
        {"e.csv", ",4,9\n6,\"3,4\",\"0,1\"\n8,\"(1, 2)\",\"8, 0.5\"\n"},
        {"f.csv", "Row's\n,L,R\nU,3,0\nD,1,8\n\nColumn's\n,L,R\nU,4,1\nD,2,50%\n"},
    };
    const char *payoffs = "\"payoffs\":[[\"3\",\"4\"],[\"1\",\"2\"],[\"0\",\"1\"],[\"8\",\"1/2\"]]";
    begin();
    for (int i = 0; i < COUNT_OF(files); i++) {
        user_run("load %s", scratch_text(files[i][0], files[i][1]));
        assert_contains(user_run("show --json"), payoffs);
        for (int format = 0; format < 3; format++) {
            const char *path =
                scratch_path((const char *[]){"out.csv", "out.nfg", "out.txt"}[format]);
            user_run("save %s --force; new; load %s", path, path);
            assert_contains(user_run("show --json"), payoffs);
        }
    }
    user_run("load %s", scratch_text("g.csv", "1,5;2\n3;-4,25\n"));
    assert_contains(user_run("show --json"),
                    "[[\"3/2\",\"-3/2\"],[\"3\",\"-3\"],[\"2\",\"-2\"],[\"-17/4\",\"17/4\"]]");
    assert_string_equal(
        user_run(
            "pure %s --json",
            scratch_text("h.nfg", "NFG 1 R \"\" {\"\" \"\" \"\"} {2 1 2} 1 1 1 0 0 1 0 0 0 1 1 0")),
        "{\"strategies\":[1,1,1],\"payoffs\":[\"1\",\"1\",\"1\"],\"read\":\"2x1x2, a payoff for "
        "each of 3 players\"}\n");
}

TEST(bad_input_is_refused_with_its_place)
{
    begin();
    assert_contains(user_fail(1, "nash '1 2; 3'"), "row 2 has 1 payoff, but row 1 has 2");
    assert_contains(user_fail(1, "nash '1 2; 3 4/0'"),
                    "row 2, column 2: 4/0 has a zero denominator");
    assert_contains(user_fail(1, "nash '1 2' '1 2; 3 4'"),
                    "the first matrix is 1x2, but the second is 2x2");
    assert_contains(user_fail(1, "nash '1 1e999999999'"), "an exponent may be");
    assert_contains(
        user_fail(1, "nash %s", scratch_text("few.nfg", "NFG 1 R \"\" {\"\" \"\"} {2 2}\n1 2 3\n")),
        "line 2: the game needs 8 payoffs, but there are only 3");
    assert_contains(
        user_fail(1, "nash %s", scratch_text("many.nfg", "NFG 1 R \"\" {\"\" \"\"} {1 1} 1 2 3")),
        "more entries");
    assert_contains(
        user_fail(1, "nash %s", scratch_text("huge.nfg", "NFG 1 R \"\" {\"\" \"\"} {999 999}")),
        "at most 500,000 payoffs");
    assert_contains(user_fail(1, "nash %s", scratch_text("few.txt", "2 2\n1 2\n3 4\n1 2\n")),
                    "needs 8 payoffs, but there are 6");
    assert_contains(user_fail(1, "nash %s", scratch_text("a.csv", "\"1,000\",2\n")),
                    "could be one number or two");
    assert_contains(user_fail(1, "decide '1 2' --chances 0.5,0.6"), "add up to 11/10, not 1");
    assert_contains(user_fail(1, "value chicken"), "has no value");
}

TEST(a_stopped_search_gives_what_it_found)
{
    struct error error;
    struct game *game = game_new(2, (int[]){30, 30}, &error);
    for (int cell = 0; cell < 900; cell += 31) {
        mpq_set_si(table_at(&game->payoffs, cell, 0), 1, 1);
        mpq_set_si(table_at(&game->payoffs, cell, 1), 1, 1);
    }
    struct equilibria found = {0};
    for (double seconds = 0.02; !found.count; seconds *= 2) { /* NOLINT(cert-flp30-c) */
        equilibria_free(&found);
        found = nash_solve(game, &(struct task){.deadline = clock_now() + seconds});
        assert_false(found.is_complete);
    }
    equilibria_free(&found);
    shared_release(game);
}

TEST(the_grid_follows_each_key_and_is_saved)
{
    user_screen(scratch_path("state"));
    assert_contains(user_type("matrix"), "3 extreme equilibria");
    const char *screen = user_keys("1 5 / 2");
    assert_contains(screen, "[15/2*]");
    assert_contains(screen, "1 extreme equilibrium");
    assert_contains(screen, "dare<");
    assert_contains(user_keys("d"), "Row drops dare: swerve is always better.");
    user_screen(scratch_path("state"));
    assert_contains(user_look(80, 24), "(dare)");
    assert_contains(user_type("add row wait; set wait dare 9 9; name players Ann Bob"),
                    "wait against dare pays (9, 9)");
    assert_contains(user_keys("]"), "B Nash bargaining");
    assert_contains(user_keys("] +"), "Optimism 11/20");
    user_leave();
}

RUN_TESTS(T(equilibria_are_exact_and_grouped),
          T(nobody_can_do_better_in_any_equilibrium_or_bargain),
          T(cooperation_and_decisions_match_the_textbook),
          T(every_format_reads_alike_and_is_written_back), T(bad_input_is_refused_with_its_place),
          T(a_stopped_search_gives_what_it_found), T(the_grid_follows_each_key_and_is_saved))
