/* Dealing scripts, and whether the deals that they give are fair. */
#include "base/statistics.h"
#include "engine/bridge/dealing/generate.h"
#include "engine/bridge/odds/exact.h"
#include "support/user.h"

#include <math.h>

static const char *run_script(const char *script, const char *flags)
{
    return user_run("dealer %s -s 1 %s", scratch_text("test.dlr", script), flags);
}

static const char *refusal(const char *script)
{
    return user_fail(1, "dealer %s -s 1", scratch_text("test.dlr", script));
}

#define FIXED_DEAL                                                                                 \
    "predeal north SAQT93, HK, DJT98, C732 east SK2, HAQJ9876, D2, CAKQ south S87654, HT54, DAK, " \
    "CJT9\n"

TEST(functions_and_operators_have_their_values)
{
    user_script();
    assert_string_equal(
        run_script(FIXED_DEAL
                   "produce 1 action printes(hcp(north), \" \", hcp(east, hearts), \" \", "
                   "controls(east), \" \", losers(north), \" \", top5(north, spades), \" \","
                   "c13(east), \" \", diamond(west), \" \", hascard(south, TC), \" \", "
                   "quality(east, hearts), \" \", imps(420), \" \", imps(-1250), \" \","
                   "score(vul, x3N, 9), \" \", score(nv, x4SX, 8), \" \", shape(north, any 5431 - "
                   "5xxx), shape(north, 51xx), \" \", -7 / 2, 1 ? 0 ? 3 : 2 : 1, not 1 + 1, \\n)",
                   "-v"),
        "10 7 6 8 3 25 6 1 490 9 -15 600 -300 01 -321\n");
    assert_string_equal(
        run_script(FIXED_DEAL "pointcount 1 1 produce 1 action printoneline(hcp(east))", "-v"),
        "n AQT93.K.JT98.732 e K2.AQJ9876.2.AKQ s 87654.T54.AK.JT9 w J.32.Q76543.8654 4\n");
    assert_contains(run_script("predeal north SAKQJT98765432 produce 1 action "
                               "printes(tricks(north, spades), tricks(east, spades))",
                               "-v"),
                    "130");
}

TEST(the_formats_are_those_of_dealer)
{
    user_script();
    assert_string_equal(
        run_script(FIXED_DEAL "produce 1", "-v"),
        "   1.\nA Q T 9 3           K 2                 8 7 6 5 4           J \nK                  "
        " A Q J 9 8 7 6       T 5 4               3 2 \n"
        "J T 9 8             2                   A K                 Q 7 6 5 4 3 \n7 3 2           "
        "    A K Q               J T 9               8 6 5 4 \n\n");
    assert_contains(run_script(FIXED_DEAL
                               "action average \"N\" hcp(north), frequency \"f\" (hcp(east), 0, 1)",
                               "-g7"),
                    "N: 10\nFrequency f:\n    0\t       0\n    1\t       0\nHigh\t       "
                    "7\nGenerated 7 hands\nProduced 7 hands\nInitial random seed 1\n");
    const char *boards =
        scratch_text("dealt.pbn", run_script("dealer west action printpbn", "-p 3 -v"));
    assert_contains(user_run("load %s", boards), "3 boards");
    assert_contains(run_script("action printoneline", "-p 6 -3 --json"),
                    "{\"generated\":6,\"produced\":6}");
}

TEST(a_faulty_script_names_the_place)
{
    struct text script = {0};
    user_script();
    assert_contains(refusal("a = 1\n  condition hpc(north) > 3"),
                    "line 2, column 13: 'hpc' is not defined");
    assert_contains(refusal("condition 1 / (hcp(north) - 10) or 0"),
                    "line 1, column 13: division by zero");
    assert_contains(refusal("action average (-2147483647 - 1) / -1"), "beyond 32 bits");
    assert_contains(refusal("predeal north SA south SA"), "SA is given to both North and South");
    assert_contains(refusal("/* open"), "never closed");
    text_repeat(&script, "(", 5000);
    assert_contains(refusal(script.data), "nested 200 deep");
    text_truncate(&script, 0);
    text_add(&script, "produce 1 a0 = hcp(north) > 100\n");
    for (int i = 1; i <= 60; i++)
        text_printf(&script, "a%d = a%d + a%d\n", i, i - 1, i - 1);
    text_add(&script, "action average a60");
    assert_string_equal(run_script(script.data, "-v"), "0\n");
    text_free(&script);
}

TEST(what_cannot_be_met_says_so)
{
    user_script();
    assert_contains(user_fail(1, "deal --where 'spades(north) + spades(south) > 13'"),
                    "no deal can");
    assert_contains(
        user_fail(1, "deal --where 'hcp(north) > 14 and hcp(east) > 14 and hcp(west) > 14'"),
        "no deal can");
    assert_contains(
        user_fail(1, "deal --tries 1000 --where 'hascard(north, AS) and hascard(south, AS)'"),
        "in 1,000 attempts");
    assert_contains(run_script("hcp(north) > 37", "-g 5000"),
                    "Generated 5000 hands\nProduced 0 hands");
}

TEST(predealt_lengths_are_kept_and_cost_no_deals)
{
    user_script();
    assert_contains(run_script("predeal spades(north)==1, hearts(east)==7 action average "
                               "spades(north), average hearts(east)",
                               "-g 500"),
                    "1\n7\nGenerated 500 hands\nProduced 500");
}

enum { FACTS = 2 * PACK_SIZE + 2 * (MAX_HCP + 1) + 2 * LENGTHS };

static void count_facts(void *context, const struct deal *deal, const int *values)
{
    double *counts = context;
    (void)values;
    for (int hand = 0; hand < 2; hand++, counts += FACTS / 2) {
        card_set cards = deal->hands[hand ? SOUTH : NORTH];
        assert_int_equal(count_bits(cards), HAND_SIZE);
        counts[PACK_SIZE + cards_hcp(cards)]++;
        counts[PACK_SIZE + MAX_HCP + 1 + suit_length(cards, SPADES)]++;
        for (; cards; cards &= cards - 1)
            counts[card_suit(lowest_bit(cards)) * RANKS + card_rank(lowest_bit(cards))]++;
    }
    assert_int_equal(deal->hands[0] | deal->hands[1] | deal->hands[2] | deal->hands[3], WHOLE_PACK);
}

/* The other side of the comparison owes nothing to the fast shuffle. */
static bool meets_by_hand(const struct deal *deal)
{
    card_set north = deal->hands[NORTH];
    card_set south = deal->hands[SOUTH];
    return cards_hcp(north) >= 13 && suit_length(north, SPADES) + suit_length(south, SPADES) >= 8 &&
           cards_hcp(south) <= 8 && !(deal->hands[WEST] & card_bit(card_of(CLUBS, RANK_TWO)));
}

TEST(built_deals_are_as_uniform_as_rejected_ones)
{
    enum { DEALS = 20000 };
    double built[FACTS] = {0};
    double rejected[FACTS] = {0};
    struct script script;
    struct error error;
    struct random random = random_from_seed(2);
    double looked_at = 0;
    assert_true(script_parse(&script, "test",
                             "hcp(north) >= 13 and spades(north) + spades(south) >= 8 and "
                             "hcp(south) <= 8 and not hascard(west, 2C)",
                             &error));
    struct generation generation = {
        &script,          random_from_seed(1),          2,
        .produce = DEALS, .generate = SCRIPT_MAX_COUNT, .take = count_facts,
        .context = built};
    assert_true(generation_run(&generation, &error));
    for (int found = 0; found < DEALS;) {
        looked_at++;
        struct deal deal = deal_random(&random, HAND_SIZE);
        if (meets_by_hand(&deal) && ++found)
            count_facts(rejected, &deal, NULL);
    }
    for (int fact = 0; fact < FACTS; fact++)
        assert_near(built[fact], rejected[fact], 4 * sqrt(built[fact] + rejected[fact]));
    assert_near((double)generation.generated / looked_at, 1, 0.04);
    script_free(&script);
}

TEST(a_seed_gives_the_same_on_any_threads)
{
    static const char *const commands[] = {
        "deal --count 3000 --where 'hcp(north) > 20 and hearts(west) == 0'",
        "simulate fits --deals 2500000 --json",
        "trial 7NT --deals 4 --where 'hcp(south) > 32' --json"};
    user_script();
    for (int i = 0; i < COUNT_OF(commands); i++) {
        char *alone = alloc_string(user_run("%s --seed 3 --threads 1", commands[i]));
        assert_string_equal(user_run("%s --seed 3 --threads 3", commands[i]), alone);
        free(alone);
    }
}

static double percent_of(const char *condition, const char *more)
{
    return json_number(user_run("odds --json --seed 1 --where '%s' %s", condition, more),
                       "percent");
}

TEST(conditions_are_counted_exactly_or_sampled)
{
    const char *mixed = "hcp(east) + 2 * spades(west) > 24 or shape(east, 4333) and hcp(west) % 2";
    user_script();
    assert_near(percent_of("hcp(north) + hcp(south) >= 25", ""), 17.5375, 0.00005);
    assert_near(percent_of("shape(west, any 4432)", ""), 21.5512, 0.00005);
    assert_near(
        100 / percent_of(
                  "hcp(north) >= 20 and hcp(north) <= 22 and shape(north, any 4333 + any 4432 + "
                  "any 5332) and spades(south) >= 5 and hearts(south) >= 5 and hcp(south) >= 10",
                  ""),
        108809, 1);
    assert_near(percent_of("spades(north) == 13", "") / 100 * binomial(PACK_SIZE, HAND_SIZE), 1,
                1e-6);
    assert_near(percent_of(mixed, ""), percent_of(mixed, "--deals 400000"), 0.25);
    const char *sampled =
        user_run("odds --json --seed 1 --deals 100000 --where 'hascard(north, AS)'");
    assert_contains(sampled, "\"exact\":false");
    assert_near(json_number(sampled, "percent"), 25, 4 * json_number(sampled, "standard_error"));
    assert_contains(user_fail(1, "odds --where '10 / hcp(north) > 1' --seed 1"),
                    "division by zero");
}

RUN_TESTS(T(functions_and_operators_have_their_values), T(the_formats_are_those_of_dealer),
          T(a_faulty_script_names_the_place), T(what_cannot_be_met_says_so),
          T(predealt_lengths_are_kept_and_cost_no_deals),
          T(built_deals_are_as_uniform_as_rejected_ones), T(a_seed_gives_the_same_on_any_threads),
          T(conditions_are_counted_exactly_or_sampled))
