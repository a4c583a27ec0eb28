/* Chances of winning, and what reviews make of them. */
#include "base/shared.h"
#include "engine/go/position.h"
#include "support/user.h"

#include <math.h>
#include <string.h>

static const char joseki[] = "Q16 D4 Q4 D16 C17 D17 C16 D15 B14 R3 R4 Q3 P3 P2 O3 O2";

/* Black's group of eight is in atari at E4, where it can also connect to safety. */
static const char group_in_atari[] =
    "go new 9 --komi 7.5 --rules chinese; setup black B3 B4 C3 C4 D3 D4 B5 C5 F1 F2 F3 F4 F5 F6 F7 "
    "F8 "
    "F9; setup white A3 A4 A5 B2 C2 D2 E3 B6 C6 D5 E5 E6 E7 E8 E9 E2 E1; computer none";

static struct variation best_after(int size, double komi, const char *moves, uint64_t seed)
{
    struct go_rule_set rules = go_rule_sets[RULES_CHINESE];
    rules.komi = komi;
    struct tree *tree = go_new_record(size, &rules);
    struct go_position *position = rules_position_at(&go_rules, tree, TREE_ROOT);
    struct label words = label_printf("%s", moves);
    char *rest = words.text;
    for (const char *word; (word = string_word(&rest));)
        go_advance(position, go_move(go_read_vertex(word, size), position->board.mover));
    void *engine = go_rules.engine_new(0);
    struct thought thought;
    go_rules.think(engine, position, &(struct effort){.nodes = 300, .seed = seed}, NULL, &thought);
    go_rules.engine_free(engine);
    shared_release(position);
    shared_release(tree);
    return thought.variations[0];
}

TEST(a_hopeless_game_of_go_is_called_hopeless_by_both_sides)
{
    assert_true(best_after(19, 150, "Q16 D4", 1).chance < 0.02);
    assert_true(best_after(19, 150, "Q16", 1).chance > 0.98);
    assert_true(best_after(19, 150, "Q16", 1).score > 100 * 100);
    assert_true(best_after(5, 0.5, "B1 A1 B2 A2 B3 A3 B4 A4 B5 pass D2 pass D4", 1).chance < 0.02);
}

TEST(the_chance_does_not_swing_to_whoever_is_to_move)
{
    enum { PAIRS = 3 };
    double swing = 0;
    for (uint64_t seed = 0; seed < PAIRS; seed++)
        swing += best_after(19, 7.5, "Q16 D4", seed).chance +
                 best_after(19, 7.5, "Q16 D4 Q4", seed).chance - 1;
    assert_true(fabs(swing / PAIRS) < 0.15);
}

TEST(ordinary_moves_are_not_marked_and_the_review_says_how_little_it_saw)
{
    user_script();
    const char *answer = user_run("go new 19; play %s; review --time 0.005", joseki);
    assert_contains(answer, "Black: 0 inaccuracies, 0 mistakes, 0 blunders; accuracy");
    assert_contains(answer, "White: 0 inaccuracies, 0 mistakes, 0 blunders; accuracy");
    assert_contains(answer, "the time too short");
    user_leave();
}

TEST(a_group_left_in_atari_is_a_blunder_in_points_and_stays_one_after_a_restart)
{
    struct label folder = label_printf("%s", scratch_path("atari"));
    user_screen(folder.text);
    user_type("%s; play H5 E4", group_in_atari);
    assert_contains(user_type("review --time 0.1 --annotate"), "1.H5??");
    user_leave();
    user_screen(folder.text);
    assert_contains(user_type("go; page review"), " pts best E4");
    assert_contains(user_look(80, 24), "by kibitzer");
    user_leave();
}

TEST(annotating_adds_the_better_line_and_each_side_gets_an_accuracy)
{
    user_script();
    const char *answer =
        user_run("chess play e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7; review --time 0.03 --annotate");
    const char *black = strstr(answer, "Black: ");
    assert_non_null(black);
    assert_contains(black, "1 blunder; accuracy ");
    assert_null(strstr(black, "accuracy 9"));
    assert_contains(user_run("goto 6; variation next; goto end; show --json"), "\"outcome\":null");
    assert_true(json_number(user_run("show --json"), "plies") > 6);
    user_leave();
}

TEST(steps_in_another_order_are_the_same_turn)
{
    user_script();
    user_run("arimaa play classic, classic, Ee2n b2n; back; play b2n Ee2n");
    assert_null(strstr(user_run("record"), "variation"));
    user_leave();
}

TEST(the_stepper_shows_no_wins_for_a_move_without_visits)
{
    user_screen(NULL);
    user_type("go; page watch");
    const char *header = strstr(user_keys("Space"), "Tries Prior Wins RAVE");
    assert_non_null(header);
    const char *row = strchr(header, '\n') + 1;
    const char *prior = strchr(row, '%');
    assert_true(prior < strchr(row, '\n'));
    assert_true(strchr(prior + 1, '%') > strchr(row, '\n'));
    user_leave();
}

RUN_TESTS(T(a_hopeless_game_of_go_is_called_hopeless_by_both_sides),
          T(the_chance_does_not_swing_to_whoever_is_to_move),
          T(ordinary_moves_are_not_marked_and_the_review_says_how_little_it_saw),
          T(a_group_left_in_atari_is_a_blunder_in_points_and_stays_one_after_a_restart),
          T(annotating_adds_the_better_line_and_each_side_gets_an_accuracy),
          T(steps_in_another_order_are_the_same_turn),
          T(the_stepper_shows_no_wins_for_a_move_without_visits))
