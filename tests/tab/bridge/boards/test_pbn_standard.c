/* The corners of PBN 2.1, and the other ways in which deals are passed round. */
#include "base/alloc.h"
#include "base/text.h"
#include "support/user.h"

#include <stdlib.h>
#include <string.h>

#define DEAL "N:AKQ2.T98.765.432 JT9.AKQ2.432.765 876.765.AKQJ.T98 543.J43.T98.AKQJ"
#define BOARD "[Board \"1\"]\n[Dealer \"N\"]\n[Vulnerable \"None\"]\n[Deal \"" DEAL "\"]\n"
#define SOUTH_IN_NOTRUMP BOARD "[Declarer \"S\"]\n[Contract \"1NT\"]\n"

static const char *run_on(const char *command, const char *text)
{
    user_script();
    return user_run("bridge %s %s", command, scratch_text("in.txt", text));
}

/* Without carriage returns. Whatever is written reads back as itself. */
static const char *exported(const char *text)
{
    static struct text plain;
    char *once =
        alloc_string(strstr(run_on("convert --to pbn", text), "% PBN")); /* past any warning */
    assert_string_equal(run_on("convert --to pbn", once), once);
    text_truncate(&plain, 0);
    for (const char *at = once; *at; at++)
        if (*at != '\r')
            text_add_char(&plain, *at);
    free(once);
    return plain.data;
}

TEST(irregular_auctions_give_the_true_declarer)
{
    const char *pbn = exported(BOARD "[Auction \"N\"]\n1D ^S ^S 2H AP\n");
    assert_contains(pbn, "[Declarer \"W\"]\n[Contract \"2H\"]");
    assert_contains(pbn, "1D ^S ^S 2H\nPass Pass Pass\n");
    pbn = exported(BOARD "[Auction \"N\"]\n1S ^I 1H X AP\n");
    assert_contains(pbn, "[Declarer \"E\"]\n[Contract \"1HX\"]");
    assert_contains(pbn, "1S ^I 1H X Pass\n");
    assert_contains(exported(BOARD "[Auction \"N\"]\n1S Pass +\n"), "1S Pass +\n\n");
    assert_contains(exported(BOARD "[Declarer \"^E\"]\n[Contract \"2HR\"]\n[Result \"^NS 4\"]\n"),
                    "[Declarer \"^E\"]\n[Contract \"2HXX\"]\n[Result \"^9\"]");
}

TEST(irregular_play_is_kept_and_not_replayed)
{
    static const char *const plays[][2] = {
        {"CA C2 C5 C8\nCK ^L C3 C6 C9 {oops}\n*\n", "North's lead out of turn, C3"},
        {"CA C2 C5 C8\nCK C3 ^R H2 $8 C9\nCQ C4 C7 CT\n*\n", "East's revoke, H2"},
        {"CA C2 C5 C8\nCK - C6 C9\n*\n", "a card that is not known"},
    };
    for (int i = 0; i < COUNT_OF(plays); i++) {
        char *text = string_printf(SOUTH_IN_NOTRUMP "[Play \"W\"]\n%s", plays[i][0]);
        assert_contains(exported(text), plays[i][0]);
        run_on("load", text);
        assert_contains(user_run("bridge forward 20"), plays[i][1]);
        free(text);
    }
    const char *pbn =
        exported(SOUTH_IN_NOTRUMP "[Result \"0\"]\n[Play \"W\"]\nS3 SA S9 S6\n+ SK ST S7\n");
    assert_contains(pbn, "S3 SA S9 S6\n+ SK ST S7\n\n");
    assert_contains(pbn, "[Result \"0\"]");
}

TEST(comments_and_marks_keep_their_places)
{
    const char *pbn =
        exported("{first}\n" SOUTH_IN_NOTRUMP "{contract}\n[Auction \"N\"] {early}\n"
                 "Pass $25 ?! =7= Pass {meek} 1NT =7= ; light\nAP\n[Note \"7:odd\"]\n{late}\n"
                 "[Play \"N\"]\nC2 {low} C5 C8!! CA\n* {over}\n");
    assert_contains(pbn, "{first}\n[Event");
    assert_contains(pbn, "[Contract \"1NT\"]\n{contract}\n");
    assert_contains(
        pbn,
        "[Auction \"N\"]\n{early}\nPass =1= $6 $25 Pass {meek} 1NT =1= ; light\nPass\nPass Pass\n"
        "[Note \"1:odd\"]\n{late}\n[Play \"W\"]\nCA C2 {low} C5 C8 $9\n*\n{over}\n");
    run_on("load", pbn);
    assert_contains(user_run("bridge auction"), "meek");
    assert_contains(user_run("bridge forward 2"), "low");
}

TEST(export_format_sorts_numbers_and_repeats_nothing)
{
    const char *pbn = exported("A letter\n[Deal\n\u00A0\"" DEAL
                               "\"\n]\nsee me\n[Zoo \"1\"]\n[Own \"x\"]\n1 \"a b\"\n[Table "
                               "\"3\"]\n[Ant \"2\"]\n[Zoo \"3\"]\n[Ant \"2\"]\n");
    assert_contains(pbn, "% A letter\n");
    assert_contains(pbn, "[Board \"1\"]");
    assert_contains(pbn, "\"]\n; see me\n[Scoring");
    assert_contains(pbn, "[Contract \"?\"]\n[Result \"?\"]\n[Ant \"2\"]\n[Table \"3\"]\n[Zoo "
                         "\"1\"]\n; [Zoo \"3\"]\n[Own \"x\"]\n1 \"a b\"\n\n");
    assert_contains(run_on("load", BOARD "see me\n"), "line 5: 'see me' is no PBN");
}

TEST(inherited_values_outlive_a_save)
{
    assert_contains(
        exported("[Room \"Open\"]\n" BOARD "\n" BOARD "\n[Room \"#\"]\n" BOARD "[Site \"last\"]\n"),
        "[Result \"?\"]\n[Room \"Open\"]\n\n[Event \"\"]\n[Site \"\"]");
    const char *path = scratch_text("club.pbn", "[Event \"##Pairs\"]\n" BOARD "\n" BOARD);
    user_script();
    user_run("bridge; load %s; swap SA SJ; save --replace", path);
    assert_contains(scratch_read("club.pbn")->data, "[Event \"##Pairs\"]");
    assert_contains(scratch_read("club.pbn")->data, "N:KQJ2");
}

TEST(score_tables_in_full)
{
    const char *scored =
        run_on("matchpoints --json",
               "[Board \"2\"]\n[ScoreTable \"Names_NS;-Score_NS\\5R;Multiplicity\"]\n"
               "\"A \\\"B C\\\";D\" 600 1 \"E\" 150\n3\n\"F\" ^600 1\n\"G\" 60% 1\n");
    assert_contains(scored, "\"score\":600,\"percent\":100.00,\"percent_ew\":0.00,\"imps\":10.00");
    assert_contains(
        scored,
        "\"score\":150,\"percent\":33.33,\"percent_ew\":66.67,\"imps\":-3.33,\"times\":3}\n");
    assert_contains(scored, "2 rows without a bridge score");
    scored = run_on("matchpoints --json",
                    BOARD "[ScoreTable \"PairId_NS;Score_NS;Score_EW\"]\n1 420\n2 170\n3 110\n");
    assert_contains(scored,
                    "\"ns\":\"2\",\"ew\":\"\",\"contract\":\"\",\"score\":170,\"percent\":50.00");
}

TEST(alerts_are_notes_in_pbn_and_come_back)
{
    static const char calls[] = "mb|1C!|an|strong|mb|p|mb|1D!|mb|p|mb|1N|an|17-19|mb|p|";
    char *lin =
        string_printf("md|3S876H765DAKQJCT98,S543HJ43DT98CAKQJ,SAKQ2HT98D765C432,|%s", calls);
    const char *pbn = exported(lin);
    assert_contains(
        pbn, "1C =1= Pass 1D =2= Pass\n1NT =3= Pass\n*\n[Note \"1:strong\"]\n[Note \"2:Alert\"]");
    assert_contains(run_on("convert --to lin", pbn), calls);
    free(lin);
    pbn = exported("https://x.org/"
                   "handviewer.html?s=s876h765dakqjct98&w=s543hj43dt98cakqj&n=sakq2ht98d765c432&d="
                   "s&a={Go}1n{Plan%20a|b}ppp&p=ca{High}c2\n");
    assert_contains(pbn, "1NT {Plan a/b} Pass");
    assert_contains(pbn, "CA {High} C2");
}

TEST(lists_of_deals)
{
    static const char *const lists[] = {
        "deal,dealer,vul\n" DEAL ",W,EW\n",
        "Results\n\"Vul\";\"Note\";\"Dealer\";\"PBN\"\n\"E-W\";\"a; b\";\"West\";\"" DEAL "\"\n",
        DEAL "\tW\tEW\n",
        "dealer,south,west,north,east,vulnerable\nW,876.765.AKQJ.T98,543.J43.T98.AKQJ,AKQ2.T98.765."
        "432,JT9.AKQ2.432.765,EW\n",
    };
    for (int i = 0; i < COUNT_OF(lists); i++)
        assert_contains(run_on("table --json", lists[i]),
                        "\"deal\":\"" DEAL "\",\"dealer\":\"W\",\"vulnerable\":\"EW\"");
    char *ours =
        alloc_string(run_on("table --csv", "[Board \"7\"]\n[Dealer \"E\"]\n[Deal \"" DEAL "\"]\n"));
    assert_string_equal(run_on("table --csv", ours), ours);
    free(ours);
    assert_contains(exported("n AKQ2.T98.765.432 e JT9.AKQ2.432.765 s 876.765.AKQJ.T98 w "
                             "543.J43.T98.AKQJ \nGenerated 9 hands\nProduced 1 hands\n"),
                    DEAL);
}

RUN_TESTS(T(irregular_auctions_give_the_true_declarer), T(irregular_play_is_kept_and_not_replayed),
          T(comments_and_marks_keep_their_places),
          T(export_format_sorts_numbers_and_repeats_nothing), T(inherited_values_outlive_a_save),
          T(score_tables_in_full), T(alerts_are_notes_in_pbn_and_come_back), T(lists_of_deals))
