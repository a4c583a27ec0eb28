#include "support/user.h"

TEST(a_stone_is_placed_by_key_typing_or_mouse_and_the_computer_answers)
{
    user_screen(NULL);
    user_type("go");
    assert_contains(user_keys("Enter"), "White plays 2.");
    user_keys("u");
    user_type("computer none");
    assert_contains(user_keys("c 3 Enter"), "[1.C3]");
    assert_contains(user_click("+"), "1.C3[C7]");
    assert_contains(user_keys("V"), "●4");
    assert_contains(user_keys("Enter"), "C7 is occupied");
    user_type("overlay none");
    assert_contains(user_keys("p Enter"), "Black passed");
    user_leave();
}

TEST(the_largest_board_fits_the_smallest_screen)
{
    user_screen(NULL);
    user_type("go new 19 --handicap 9; computer none");
    const char *screen = user_type("go");
    assert_contains(screen, "\n19  · ·");
    assert_contains(screen, "A B C D E F G H J K L M N O P Q R S T");
    assert_contains(screen, "Results");
    assert_contains(screen, "Enter place");
    for (int height = 1; height < 45; height += 3)
        assert_non_null(user_look(3 * height, height));
    user_leave();
}

TEST(illegal_moves_name_the_rule)
{
    user_script();
    user_run("go new 5; setup black A2 B1 B3; setup white C1 C3 D2 B2");
    assert_contains(user_fail(1, "play C2 B2"), "B2 retakes the ko");
    assert_contains(user_fail(1, "play C2 E5 E1 A1"), "A1 is suicide");
    assert_contains(user_fail(1, "play F1"), "from A1 to E5");
    assert_contains(user_fail(1, "setup white A1"), "without a liberty");
    assert_contains(user_fail(1, "new 5 --handicap 2"), "no fixed places");
    user_leave();
}

TEST(dead_stones_are_proposed_corrected_and_kept)
{
    user_script();
    user_run("go new 5 --rules japanese --komi 0.5; setup black B1 B2 B3 B4 B5 E3; setup white C1 "
             "C2 C3 C4 C5");
    assert_contains(user_fail(1, "dead E3"), "once both sides have passed");
    assert_contains(user_run("pass pass"), "White wins by 6.5 points");
    assert_contains(user_run("score --json"), "\"dead\":[\"E3\"]");
    assert_contains(user_run("dead E3"), "Black wins by 4.5 points");
    assert_contains(user_run("save %s; record", scratch_path("counted.sgf")), "RE[B+4.5]");
    assert_contains(user_run("load %s; show --json", scratch_path("counted.sgf")),
                    "Black wins by 4.5");
    user_leave();
}

TEST(a_record_keeps_variations_comments_and_unknown_properties)
{
    const char *path = scratch_text(
        "kept.sgf", "From: someone\n(;SiZe[9]AB[aa:bb]PB[A\\]B]XY[1][2]B[ee]C[one\\\n two]\n"
                    "(;W[tt]LB[cc:A])(;AE[aa]PL[B];B[aa]C[\\\\]))(;SZ[5])");
    user_script();
    assert_contains(user_run("go load %s", path), "2 games");
    assert_string_equal(user_run("record"),
                        "(;GM[1]FF[4]CA[UTF-8]SZ[9]PB[A\\]B]AB[aa:bb]XY[1][2]C[one two]\n;B[ee]\n"
                        "(;W[]LB[cc:A])\n(;AE[aa]PL[B];B[aa]C[\\\\]))\n");
    assert_contains(user_run("variation next; show --json"),
                    "\"black\":[\"E5\",\"A8\",\"B8\",\"B9\"]");
    user_leave();
}

TEST(a_bad_record_names_the_place)
{
    static const char *const cases[][2] = {
        {"(;SZ[9]\n;B[aa];W[aa])", ":2: game 1: column 9: W[aa]: A9 is occupied"},
        {"(;SZ[9];B[aa]\n;C[cut", ":2: game 1: column 3: the value of C is cut short"},
        {"(;SZ[9](;B[aa]", "2 ) are missing"},
        {"(;SZ[9];B[kk])", "B[kk] is no point"},
        {"(;SZ[25])", "2 to 19 lines"},
        {"(;GM[3])", "another game"}};
    user_script();
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_contains(user_fail(1, "go load %s", scratch_text("bad.sgf", cases[i][0])),
                        cases[i][1]);
    user_leave();
}

TEST(thousands_of_nested_variations_load_and_save)
{
    struct text record = {0};
    text_add(&record, "(;SZ[9]");
    text_repeat(&record, "(;B[](;W[aa];AE[aa])(;W[]", 20000);
    text_repeat(&record, ")", 40001);
    user_script();
    user_run("go load %s; save %s", scratch_text("deep.sgf", record.data),
             scratch_path("again.sgf"));
    assert_contains(user_run("load %s; goto 2; variation next; goto end; show --json",
                             scratch_path("again.sgf")),
                    "\"plies\":5");
    text_free(&record);
    user_leave();
}

TEST(rules_are_explained_and_the_users_own_come_back)
{
    const char *path =
        scratch_text("mine.rules", "rule centre: The middle.\nmap\n.A\nif line(A) = 5\n"
                                   "then move(good, both, A, territory, spec 100, diff 0)\n");
    user_screen(scratch_path("rules"));
    assert_contains(user_type("go learn %s", path), "you have added 1.");
    user_leave();
    user_screen(scratch_path("rules"));
    user_type("go");
    assert_contains(user_keys("!"), "centre: good for Black");
    user_leave();
    user_script();
    assert_contains(user_run("go setup black C2 C3 D4 E3; setup white D3; explain D2"),
                    "Q at D3; libs(Q) = 1");
    assert_contains(user_run("ladder D3 --json"), "\"caught\":true");
    assert_contains(user_fail(1, "learn %s", scratch_text("bad.rules", "\nrule")),
                    "bad.rules: line 2");
    user_leave();
}

TEST(the_search_is_stepped_through_its_phases_and_back)
{
    user_screen(NULL);
    user_type("go; page watch");
    assert_contains(user_keys("Space"), "[expand]");
    assert_contains(user_keys("Space"), "[select]");
    assert_contains(user_keys("Space"), "[play out]");
    assert_contains(user_keys("Space"), "Simulations 1 ");
    user_leave();
    user_script();
    char *before = alloc_string(user_run("go simulate 200 --json"));
    user_run("step 50");
    assert_string_equal(user_run("unstep 50 --json"), before);
    assert_contains(before, "\"simulations\":200");
    free(before);
    user_leave();
}

TEST(the_engine_captures_passes_and_is_stronger_at_higher_levels)
{
    user_script();
    user_run("go new 7 --komi 0.5; setup black B3 B4 B5 C2 C6 D2 D6 E3 E5; setup white C3 C4 C5 D3 "
             "D4 D5 F3 F5 G4 E2 E6");
    assert_contains(user_run("level 6 --time 60; play --seed 1"), "E4");
    user_run("new 5 --komi 0.5; setup black C1 C2 C3 C4 C5; setup white D1 D2 D3 D4 D5; setup "
             "turn; pass");
    assert_contains(user_run("play --seed 1"), "Black wins by 4.5");
    assert_true(
        json_number(user_run("new 7 --komi 7.5; match 5 1 --games 4 --time 60 --seed 1 --json"),
                    "percent") >= 75);
    user_leave();
}

RUN_TESTS(T(a_stone_is_placed_by_key_typing_or_mouse_and_the_computer_answers),
          T(the_largest_board_fits_the_smallest_screen), T(illegal_moves_name_the_rule),
          T(dead_stones_are_proposed_corrected_and_kept),
          T(a_record_keeps_variations_comments_and_unknown_properties),
          T(a_bad_record_names_the_place), T(thousands_of_nested_variations_load_and_save),
          T(rules_are_explained_and_the_users_own_come_back),
          T(the_search_is_stepped_through_its_phases_and_back),
          T(the_engine_captures_passes_and_is_stronger_at_higher_levels))
