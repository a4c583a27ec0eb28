/* Saved state. */
#include "base/file.h"
#include "support/user.h"
#include "tab/tabs.h"

#include <glob.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>

static void use_state_file(const char *folder, const char *name, const struct text *content)
{
    struct error error;
    assert_true(folder_create(scratch_path(label_printf("%s/kibitzer", folder).text), &error));
    scratch_text(label_printf("%s/kibitzer/%s", folder, name).text, content->data);
}

static void use_sample(const char *folder, const char *name, const char *sample)
{
    struct text content = {0};
    struct error error;
    assert_true(file_read(fixture_path(sample), 1 << 20, &content, &error));
    use_state_file(folder, name, &content);
    text_free(&content);
}

TEST(the_position_and_page_come_back)
{
    user_screen(scratch_path("a"));
    user_type("load %s; board 2; computer defence; values hide", fixture_path("club.pbn"));
    char *before = alloc_string(user_keys("Space Space"));
    *strstr(before, "Results") = '\0';
    user_keys("]");
    user_screen(scratch_path("a"));
    assert_contains(user_look(80, 24), "[Boards]");
    assert_contains(user_keys("["), before);
    free(before);
    user_leave();
}

TEST(version_1_still_opens)
{
    use_sample("b", "bridge.state", "state/bridge-1.state");
    use_sample("b", "knight.state", "state/knight-1.state");
    use_sample("b", "pokemon.state", "state/pokemon-1.state");
    use_sample("b", "shell.state", "state/shell-1.state");
    user_screen(scratch_path("b"));
    assert_contains(user_look(80, 24), "Ann Åberg");
    assert_contains(user_keys("["), "record: 4 of 12 cards");
    assert_contains(user_look(80, 24), "Values hidden");
    assert_contains(user_keys("Tab Space"), "68: To b4");
    assert_contains(user_keys("]"), "Visited 2 of 36");
    assert_contains(user_keys("Tab"), "#1 Sharky      Jolly    9");
    assert_contains(user_keys("] ] ]"), "Chompy's Outrage on Mr. Mime");
    user_leave();
}

TEST(the_second_bridge_version_still_opens)
{
    use_sample("b2", "bridge.state", "state/bridge-2.state");
    user_screen(scratch_path("b2"));
    assert_contains(user_type("page bid"), "NS own.bid");
    assert_contains(user_look(80, 24), "4♠ by South");
    assert_contains(user_keys("]"), "hcp(north) > 11");
    assert_contains(user_keys("]"), "[fits]");
    assert_contains(user_keys("]"), "North AQ4");
    user_leave();
}

TEST(the_first_matrix_version_still_opens)
{
    use_sample("b3", "matrix.state", "state/matrix-1.state");
    user_screen(scratch_path("b3"));
    assert_contains(user_type("matrix"), "Zoë's fares, 2x2 costs");
    assert_contains(user_type("eliminate"), "Column drops c1");
    assert_contains(user_type("page nature"), "3/4");
    user_leave();
}

TEST(the_first_chess_version_still_opens)
{
    use_sample("b4", "chess.state", "state/chess-1.state");
    user_screen(scratch_path("b4"));
    assert_contains(user_type("chess"), "1.e4[c5](e5)");
    assert_contains(user_look(80, 24), "Zoë's favourite");
    assert_contains(user_type("page watch"), "step 12");
    user_leave();
}

TEST(the_second_chess_and_go_versions_still_open)
{
    use_sample("b9", "chess.state", "state/chess-2.state");
    use_sample("b9", "go.state", "state/go-2.state");
    user_screen(scratch_path("b9"));
    assert_contains(user_type("chess put k e8; edit done; fen"), "4k3/8/8/8/8/8/8/4K2R b K -");
    assert_contains(user_type("go; page watch"), "Simulations 3 ");
    user_leave();
}

TEST(the_first_go_arimaa_and_pandemic_versions_still_open)
{
    use_sample("b5", "go.state", "state/go-1.state");
    use_sample("b5", "arimaa.state", "state/arimaa-1.state");
    use_sample("b5", "pandemic.state", "state/pandemic-1.state");
    user_screen(scratch_path("b5"));
    assert_contains(user_type("go"), "1.E5 D5 3.F6[D6]");
    assert_contains(user_look(80, 24), "Zoë");
    assert_contains(user_type("arimaa"), "2 steps left: Ee2n Ee3n");
    assert_contains(user_type("pandemic"), ">medic*");
    user_leave();
}

TEST(the_first_undo_files_still_open_and_only_beside_their_own_state)
{
    use_sample("u", "matrix.state", "state/matrix-1.state");
    use_sample("u", "matrix-undo.state", "state/matrix-undo-1.state");
    use_sample("u", "pandemic.state", "state/pandemic-1.state");
    use_sample("u", "pandemic-undo.state", "state/pandemic-undo-1.state");
    user_screen(scratch_path("u"));
    assert_contains(user_type("matrix undo"), "Took back believe --optimism 3/4.");
    assert_contains(user_type("pandemic undo"), "Took back load g.pandemic.");
    use_sample("v", "matrix-undo.state", "state/matrix-undo-1.state");
    user_screen(scratch_path("v"));
    assert_contains(user_type("matrix undo"), "there is nothing to undo");
    user_leave();
}

/* The one head that a tab has, as a name in the scratch folder. */
static struct label head_of(const char *folder, const char *tab)
{
    glob_t found;
    assert_int_equal(glob(scratch_path(label_printf("%s/kibitzer/%s/*.state", folder, tab).text), 0,
                          NULL, &found),
                     0);
    assert_int_equal(found.gl_pathc, 1);
    struct label name =
        label_printf("%s/kibitzer/%s/%s", folder, tab, file_base_name(found.gl_pathv[0]));
    globfree(&found);
    return name;
}

static void assert_kept(const char *folder, const char *name, const char *kept_as,
                        const struct text *content, const char *why)
{
    scratch_text(name, content->data);
    user_screen(scratch_path(folder));
    assert_contains(user_look(300, 60), why);
    user_type("new");
    user_leave();
    assert_string_equal(scratch_read(label_printf("%s%s", name, kept_as).text)->data,
                        content->data);
}

TEST(a_damaged_or_newer_file_is_set_aside)
{
    user_screen(scratch_path("c"));
    user_leave();
    struct label head = head_of("c", "bridge");
    struct text content = text_copy(scratch_read(head.text));
    strstr(content.data, "board 1 N")[8] = 'S';
    assert_kept("c", head.text, ".aside-1", &content, "it is damaged");
    text_truncate(&content, content.length / 2);
    assert_kept("c", head.text, ".aside-2", &content, "it is damaged");
    assert_kept("c", "c/kibitzer/bridge.state", ".aside-1", &content, "it is damaged");
    strstr(content.data, "state ")[6] = '9';
    assert_kept("c", head.text, "", &content, "a newer kibitzer");
    text_free(&content);
}

TEST(a_newer_file_that_appears_meanwhile_is_not_overwritten)
{
    static const char name[] = "d/kibitzer/chess/0123456789abcdef-1.state";
    static const char newer[] = "kibitzer state 99\nsomething new\n";
    user_screen(scratch_path("d"));
    user_type("chess");
    user_flush();
    scratch_text(name, newer);
    assert_contains(user_type("comment from the older copy"), "a newer kibitzer");
    user_leave();
    assert_string_equal(scratch_read(name)->data, newer);
}

TEST(what_an_old_release_saves_meanwhile_is_taken_up_too)
{
    user_screen(scratch_path("h"));
    user_type("chess play d4; comment from the new release");
    user_leave();
    use_sample("h", "chess.state", "state/chess-1.state");
    user_screen(scratch_path("h"));
    assert_contains(user_look(200, 60), "Zoë's favourite");
    assert_contains(user_type("recent 1; goto 1"), "from the new release");
    user_leave();
}

TEST(a_relative_state_home_is_ignored)
{
    setenv("HOME", "/home/ann", 1);
    setenv("XDG_STATE_HOME", "state", 1);
    char *folder = store_find_folder();
    assert_string_equal(folder, "/home/ann/.local/state/kibitzer");
    free(folder);
}

/* Changes several tabs over several rounds of saving, and counts the warnings. */
static int warnings_while_working(const char *folder)
{
    int count = 0;
    user_screen(folder);
    for (int round = 0; round < 3; round++) {
        user_type("chess comment round %d; matrix new --random 9; chess", round);
        usleep(250000);
    }
    for (int tries = 0; tries < 500 && !strstr(user_look(200, 200), "not being saved"); tries++)
        usleep(20000);
    const char *screen = user_look(200, 200);
    assert_contains(screen, "round 2");
    for (; (screen = strstr(screen, "your position is not being saved")); screen++)
        count++;
    user_leave();
    return count;
}

TEST(a_full_disk_or_read_only_folder_gives_one_warning_and_keeps_the_old_state)
{
    enum { NOBODY = 65534 };
    user_screen(scratch_path("e"));
    user_type("chess comment the old one");
    user_leave();

    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){20, usual.rlim_max});
    int when_full = warnings_while_working(scratch_path("e"));
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_int_equal(when_full, 1);

    /* Nothing is read-only to root. */
    bool is_root = geteuid() == 0;
    chmod(scratch_path(""), 0755);
    chmod(scratch_path("e"), 0755);
    chmod(scratch_path("e/kibitzer"), 0555);
    chmod(scratch_path("e/kibitzer/chess"), 0555);
    assert_true(!is_root || seteuid(NOBODY) == 0);
    int when_read_only = warnings_while_working(scratch_path("e"));
    assert_true(!is_root || seteuid(0) == 0);
    chmod(scratch_path("e/kibitzer"), 0700);
    chmod(scratch_path("e/kibitzer/chess"), 0700);
    assert_int_equal(when_read_only, 1);

    user_screen(scratch_path("e"));
    assert_contains(user_look(80, 24), "the old one");
    user_leave();
}

TEST(what_a_kill_left_half_written_is_cleared_away_later)
{
    use_sample("f", "chess.state.12-0.tmp", "state/chess-1.state");
    use_sample("f", "chess.state.13-0.tmp", "state/chess-1.state");
    use_sample("f", "chess.state.aside-1", "state/chess-1.state");
    utime(scratch_path("f/kibitzer/chess.state.12-0.tmp"), &(struct utimbuf){1, 1});
    utime(scratch_path("f/kibitzer/chess.state.aside-1"), &(struct utimbuf){1, 1});
    user_screen(scratch_path("f"));
    user_leave();
    assert_false(file_exists(scratch_path("f/kibitzer/chess.state.12-0.tmp")));
    assert_true(file_exists(scratch_path("f/kibitzer/chess.state.13-0.tmp")));
    assert_true(file_exists(scratch_path("f/kibitzer/chess.state.aside-1")));
}

/* Writing adds the tags that every record must have. */
TEST(a_record_at_its_limits_still_opens)
{
    struct text tags = {0};
    for (int i = 0; i < 198; i++)
        text_printf(&tags, "[Tag%d \"x\"]\n", i);
    user_screen(scratch_path("g"));
    user_type("chess load %s; comment at the limit", scratch_text("g.pgn", tags.data));
    for (int i = 198; i < 498; i++)
        text_printf(&tags, "[Tag%d \"x\"]\n", i);
    text_add(&tags, "[Deal \"N:AQ.2.. KJ.3.. 32.A.. 54.4..\"]\n");
    user_type("bridge load %s", scratch_text("g.pbn", tags.data));
    user_screen(scratch_path("g"));
    assert_contains(user_look(80, 24), "g.pbn");
    assert_contains(user_type("chess"), "at the limit");
    user_leave();
    text_free(&tags);
}

static void assert_opens(const char *folder, const char *tab)
{
    user_screen(scratch_path(folder));
    user_type("%s", tab);
    assert_lacks(user_look(200, 60), "was not opened");
    user_leave();
}

TEST(every_sample_of_the_first_release_opens)
{
    glob_t found;
    assert_int_equal(glob(fixture_path("state/*-[0-9].state"), 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *sample = file_base_name(found.gl_pathv[i]);
        struct label tab = label_printf("%.*s", (int)(strrchr(sample, '-') - sample), sample);
        use_sample(sample, label_printf("%s.state", tab.text).text,
                   label_printf("state/%s", sample).text);
        assert_opens(sample, strchr(tab.text, '-') || string_equal(tab.text, "shell") ? "bridge"
                                                                                      : tab.text);
    }
    globfree(&found);
}

/* The sample is a whole state folder, in which every tab has work, undo and something put aside. */
TEST(the_sample_of_each_version_of_the_state_folder_opens)
{
    for (int version = 1; version <= KEEPING_VERSION; version++) {
        struct label folder = label_printf("state-folder-%d", version);
        scratch_copy_folder(fixture_path(folder.text), folder.text);
        user_screen(scratch_path(folder.text));
        for (const struct tab *const *tab = all_tabs; *tab; tab++) {
            assert_contains(user_type("%s undo", (*tab)->name), "Took back");
            assert_contains(user_type("recent 1"), "Reopened");
            assert_lacks(user_look(200, 60), "was not opened");
        }
    }
    user_leave();
}

RUN_TESTS(T(a_newer_file_that_appears_meanwhile_is_not_overwritten),
          T(a_full_disk_or_read_only_folder_gives_one_warning_and_keeps_the_old_state),
          T(what_a_kill_left_half_written_is_cleared_away_later),
          T(a_record_at_its_limits_still_opens), T(every_sample_of_the_first_release_opens),
          T(the_sample_of_each_version_of_the_state_folder_opens),
          T(what_an_old_release_saves_meanwhile_is_taken_up_too),
          T(a_relative_state_home_is_ignored), T(the_position_and_page_come_back),
          T(version_1_still_opens), T(the_second_bridge_version_still_opens),
          T(the_first_matrix_version_still_opens), T(the_first_chess_version_still_opens),
          T(the_second_chess_and_go_versions_still_open),
          T(the_first_go_arimaa_and_pandemic_versions_still_open),
          T(the_first_undo_files_still_open_and_only_beside_their_own_state),
          T(a_damaged_or_newer_file_is_set_aside))
