/* Undo across a restart, work that is put aside, and several copies at once. */
#include "base/file.h"
#include "base/random.h"
#include "support/user.h"
#include "tab/tabs.h"

#include <glob.h>
#include <stdio.h>
#include <unistd.h>
#include <utime.h>

static const char two_games[] = "[White \"Ann\"]\n\n1. e4 e5 *\n\n[White \"Bob\"]\n\n1. d4 d5 *\n";
static const char ending[] = "N:AQ.2.. KJ.3.. 32.A.. 54.4..";

/* The page alone, without the results under it. The caller frees it. */
static char *page_now(void)
{
    char *page = alloc_string(user_look(80, 24));
    char *results = strstr(page, "─ Results");
    assert_non_null(results);
    *results = '\0';
    return page;
}

static void assert_page_is(char *expected)
{
    char *page = page_now();
    assert_string_equal(page, expected);
    free(page);
    free(expected);
}

TEST(undo_and_redo_survive_a_restart_in_every_tab)
{
    static const char *const changes[][2] = {
        {"bridge new --vul ns", "bridge edit --vul all"},
        {"knight play 6x6; move a1", "knight move b3"},
        {"pokemon record 12/6/6/5/6/6", "pokemon name Sharky"},
        {"chess computer none; comment one", "chess comment two"},
        {"go computer none; comment one", "go comment two"},
        {"arimaa computer none; comment one", "arimaa comment two"},
        {"pandemic new --players 3", "pandemic set outbreaks 3"},
        {"matrix load pennies", "matrix costs"},
    };
    for (int i = 0; i < COUNT_OF(changes); i++) {
        user_screen(scratch_path("undo"));
        user_type("%s", changes[i][0]);
        char *before = page_now();
        user_type("%s", changes[i][1]);
        char *after = page_now();
        assert_string_not_equal(before, after);

        user_screen(scratch_path("undo"));
        user_keys("u");
        assert_page_is(before);
        user_screen(scratch_path("undo"));
        user_keys("Ctrl-Y");
        assert_page_is(after);
    }
    user_leave();
}

static char *stored_text(const struct tab *tab, const void *state)
{
    struct text text = {0};
    struct error error;
    assert_true(works_write(tab, NO_WORK, state, &(struct origins){0}, NULL, &text, &error));
    return text.data;
}

/* A description is read over whatever state is there, so it must leave nothing of that behind. */
TEST(any_state_can_be_read_over_any_other)
{
    enum { STATES = 12, COMMANDS_BETWEEN = 6 };
    struct random random = random_from_seed((uint64_t)test_setting("SEED", 1));
    assert_int_equal(chdir(scratch_path("")), 0);
    for (int index = 0; all_tabs[index]; index++) {
        const struct tab *tab = all_tabs[index];
        struct session *session = user_script();
        void *states[STATES];
        for (int i = 0; i < STATES; i++) {
            for (int k = 0; k < COMMANDS_BETWEEN; k++)
                user_try_invented(tab, &random);
            states[i] = tab->copy(session_state(session, &session->workspaces[index]));
        }
        for (int i = 0; i < STATES; i++) {
            char *text = stored_text(tab, states[i]);
            char *used_up = alloc_string(text);
            struct origins origins = {0};
            struct error error;
            void *read = works_read(tab, states[random_below(&random, STATES)], &origins, NULL,
                                    used_up, &error);
            assert_string_equal(read ? "" : error.message, "");
            char *again = stored_text(tab, read);
            assert_string_equal(again, text);
            tab->destroy(read);
            free(again);
            free(used_up);
            free(text);
        }
        for (int i = 0; i < STATES; i++)
            tab->destroy(states[i]);
    }
    user_leave();
}

TEST(a_card_among_ten_thousand_boards_writes_little)
{
    struct text boards = {0};
    for (int number = 1; number <= 10000; number++)
        text_printf(&boards, "[Board \"%d\"]\n[Deal \"%s\"]\n\n", number, ending);
    user_screen(scratch_path("many"));
    user_type("load %s", scratch_text("many.pbn", boards.data));
    for (int i = 0; i < HISTORY_LIMIT; i++)
        user_type("board next");
    for (int restarts = 0; restarts < 2; restarts++) {
        user_flush();
        long before = bytes_moved("wchar");
        user_type("best");
        user_flush();
        assert_in_range(bytes_moved("wchar") - before, 1, 100000);
        user_screen(scratch_path("many"));
    }
    user_leave();
    text_free(&boards);
}

TEST(what_replaces_work_puts_it_aside_for_a_later_day)
{
    char *path = alloc_string(scratch_text("two.pgn", two_games));
    static const char *const replacements[] = {"new", "game next", "load '1. c4 *'"};
    for (int i = 0; i < COUNT_OF(replacements); i++) {
        user_screen(scratch_path("aside"));
        user_type("chess load %s; comment remark %d", path, i);
        assert_contains(user_type("%s", replacements[i]), "Put aside two.pgn game 1");
        user_screen(scratch_path("aside"));
        assert_contains(user_type("recent 1"), label_printf("remark %d", i).text);
    }
    free(path);

    user_type("bridge load '%s'", ending);
    assert_contains(user_keys("N"), "Put aside typed deal");
    assert_contains(user_keys("Ctrl-R"), "│>   1  ");
    assert_contains(user_keys("Enter"), "Reopened typed deal");
    assert_lacks(user_look(80, 24), "Recent work");
    assert_contains(user_keys("u"), "random deal");
    user_leave();
}

TEST(what_is_in_a_file_is_not_put_aside)
{
    user_screen(scratch_path("filed"));
    user_type("chess load %s; back; game next; comment mine; save",
              scratch_text("filed.pgn", two_games));
    assert_lacks(user_type("new; new"), "Put aside");
    assert_contains(user_type("recent"), "Nothing has been put aside");
    /* A position alone is not the game. */
    user_type("computer none; play e4; save %s", scratch_path("alone.fen"));
    assert_contains(user_type("new"), "Put aside a game of 1 move");
    user_leave();
}

TEST(reopening_one_piece_leaves_the_others)
{
    user_screen(scratch_path("pieces"));
    user_type("pokemon load 'Garchomp\nAbility: Sand Veil' --side 1");
    user_type("load 'Suicune\nAbility: Pressure' --side 1; page ivs; name Sharky");
    assert_contains(user_type("recent 1"), "Reopened team 1: Garchomp");
    assert_contains(user_type("page ivs"), "Sharky");
    user_leave();
}

TEST(untouched_positions_never_push_out_work)
{
    user_screen(scratch_path("bound"));
    user_type("load '%s'", ending);
    for (int i = 0; i < 2 * UNTOUCHED_KEPT; i++) {
        user_type("new 2 --seed %d", i);
        user_flush();
    }
    user_leave();
    assert_int_equal(scratch_count("bound/kibitzer/bridge/recent/*.untouched"), UNTOUCHED_KEPT);
    assert_int_equal(scratch_count("bound/kibitzer/bridge/recent/*.work"), 1);
}

static void age_files(const char *pattern)
{
    glob_t found = {0};
    glob(scratch_path(pattern), 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        utime(found.gl_pathv[i], &(struct utimbuf){1, 1});
    globfree(&found);
}

TEST(the_shelf_loses_only_what_nothing_refers_to)
{
    struct text comment = {0};
    text_repeat(&comment, "long ", 2000);
    user_screen(scratch_path("sweep"));
    user_type("chess comment first %s; new; comment second %s", comment.data, comment.data);
    user_flush();
    user_type("undo; comment third %s", comment.data);
    user_leave();
    size_t before = scratch_count("sweep/kibitzer/chess/shelf/*");
    age_files("sweep/kibitzer/chess/shelf/*");

    user_screen(scratch_path("sweep"));
    user_type("comment fourth");
    user_screen(scratch_path("sweep"));
    assert_true(scratch_count("sweep/kibitzer/chess/shelf/*") <= before);
    assert_contains(user_type("undo"), "third long");
    assert_contains(user_type("undo 2"), "first long");
    assert_contains(user_type("recent 1"), "first long");
    user_leave();
    text_free(&comment);
}

TEST(a_copy_takes_up_the_other_s_work_before_it_acts)
{
    for (int copy = 1; copy >= 0; copy--) {
        user_become(copy);
        user_screen(scratch_path("two"));
        user_type("pokemon");
        user_flush();
    }
    for (int i = 0; i < 3; i++)
        user_type("record 12/6/6/5/6/6; next");
    user_leave();
    user_become(1);
    assert_contains(user_keys("5"), "Took up the changes to Pokémon");
    user_screen(scratch_path("two"));
    assert_contains(user_look(80, 24), "#3 Gible");
    assert_int_equal(scratch_count("two/kibitzer/pokemon/*.state"), 1);
    user_leave();
    user_become(0);
}

/* Each is kept from seeing the other's head until both have written. */
TEST(when_both_have_changed_a_tab_both_are_kept)
{
    user_become(1);
    user_screen(scratch_path("both"));
    user_type("chess comment the earlier");
    user_flush();
    char *folder = alloc_string(scratch_path("both/kibitzer/chess"));
    assert_int_equal(rename(folder, scratch_path("hidden")), 0);
    user_become(0);
    user_screen(scratch_path("both"));
    user_type("chess comment the later");
    user_flush();
    scratch_copy_folder(scratch_path("hidden"), "both/kibitzer/chess");
    free(folder);

    for (int copy = 0; copy < 2; copy++) {
        user_become(copy);
        const char *screen = user_keys("x");
        assert_contains(screen, "the later");
        assert_contains(screen, copy ? "from another copy. In recent:"
                                     : "Chess was also changed in another copy. Put aside");
        user_flush();
    }
    assert_contains(user_type("recent 1"), "the earlier");
    user_leave();
    user_become(0);
    user_leave();
}

RUN_TESTS(T(undo_and_redo_survive_a_restart_in_every_tab), T(any_state_can_be_read_over_any_other),
          T(a_card_among_ten_thousand_boards_writes_little),
          T(what_replaces_work_puts_it_aside_for_a_later_day),
          T(what_is_in_a_file_is_not_put_aside), T(reopening_one_piece_leaves_the_others),
          T(untouched_positions_never_push_out_work),
          T(the_shelf_loses_only_what_nothing_refers_to),
          T(a_copy_takes_up_the_other_s_work_before_it_acts),
          T(when_both_have_changed_a_tab_both_are_kept))
