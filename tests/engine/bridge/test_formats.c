/* PBN, LIN and handviewer addresses. */
#include "base/file.h"
#include "base/numbers.h"
#include "engine/bridge/format/reader.h"
#include "engine/bridge/format/writer.h"
#include "support/samples.h"
#include "support/testing.h"

#define DEAL "N:K43.AT9.KQT42.92 JT.Q8432.J87.743 A9752.KJ6.A9.JT6 Q86.75.653.AKQ85"
#define BOARD(number) "[Board \"" number "\"]\n[Deal \"" DEAL "\"]\n"
#define FOUR_SPADES "[Declarer \"S\"]\n[Contract \"4S\"]\n[Play \"W\"]\n"
#define LIN_DEAL "md|1SA9752HKJ6DA9CJT6,SQ86H75D653CAKQ85,SK43HAT9DKQT42C92,|"

/* The boards written again, with each refusal in its place. Lasts until the call after next. */
static const char *rewritten(const char *text, enum board_format format)
{
    static struct text outputs[2];
    static int turn;
    struct text *out = &outputs[turn ^= 1];
    struct board_reader reader = {.source = source_from_string("f", text)};
    struct board board;
    struct error error;
    text_truncate(out, 0);
    for (enum read_status status = READ_BAD; status == READ_BAD || status == READ_BOARD;) {
        status = board_reader_next(&reader, &board, &error);
        if (status == READ_BOARD && format == FORMAT_LIN)
            lin_write_board(out, &board, reader.records);
        else if (status == READ_BOARD)
            pbn_write_board(out, &board, 0);
        else if (status != READ_END)
            text_printf(out, "REFUSED %s\n", error.message);
        board_free(&board);
    }
    board_reader_close(&reader);
    return text_string(out);
}

TEST(everything_in_a_pbn_file_is_kept)
{
    struct text file = {0};
    struct error error;
    assert_true(file_read(fixture_path("club.pbn"), 9999, &file, &error));
    const char *pbn = rewritten(file.data, FORMAT_PBN);
    const char *kept[] = {
        "%Creator: a club's",
        "[Caterer \"Tea \\\"and\\\" cake\"]\r\n{A comment [with brackets]\r\n\r\nover",
        "1S Pass 2D =1= $1 Pass\r\n",
        "[Note \"1:forcing to game\"]",
        "SQ $8 SK ST S2\r\n",
        "[ScoreTable \"Table\\1R;Names\\12L\"]\r\n1 \"Ann; Bo {NS}\"\r\n",
        "[Event \"Tuesday pairs\"]\r\n[Site \"\"]\r\n[Date \"\"]\r\n[Board \"2\"]",
        "[Deal \"S:A9752.",
        "QJT98.KT8.K876.5 54.765.432.AKQ43\"]",
        "[Declarer \"E\"]\r\n[Contract \"NT\"]"};
    for (int i = 0; i < COUNT_OF(kept); i++)
        assert_contains(pbn, kept[i]);
    assert_string_equal(rewritten(pbn, FORMAT_PBN), pbn);
    text_free(&file);
}

TEST(a_faulty_board_is_named_and_the_others_load)
{
    const char *cases[][2] = {
        {"[Board \"7\"]\n[Deal \"N:A... A... K... Q...\"]\n", "f:5: board 7: SA is held twice"},
        {BOARD("7") FOUR_SPADES "CA C2 C3 C6\n{why?}\nSQ H9 ST S2\n",
         "f:11: board 7: trick 2: H9 is a revoke"},
        {BOARD("7") "{ open\n[Result \"9\"]\n", "f:6: board 7: the comment that starts here"},
        {BOARD("7") "{ open\n", "f:6: board 7: the comment that starts here"},
        {BOARD("7") "[Auction \"N\"]\n1S\n1H\n", "f:8: board 7: East's 1H is insufficient"},
        {BOARD("7") "[Contract \"8S\"]\n", "f:6: board 7: the contract '8S'"},
        {"[Board \"7\"]\n[Deal \"N:A...\n", "f:5: board 7: the tag [Deal is not of the form"},
        {"[Board \"7\"]\n[Dealer \"N\"]\n", "f:4: board 7: it has no Deal tag"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct text file = {0};
        text_printf(&file, BOARD("6") "\n%s\n" BOARD("8") "{fine}\n", cases[i][0]);
        const char *out = rewritten(file.data, FORMAT_LIN);
        assert_contains(out, cases[i][1]);
        assert_contains(out, "ah|Board 6|");
        assert_contains(out, "ah|Board 8|");
        assert_lacks(out, "ah|Board 7|");
        text_free(&file);
    }
}

TEST(a_truncated_file_says_so)
{
    assert_contains(rewritten(BOARD("1") "\n[Board \"2\"]\n[Deal \"N:K4", FORMAT_PBN),
                    "f:5: board 2: the file is cut short");
    assert_contains(rewritten(BOARD("1") FOUR_SPADES "CA C2 C3", FORMAT_PBN),
                    "cut short in the play, after C3");
    assert_contains(rewritten(BOARD("1") "[Auction \"N\"]\n1S Pass", FORMAT_PBN),
                    "cut short in the auction");
    assert_contains(rewritten(LIN_DEAL "ah|Board 4|mb|1", FORMAT_PBN),
                    "f:1: board 4: the file is cut short");
    assert_contains(rewritten("hello\n", FORMAT_PBN), "f holds no boards");
}

TEST(pbn_as_people_write_it)
{
    assert_contains(rewritten(BOARD("1") "{a {b} c}\n[Dealer \"W\"]\n", FORMAT_LIN), "md|2");
    assert_contains(rewritten(BOARD("1") "{a {b c}\n[Dealer \"W\"]\n", FORMAT_LIN), "md|2");
    assert_contains(
        rewritten("[board \"1\"]\n\n[deal \"" DEAL "\"]\n\n[dealer \"w\"]\n", FORMAT_LIN), "md|2");
    assert_contains(rewritten("[Event \"##Cup\"]\n" BOARD("1") "\n" BOARD("2"), FORMAT_PBN),
                    "\r\n\r\n[Event \"Cup\"]");
    assert_contains(
        rewritten(BOARD("1") "\n" FOUR_SPADES "C2 CA C6 C3\n*\n\nGenerated 9 hands\n", FORMAT_LIN),
        "pc|CA|pc|C2|pc|C3|pc|C6|");
    assert_contains(rewritten(BOARD("1") FOUR_SPADES "CA ^R H9 C3 C6\n*\n", FORMAT_PBN),
                    "CA ^R H9 C3 C6");
}

TEST(a_name_that_looks_inherited_stays_text)
{
    assert_contains(rewritten(rewritten("pn|#,##x,c,d|" LIN_DEAL, FORMAT_PBN), FORMAT_LIN),
                    "pn|#,##x,c,d|");
}

TEST(lin_keeps_alerts_chat_and_claims_through_pbn)
{
    const char *lin =
        "vg|Cup,Final,I,5,6,A,0,B,0|rs|4SS=,3NNx-2,,|\npn|a,b,c,d,e,f,g,h|pg||\n"
        "qx|o5|st||" LIN_DEAL "sv|n|mb|1s!|an|five|mb|p|nt|a \"good\"\n bid|mb|4S|mb|P|mb|p|mb|p|"
        "pc|cA|pc|c2|mc|10|\nqx|c5|" LIN_DEAL;
    const char *pbn = rewritten(lin, FORMAT_PBN);
    assert_contains(pbn, "[North \"g\"]");
    assert_contains(pbn, "[Declarer \"N\"]\r\n[Contract \"3NTX\"]\r\n[Result \"7\"]");
    assert_contains(
        rewritten(pbn, FORMAT_LIN),
        "mb|1S!|an|five|mb|p|nt|a \"good\" bid|mb|4S|mb|p|mb|p|mb|p|pg||pc|CA|pc|C2|mc|10|");
    assert_contains(
        rewritten(LIN_DEAL "ah|Board 9|mb|1S|mb|p|mb|p|mb|p|\npc|CA|pc|H9|", FORMAT_PBN),
        "f:2: board 9: trick 1: H9 is a revoke");
}

TEST(both_kinds_of_address_are_read)
{
    const char *expected = "sv|e|ah|Board 3|mb|1S|an|5 cards|mb|p|mb|p|mb|p|pg||pc|CA|";
    assert_contains(
        rewritten("https://example.org/"
                  "handviewer.html?x=1&lin=md%7C1SA9752HKJ6DA9CJT6%2CSQ86H75D653CAKQ85"
                  "%2CSK43HAT9DKQT42C92%7Csv|e|ah|Board+3|mb|1S|an|5%20cards|mb|ppp|pc|CA",
                  FORMAT_LIN),
        expected);
    assert_contains(
        rewritten("https://example.org/handviewer.html?s=sa9752hkj6da9cjt6&w=sq86h75d653cakq85&"
                  "n=sk43hat9dkqt42c92&d=s&v=e&b=3&a=1s(5%20cards)ppp&p=ca",
                  FORMAT_LIN),
        expected);
}

TEST(a_dds_list_gives_its_deals_and_play)
{
    const char *out =
        rewritten("NUMBER 2\nPBN 2 3 0 3 \"" DEAL
                  "\" \nFUT 0\nPLAY 2 \"CAC2\" \nPBN 0 0 4 0 \"" DEAL "\"\nPLAY 1 \"SA\"\n",
                  FORMAT_PBN);
    assert_contains(out, "[Dealer \"S\"]\r\n[Vulnerable \"EW\"]");
    assert_contains(out, "[Play \"W\"]\r\nCA C2 - -");
    assert_contains(out, "f:6: board 2: North is to play, but SA is South's");
}

static struct board random_board(struct random *random)
{
    struct board board = board_blank();
    struct error error;
    board.deal = deal_random(random, HAND_SIZE);
    board.auction.dealer = random_below(random, SEATS);
    board.vulnerability = random_below(random, 4);
    while (!auction_is_over(&board.auction))
        auction_add(&board.auction,
                    min_int(random_below(random, 2 * BIDS), CALL_PASS + random_below(random, 3)),
                    &error);
    board_settle_auction(&board);
    struct position position = board_start(&board);
    for (int left = board.outcome == BOARD_CONTRACT ? random_below(random, 53) : 0; left; left--) {
        int cards[PACK_SIZE];
        card_line_add(&board.play,
                      cards[random_below(random, cards_list(position_legal(&position), cards))]);
        position_play(&position, board.play.cards[board.play.count - 1]);
    }
    return board;
}

TEST(random_boards_survive_both_formats)
{
    struct random random = random_from_seed(7);
    for (int i = 0; i < 600; i++) {
        struct board board = random_board(&random);
        struct board read;
        struct text out = {0};
        struct error error;
        if (i % 2)
            lin_write_board(&out, &board, 1);
        else
            pbn_write_board(&out, &board, 0);
        struct board_reader reader = {.source = source_from_string("f", out.data)};
        assert_int_equal(board_reader_next(&reader, &read, &error), READ_BOARD);
        assert_true(deal_equal(&read.deal, &board.deal) &&
                    contract_equal(&read.contract, &board.contract));
        assert_memory_equal(&read.auction, &board.auction,
                            offsetof(struct auction, calls) + MAX_CALLS);
        assert_memory_equal(&read.play, &board.play, sizeof read.play);
        assert_int_equal(read.vulnerability, board.vulnerability);
        board_reader_close(&reader);
        board_free(&read);
        text_free(&out);
    }
}

RUN_TESTS(T(everything_in_a_pbn_file_is_kept), T(a_faulty_board_is_named_and_the_others_load),
          T(a_truncated_file_says_so), T(pbn_as_people_write_it),
          T(a_name_that_looks_inherited_stays_text),
          T(lin_keeps_alerts_chat_and_claims_through_pbn), T(both_kinds_of_address_are_read),
          T(a_dds_list_gives_its_deals_and_play), T(random_boards_survive_both_formats))
