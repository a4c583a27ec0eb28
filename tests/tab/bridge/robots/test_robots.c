/* Bidding systems, the robots, and a person's boards against them. */
#include "base/shared.h"
#include "engine/bridge/robot/layouts.h"
#include "engine/bridge/robot/room.h"
#include "engine/bridge/shapes.h"
#include "support/auctions.h"
#include "support/user.h"

#define DEAL "N:K43.AT9.KQT42.92 JT.Q8432.J87.743 A9752.KJ6.A9.JT6 Q86.75.653.AKQ85"

TEST(each_system_makes_its_own_calls)
{
    static const struct {
        const char *system, *hand, *auction, *call;
    } cases[] = {
        {"acol", "K65.84.A9762.952", "1C P", "1D"},
        {"acol", "K65.84.A9762.952", "1D P", "2D"},
        {"acol", "K65.84.A9762.952", "1H P", "1NT"},
        {"acol", "K65.84.A9762.952", "1S P", "2S"},
        {"acol", "K65.84.A9762.952", "1NT P", "P"},
        {"acol", ".A96.K732.AKQT92", "", "1C"},
        {"acol", ".A96.K732.AKQT92", "1C P 1S P", "3C"},
        {"acol", "874.KJ.KT74.Q984", "1S P", "2S"},
        {"acol", "AQ32.KJ4.Q32.J32", "", "1NT"},
        {"acol", "KQJ932.43.432.32", "", "2D"},
        {"acol", "KQJ93.4.Q5432.32", "", "2S"},
        {"acol", "AQ932.543.432.32", "2C P", "2S"},
        {"acol", "KQ93.543.432.432", "2C P", "2D"},
        {"acol", "AKJ93.AQ3.2.K432", "1D", "2S"},
        {"sayc", "K9853.532..A9762", "1H P", "3H"},
        {"sayc", "KJ932.43.432.432", "1NT P", "2H"},
        {"sayc", "AK32.KJ32.Q432.2", "1C", "X"},
        {"sayc", "AK32.KJ32.A432.2", "1H P 3H P 4NT P", "5H"},
        {"sayc", "KJ32.Q432.32.K32", "1D 2C", "X"},
        {"sayc", "KJ32.Q432.432.K3", "1D X 2D", "X"},
        {"sayc", "K3.AQJ8.5.AKJ943", "1C P 1S P", "2H"},
        {"sayc", "AK984.K7.A52.873", "1D P 1S P 2C P", "2H"},
        {"sayc", "K73.4.AQ852.KJ93", "1D P 1S P 2C P 2H P", "2S"},
        {"sayc", "73.84.9752.J8632", "2C P 2D P 2H P", "3C"},
        {"sayc", "7.AJ84.KQ952.K32", "1D 1S P P", "X"},
        {"sayc", "AQJ84.73.952.Q32", "1H 1S P 2H P", "2S"},
        {"sayc", "AJ9764.93.AT.Q63", "1D P 1S 2H P P", "2S"},
        {"sayc", "QJ62.AK84.J.K732", "1C 1D X 3D P P", "X"},
        {"sayc", "AK873.J5.AQ753.2", "1S P 5NT P", "7S"},
        {"sayc", "A842.K73.9752.32", "1S P 2S P 4NT 5C", "P"},
        {"precision", "AK32.KJ32.AQ32.2", "", "1C"},
        {"precision", "AK32.KJ32.2.Q432", "", "2D"},
        {"precision", "A32.KJ3.AQ432.32", "1D P 1H 1S", "X"},
        {"forcing-pass", "AK32.KJ32.AQ32.2", "", "P"},
        {"forcing-pass", "5432.5432.432.32", "P P", "1C"},
    };
    user_script();
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_contains(user_run("bid %s --auction '%s' --system %s --json", cases[i].hand,
                                 cases[i].auction, cases[i].system),
                        label_printf("{\"call\":\"%s\",", cases[i].call).text);
    assert_contains(user_run("explain 1NT P 2H"), "A transfer to spades: 5+ ♠; forcing");
    assert_contains(user_run("explain 1S P P X 3H"), "Natural: 12-21 points, 5+ ♠, 4+ ♥");
}

TEST(auctions_are_legal_and_no_force_is_passed)
{
    struct random random = random_from_seed(1);
    for (int board = 0; board < 1200; board++) {
        const struct system *system = system_built_in(board % 4);
        struct deal deal = deal_random(&random, HAND_SIZE);
        struct bidding bidding;
        assert_true(auction_is_sound(system, &deal, board / 4 + 1, &bidding));
        shared_release(system);
    }
}

TEST(a_faulty_system_or_call_is_refused)
{
    static const char *const faults[][2] = {
        {"opening\n\n1N hpc 12-14 \"x\"", "line 3: there is no quantity hpc"},
        {"1C hcp 1+ \"x\"", "must follow"},
        {"opening\n8C \"x\"", "is no call"},
        {"opening\n1C hcp 14-12 \"x\"", "low to high"},
        {"opening\n1C hcp 12+", "double quotes"},
        {"after 1C : hcp 3+", "about the auction only"},
        {"include self", "nothing called"},
        {"opening\n1C ((((((((((hcp)))))))))) \"x\"", "nested"},
        {"# empty", "has no rules"}};
    user_script();
    user_run("system acol");
    for (int i = 0; i < COUNT_OF(faults); i++)
        assert_contains(user_fail(1, "system %s", scratch_text("own.bid", faults[i][0])),
                        faults[i][1]);
    assert_contains(user_run("system"), "North-South play acol");
    assert_contains(user_fail(1, "bid AK32.KJ32.AQ32.2 --auction '1S 1H'"), "insufficient");
    assert_contains(user_fail(1, "bid AK32.KJ32.AQ32.2 --auction '1S P X'"), "cannot double");
    assert_contains(user_fail(1, "bid AK32.KJ32.AQ32"), "has 12 cards");
}

TEST(a_file_may_use_the_words_of_the_parts_for_its_own_ends)
{
    const char *path = scratch_text("own.bid", "let open_suits = (S 7+, H 4+)\n"
                                               "let double_is_takeout(x) = x 0-1\n"
                                               "let overcall_values = 14-17\n"
                                               "opening\n"
                                               "5S open_suits, double_is_takeout(D) \"Own\"\n"
                                               "include sayc\n");
    user_script();
    assert_contains(user_run("bid AKJ9832.KJ32.2.2 --system %s", path), "5♠. Own");
    assert_contains(user_run("bid AKJ98.K32.432.32 --auction 1C --system %s", path), "Pass");
    assert_contains(user_run("bid KQ973.AK84.AK5.2 --auction '1S P 3S P' --system %s", path),
                    "Blackwood");
}

TEST(a_rare_rule_is_bid_but_not_promised)
{
    const char *path = scratch_text("own.bid", "opening\n"
                                               "1S S 5+, hcp 12-20 \"Sound\"\n"
                                               "1S S 4+, hcp 9-11 \"Light\" rare\n");
    user_script();
    assert_contains(user_run("bid AKJ9.Q32.432.432 --system %s", path), "1♠. Light");
    assert_contains(user_run("explain 1S --system %s", path), "12-20 points, 5+ ♠");
}

static struct room play_some(struct room_setting *setting, const char *calls, const char *cards)
{
    struct room room = {{SOUTH}};
    struct error error;
    const struct system *sayc = system_built_in(0);
    shared_release(sayc);
    *setting = (struct room_setting){.pairs = {{sayc}, {sayc}}};
    assert_true(deal_parse(DEAL, &setting->deal, &error) &&
                auction_read(&room.auction, calls, &error));
    for (; *cards; cards += 3)
        card_line_add(&room.line, card_parse(label_printf("%.2s", cards).text));
    return room;
}

static int choice_in(const struct room *room, const struct room_setting *setting,
                     struct outlook *outlook)
{
    struct robot robot = robot_new(STYLE_SAMPLE, SCORING_IMPS, 4, 2, 8 * MEGABYTE);
    struct random random = random_from_seed(3);
    struct bidding bidding;
    struct seat_view view;
    room_bidding(room, setting, &bidding);
    seat_view_make(&view, &bidding, &setting->deal, &room->line);
    assert_true(robot_consider(&robot, &view, &random, outlook, NULL));
    robot_free(&robot);
    return outlook->choice;
}

TEST(the_robot_cannot_see_the_hidden_cards)
{
    struct room_setting setting;
    struct room room = play_some(&setting, "1S P 2D P 2NT P 4S P P P",
                                 "CA C2 C3 C6 CK C9 C4 CT H7 H9 HQ HK SA S6 S3 ST S2 S8 SK SJ ");
    struct outlook before;
    struct outlook after;
    int choice = choice_in(&room, &setting, &before);
    card_set swapped = card_bit(card_parse("SQ")) | card_bit(card_parse("DJ"));
    setting.deal.hands[EAST] ^= swapped;
    setting.deal.hands[WEST] ^= swapped;
    assert_int_equal(choice_in(&room, &setting, &after), choice);
    assert_memory_equal(before.cards, after.cards, sizeof before.cards);
}

TEST(layouts_fit_the_auction_or_else_the_cards)
{
    static const char *const auctions[] = {"1S P 2D P 2NT P 4S P P P", "2C 7H 7S P P P"};
    for (int i = 0; i < COUNT_OF(auctions); i++) {
        struct room_setting setting;
        struct room room =
            play_some(&setting, auctions[i], i ? "CA C2 C3 C6 CK C9 C4 CT CQ S3 C7 CJ DK D7 " : "");
        struct random random = random_from_seed(1);
        struct deal deals[20];
        struct bidding bidding;
        struct seat_view view;
        room_bidding(&room, &setting, &bidding);
        seat_view_make(&view, &bidding, &setting.deal, &room.line);
        layouts_sample(&view, &random, deals, COUNT_OF(deals));
        for (const struct deal *deal = deals; deal < deals + COUNT_OF(deals); deal++) {
            assert_true(i || (suit_length(deal->hands[SOUTH], SPADES) >= 5 &&
                              cards_hcp(deal->hands[SOUTH]) >= 11));
            for (int seat = 0; seat < SEATS; seat++)
                assert_int_equal(deal->hands[seat] & view.known.hands[seat],
                                 view.known.hands[seat]);
        }
    }
}

TEST(a_lead_and_a_match_are_reported)
{
    user_script();
    assert_contains(user_run("lead AKQJT.432.432.32 --auction '1NT P 3NT' --samples 3 --scoring "
                             "imps --seed 1 --json"),
                    "{\"card\":\"SA\",\"cards\":{\"SA\":{\"tricks\":");
    const char *result = user_run("match thumb thumb --boards 3 --seed 1 --json --save %s",
                                  scratch_path("match.pbn"));
    assert_contains(result, "{\"boards\":3,\"imps\":0.000,\"standard_error\":0.000,");
    assert_true(json_number(result, "lost_declaring") + json_number(result, "lost_defending") > 0);
    assert_contains(user_run("load %s", scratch_path("match.pbn")), "6 boards");
}

TEST(a_board_is_bid_played_scored_and_kept)
{
    user_screen(scratch_path("state"));
    user_type("system %s",
              scratch_text("own.bid", "opening\n4S S 5+ \"Our own # jump\"\ninclude sayc\n"));
    const char *screen = user_type("load " DEAL " --dealer S; sit --loaded --samples 2 --seed 1");
    assert_contains(screen, "♠ A 9 7 5 2");
    assert_lacks(screen, "K Q T 4 2");
    assert_contains(user_keys("4 Right Right Right"), "4♠  Our own # jump: 5+ ♠");
    screen = user_keys("Enter");
    assert_contains(screen, "K Q T 4 2");
    assert_contains(screen, "4♠ by South");
    assert_contains(user_keys("!"), "the robots dispute");
    user_screen(scratch_path("state"));
    assert_contains(user_keys("Space"), "NS own.bid");
    assert_contains(user_type("claim 7"), "Other table  4♠ by S");
    user_type("save %s", scratch_path("played.pbn"));
    assert_contains(user_keys("V z"), "[Play]");
    assert_contains(user_type("load %s", scratch_path("played.pbn")), "board 1/2");
    user_leave();
}

RUN_TESTS(T(each_system_makes_its_own_calls), T(auctions_are_legal_and_no_force_is_passed),
          T(a_faulty_system_or_call_is_refused),
          T(a_file_may_use_the_words_of_the_parts_for_its_own_ends),
          T(a_rare_rule_is_bid_but_not_promised), T(the_robot_cannot_see_the_hidden_cards),
          T(layouts_fit_the_auction_or_else_the_cards), T(a_lead_and_a_match_are_reported),
          T(a_board_is_bid_played_scored_and_kept))
