/* Chess960: its moves, its FENs and its records. */
#include "base/alloc.h"
#include "support/user.h"

TEST(perft_counts_are_stockfishs)
{
    static const struct {
        const char *fen;
        int leaves;
    } cases[] = {
        {"1r2k1r1/8/8/8/8/8/8/qRK3R1 w GBgb - 0 1", 289724},   /* the rook shields the king */
        {"5rkr/8/8/8/8/8/PPPPPPPP/5RKR w HFhf - 0 1", 229549}, /* the king is boxed in */
        {"rr1k4/8/8/8/8/8/8/RR1K2RR w GBb - 0 1", 505384},     /* the inner rooks castle */
        {"rk5r/8/8/8/8/8/8/RK5R w KQkq - 0 1", 242723}};
    user_script();
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(
            (int)json_number(user_run("chess perft 4 --fen '%s' --json", cases[i].fen), "nodes"),
            cases[i].leaves);
    user_leave();
}

TEST(starts_have_their_usual_numbers)
{
    user_script();
    assert_contains(user_run("chess new --chess960 0; fen"), "/BBQNNRKR w KQkq");
    assert_contains(user_run("new --chess960 518; fen"), "/RNBQKBNR w KQkq");
    assert_contains(user_run("new --chess960 959; fen"), "/RKRNNQBB w KQkq");
    assert_contains(user_fail(2, "new --chess960 960"), "0 to 959");
    user_leave();
}

TEST(rights_are_read_in_both_forms_and_a_slip_is_not_taken_for_chess960)
{
    user_script();
    assert_contains(user_run("chess new --fen 'rr1k4/8/8/8/8/8/8/RR1K2RR w HBa -'; fen"),
                    " w KBq - ");
    assert_contains(user_run("new --fen 'r3k2r/8/8/8/8/8/8/R4RK1 w KQkq -'; fen"), " w kq - ");
    assert_contains(user_run("new --fen '4k3/8/8/8/8/8/8/R2K4 w Q -'"), "read as Chess960");
    assert_contains(user_run("edit clear; put K d1; put R a1; put k e8; edit done; fen"),
                    " w - - ");
    user_leave();
}

TEST(a_record_is_read_castled_in_and_written_back)
{
    const char *path = scratch_text(
        "fischer.pgn", "[FEN \"1rk3r1/pppppppp/8/8/8/8/PPPPPPPP/1RK3R1 w KQkq - 0 1\"]\n"
                       "[Variant \"Chess960\"]\n\n1. O-O-O *\n");
    user_script();
    assert_null(string_find_any_case(user_run("chess load %s", path), "dropped"));
    assert_contains(user_run("goto end; play c8g8; fen"),
                    "1r3rk1/pppppppp/8/8/8/8/PPPPPPPP/2KR2R1 w - -");
    assert_contains(user_run("record"), "1. O-O-O O-O *");
    assert_contains(user_run("new --fen '1rk3r1/8/8/8/8/8/8/1RK3R1 w GBgb -'; record"),
                    "[Variant \"Chess960\"]");
    user_leave();
}

TEST(the_key_for_a_new_game_keeps_to_the_kind_on_the_board)
{
    user_screen(NULL);
    user_type("chess new --chess960 0");
    user_keys("Ctrl-N");
    assert_contains(user_type("record"), "Chess960\"]");
    user_type("new");
    user_keys("Ctrl-N");
    assert_lacks(user_type("record"), "Chess960\"]");
    user_leave();
}

TEST(the_king_is_picked_and_put_on_its_rook_and_the_game_is_kept)
{
    struct label folder = label_printf("%s", scratch_path("fischer"));
    user_screen(folder.text);
    user_type("chess computer none; new --chess960 518; play Nf3 Nf6 g3 g6 Bg2 Bg7");
    assert_contains(user_type("pick 5 1; pick 8 1"), "[4.O-O]");
    user_leave();
    user_screen(folder.text);
    assert_contains(user_type("chess play e8h8"), "4.O-O[O-O]");
    user_leave();
}

RUN_TESTS(T(perft_counts_are_stockfishs), T(starts_have_their_usual_numbers),
          T(rights_are_read_in_both_forms_and_a_slip_is_not_taken_for_chess960),
          T(a_record_is_read_castled_in_and_written_back),
          T(the_key_for_a_new_game_keeps_to_the_kind_on_the_board),
          T(the_king_is_picked_and_put_on_its_rook_and_the_game_is_kept))
