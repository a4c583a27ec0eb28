#include "base/file.h"
#include "support/user.h"

static const char three_games[] = "[White \"Ann\"]\n\n1. e4 {Best by test.} e5 (1... c5 $1 2. Nf3) "
                                  "2. Qh5?! Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n\n"
                                  "[White \"Bad\"]\n\n1. d4 d5\n2. Nf3 Nf6 3. Nd2 *\n"
                                  "1. c4 1/2-1/2 1. g3 0-1\n";

TEST(a_move_is_typed_picked_or_clicked_and_the_computer_answers)
{
    user_screen(NULL);
    user_type("chess");
    assert_contains(user_keys("n f x Backspace 3"), "your move; as in Nf3");
    assert_contains(user_keys("Enter"), "play nf3   1.Nf3\n reply      Black plays 1...");
    assert_contains(user_keys("u"), "Took back 1.Nf3");
    user_type("computer none; board small");
    assert_contains(user_keys("Enter"), "<P>");
    assert_contains(user_keys("Up Up Enter"), "[1.e4]");
    user_click("n  b  q");
    assert_contains(user_click("*"), "1.e4[Na6]");
    assert_contains(user_keys(", d 5 Enter"), "[d5](Na6)");
    assert_contains(user_keys("v"), "[Na6](d5)");
    assert_contains(user_keys("x"), "h  g  f  e");
    user_type("new --fen '7k/P7/8/8/8/8/8/K7 w'; pick 1 7; pick 1 8");
    assert_contains(user_keys("Backspace r Enter"), "a8=R+");
    user_leave();
}

TEST(scripts_play_browse_and_edit)
{
    user_script();
    assert_contains(user_run("chess e4 e5 2.Nf3; fen"), "5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2");
    assert_contains(user_fail(1, "play Nc6 Ke3"), "3.Ke3 is illegal; the candidates are Ke2");
    assert_contains(user_run("show --json"), "\"plies\":3");
    assert_contains(
        user_run("back; play f4; mark '!?'; comment Bold; variation promote; tag White Me; record"),
        "1. e4 e5 2. f4 $5 {Bold} (2. Nf3) *");
    assert_lacks(user_run("variation delete; record"), "Bold");
    assert_contains(user_fail(1, "tag 'a b' c"), "cannot hold");
    assert_contains(user_run("new; level 1; computer black; play e4"), "Black plays");
    assert_contains(user_run("takeback; show --json"), "\"plies\":0");
    assert_contains(user_run("resign; record"), "[Result \"0-1\"]");
    assert_contains(user_run("computer none; new; f3 e5 g4 Qh4"), "Black wins by checkmate");
    assert_contains(user_fail(1, "play"), "the game is over");
    assert_contains(user_run("best --json"), "\"move\":null");
    user_leave();
}

TEST(the_engine_answers_in_the_fixed_keys)
{
    user_script();
    assert_string_equal(user_run("chess perft 3 --json"), "{\"nodes\":8902}\n");
    assert_contains(user_run("best --fen 'k7/8/2K5/8/8/8/8/7R w' --depth 6 --json"),
                    "\"score\":{\"mate\":2}");
    assert_contains(user_run("best --fen 'k7/8/1K6/8/8/8/8/7R b' --depth 6 --json"),
                    "\"score\":{\"mate\":-1},\"line\":[\"a8b8\",\"h1h8\"]");
    assert_contains(
        user_run("solve %s --depth 3",
                 scratch_text("two.epd", "7k/8/6K1/8/8/8/8/R7 w - - bm Ra8#; id "
                                         "\"one\";\n7k/8/6K1/8/8/8/8/R7 w - - am Ra8;\n")),
        "1 of 2 right");
    assert_true(json_number(user_run("match 5 1 --games 4 --time 60 --seed 1 --json"), "percent") >
                80);
    user_leave();
}

TEST(an_impossible_position_is_refused_or_mended)
{
    static const char *const cases[][2] = {
        {"8/8/8/8/8/8/8/K7 w", "Black has no king"},
        {"k7/8/8/8/8/8/8/RK6 w", "Black is in check, but it is White's move"},
        {"k7/pp6/8/QQQQQQQQ/QQQQQQQQ/8/8/K7 w", "only 8 pawns"},
        {"k6P/8/8/8/8/8/8/K7 w", "cannot stand on h8"},
        {"k7/8/8/8/8/8/7/K7 w", "rank 2 of the FEN has 7 squares"},
        {"k7/8/8/8/8/8/8/K7 w - - x", "goes wrong at 'x'"}};
    user_script();
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_contains(user_fail(1, "chess new --fen '%s'", cases[i][0]), cases[i][1]);
    const char *answer = user_run("load 4k3/8/8/8/8/8/8/4K2R w KQ e6 0 1; fen");
    assert_contains(answer, "castling right Q is dropped");
    assert_contains(answer, "en passant square e6 is dropped");
    assert_contains(answer, "4K2R w K - 0 1");
    user_leave();
}

TEST(a_bad_game_is_named_and_the_others_load_and_are_kept)
{
    struct label path = label_printf("%s", scratch_text("games.pgn", three_games));
    user_script();
    assert_contains(user_fail(1, "chess load %s", path.text),
                    "games.pgn:8: game 2: 3.Nd2 is ambiguous; the candidates are Nbd2, Nfd2");
    assert_contains(user_run("record"), "{Best by test.} 1... e5 (1... c5 $1 2. Nf3) 2. Qh5 $6");
    assert_contains(user_run("game 4; record"), "1. g3 0-1");
    assert_contains(user_run("games --find Ann --json"), "\"plies\":7");
    assert_contains(user_fail(1, "save %s", scratch_text("other.pgn", "*")), "--force");
    user_run("play d5; save %s; save %s --append", path.text, path.text);
    struct text saved = {0};
    struct error error;
    assert_true(file_read(path.text, 9999, &saved, &error));
    assert_contains(saved.data, "3. Nd2 *");
    assert_contains(user_run("load %s --game 5; record", path.text), "1. g3 d5");
    text_free(&saved);
    user_leave();
}

TEST(the_moves_start_from_the_last_fen_tag_and_a_tag_may_hold_a_bracket)
{
    static const char tags[] = "[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"]\n[Note \"]1-0 x\"]\n"
                               "[FEN \"4k3/8/8/8/8/8/8/4K2R w - - 0 1\"]\n\n";
    struct text game = {0};
    user_script();
    text_printf(&game, "%s1. Ra7 *\n", tags);
    assert_contains(user_fail(1, "chess load %s", scratch_text("fen.pgn", game.data)), "Ra7");
    text_truncate(&game, 0);
    text_printf(&game, "%s1. Rh7 *\n", tags);
    assert_contains(user_run("chess load %s; save -", scratch_text("fen.pgn", game.data)),
                    "[Note \"]1-0 x\"]\n[SetUp \"1\"]\n\n1. Rh7 *");
    text_free(&game);
    user_leave();
}

TEST(a_review_finds_the_blunder_and_all_is_there_after_a_restart)
{
    struct label folder = label_printf("%s", scratch_path("state"));
    user_screen(folder.text);
    assert_contains(user_paste(three_games), "game 1/4");
    assert_contains(user_type("review --time 0.05"), "3...Nf6??");
    user_type("goto 1; play c5; clock 5+3; watch horizon; step 3; page game");
    user_leave();
    user_screen(folder.text);
    const char *screen = user_keys("");
    assert_contains(screen, "[c5!](e5) 2.Nf3");
    assert_contains(screen, "5:00");
    assert_contains(user_keys("]"), "3...Nf6??");
    assert_contains(user_keys("]"), "step 3");
    assert_contains(user_type("game 3"), "[1.c4]");
    user_leave();
}

TEST(the_search_is_watched_in_both_directions)
{
    user_screen(NULL);
    user_type("chess page watch");
    assert_contains(user_keys("Space"), "White tries Nxe6 (captures come first)");
    assert_contains(user_keys("c"), "Cut-off: White can already get");
    assert_contains(user_keys(""), "Skipped:");
    user_type("watch horizon");
    assert_contains(user_keys("f"), "Best: Qxd5");
    assert_lacks(user_keys("6 f"), "Best: Qxd5");
    user_leave();

    user_script();
    char *direct = alloc_string(user_run("chess watch here --depth 6; step 199999 --json"));
    assert_contains(user_run("step 70000; unstep 70000 --json"), strchr(direct, '{'));
    free(direct);
    const char *rows = user_run("compare --depth 3 --json");
    assert_contains(rows, "\"search\":\"minimax\",\"nodes\":9323");
    assert_true(json_number(strstr(rows, "alpha-beta"), "nodes") < 3000);
    user_leave();
}

RUN_TESTS(T(a_move_is_typed_picked_or_clicked_and_the_computer_answers),
          T(scripts_play_browse_and_edit), T(the_engine_answers_in_the_fixed_keys),
          T(an_impossible_position_is_refused_or_mended),
          T(a_bad_game_is_named_and_the_others_load_and_are_kept),
          T(the_moves_start_from_the_last_fen_tag_and_a_tag_may_hold_a_bracket),
          T(a_review_finds_the_blunder_and_all_is_there_after_a_restart),
          T(the_search_is_watched_in_both_directions))
