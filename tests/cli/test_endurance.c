/* The real program is killed, cut off and pounded with keys. `make check-endurance` sets KILLS and
 * KEY_SECONDS for the full trial. */
#include "base/file.h"
#include "base/random.h"
#include "support/invent.h"
#include "support/pty.h"
#include "support/user.h"
#include "tab/tabs.h"

#include <glob.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

static bool file_has(const char *pattern, const char *part)
{
    glob_t found = {0};
    bool has = false;
    glob(scratch_path(pattern), 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        struct text content = {0};
        struct error error;
        file_read(found.gl_pathv[i], 1 << 26, &content, &error);
        has |= strstr(text_string(&content), part) != NULL;
        text_free(&content);
    }
    globfree(&found);
    return has;
}

/* A state that does not open is set aside. */
static void assert_state_opens(const char *home)
{
    struct session *session = user_script();
    setenv("XDG_STATE_HOME", scratch_path(home), 1);
    session_use_store(session);
    for (int i = 0; i < session->tab_count; i++)
        session_state(session, &session->workspaces[i]);
    assert_int_equal(scratch_count(label_printf("%s/kibitzer/*/*aside*", home).text), 0);
}

/* Enough of them that writing the state takes a while. */
static void write_many_boards(const char *name)
{
    struct text boards = {0};
    for (int i = 1; i <= 400; i++) {
        text_printf(&boards, "[Board \"%d\"]\n[Deal \"N:AQ.2.. KJ.3.. 32.A.. 54.4..\"]\n{", i);
        text_repeat(&boards, "remark ", 200);
        text_add(&boards, "}\n\n");
    }
    scratch_text(name, boards.data);
    text_free(&boards);
}

static void change_something(struct pty *pty, struct random *random)
{
    static const char *const changes[] = {
        "bridge board %d",        "bridge board %d",        "chess comment %d",
        "go tag PB %d",           "arimaa tag Gold %d",     "knight step %d",
        "matrix new --random %d", "pandemic new --seed %d", "pokemon rng %d"};
    const char *change = changes[random_below(random, COUNT_OF(changes))];
    int length = (int)strcspn(change, "%");
    pty_type(pty, label_printf("%.*s%d\r", length, change, 1 + random_below(random, 99)).text);
}

/* Every other kill is aimed at the moment when a file is being written. */
TEST(a_kill_at_any_moment_leaves_state_that_opens_whole)
{
    struct random random = random_from_seed((uint64_t)test_setting("SEED", 1));
    int kills = test_setting("KILLS", 12);
    write_many_boards("many.pbn");
    struct pty pty = pty_start(scratch_path("killed"), scratch_path("many.pbn"));
    for (int tries = 0; !file_has("killed/kibitzer/bridge/*.state", "boards @"); tries++)
        assert_true(pty_drain(&pty, 0.05) && tries < 1000);
    pty_end(&pty, SIGKILL);
    for (int round = 0; round < kills; round++) {
        pty = pty_start(scratch_path("killed"), NULL);
        struct pollfd written = {inotify_init1(IN_CLOEXEC), POLLIN};
        inotify_add_watch(written.fd, scratch_path("killed/kibitzer/bridge"), IN_CREATE);
        pty_type(&pty, ":");
        double until = clock_now() + (round % 2 ? 5 : 0.6 * random_unit(&random));
        while (clock_now() < until) {
            change_something(&pty, &random);
            assert_true(pty_drain(&pty, 0.002));
            if (poll(&written, (nfds_t)(round % 2), 20) > 0)
                break;
        }
        usleep((unsigned)random_below(&random, 2000));
        pty_end(&pty, SIGKILL);
        close(written.fd);
        assert_state_opens("killed");
        assert_contains(user_run("bridge board 400"), "Board 400");
        user_leave();
    }
    printf("# %d kills, %zu of them while a file was being written\n", kills,
           scratch_count("killed/kibitzer/*/*.tmp"));
}

static int bytes_unread(const struct pty *pty)
{
    int count = 0;
    ioctl(pty->terminal, FIONREAD, &count);
    return count;
}

/* On so large a screen, one repaint is more than the terminal holds unread. */
TEST(state_is_saved_while_the_link_is_stalled)
{
    struct pty pty = pty_start(scratch_path("stalled"), "chess");
    pty_resize(&pty, 1000, 400);
    pty_drain(&pty, 0.5);
    const char keys[] = ":comment before the stall\r";
    for (int tries = 0; tries < 100; tries++) {
        assert_int_equal(write(pty.terminal, tries ? "\f" : keys, tries ? 1 : strlen(keys)) > 0, 1);
        usleep(tries ? 10000 : 0);
    }
    for (int tries = 0; !file_has("stalled/kibitzer/chess/*.state", "before the stall"); tries++) {
        assert_true(tries < 1000);
        usleep(20000);
    }
    assert_true(bytes_unread(&pty) > 0);
    /* The proof that it is stalled: it takes no more commands. */
    assert_int_equal(write(pty.terminal, "comment too late\r", 17), 17);
    usleep(500000);
    assert_false(file_has("stalled/kibitzer/chess/*.state", "too late"));
    pty_end(&pty, 0);
    assert_true(WIFEXITED(pty.status));
    assert_state_opens("stalled");
    assert_contains(user_run("chess record"), "before the stall");
    user_leave();
}

/* Never a slash or a tilde, so that no path leads out of the scratch folder. */
static void add_random_key(struct random *random, struct text *keys)
{
    static const char *const special[] = {"\033[A",
                                          "\033[B",
                                          "\033[C",
                                          "\033[D",
                                          "\033[H",
                                          "\033[F",
                                          "\033[Z",
                                          "\033OP",
                                          "\r",
                                          "\r",
                                          " ",
                                          " ",
                                          "\t",
                                          "]",
                                          "\177",
                                          "\033",
                                          "\033[",
                                          "é",
                                          "♠",
                                          "\xff",
                                          "\033[5~",
                                          "\033[6~",
                                          "\033[3~",
                                          "\033[200~1. e4 e5\n\033[201~",
                                          "\033[200~x\033[201~"};
    int kind = random_below(random, 20);
    char byte = (char)(kind ? ' ' + random_below(random, 95) : 1 + random_below(random, 27));
    if (kind < 10)
        text_add_char(keys, strchr("/~", byte) ? 'x' : byte);
    else if (kind < 18)
        text_add(keys, special[random_below(random, COUNT_OF(special))]);
    else
        text_printf(keys, "\033[<%d;%d;%dM", kind == 18 ? 0 : 64 + random_below(random, 2),
                    1 + random_below(random, 90), 1 + random_below(random, 26));
}

/* A command gets the tabs into states that keys alone seldom reach. */
static void add_random_command(struct random *random, struct text *keys)
{
    int count = 1;
    struct text line = {0};
    while (all_tabs[count])
        count++;
    invent_command(all_tabs[random_below(random, count)], random, &line);
    if (!strstr(line.data, " match") && !strchr(line.data, '/'))
        text_printf(keys, "\003:\025%s\r", line.data);
    text_free(&line);
}

static void assert_ended_well(const struct pty *pty)
{
    struct text errors = {0};
    struct error error;
    file_read(scratch_path("pounded/errors"), 1 << 20, &errors, &error);
    fputs(text_string(&errors), stderr);
    assert_int_equal(pty->status, 0);
    assert_int_equal(errors.length, 0);
    assert_state_opens("pounded");
    user_leave();
}

TEST(random_keys_and_resizes_crash_nothing)
{
    struct random random = random_from_seed((uint64_t)test_setting("SEED", 1));
    struct pty pty = pty_start(scratch_path("pounded"), NULL);
    long counts[3] = {0};
    for (double until = clock_now() + test_setting("KEY_SECONDS", 6); clock_now() < until;) {
        struct text keys = {0};
        int choice = random_below(&random, 40);
        if (choice == 0)
            pty_resize(&pty, 1 + random_below(&random, 30), 1 + random_below(&random, 12));
        else if (choice < 3)
            pty_resize(&pty, 60 + random_below(&random, 180), 16 + random_below(&random, 60));
        else if (choice < 6)
            add_random_command(&random, &keys);
        for (int i = 0; choice >= 6 && i < 3; i++, counts[0]++)
            add_random_key(&random, &keys);
        counts[1] += choice < 3;
        pty_type(&pty, text_string(&keys));
        text_free(&keys);
        if (pty_drain(&pty, 0.03))
            continue;
        pty_end(&pty, 0); /* Some key has quit it. */
        assert_ended_well(&pty);
        pty = pty_start(scratch_path("pounded"), NULL);
        counts[2]++;
    }
    pty_end(&pty, SIGTERM);
    assert_ended_well(&pty);
    printf("# %ld keys, %ld resizes, %ld restarts\n", counts[0], counts[1], counts[2]);
}

RUN_TESTS(T(a_kill_at_any_moment_leaves_state_that_opens_whole),
          T(state_is_saved_while_the_link_is_stalled), T(random_keys_and_resizes_crash_nothing))
