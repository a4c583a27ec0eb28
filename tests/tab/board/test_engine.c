/* Other programs as the engine. Each is a few lines of shell that note what they hear. */
#include "base/source.h"
#include "support/user.h"
#include "tab/board/thinker.h"

#include <stdlib.h>
#include <string.h>

#define UCI_CASES                                                                                  \
    "uci) printf 'id name Mock Fish\\noption name Skill Level type spin\\nuciok\\n' ;;\n"          \
    "isready) echo readyok ;;\n"
#define AEI_CASES "aei) echo aeiok ;;\nisready) echo readyok ;;\n"
#define GTP_CASES(known)                                                                           \
    "name) printf '= Mock Go\\n\\n' ;;\n"                                                          \
    "known_command) case $rest in " known                                                          \
    ") echo '= true' ;; *) echo '= false' ;; esac; echo ;;\n"                                      \
    "*) printf '=\\n\\n' ;;\n"

/* The command line of a program that answers as these cases of a `case` say. */
static struct label stand_in(const char *cases)
{
    struct label log = label_printf("%s", scratch_text("heard", ""));
    char *script = string_printf("while read -r command rest; do\n"
                                 "echo \"$command $rest\" >>'%s'\n"
                                 "case $command in\nquit) exit ;;\n%sesac\ndone\n",
                                 log.text, cases);
    struct label command = label_printf("'sh %s'", scratch_text("mock", script));
    free(script);
    return command;
}

static const char *heard(void)
{
    static struct text lines;
    struct error error;
    struct source *source = source_open(scratch_path("heard"), NULL, &error);
    assert_non_null(source);
    text_truncate(&lines, 0);
    assert_true(source_read_all(source, SOURCE_MAX_LINE, &lines, &error));
    source_close(source);
    return text_string(&lines);
}

TEST(a_uci_program_gives_hints_and_moves_and_hears_the_line_on_the_board)
{
    struct label program = stand_in(
        UCI_CASES "go) echo 'info string pv a7a6'\n"
                  "echo 'info depth 9 multipv 1 score cp 130 nodes 5 pv c7c5 g1f3 h8h1'\n"
                  "echo 'info depth 10 score cp 900 lowerbound pv c7c5'\n"
                  "echo 'info depth 9 multipv 2 score mate -3 pv f7f6'; echo 'bestmove c7c5' ;;\n");
    user_script();
    assert_contains(user_run("chess engine %s --option 'Skill Level=3'", program.text),
                    "Mock Fish");
    assert_string_equal(user_run("play e4 e5 Nf3; goto 1; analyse") + strlen("1.e4 1...e5 2.Nf3\n"),
                        "-1.30  1...c5 2.Nf3\n#3  1...f6\n");
    assert_contains(user_run("play"), "Black plays 1...c5");
    assert_contains(heard(), "setoption name Skill Level value 3\n");
    assert_contains(heard(), " 0 1 moves e2e4\ngo movetime 2000\n");
    assert_contains(user_fail(1, "engine %s --option Skil=3", program.text), "has no option Skil");
    assert_contains(user_run("engine --json"), "\"options\":[\"Skill Level=3\"]");
    assert_contains(user_run("engine kibitzer"), "kibitzer's own");
    user_leave();
}

TEST(a_program_that_does_not_greet_is_told_which_protocol_is_wanted)
{
    user_script();
    assert_contains(user_fail(1, "go engine true"), "before it spoke GTP");
    assert_contains(user_fail(1, "chess match 1 true"), "before it spoke UCI");
    user_leave();
}

TEST(a_program_that_fails_gives_a_message_and_the_game_stays)
{
    static const char *const cases[][2] = {
        {UCI_CASES "go) exit ;;\n", "has ended"},
        {UCI_CASES "go) echo 'info pv'; echo 'info depth x'; echo 'bestmove e2e5' ;;\n",
         "no legal move"},
        {UCI_CASES "go) echo bestmove ;;\n", "no legal move"}};
    user_script();
    user_run("chess play d4 d5");
    assert_contains(user_fail(1, "engine no-such-program"), "cannot start no-such-program");
    assert_contains(user_fail(2, "engine 'true; true'"), "no shell");
    assert_contains(user_run("engine"), "kibitzer's own");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        user_run("engine %s", stand_in(cases[i][0]).text);
        assert_contains(user_fail(1, "hint"), cases[i][1]);
        assert_contains(user_fail(1, "review"), cases[i][1]); /* It has been started again. */
        assert_contains(user_run("show --json"), "\"plies\":2");
    }
    user_leave();
}

TEST(the_choice_outlasts_undo_and_a_restart_and_runs_only_when_needed)
{
    struct label folder = label_printf("%s", scratch_path("chosen"));
    struct label program = stand_in(UCI_CASES "go) echo 'bestmove h2h4' ;;\n");
    user_screen(folder.text);
    user_type("chess computer none; play e4");
    user_type("engine %s --option 'Skill Level=3'", program.text);
    user_keys("u");
    user_leave();
    assert_contains(heard(), "quit");
    scratch_text("heard", "");
    user_screen(folder.text);
    assert_contains(user_type("chess engine"), "Level=3");
    assert_string_equal(heard(), "");
    assert_contains(user_type("hint"), "?  1.h4");
    user_leave();
}

TEST(a_turn_of_an_aei_program_is_not_faulted_for_the_order_of_its_steps)
{
    /* Whoever is to move is well ahead, so any turn but the best would be a blunder. */
    struct label program = stand_in(
        AEI_CASES "newgame) turn='Ee2n Ra2n' ;;\n"
                  "makemove) turn=rh8s ;;\n"
                  "go) echo 'info depth 8+'; echo 'info score 500'; echo \"info pv $turn s rh8s\"\n"
                  "echo \"bestmove $turn\" ;;\n");
    user_script();
    user_run("arimaa new --position 'g [       r%40sR   E%11s]'; engine %s", "", "", program.text);
    const char *hint = user_run("hint --json");
    assert_contains(hint, "\"value\":\"+5.00\"");
    assert_contains(hint, "\"depth\":8");
    assert_contains(hint, "rh8s");
    assert_contains(user_run("play Ra2n Ee2n; review --json"), "\"fault\":\"\"");
    user_leave();
}

TEST(a_plain_gtp_program_is_kept_in_step_and_cannot_review)
{
    struct label program = stand_in("genmove) printf '= c3\\n\\n' ;;\n" GTP_CASES("undo"));
    user_script();
    user_run("go new 5 --komi 2; setup black A1; engine %s --option level=3", program.text);
    assert_contains(user_run("play B2; hint --json"),
                    "\"move\":\"C3\",\"value\":\"?\",\"chance\":null");
    user_run("play D4; hint");
    assert_contains(heard(), "level 3\nboardsize 5\nclear_board \nkomi 2\nplay b A1\nplay b B2\n");
    assert_contains(heard(), "genmove w\nundo \nplay w D4\n");
    assert_contains(user_fail(1, "review"), "gives no values");
    assert_contains(user_fail(1, "play C3; hint"), "no legal move");
    user_leave();
}

TEST(kata_analyze_gives_chances_points_and_ownership)
{
    struct label program = stand_in(
        "kata-analyze) echo =; echo 'info move B2 visits 900 novel 1 winrate 0.75 scoreLead 4.5 pv "
        "B2 "
        "A2 info move Z9 winrate 1 info move C1 visits 5 winrate 0.25 pv C1 rootInfo winrate 0.1 "
        "ownership 1 0 0 0 0 0 0 0 0' ;;\n" GTP_CASES("kata-analyze"));
    struct session *session = user_screen(NULL);
    user_type("go new 5; computer none; play A1; engine %s", program.text);
    const char *screen = user_type("analyse --time 0.01");
    assert_contains(screen, "B 25%  2.B2 3.A2");
    assert_contains(screen, "B 75%  2.C1");
    assert_contains(heard(), "kata-analyze w 1 ownership true");
    struct thought thought;
    const struct desk *desk = session_state(session, session_workspace(session));
    struct effort effort = {.seconds = 0.01};
    struct error error;
    struct call call = {.state = (void *)desk, .error = &error};
    assert_true(desk_consult(&call, desk->tree, desk->node, &effort, &thought));
    assert_int_equal(thought.variations[0].score, 450);
    assert_int_equal(thought.ownership[20], -100); /* A5, which is White's */
    assert_int_equal(thought.ownership[0], 0);
    user_leave();
}

RUN_TESTS(T(a_uci_program_gives_hints_and_moves_and_hears_the_line_on_the_board),
          T(a_program_that_fails_gives_a_message_and_the_game_stays),
          T(the_choice_outlasts_undo_and_a_restart_and_runs_only_when_needed),
          T(a_turn_of_an_aei_program_is_not_faulted_for_the_order_of_its_steps),
          T(a_plain_gtp_program_is_kept_in_step_and_cannot_review),
          T(a_program_that_does_not_greet_is_told_which_protocol_is_wanted),
          T(kata_analyze_gives_chances_points_and_ownership))
