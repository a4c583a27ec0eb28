#include "support/user.h"

static const char skirmish[] =
    "g [       r                          c        E            R       ]";

TEST(a_set_up_is_arranged_and_a_turn_is_built_step_by_step)
{
    user_screen(NULL);
    user_type("arimaa; board small");
    assert_contains(user_keys("Enter Left Enter"), "C [E] M  C");
    assert_contains(user_keys("Space"), "Silver plays 1s");
    user_type("computer none");
    assert_contains(user_keys("Enter Up Up"), "2 steps left: Ed2n Ed3n");
    assert_contains(user_keys("Backspace"), "3 steps left: Ed2n");
    assert_contains(user_keys("a 1 n Enter"), "the square is occupied");
    assert_contains(user_keys("Esc Space"), "[2g Ed2n]");
    user_leave();
}

TEST(pushes_freezing_and_threats_are_shown_and_the_turn_so_far_is_kept)
{
    static const char position[] =
        "g [       r                           c       E            R       ]";
    user_screen(scratch_path("turn"));
    user_type("arimaa; board small; computer none; new --position '%s'", position);
    assert_contains(user_look(80, 24), "~c~");
    assert_contains(user_type("pick 4 4"), " p <c> p ");
    assert_contains(user_keys("Left"), "2 steps left: cd4w Ed3n");
    user_leave();
    user_screen(scratch_path("turn"));
    assert_contains(user_type("arimaa"), "2 steps left: cd4w Ed3n");
    user_type("new --position 's%s'", position + 1);
    assert_contains(user_look(80, 24), "capture threat");
    assert_contains(user_look(80, 24), "!c!");
    user_leave();
}

TEST(a_refused_turn_leaves_the_steps_so_far)
{
    user_script();
    assert_contains(user_fail(1, "arimaa play Ra1 Ea2 Ec2"), "a set-up has 1 elephant, not 2");
    assert_contains(user_fail(1, "play Ra3"), "ranks 1 and 2");
    user_run("play classic, classic; step e2n");
    assert_contains(user_fail(1, "step Ra1n"), "occupied");
    assert_contains(user_run("show --json"), "\"steps\":\"Ee2n\"");
    assert_contains(user_fail(1, "step e3s; done"), "must change the board");
    user_leave();
}

TEST(positions_go_in_and_out_in_both_forms)
{
    user_script();
    assert_int_equal(
        json_number(user_run("arimaa moves --position '%s' --json", skirmish), "count"), 155);
    assert_contains(user_run("best --position 'g [       r%16sR%38sE]' --depth 4 --json", "", ""),
                    "Ra7n");
    user_run("new --position '%s'; save %s; new", skirmish, scratch_path("it.pos"));
    assert_contains(user_run("load %s; position --short", scratch_path("it.pos")), skirmish);
    assert_contains(user_fail(1, "moves --position 'g [R r]'"), "64 characters");
    assert_contains(user_fail(1, "moves --position 'g [EE%62s]'", ""), "more than 1 elephant");
    user_leave();
}

TEST(a_record_keeps_its_tags_comments_and_variations)
{
    user_script();
    user_run("arimaa play classic, wing, e2nn; comment 'Out #1'; back; play a2n; goto 0; play "
             "dogs; tag Gold Zoë");
    char *record = alloc_string(user_run("record"));
    assert_contains(record, "2g Ee2n Ee3n\n# Out #1\nvariation\n2g Da2n\nvariation\n1g Ra1");
    user_run("save %s; save %s --append", scratch_path("two.arimaa"), scratch_path("two.arimaa"));
    assert_contains(user_run("load %s", scratch_path("two.arimaa")), "2 games");
    assert_string_equal(user_run("game 2 --output /dev/null; record"), record);
    assert_contains(
        user_fail(1, "load %s",
                  scratch_text("bad", "1w classic\n1b classic\n2w Ee2n\n2b takeback\n2w Ra1n\n")),
        "bad:5: game 1: 2g: Ra1n: the square is occupied");
    free(record);
    user_leave();
}

TEST(search_beats_greed)
{
    user_script();
    assert_contains(user_run("arimaa match 4 greedy --games 2 --time 60 --seed 1 --json"),
                    "\"wins\":[2,0]");
    user_leave();
}

RUN_TESTS(T(a_set_up_is_arranged_and_a_turn_is_built_step_by_step),
          T(pushes_freezing_and_threats_are_shown_and_the_turn_so_far_is_kept),
          T(a_refused_turn_leaves_the_steps_so_far), T(positions_go_in_and_out_in_both_forms),
          T(a_record_keeps_its_tags_comments_and_variations), T(search_beats_greed))
