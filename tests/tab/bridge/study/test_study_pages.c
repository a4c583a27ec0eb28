/* Odds, trials and scoring, by command and on their pages. */
#include "support/user.h"

#include <math.h>

TEST(the_tables_have_their_exact_values)
{
    static const struct {
        const char *table, *row;
        double percent;
    } cases[] = {{"hcp", "\"value\":10,", 9.4051},
                 {"side-hcp", "\"value\":20,", 8.2222},
                 {"shapes", "\"7510\"", 0.1085},
                 {"fits", "\"value\":9,", 28.0999},
                 {"their-fits", "\"ours 13\",\"value\":12,", 4.6367},
                 {"splits", "\"4-2\"", 48.4472},
                 {"running", "queen\",\"value\":11,", 99.9958},
                 {"running", "holding\",\"value\":8,", 19.0749},
                 {"major-fits", "fit\",\"value\":\"both, unequal", 3.0276},
                 {"events", "with a fit", 1.1112},
                 {"acol", "\"pass\"", 56.7473},
                 {"acol", "\"2H\"", 1.2095},
                 {"sayc", "\"1D\",\"value\":\"four", 40.3034},
                 {"precision", "\"2C\"", 3.1422},
                 {"splits --missing 1 --vacant 9,3", "\"1-0\"", 75}};
    user_script();
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *rows = user_run("odds %s --json", cases[i].table);
        assert_contains(rows, cases[i].row);
        assert_near(json_number(strstr(rows, cases[i].row), "percent"), cases[i].percent, 0.0005);
    }
    assert_contains(user_run("odds shapes --json"), "13-0-0-0");
}

TEST(samples_agree_with_every_exact_table)
{
    int rows = 0;
    user_script();
    for (const char *row = user_run("simulate --deals 2000000 --seed 1 --json"); *row;
         row = strchr(row, '\n') + 1, rows++) {
        double expected = json_number(row, "exact") / 100 * json_number(row, "trials");
        assert_near(json_number(row, "count"), expected, 4.5 * sqrt(expected) + 2);
    }
    assert_in_range(rows, 250, 300);
}

TEST(a_trial_compares_contracts_and_leads)
{
    user_script();
    const char *rows =
        user_run("trial 7S:N 6S:N --north AKQJT98765432... --deals 3 --vul all --json");
    assert_contains(rows, "\"makes\":100.00,\"makes_error\":0.00,\"tricks\":13.000,\"score\":2210."
                          "0,\"score_error\":0.0,\"imps\":13.000");
    rows = user_run("leads 3NT --west AKQJT.432.432.32 --south 432.AKQ.AKQ.AKQJ --north "
                    "765.JT9.JT9.T987 --deals 2 --json");
    assert_contains(rows, "\"lead\":\"SA\",\"deals\":2,\"makes\":0.00,\"makes_error\":0.00,"
                          "\"tricks\":8.000,\"score\":50.0");
    assert_contains(rows, "\"lead\":\"H4\",\"deals\":2,\"makes\":100.00");
    assert_contains(user_fail(1, "leads 3NT --west AK"), "fix all of that hand");
    assert_contains(user_fail(1, "trial 3NT --west AK --east A"), "held twice");
}

TEST(scores_imps_and_matchpoints)
{
    user_script();
    assert_string_equal(user_run("score 4SX 7 --vulnerable --json"), "{\"score\":-800}\n");
    assert_string_equal(user_run("score 1NTXX +1 --json"), "{\"score\":760}\n");
    assert_string_equal(user_run("imps -420 --json; imps 430 --json; imps 620 170 --json"),
                        "{\"imps\":-9}\n{\"imps\":10}\n{\"imps\":10}\n");
    assert_contains(user_run("matchpoints 420 450 420 -50 --json"),
                    "{\"score\":420,\"percent\":50.00,");
    assert_contains(user_run("breakeven --json"),
                    "\"grand slam\",\"vulnerable\":true,\"won\":13,\"lost\":17,\"imps\":56.7");
    assert_contains(user_fail(1, "score 7NT +1"), "0 to 13 tricks");
    const char *file = scratch_text(
        "club.pbn",
        "[Board \"1\"]\n[Deal \"N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. -\"]\n"
        "[ScoreTable \"PairId_NS\\2R;Contract;Declarer;Result;Score_NS;Score_EW\"]\n1 4S N 10 "
        "\"420\" -\n\"2 b\" 4H E 10 - -\n3 - - - A60 -\n");
    const char *table = user_run("matchpoints %s --json", file);
    assert_contains(
        table,
        "\"ns\":\"2 b\",\"ew\":\"\",\"contract\":\"4H E =\",\"score\":-420,\"percent\":0.00");
    assert_contains(table, "1 row without a bridge score");
}

TEST(the_pages_work_by_key_and_are_saved)
{
    user_screen(scratch_path("state"));
    assert_contains(user_type("odds shapes"), "4432      21.5512  ██");
    assert_contains(user_type("simulate --deals 1000 --seed 1"), "Sampled   (95%)");
    assert_contains(user_type("suit AQx xxx --vacant 12,13"), "Vacant  W 12, E 13");
    assert_contains(user_keys("Left"), "[ 2 tricks]");
    assert_contains(user_keys("] Up"), "[5♠]");
    assert_contains(user_type("fix S AKQJ.AKQ.AKQ.AKQ; where spades(north) == 9"), "♠T98765432♥");
    assert_contains(user_type("trial 7NT --deals 2"), "100.0 ±");
    assert_contains(user_type("where hcp(nord) > 1"), "column 5: expected north");
    user_screen(scratch_path("state"));
    assert_contains(user_look(80, 24), "spades(north) == 9");
    assert_contains(user_keys("d"), "board 1/16");
    assert_contains(user_type("page suits"), "North AQ5");
    user_leave();
}

TEST(a_chained_comparison_is_refused_but_in_a_script_for_dealer)
{
    user_script();
    assert_contains(user_fail(1, "deal --where '15 <= hcp(south) <= 17'"), "is no range");
    assert_contains(user_run("dealer %s", scratch_text("chain", "produce 1 condition 1 < 2 < 3")),
                    "is no range");
    assert_null(strstr(user_run("deal --where '(1 < 2) < 3 and 2 > 1'"), "is no range"));
}

RUN_TESTS(T(a_chained_comparison_is_refused_but_in_a_script_for_dealer),
          T(the_tables_have_their_exact_values), T(samples_agree_with_every_exact_table),
          T(a_trial_compares_contracts_and_leads), T(scores_imps_and_matchpoints),
          T(the_pages_work_by_key_and_are_saved))
