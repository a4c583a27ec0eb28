/* What the robots lead, signal and infer, and which claims are good. */
#include "base/shared.h"
#include "engine/bridge/plan/claim.h"
#include "engine/bridge/plan/plan.h"
#include "engine/bridge/robot/carding.h"
#include "engine/bridge/robot/robot.h"
#include "support/testing.h"

/* South deals. */
static struct seat_view view_after(const char *deal_text, const char *calls, const char *cards)
{
    const struct system *sayc = system_built_in(0);
    struct card_line line = {0};
    struct bidding bidding;
    struct seat_view view;
    struct error error;
    struct deal deal;
    shared_release(sayc);
    bidding_begin(&bidding, (const struct system *[]){sayc, sayc}, SOUTH, VULNERABLE_NONE);
    assert_true(deal_parse(deal_text, &deal, &error) &&
                auction_read(&bidding.auction, calls, &error));
    for (; *cards; cards += cards[2] ? 3 : 2)
        card_line_add(&line, card_parse(label_printf("%.2s", cards).text));
    seat_view_make(&view, &bidding, &deal, &line);
    return view;
}

static struct label robots_card(const struct seat_view *view, int samples, int threads)
{
    struct robot robot = robot_new(STYLE_SAMPLE, SCORING_IMPS, samples, threads, 8 * MEGABYTE);
    struct random random = random_from_seed(1);
    int card = robot_choose(&robot, view, &random, NULL);
    robot_free(&robot);
    return card_code(card);
}

static double chance_of_holding(const struct seat_view *view, int seat, const char *card)
{
    struct random random = random_from_seed(1);
    struct layouts layouts = layouts_infer(view, &random, 3000);
    double chance = 0;
    for (int i = 0; i < layouts.count; i++)
        if (layouts.items[i].deal.hands[seat] & card_bit(card_parse(card)))
            chance += layouts.items[i].weight;
    layouts_free(&layouts);
    return chance;
}

/* The thirteenth trick is a two-way finesse in spades. */
#define GUESS "N:KT2.AKQ.432.5432 Q543.5432.765.76 AJ9.JT9.AKQ.AKQJ 876.876.JT98.T98"
#define SEVEN_NOTRUMP "7NT P P P"

TEST(the_agreed_card_is_led_from_each_holding)
{
    static const char *const cases[][3] = {
        {"AQT63", "6", "A"}, {"AQT93", "T", "A"}, {"AQJ63", "Q", "A"}, {"KQJ4", "K", "K"},
        {"KQ642", "4", "K"}, {"KJT5", "J", "J"},  {"AK642", "4", "A"}, {"Q94", "4", "4"},
        {"J7532", "3", "3"}, {"94", "9", "9"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct deal deal = {0};
        struct error error;
        assert_true(deal_read_hand(&deal, WEST, cases[i][0], &error));
        for (int in_a_suit = 0; in_a_suit < 2; in_a_suit++) {
            struct occasion lead = {
                .trumps = in_a_suit ? CLUBS : NOTRUMP, .level = 3, .is_opening_lead = true};
            assert_int_equal(rank_letter(carding_lead(&lead, deal.hands[WEST], SPADES)),
                             *cases[i][1 + in_a_suit]);
        }
    }
}

TEST(limited_work_solves_the_same_layouts_on_any_threads_and_after_any_history)
{
    enum { LAYOUTS = 40, CARDS = 300000 };
    const char *deal = "N:K42.K32.KJ32.J32 95.T985.T98.T984 J87.AQJ.AQ4.KQ76 AQT63.764.765.A5";
    struct seat_view view = view_after(deal, "1NT P 3NT P P P", "S6 S2 S9 SJ");
    struct random random = random_from_seed(1);
    struct layouts layouts = layouts_infer(&view, &random, LAYOUTS);
    struct robot robot = robot_new(STYLE_SAMPLE, SCORING_IMPS, 1, 2, 8 * MEGABYTE);
    struct survey surveys[3];
    for (int i = 0; i < COUNT_OF(surveys); i++) {
        surveys[i] = survey_begin(&view, &layouts, SCORING_IMPS);
        surveys[i].is_limited = true;
        surveys[i].cards_left = CARDS;
        assert_false(survey_extend(&surveys[i], LAYOUTS, robot.solvers, 1 + i % 2, NULL));
        assert_in_range(surveys[i].count, 2, LAYOUTS - 1);
        assert_int_equal(surveys[i].count, surveys[0].count);
        assert_int_equal(surveys[i].cards_left, surveys[0].cards_left);
        survey_end(&surveys[i]);
    }
    robot_free(&robot);
    layouts_free(&layouts);
}

TEST(an_ace_is_led_against_notrump_only_where_it_must_be)
{
    const char *deal = "N:K42.K32.KJ32.J32 95.T985.T98.T984 J87.AQJ.AQ4.KQ76 AQT63.764.765.A5";
    struct seat_view game = view_after(deal, "1NT P 3NT P P P", "");
    struct seat_view grand = view_after(
        "N:K42.K32.KJ32.J32 Q95.T985.T98.T98 AJ8.AQJ.AQ4.KQ76 T763.764.765.A54", SEVEN_NOTRUMP, "");
    assert_string_not_equal(robots_card(&game, 6, 1).text, "SA");
    assert_string_equal(robots_card(&grand, 3, 1).text, "CA");
}

TEST(a_solid_sequence_is_led_when_no_lead_is_clearly_better)
{
    struct seat_view view = view_after(GUESS, SEVEN_NOTRUMP, "");
    assert_string_equal(robots_card(&view, 8, 1).text, "DJ");
}

TEST(signals_follow_the_convention_card)
{
    static const struct {
        const char *cards, *standard, *upside_down;
    } cases[] = {{"S8 SK", "S5", "S3"},                 /* East likes partner's suit */
                 {"DJ D2", "D5", "D7"},                 /* and not this one */
                 {"DJ D2 D5 DA CA", "C8", "C9"},        /* West has three clubs */
                 {"DJ D2 D5 DA CA C8 C2", "C7", "C6"}}; /* and East two */
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct seat_view view = view_after(GUESS, SEVEN_NOTRUMP, cases[i].cards);
        card_set spots = position_legal(&view.position) & ~card_bit(card_parse("SQ"));
        struct random random = random_from_seed(1);
        assert_string_equal(card_code(carding_choose(&view, spots, &random)).text,
                            cases[i].standard);
        view.signals[1] = CARDING_UPSIDE_DOWN;
        assert_string_equal(card_code(carding_choose(&view, spots, &random)).text,
                            cases[i].upside_down);
    }
}

TEST(partners_signal_is_read_by_the_agreement)
{
    const char *deal = "N:J64.KQ3.KQ32.J32 Q932.T98.T98.T98 T8.AJ42.AJ4.AKQ4 AK75.765.765.765";
    struct seat_view high = view_after(deal, "1NT P 3NT P P P", "SA S4 S9 S8");
    struct seat_view low = view_after(deal, "1NT P 3NT P P P", "SA S4 S2 S8");
    assert_true(chance_of_holding(&low, EAST, "SQ") < 0.3);
    assert_true(chance_of_holding(&high, EAST, "SQ") > 2 * chance_of_holding(&low, EAST, "SQ"));
    low.signals[1] = CARDING_UPSIDE_DOWN;
    assert_true(chance_of_holding(&low, EAST, "SQ") > 0.5);
}

TEST(a_lead_and_third_hands_card_place_the_honours)
{
    const char *deal = "N:642.KQ3.KQ32.J32 J85.T98.T98.T984 AT9.AJ42.AJ4.KQ5 KQ73.765.765.A76";
    struct seat_view king = view_after(deal, "1NT P 3NT P P P", "SK");
    struct seat_view low = view_after(deal, "1NT P 3NT P P P", "S3");
    struct seat_view jack = view_after(deal, "1NT P 3NT P P P", "S3 S2 SJ");
    struct seat_view eight = view_after(deal, "1NT P 3NT P P P", "S3 S2 S8");
    struct seat_view queen = view_after(deal, "1NT P 3NT P P P", "S3 S2 SQ");
    assert_true(chance_of_holding(&king, WEST, "SQ") > 0.7);
    assert_true(chance_of_holding(&low, EAST, "SK") > 0.4);
    assert_true(chance_of_holding(&eight, EAST, "SK") < chance_of_holding(&low, EAST, "SK"));
    assert_true(chance_of_holding(&jack, EAST, "SK") < chance_of_holding(&low, EAST, "SK"));
    assert_true(chance_of_holding(&queen, EAST, "SJ") < 0.15);
}

TEST(a_failure_to_cover_or_to_ruff_is_evidence)
{
    const char *deal = "N:QJ4.KQ3.KQ32.432 985.T98.T98.JT98 AT72.AJ4.AJ4.AKQ K63.7652.765.765";
    struct seat_view before = view_after(deal, "6NT P P P", "D5 DK D8 D4");
    struct seat_view uncovered = view_after(deal, "6NT P P P", "D5 DK D8 D4 SQ S5");
    assert_true(chance_of_holding(&uncovered, EAST, "SK") <
                chance_of_holding(&before, EAST, "SK") - 0.03);
    struct seat_view unruffed =
        view_after("N:T432.KQJ3.K32.32 Q7.T9852.QJT.JT9 AKJ9865.A764.A.A ..987654.KQ87654",
                   "6S P P P", "D9 D2 DT DA HA D4");
    double inferred = chance_of_holding(&unruffed, EAST, "SQ");
    unruffed.heeds_only_cards = true;
    assert_true(inferred > chance_of_holding(&unruffed, EAST, "SQ") + 0.05);
}

TEST(an_honour_that_falls_is_more_often_single)
{
    const char *deal = "N:KT932.AQ3.K32.32 Q.T987.T987.T984 A854.KJ2.AQJ.AKQ J76.654.654.J765";
    struct seat_view view = view_after(deal, SEVEN_NOTRUMP, "H6 H3 H7 HK SA S6 S2 SQ S4 S7");
    assert_true(chance_of_holding(&view, WEST, "SJ") > 0.55);
    view.heeds_only_cards = true;
    assert_near(chance_of_holding(&view, WEST, "SJ"), 2.0 / 3, 0.04);
    assert_int_equal(card_rank(card_parse(robots_card(&view, 48, 1).text)) < RANK_KING, true);
}

/* The king of diamonds is a chance in one suit, but two discards and a crossruff are certain. */
TEST(a_line_in_one_suit_does_not_displace_a_better_one_in_several)
{
    const char *deal = "N:KJT32.3.63.Q7653 Q54.J87.QT8754.8 A97.A54.K2.AKJ94 86.KQT962.AJ9.T2";
    struct seat_view view =
        view_after(deal, "6C P P P",
                   "S8 S2 SQ SA CJ C2 C3 C8 CK CT C5 D4 S7 S6 S3 S4 S9 H2 ST S5 SJ D5 H4 H6");
    struct random random = random_from_seed(1);
    struct layouts layouts = layouts_infer(&view, &random, 1000);
    int king = card_parse("SK");
    assert_int_equal(plan_better_card(&view, &layouts, king, 0.02, 0.1, &random, NULL), king);
    layouts_free(&layouts);
}

/* Calls that no hand would make, and cards that no sane player would. */
TEST(nothing_that_a_person_does_breaks_the_sampling)
{
    struct random random = random_from_seed(1);
    for (int board = 0; board < 12; board++) {
        struct deal deal = deal_random(&random, HAND_SIZE);
        struct seat_view view =
            view_after(deal_code(&deal, NORTH).text, "2C 2NT 4NT 7H 7S X XX P P P", "");
        struct position position = seat_view_position(&view, &deal);
        struct text cards = {0};
        for (int count = 0; count < 4 * board + 1; count++) {
            int legal[PACK_SIZE];
            int card = legal[random_below(&random, cards_list(position_legal(&position), legal))];
            text_printf(&cards, "%s ", card_code(card).text);
            position_play(&position, card);
        }
        view = view_after(deal_code(&deal, NORTH).text, "2C 2NT 4NT 7H 7S X XX P P P", cards.data);
        struct layouts layouts = layouts_infer(&view, &random, 300);
        bool has_real_deal = false;
        double total = 0;
        for (const struct layout *each = layouts.items; each < layouts.items + layouts.count;
             each++) {
            struct position replayed = position_start(&each->deal, SPADES, SOUTH);
            for (int i = 0; i < view.line.count; i++) {
                assert_true(position_legal(&replayed) & card_bit(view.line.cards[i]));
                position_play(&replayed, view.line.cards[i]);
            }
            has_real_deal |= deal_equal(&each->deal, &deal) && each->weight > 0;
            total += each->weight;
        }
        assert_near(total, 1, 1e-9);
        assert_true(has_real_deal || !layouts.is_all);
        layouts_free(&layouts);
        text_free(&cards);
    }
}

TEST(the_choice_does_not_depend_on_the_threads)
{
    struct seat_view view = view_after(GUESS, SEVEN_NOTRUMP, "DJ D2 D5 DA CA C8 C2 C7 CK C9 C3 C6");
    assert_string_equal(robots_card(&view, 8, 1).text, robots_card(&view, 8, 3).text);
}

static enum claim_ruling ruling_on(const struct seat_view *view, int total)
{
    struct claim_judge *judge = claim_judge_new(NULL);
    enum claim_ruling ruling = claim_rule(judge, view, total, NO_CARD, CLAIM_USUAL_EFFORT);
    claim_judge_free(judge);
    return ruling;
}

TEST(a_claim_must_survive_every_layout)
{
    struct seat_view guess = view_after(GUESS, SEVEN_NOTRUMP, "DJ");
    assert_int_equal(ruling_on(&guess, 13), CLAIM_FAILS);
    assert_int_equal(ruling_on(&guess, 12), CLAIM_STANDS);
    /* The lead into the tenace settles it, whoever has the queen. */
    struct seat_view helped = view_after(GUESS, SEVEN_NOTRUMP, "S8");
    assert_int_equal(ruling_on(&helped, 13), CLAIM_STANDS);

    /* Trumps may be 4-0, until both have followed to one round. */
    const char *deal = "N:5432.AK2.AK2.AK2 JT.JT98.JT9.JT98 AKQ76.Q43.Q43.Q3 98.765.8765.7654";
    struct seat_view early = view_after(deal, "7S P P P", "H7 H2 H8");
    struct seat_view later = view_after(deal, "7S P P P", "H7 H2 H8 HQ SA S8 S2 ST");
    assert_int_equal(ruling_on(&early, 13), CLAIM_FAILS);
    assert_int_equal(ruling_on(&later, 13), CLAIM_STANDS);
}

TEST(a_proof_may_assume_that_a_suit_breaks)
{
    const char *deal = "N:5432.AK2.AK2.AK2 JT.JT98.JT9.JT98 AKQ76.Q43.Q43.Q3 98.765.8765.7654";
    struct seat_view view = view_after(deal, "7S P P P", "H7 H2 H8");
    struct claim_judge *judge = claim_judge_new(NULL);
    static const struct {
        int west, east; /* the fewest trumps, of four */
        enum claim_ruling ruling;
    } cases[] = {{1, 1, CLAIM_STANDS}, {1, 0, CLAIM_FAILS}, {0, 1, CLAIM_FAILS},
                 {2, 2, CLAIM_STANDS}, {0, 0, CLAIM_FAILS}, {3, 2, CLAIM_FAILS}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct claim_premises premises = {0};
        premises.least[WEST][SPADES] = cases[i].west;
        premises.least[EAST][SPADES] = cases[i].east;
        claim_assume(judge, &premises);
        assert_int_equal(claim_rule(judge, &view, 13, NO_CARD, CLAIM_USUAL_EFFORT),
                         cases[i].ruling);
    }
    claim_judge_free(judge);
}

TEST(a_defender_cannot_claim_on_partners_cards)
{
    /* East has the ace of hearts, and West four spade winners. */
    const char *deal = "N:432.KQJ.AKQ2.432 T9.AT98.JT9.JT98 8765.432.43.AKQ5 AKQJ.765.8765.76";
    struct seat_view view = view_after(deal, "3NT P P P", "");
    assert_int_equal(ruling_on(&view, 9), CLAIM_STANDS);
    assert_int_not_equal(ruling_on(&view, 8), CLAIM_STANDS);
}

RUN_TESTS(T(the_agreed_card_is_led_from_each_holding),
          T(an_ace_is_led_against_notrump_only_where_it_must_be),
          T(a_solid_sequence_is_led_when_no_lead_is_clearly_better),
          T(signals_follow_the_convention_card), T(partners_signal_is_read_by_the_agreement),
          T(a_lead_and_third_hands_card_place_the_honours),
          T(a_failure_to_cover_or_to_ruff_is_evidence),
          T(an_honour_that_falls_is_more_often_single),
          T(a_line_in_one_suit_does_not_displace_a_better_one_in_several),
          T(nothing_that_a_person_does_breaks_the_sampling),
          T(the_choice_does_not_depend_on_the_threads), T(a_claim_must_survive_every_layout),
          T(a_proof_may_assume_that_a_suit_breaks),
          T(limited_work_solves_the_same_layouts_on_any_threads_and_after_any_history),
          T(a_defender_cannot_claim_on_partners_cards))
