/* What makes the tabs one program: each page is held to the same habits. */
#include "base/utf8.h"
#include "shell/dispatch.h"
#include "shell/keys.h"
#include "support/user.h"
#include "tab/tabs.h"

static struct text faults;

static void for_each_page(void (*check)(struct session *session, const struct page *page))
{
    struct session *session = user_screen(NULL);
    text_free(&faults);
    for (const struct tab *const *tab = all_tabs; *tab; tab++) {
        for (int page = 0; (*tab)->pages[page]; page++) {
            user_type("%s; page %d", (*tab)->name, page + 1);
            check(session, (*tab)->pages[page]);
        }
    }
    assert_string_equal(text_string(&faults), "");
}

static void check_hinted_keys(struct session *session, const struct page *page)
{
    struct workspace *workspace = session_workspace(session);
    struct text hints = {0};
    page->hints(workspace->state, &hints);
    for (const char *hint = hints.data; hint; hint = strstr(hint, "  ")) {
        hint = skip_blanks(hint);
        struct label key = label_printf("%.*s", (int)strcspn(hint, " "), hint);
        bool is_one_key = !key.text[1] || choice_index("Space|Enter|Esc|Up|Left", key.text) >= 0;
        if (is_one_key && !keys_find(session, workspace, key.text))
            text_printf(&faults, "%s, %s: %s is hinted but does nothing\n", workspace->tab->name,
                        page->name, key.text);
    }
    text_free(&hints);
}

TEST(every_hinted_key_does_something)
{
    for_each_page(check_hinted_keys);
}

static void check_usual_keys(struct session *session, const struct page *page)
{
    static const char *const habits[][2] = {{"i", "hint"}, {"i", "advise"}, {"a", "animate"}};
    static const char *const everywhere[] = {"Ctrl-N", "Ctrl-O", "Ctrl-S"};
    struct workspace *workspace = session_workspace(session);
    for (const struct binding *each = page->keys ? page->keys : workspace->tab->keys; each->keys;
         each++)
        for (int i = 0; i < COUNT_OF(habits); i++)
            if (string_equal(each->command, habits[i][1]) &&
                keys_find(session, workspace, habits[i][0]) != each)
                text_printf(&faults, "%s, %s: %s is not on %s\n", workspace->tab->name, page->name,
                            habits[i][1], habits[i][0]);
    for (int i = 0; i < COUNT_OF(everywhere); i++)
        if (!keys_find(session, workspace, everywhere[i]))
            text_printf(&faults, "%s, %s has no %s\n", workspace->tab->name, page->name,
                        everywhere[i]);
}

TEST(the_same_command_is_on_the_same_key)
{
    for_each_page(check_usual_keys);
}

static void check_ascii(struct session *session, const struct page *page)
{
    static const int sizes[][2] = {{80, 24}, {200, 60}};
    session->options.ascii = true;
    for (int i = 0; i < COUNT_OF(sizes); i++)
        for (const char *at = user_look(sizes[i][0], sizes[i][1]); *at;) {
            uint32_t character = utf8_next(&at);
            if (character != '?' && utf8_to_ascii(character) == '?')
                text_printf(&faults, "%s: U+%04X has no ASCII form\n", page->name, character);
        }
}

TEST(everything_drawn_has_an_ascii_form)
{
    for_each_page(check_ascii);
}

TEST(ascii_has_layouts_of_its_own)
{
    user_screen(NULL)->options.ascii = true;
    assert_contains(user_type("fix N AK2.QJ3.T98.7654"), " AK2.QJ3.T98.7654 ");
    assert_contains(user_look(120, 24), " ♠AK2 ♥QJ3 ♦T98 ♣7654 ");
    user_type("knight; step 3");
    assert_contains(user_look(200, 60), " / ");
}

TEST(a_tab_does_not_open_on_the_answers_of_another)
{
    user_screen(NULL);
    assert_contains(user_type("imps 620"), "12 IMPs");
    assert_lacks(user_keys("Tab"), "12 IMPs");
    assert_lacks(user_keys("Shift-Tab ]"), "12 IMPs");
    assert_contains(user_keys("["), "12 IMPs");
}

TEST(a_long_answer_has_the_pane_to_itself)
{
    user_screen(NULL);
    user_type("imps 620");
    assert_lacks(user_type("help load"), "12 IMPs");
    assert_contains(user_keys("z z Home"), "12 IMPs");
    user_type("pandemic");
    assert_contains(user_type("advise --quick"), "Outbreaks 0/8");
}

TEST(undo_takes_back_moves_after_a_restart)
{
    user_screen(scratch_path("undo"));
    user_type("load %s; play CA C2 C3 C6 CK C9; computer defence", fixture_path("club.pbn"));
    user_type("knight; step 5; move a1 b3");
    user_type("chess; computer none; play e4 c5; play Nf3 d6; computer black");
    user_screen(scratch_path("undo"));
    assert_contains(user_keys("u"), "Took back 2.Nf3 2...d6.");
    assert_contains(user_look(80, 24), "1.e4[c5]");
    assert_contains(user_keys("r Enter"), "2.Nf3[d6]");
    assert_contains(user_type("knight; undo"), "Visited 1 of 64");
    assert_contains(user_type("page watch; undo 2"), "Depth      0 of 20");
    assert_contains(user_type("bridge; undo; undo"), "Took back North's ♣9.");
    assert_contains(user_keys("u u u u"), "Took back North's ♣2.");
    assert_contains(user_keys("u u u"), "there is nothing to undo");
    user_leave();
}

TEST(undo_takes_back_a_trick_after_a_restart)
{
    user_screen(scratch_path("trick"));
    user_type("load %s; play CA C2 C3 C6 CK C9 C4", fixture_path("club.pbn"));
    user_screen(scratch_path("trick"));
    assert_contains(user_keys("U"), "Took back 3 steps, as far as West's ♣K.");
    user_leave();
}

static char *page_shown(void)
{
    char *screen = alloc_string(user_look(80, 24));
    *strstr(screen, "Results") = '\0';
    return screen;
}

/* Each of the commands, which end with NULL, must be one step of undo. */
static void assert_undone_after_a_restart(const char *start, const char *const *commands)
{
    char *before[64];
    int count = 0;
    user_screen(scratch_path("steps"));
    user_type("%s", start);
    for (; commands[count]; count++) {
        before[count] = page_shown();
        user_type("%s", commands[count]);
    }
    while (count--) {
        user_screen(scratch_path("steps"));
        user_keys("u");
        char *after = page_shown();
        assert_string_equal(after, before[count]);
        free(after);
        free(before[count]);
    }
    user_leave();
}

TEST(undo_takes_back_any_change_of_pandemic_and_matrix_after_a_restart)
{
    assert_undone_after_a_restart("pandemic new --seed 1",
                                  (const char *[]){"drive Miami", "pass", "new --seed 2", NULL});
    assert_undone_after_a_restart("matrix new --random 3 --seed 1",
                                  (const char *[]){"new --random 2", "new --random 4", NULL});
}

TEST(undo_takes_back_calls_and_cards_against_robots_after_a_restart)
{
    assert_undone_after_a_restart(
        "bridge sit --samples 1 --seed 1",
        (const char *[]){"best", "best", "best", "best", "best", "best", "best", "best", NULL});
}

TEST(keys_work_during_a_long_count)
{
    struct session *session = user_screen(NULL);
    dispatch_line(session, "knight count 7x1000 --closed");
    dispatch_key(session, "Space");
    assert_int_equal(session->job_count > 0, true);
    assert_int_equal(session->waiting.count, 0);
    dispatch_interrupt(session);
    user_type("count 5x5; count 3x4; count 5x5; page count");
    const char *counts = user_look(80, 24);
    assert_true(strstr(counts, " 5x5       all") < strstr(counts, " 3x4       all"));
    assert_null(strstr(strstr(counts, " 3x4       all"), " 5x5       all"));
}

TEST(a_finished_hand_shows_the_whole_deal)
{
    user_screen(NULL);
    user_type("load %s", fixture_path("club.pbn"));
    assert_contains(user_keys("!"), "♣ A K Q 8 5");
    assert_contains(user_look(80, 24), "g replay");
    assert_contains(user_keys("V"), "Declarer gave away 0, the defence 0.");
}

TEST(the_watched_go_search_comes_back)
{
    user_screen(scratch_path("go"));
    char *before = alloc_string(user_type("go; simulate 30; step 2"));
    *strstr(before, "Results") = '\0';
    user_screen(scratch_path("go"));
    assert_contains(user_look(80, 24), before);
    free(before);
    user_leave();
}

TEST(a_chess_position_is_set_up_by_key)
{
    user_screen(scratch_path("edit"));
    user_type("chess");
    assert_contains(user_keys("# c Down K"), "Black has no king");
    assert_contains(user_keys("Enter"), "[Edit]");
    user_screen(scratch_path("edit"));
    assert_contains(user_keys("Up K K Down Down Left Left Left Left R 2 m"), "Enter plays");
    assert_contains(user_keys("Enter"), "[Game]");
    assert_contains(user_type("fen"), "8/8/8/8/8/4k3/8/R3K3 b - - 0 1");
    assert_contains(user_keys("u"), "Took back the new game");
    user_script();
    assert_contains(user_run("chess; edit start; put none h1 d8; edit done; fen"),
                    "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBN1 w Qkq - 0 1");
    assert_contains(user_fail(2, "put X a1"), "KQRBNP");
    assert_contains(user_fail(1, "put K a9"), "not a square");
    assert_contains(user_fail(1, "put P a8; edit done"), "pawns");
}

TEST(typing_a_move_fires_no_key)
{
    user_screen(NULL);
    user_type("chess computer none; play e4 e5");
    assert_contains(user_keys("n f 3 Enter n c 6 Enter q e 2 Enter"), "[3.Qe2]");
    assert_contains(user_keys("b b 4 Enter r g 1 Enter"), "[4.Rg1]");
    assert_contains(user_keys("k e 2 Enter"), "Error: ");
    assert_contains(user_keys("Backspace 7 Enter"), "[Ke7]");
    user_type("go computer none; new 19");
    assert_contains(user_keys("n 1 0 Enter t 1 9 Enter m 3 Enter"), "[3.M3]");
}

TEST(a_comment_is_edited_as_prose_and_scrolls)
{
    user_screen(NULL);
    user_type("chess computer none; play e4; comment White");
    user_type("comment");
    assert_contains(user_keys("'s Space \"best\"; Space -- Space #1 Enter"),
                    "White's \"best\"; -- #1");
    assert_contains(user_keys("; Enter"), "White's \"best\"; -- #1");
    assert_lacks(user_type("comment %0400d finis", 0), " finis\n─");
    assert_contains(user_keys(") ) )"), "finis");
    assert_lacks(user_type("comment ''; page review; page game"), "( ) scroll");
}

TEST(a_new_level_starts_at_hp)
{
    user_screen(NULL);
    user_type("pokemon");
    user_keys("s Riolu Enter 1 1 Space 6 Space 5 Space 5 Space 5 Space 6 Enter l 5 Enter");
    assert_contains(user_keys("1 9 Space 1 2 Space 9 Space 8 Space 9 Space 1 1 Enter"),
                    "Lv 5  19/12/9/8/9/11");
}

TEST(a_companion_asks_for_one_card_after_another)
{
    user_screen(NULL);
    user_type("pandemic new --companion");
    assert_contains(user_keys("a t l Enter Cairo Enter"), "set up Cairo");
    assert_contains(user_keys("LA Enter"), "could be Los Angeles, Lagos");
    assert_contains(user_keys("Backspace Backspace ny Enter"), "set up New York");
    user_keys(
        "Lima,Tokyo,Osaka,Paris,Milan,Essen Enter Lima,Tokyo,Osaka,Paris,Milan,Essen,Cairo Enter");
    assert_contains(user_keys("Delhi Enter"), "No more cards are due");
    assert_contains(user_keys("p a r i s Enter"), "Error: ");
    assert_contains(user_look(80, 24), "4 actions left");
}

TEST(a_review_opens_at_its_first_move)
{
    user_screen(NULL);
    assert_contains(user_type("chess computer none; play e4 e5 Nf3; review --time 0.01"),
                    "[Review]");
    assert_contains(user_keys("["), "[1.e4]");
    assert_contains(user_type("goto end; play Nc6; page review"), "Only 3 of the 4 moves");
    assert_lacks(user_look(80, 24), "No mistakes");
}

TEST(a_tall_screen_shows_each_hands_worth)
{
    user_screen(NULL);
    user_type("load %s", fixture_path("club.pbn"));
    assert_contains(user_look(160, 50), " North   3  3  5  2    12         4       7");
    assert_lacks(user_look(80, 24), "Losers");
}

TEST(a_bare_game_or_matrix_may_be_pasted)
{
    user_screen(NULL);
    assert_contains(user_paste("[Event \"x\"]\n\n1. e4 e5 2. Qh5 *\n"), "[2.Qh5]");
    assert_contains(user_paste("3,4 0,1; 1,2 8,123456789/1000000007"), "~0.12345678");
}

RUN_TESTS(T(a_bare_game_or_matrix_may_be_pasted), T(typing_a_move_fires_no_key),
          T(a_comment_is_edited_as_prose_and_scrolls), T(a_new_level_starts_at_hp),
          T(a_companion_asks_for_one_card_after_another), T(a_review_opens_at_its_first_move),
          T(a_tall_screen_shows_each_hands_worth), T(every_hinted_key_does_something),
          T(the_same_command_is_on_the_same_key), T(everything_drawn_has_an_ascii_form),
          T(ascii_has_layouts_of_its_own), T(a_tab_does_not_open_on_the_answers_of_another),
          T(a_long_answer_has_the_pane_to_itself), T(undo_takes_back_moves_after_a_restart),
          T(undo_takes_back_a_trick_after_a_restart),
          T(undo_takes_back_any_change_of_pandemic_and_matrix_after_a_restart),
          T(undo_takes_back_calls_and_cards_against_robots_after_a_restart),
          T(keys_work_during_a_long_count), T(a_finished_hand_shows_the_whole_deal),
          T(the_watched_go_search_comes_back), T(a_chess_position_is_set_up_by_key))
