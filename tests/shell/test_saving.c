/* Saving back into the file that was opened. */
#include "base/charset.h"
#include "support/user.h"

#include <unistd.h>

#define ANN "[White \"Ann\"]\r\n\r\n1.e4   e5 *\r\n\r\n"
#define BOB "[White \"Bob\"]\r\n\r\n1.d4   d5 *\r\n\r\n"
#define CAT "[White \"Cat\"]\r\n\r\n1.c4   c5 *\r\n\r\n"
#define DEAL "[Deal \"N:AQ.2.. KJ.3.. 32.A.. 54.4..\"]\n"

static void begin(const char *name, const char *text)
{
    assert_int_equal(chdir(scratch_path("")), 0);
    scratch_text(name, text);
    user_script();
}

static const char *file(const char *name)
{
    return scratch_read(name)->data;
}

static void assert_between(const char *text, const char *start, const char *middle, const char *end)
{
    assert_memory_equal(text, start, strlen(start));
    assert_contains(text, middle);
    assert_string_equal(text + strlen(text) - strlen(end), end);
}

TEST(the_question_of_where_to_save_names_the_file_that_enter_would_write)
{
    user_screen(NULL);
    user_type("chess");
    assert_lacks(user_keys("Ctrl-S"), "Enter alone");
    user_keys("Esc");
    user_type("load %s", scratch_text("mine.pgn", "1. e4 e5 *\n"));
    assert_contains(user_keys("Ctrl-S"), "Enter alone saves to mine.pgn");
    user_leave();
}

TEST(the_game_that_was_opened_is_found_wherever_it_has_gone)
{
    begin("moved.pgn", ANN BOB CAT);
    user_screen(scratch_path("state"));
    user_type("chess load moved.pgn --game 2; comment mine");
    scratch_text("moved.pgn", CAT ANN ANN BOB CAT);
    user_screen(scratch_path("state"));
    assert_contains(user_type("save"), "Replaced the game");
    assert_between(file("moved.pgn"), CAT ANN ANN "[Event", "1. d4 d5 {mine} *\r\n",
                   "*\r\n\r\n" CAT);

    /* Undo does not forget what the file now holds, and stepping goes on from the game's new place.
     */
    assert_contains(user_type("undo; comment again; save moved.pgn"), "Replaced the game");
    assert_lacks(file("moved.pgn"), "mine");
    assert_contains(user_type("game next"), "Game 5: Cat");
    user_leave();
}

TEST(a_game_that_was_changed_in_the_file_is_not_overwritten)
{
    begin("changed.pgn", ANN BOB);
    user_run("chess load changed.pgn; comment mine");
    scratch_text("changed.pgn", "[White \"Ann\"]\n1.e4 {theirs} e5 *\n" BOB);
    assert_contains(user_fail(1, "save changed.pgn --force"), "would be lost");
    user_run("save changed.pgn --append");
    assert_between(file("changed.pgn"), "[White \"Ann\"]\n1.e4 {theirs} e5 *\n" BOB, "{mine}",
                   "*\n\n");
}

TEST(records_that_were_added_stay)
{
    begin("one.pgn", "1. e4 *");
    user_run("chess load one.pgn; save one.pgn --append; save one.pgn --append; comment mine; save "
             "one.pgn --force");
    assert_contains(user_run("games one.pgn --json"), "{\"game\":3,");
    assert_between(file("one.pgn"), "[Event", "{mine}", "1. e4 *\n\n");

    begin("grown.pbn", "[Board \"1\"]\n" DEAL);
    user_run("load grown.pbn; swap SJ SQ");
    scratch_text("grown.pbn", "[Board   \"7\"]\n" DEAL "\n[Board \"1\"]\n" DEAL
                              "\n[Board \"8\"]\n[Deal \"N:junk\"]");
    user_run("save --replace");
    assert_between(file("grown.pbn"), "[Board   \"7\"]\n" DEAL "\n[Event", "N:AJ.2.. KQ.3..",
                   "\n\n[Board \"8\"]\n[Deal \"N:junk\"]");
}

TEST(edits_stay_with_their_board)
{
    begin("edits.pbn", "[Board \"1\"]\n" DEAL "\n[Board \"2\"]\n" DEAL);
    user_run("load edits.pbn; swap SJ SQ; board 2; save other.pbn --replace");
    assert_contains(file("other.pbn"), "N:AJ.2.. KQ.3..");
    assert_contains(user_run("board 1"), "as you left it");
    assert_contains(user_run("show --json"), "\"deal\":\"N:AJ.2.. KQ.3..");
    assert_contains(user_run("board same; show --json"), "\"deal\":\"N:AQ.2.. KJ.3..");
}

TEST(an_own_line_is_added_once_and_then_kept_up_to_date)
{
    static const char first[] =
        "[Event \"Club\"]\n[Board \"1\"]\n" DEAL "[Declarer \"S\"]\n[Contract \"NT\"]\n\n";
    static const char second[] = "[Event \"#\"]\n[Board \"2\"]\n" DEAL;
    char *both = string_printf("%s%s", first, second);
    begin("lines.pbn", both);
    assert_contains(user_run("load lines.pbn; play S5; save"), "3 boards");
    assert_contains(user_run("play SA; save"), "3 boards");
    assert_between(file("lines.pbn"), first, "S5 SA", second);
    assert_contains(user_run("load lines.pbn"), "3 boards");
    free(both);
}

TEST(a_board_that_another_leans_on_is_not_replaced)
{
    static const char tables[] = "[Board \"1\"]\n" DEAL "[Declarer \"S\"]\n[Contract \"NT\"]\n\n"
                                 "[Room \"Closed\"]\n[Declarer \"N\"]\n[Contract \"NT\"]\n";
    begin("tables.pbn", tables);
    assert_contains(user_fail(1, "load tables.pbn; swap SJ SQ; save --replace"),
                    "record 2 would no longer read the same");
    assert_string_equal(file("tables.pbn"), tables);
    user_run("save");
    assert_between(file("tables.pbn"), tables, "N:AJ.2..", "\n\n");
}

TEST(lin_is_saved_back_as_lin)
{
    static const char second[] = "qx|o2|md|1SAQH2,SKJH3,S32HA,S54H4|zz|odd|\n";
    char *both = string_printf("qx|o1|md|1SAQH2,SKJH3,S32HA,S54H4|%s", second);
    begin("boards.txt", both);
    user_run("load boards.txt; swap SJ SQ; save --replace");
    assert_between(file("boards.txt"), "qx|o1|", "SAJH2", second);
    scratch_text("boards.txt", label_printf("%sqx|o3|md|1SA,SK,SQ,SJ|", second).text);
    assert_contains(user_fail(1, "save boards.txt --to pbn --force"),
                    "1 of its 2 records would be lost");
    free(both);
}

TEST(other_records_keep_their_bytes_in_any_character_set)
{
    static const char karpov[] = "[White \"\xCA\xE0\xF0\xEF\xEE\xE2\"]\n1. e4 *\n\n";
    begin("russian.pgn", label_printf("%s%s", karpov, karpov).text);
    assert_contains(user_run("chess load russian.pgn --game 2; comment plain; save"),
                    "russian.pgn:1: bytes that are not UTF-8");
    assert_between(file("russian.pgn"), karpov, "\xE2\"]\n[Black", "{plain} *\n\n");
    user_run("load russian.pgn --game 2 --encoding windows-1251; comment да; save");
    assert_between(file("russian.pgn"), karpov, "{\xE4\xE0}", "\n");
    assert_contains(user_fail(1, "comment 马; save"), "windows-1251 has no '马'");

    struct text text = {0};
    struct text bytes = {0};
    struct error error;
    text_add(&text, "\uFEFF(;PB[马];B[aa])(;PB[陆];B[bb]) (;PB[é];B[cc])\r\n");
    charset_encode("UTF-16BE", &text, &bytes, &error);
    scratch_file("wide.sgf", bytes.data, bytes.length);
    user_run("go load wide.sgf --game 2; comment 一; save");
    const struct text *saved = scratch_read("wide.sgf");
    assert_memory_equal(saved->data, bytes.data, 30);
    assert_memory_equal(saved->data + saved->length - 34, bytes.data + bytes.length - 34, 34);
    assert_contains(user_run("load wide.sgf --game 2; record"), "PB[陆]\n;B[bb]C[一])");
    text_free(&text);
    text_free(&bytes);
}

TEST(a_file_of_one_record_needs_no_force_unless_it_has_changed)
{
    static const char *const lines[][2] = {{"matrix load pennies", "game.nfg"},
                                           {"pandemic new", "game.pandemic"},
                                           {"pokemon battle", "battle.txt"}};
    begin("stranger", "not ours");
    for (int i = 0; i < COUNT_OF(lines); i++) {
        const char *name = lines[i][1];
        user_run("%s; save %s; save %s; load %s; save", lines[i][0], name, name, name);
        assert_contains(user_fail(1, "save stranger"), "add --force");
        scratch_text(name, "something else");
        assert_contains(user_fail(1, "save --force"), "would be lost");
        assert_string_equal(file(name), "something else");
    }
}

TEST(output_spares_a_file_that_is_read_or_open)
{
    begin("read.pgn", ANN BOB);
    assert_contains(user_fail(1, "chess games read.pgn --output read.pgn"), "it is being read");
    assert_contains(user_fail(1, "convert read.pgn --to fen --output read.pgn"),
                    "it is being read");
    assert_contains(user_fail(1, "load read.pgn; save - --output read.pgn"),
                    "1 of its 2 records would be lost");
    assert_contains(user_fail(1, "knight count 3x4 --output read.pgn"), "it is open");
    assert_string_equal(file("read.pgn"), ANN BOB);
    user_run("chess convert read.pgn --to pgn --output read.pgn");

    scratch_text("refused.pbn", DEAL "\n[Deal \"N:junk\"]\n");
    user_fail(1, "bridge load refused.pbn");
    assert_contains(user_fail(1, "save - --output refused.pbn"), "would be lost");
    user_run("load %s; save - --output whole.pbn", scratch_text("whole.pbn", DEAL));
}

TEST(the_next_game_of_a_long_file_is_reached_without_reading_it_through)
{
    struct text games = {0};
    for (int number = 1; number <= 100000; number++)
        text_printf(&games, "[White \"Player %d\"]\n\n1. e4 e5 *\n\n", number);
    begin("long.pgn", games.data);
    user_screen(scratch_path("long"));
    user_type("chess load long.pgn --game 90000");
    user_screen(scratch_path("long"));
    long before = bytes_moved("rchar");
    assert_contains(user_keys(">"), "Player 90001");
    assert_contains(user_keys("< <"), "Player 89999");
    assert_true(bytes_moved("rchar") - before < (long)games.length / 4);
    user_leave();
    text_free(&games);
}

TEST(a_review_leaves_the_annotator_s_own_marks)
{
    begin("marks.pgn", "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6!? 4. Qxf7# 1-0");
    assert_contains(user_run("chess load marks.pgn; review --annotate --time 0.02; record"),
                    "Nf6 $5");
    assert_contains(user_run("record --json"), "{\"text\":\"[Event ");
    user_leave();
}

RUN_TESTS(T(the_game_that_was_opened_is_found_wherever_it_has_gone),
          T(a_game_that_was_changed_in_the_file_is_not_overwritten),
          T(records_that_were_added_stay), T(edits_stay_with_their_board),
          T(an_own_line_is_added_once_and_then_kept_up_to_date),
          T(a_board_that_another_leans_on_is_not_replaced), T(lin_is_saved_back_as_lin),
          T(other_records_keep_their_bytes_in_any_character_set),
          T(a_file_of_one_record_needs_no_force_unless_it_has_changed),
          T(output_spares_a_file_that_is_read_or_open),
          T(the_next_game_of_a_long_file_is_reached_without_reading_it_through),
          T(the_question_of_where_to_save_names_the_file_that_enter_would_write),
          T(a_review_leaves_the_annotator_s_own_marks))
