/* Time controls, and the clocks, values and marks that sites put in their records. */
#include "support/user.h"
#include "tab/board/clock.h"

static struct game_clock clock_for(const char *text, bool has_reserve)
{
    struct time_control control;
    assert_true(time_control_parse(text, has_reserve, &control));
    return clock_set(control);
}

/* The first side takes so long over a move; this is its face afterwards. */
static struct label after_move(struct game_clock *clock, double seconds)
{
    clock->since = 0;
    clock->left[0] -= seconds;
    clock_press(clock, 0);
    return clock_face(clock, 0, false);
}

TEST(a_stage_of_so_many_moves_repeats_or_gives_way_to_the_last)
{
    struct game_clock clock = clock_for("2/90+30", false);
    assert_string_equal(after_move(&clock, 60).text, "1:29:30/1");
    assert_string_equal(after_move(&clock, 60).text, "2:59:00/2");
    after_move(&clock, 30);
    assert_string_equal(after_move(&clock, 30).text, "4:29:00/2");
    clock = clock_for("1/10+30:5+2", false);
    assert_string_equal(after_move(&clock, 30).text, "15:00");
    assert_string_equal(after_move(&clock, 10).text, "14:52");
}

TEST(overtime_starts_again_and_periods_that_run_out_are_lost)
{
    struct game_clock clock = clock_for("1+3x30", false);
    struct effort effort = {0};
    assert_string_equal(after_move(&clock, 50).text, "0:10");
    assert_string_equal(after_move(&clock, 39).text, "0:30 (3)");
    assert_string_equal(after_move(&clock, 31).text, "0:30 (2)");
    clock.since = 0;
    clock_allot(&clock, 0, &effort);
    assert_true(effort.seconds > 10 && effort.seconds < 30);
    clock = clock_for("1m+2/5m", false);
    assert_string_equal(after_move(&clock, 70).text, "4:50/1");
    assert_string_equal(after_move(&clock, 200).text, "5:00/2");
}

TEST(arimaa_banks_a_share_of_what_is_unused_and_charges_overruns_in_full)
{
    struct game_clock clock = clock_for("30s/4m", true);
    assert_string_equal(after_move(&clock, 10).text, "0:30+4:20");
    clock = clock_for("0:30/4/50/4:15/0/2", true);
    assert_int_equal((int)clock_left(&clock, 0, false), 120);
    assert_string_equal(after_move(&clock, 10).text, "0:30+4:10");
    assert_string_equal(after_move(&clock, 0).text, "0:30+4:15");
    assert_string_equal(after_move(&clock, 90).text, "0:30+3:15");
}

TEST(a_game_on_a_clock_is_saved_with_its_control_and_times)
{
    user_script();
    const char *record = user_run("chess clock 40/90+30:30+30; e4; record");
    assert_contains(record, "[TimeControl \"40/5400+30:1800+30\"]");
    assert_contains(record, "1. e4 {[%clk 1:30:30]}");
    record = user_run("go clock 0+5x30; play e5; record");
    assert_contains(record, "TM[0]");
    assert_contains(record, "OT[5x30 byo-yomi]");
    assert_contains(record, "B[ee]BL[30.0]OB[5]");
    assert_contains(user_run("new; clock 10+25/5; play e5; record"), "OT[25/300 Canadian]");
    assert_contains(user_run("arimaa clock 30s/4m/75; play; record"), "30s/4m/75/0/0/0");
    assert_lacks(user_run("chess new; clock off; e4; record"), "clk");
    user_leave();
}

TEST(a_takeback_or_a_variation_puts_the_clock_back)
{
    user_script();
    assert_contains(user_run("chess clock 5+3; play d4 d5; takeback; takeback; e4; record"),
                    "1. e4 {[%clk 0:05:03]}");
    assert_contains(user_run("play e5 Nf3; back; Bc4; record"), "{[%clk 0:05:06]}) *");
    assert_contains(user_run("new; clock 2/1:10; play e4 e5 Nf3; takeback; show"), "1:00/1");
    assert_contains(user_run("new; clock off; play e4 e5; clock 2/1; play Nf3; takeback; show"),
                    "1:00/2");
    assert_contains(user_run("go clock 0+3/5; play e5 c3 g7; takeback; show"), "5:00/2");
    user_run("arimaa level 1; clock 30s/4m; play; play; play; takeback; play; takeback");
    assert_contains(user_run("show"), "0:30+4:30");
    assert_lacks(user_run("show"), "0:30+5");
    user_leave();
}

TEST(the_records_own_control_goes_on_from_its_times)
{
    const char *game = scratch_text("timed.pgn", "[TimeControl \"40/5400+30\"]\n\n"
                                                 "1. e4 {[%clk 1:20:00]} e5 {[%clk 1:10:00]} *\n");
    user_script();
    user_run("chess load %s; goto end", game);
    assert_contains(user_run("clock 40/90+30; show"), "1:10:00/39");
    assert_contains(user_run("clock 40/90; show"), "1:30:00/40");
    assert_contains(user_run("clock 40/90 --resume; show"), "1:10:00/39");
    assert_contains(user_fail(1, "new; clock 5+3 --resume"), "no times");
    assert_lacks(user_run("clock 5+3; play e4 e5; clock 1+0; Nf3; record"), "TimeControl");
    assert_contains(user_run("new; clock off; e4; tag TimeControl 600; clock 1+0; record"),
                    "[TimeControl \"600\"]");
    assert_contains(user_run("new; clock 5+3; play e4 f5 Qh5; back; forward; show"),
                    "Clocks wait. Check");
    user_run("go load '(;SZ[9]TM[60]OT[5x30 byo-yomi];B[ee]BL[30]OB[2])'; goto end");
    assert_contains(user_run("clock 1+5x30; show"), "0:30 (2)");
    user_leave();
}

TEST(a_loss_on_time_stops_the_clock_until_the_next_game)
{
    struct label folder = label_printf("%s", scratch_path("fallen"));
    user_screen(folder.text);
    user_type("chess computer none; clock 5+3; e4; resign --on-time");
    user_screen(folder.text);
    assert_contains(user_type("chess e5; record"), "1. e4 {[%clk 0:05:03]} 1... e5 1-0");
    assert_contains(user_type("new; d4; record"), "1. d4 {[%clk 0:05:03]}");
    user_leave();
}

TEST(the_side_that_the_computer_opens_for_is_named_for_it)
{
    user_script();
    assert_contains(user_run("chess level 1; computer black; e4; record"),
                    "[White \"?\"]\n[Black \"kibitzer level 1\"]");
    assert_lacks(user_run("record"), "????");
    assert_lacks(user_run("takeback; computer none; play e4 e5; record"), "kibitzer");
    assert_contains(user_run("new; tag Black Deep; computer black; e4; record"),
                    "[Black \"Deep\"]");
    user_leave();
}

TEST(a_control_that_makes_no_sense_is_refused)
{
    static const char *const cases[] = {"",       "0",      "5+",  "0/90", "10+0x30",
                                        "10+5x0", "30s/4m", "5+q", "x"};
    struct time_control control;
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_false(time_control_parse(cases[i], false, &control));
    assert_false(time_control_parse("30s/4m/100/0/8", true, &control));
}

TEST(overtime_is_there_after_a_restart)
{
    struct label folder = label_printf("%s", scratch_path("clocks"));
    user_screen(folder.text);
    assert_contains(user_type("go clock 0+5x30"), "0:30 (5)");
    assert_contains(user_type("arimaa clock 30s/4m"), "0:30+4:00");
    user_leave();
    user_screen(folder.text);
    assert_contains(user_type("go"), "0:30 (5)");
    assert_contains(user_type("arimaa"), "0:30+4:00");
    user_leave();
}

TEST(commands_in_comments_become_clocks_marks_and_the_graph_and_are_written_back)
{
    const char *path = scratch_text(
        "site.pgn",
        "1. e4 {[%eval 0.2] [%clk 1:00:07]} e5 {[%eval 0.3,20] [%clk 0:02:58.4] Solid. [%csl Rf7]"
        "[%cal Gd1h5] [%emt 0:00:02]} 2. Qh5 {[%eval -0.3]} Ke7 {[%eval #1] [%clk soon]} *");
    user_screen(NULL);
    const char *screen = user_type("chess load %s; board small; goto 2", path);
    assert_contains(screen, "1:00:07");
    assert_contains(screen, "2:59");
    assert_contains(screen, "Solid. [%emt 0:00:02] (red f7, green d1-h5)");
    assert_contains(screen, "(p)");
    assert_contains(screen, "(Q)");
    assert_contains(screen, "> <");
    assert_contains(user_keys("]"), "2...Ke7??");
    assert_contains(user_keys("Down"), "2...Ke7  #1  by the record");
    assert_contains(user_keys("["), "[%clk soon]");
    user_leave();
    user_script();
    const char *record = user_run("chess load %s; goto 1; comment 'Best. [%%eval 9]'; record",
                                  scratch_path("site.pgn"));
    assert_contains(record, "{Best. [%eval 9] [%clk 1:00:07]}");
    assert_contains(record, "Rf7][%cal");
    user_leave();
}

TEST(an_sgf_has_its_clocks_marks_and_labels_drawn)
{
    user_screen(NULL);
    const char *screen =
        user_type("go load %s; goto 2",
                  scratch_text("marks.sgf",
                               "(;SZ[9];B[ii]BL[95.5];W[ih]WL[61]LB[aa:12][ca:A][ea:long]TR[ga])"));
    assert_contains(screen, "12· A · * · ^");
    assert_contains(screen, "1:36");
    assert_contains(screen, "1:01");
    user_leave();
}

RUN_TESTS(T(a_stage_of_so_many_moves_repeats_or_gives_way_to_the_last),
          T(overtime_starts_again_and_periods_that_run_out_are_lost),
          T(arimaa_banks_a_share_of_what_is_unused_and_charges_overruns_in_full),
          T(a_control_that_makes_no_sense_is_refused), T(overtime_is_there_after_a_restart),
          T(commands_in_comments_become_clocks_marks_and_the_graph_and_are_written_back),
          T(a_game_on_a_clock_is_saved_with_its_control_and_times),
          T(the_side_that_the_computer_opens_for_is_named_for_it),
          T(a_takeback_or_a_variation_puts_the_clock_back),
          T(the_records_own_control_goes_on_from_its_times),
          T(a_loss_on_time_stops_the_clock_until_the_next_game),
          T(an_sgf_has_its_clocks_marks_and_labels_drawn))
