/* Deals, auctions, scores and par. */
#include "engine/bridge/auction.h"
#include "engine/bridge/par.h"
#include "support/testing.h"

static const char whole[] = "N:K43.AT9.KQT42.92 JT.Q8432.J87.743 A9752.KJ6.A9.JT6 Q86.75.653.AKQ85";

TEST(a_deal_is_read_however_it_is_spelt)
{
    const char *spellings[] = {
        whole,
        "w:q86.75.653.akq85 34k.A109.KQ1042.92 JT.Q8432.J87.743 -",
        "SK43HAT9DKQT42C92 ♠JT♥Q8432♦J87♣743 A9752.KJ6.A9.JT6",
    };
    for (int i = 0; i < COUNT_OF(spellings); i++) {
        struct deal deal;
        struct error error;
        assert_true(deal_parse(spellings[i], &deal, &error));
        assert_string_equal(deal_code(&deal, NORTH).text, whole);
    }
}

TEST(a_wrong_deal_names_the_card_or_seat)
{
    const char *cases[][2] = {
        {"N:A... A... K... Q...", "SA is held twice, by North and East"},
        {"N:K43.AT9.KQT42.9 JT.Q8432.J87.743 A9752.KJ6.A9.JT6 Q86.75.653.AKQ85",
         "North has 12 cards, not 13; nobody holds C2"},
        {"N:A... K... Q... -", "West's hand is missing"},
        {"N:A... - - -", "3 hands are missing"},
        {"N:Z... K... Q... J...", "North's hand has 'Z'"},
        {"N:....A K... Q... J...", "more than four suits"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct deal deal;
        struct error error;
        assert_false(deal_parse(cases[i][0], &deal, &error));
        assert_contains(error.message, cases[i][1]);
    }
}

static struct label outcome_of(const char *calls)
{
    struct auction auction = {.dealer = NORTH};
    struct contract contract;
    struct error error;
    if (!auction_read(&auction, calls, &error))
        return label_printf("%s", error.message);
    if (!auction_is_over(&auction) || !auction_contract(&auction, &contract))
        return label_printf("%s", auction_is_over(&auction) ? "passed out" : "unfinished");
    return label_printf("%s %s", contract_code(&contract).text, seat_code(contract.declarer));
}

TEST(the_auction_keeps_its_laws)
{
    assert_string_equal(outcome_of("P P P P").text, "passed out");
    assert_string_equal(outcome_of("P P P").text, "unfinished");
    assert_string_equal(outcome_of("1H 1S 2S P 3C X 4S P P X P P XX P P P").text, "4SXX S");
    assert_contains(outcome_of("1S 1H").text, "East's 1H is insufficient");
    assert_contains(outcome_of("1S P X").text, "South cannot double");
    assert_contains(outcome_of("1S X P XX").text, "West cannot redouble");
    assert_contains(outcome_of("1S P P P 2C").text, "after the end");
}

TEST(an_auction_may_be_written_as_in_books)
{
    static const char *const cases[][2] = {
        {"1NT-3NT", "1NT P 3NT P"},   {"1S - 2C; 2H", "1S P 2C P 2H P"},
        {"1S-(2H)-2S", "1S 2H 2S P"}, {"(1S) (2S) X", "1S P 2S X P"},
        {"1S-P-2S-3H", "1S P 2S 3H"}, {"1S-2H-X", "1S 2H X"},
        {"P-1S-P", "P 1S P"},         {"1S, 2H", "1S 2H"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct auction written = {0};
        struct auction whole = {0};
        struct error error;
        assert_true(auction_read(&written, cases[i][0], &error));
        assert_true(auction_read(&whole, cases[i][1], &error));
        assert_int_equal(written.count, whole.count);
        assert_memory_equal(written.calls, whole.calls, (size_t)whole.count);
    }
    assert_contains(outcome_of("1S-2H-P-P-P").text, "one side's calls or every seat's");
    assert_contains(outcome_of("1S-(2H").text, "'(2H' is no call");
}

TEST(contracts_score_by_the_duplicate_table)
{
    const struct {
        const char *contract;
        int tricks, plain, vulnerable;
    } cases[] = {{"1NT", 8, 120, 120},      {"4S", 10, 420, 620},      {"5C", 12, 420, 620},
                 {"2HX", 9, 570, 870},      {"1CXX", 8, 430, 630},     {"6NT", 12, 990, 1440},
                 {"7NTXX", 13, 2280, 2980}, {"3NT", 7, -100, -200},    {"4SX", 7, -500, -800},
                 {"4SX", 5, -1100, -1400},  {"7NTXX", 0, -7000, -7600}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct contract contract = {0};
        assert_true(contract_parse(cases[i].contract, &contract));
        assert_int_equal(contract_score(&contract, cases[i].tricks, false), cases[i].plain);
        assert_int_equal(contract_score(&contract, cases[i].tricks, true), cases[i].vulnerable);
    }
    assert_int_equal(board_vulnerability(13), VULNERABLE_ALL);
    assert_int_equal(board_vulnerability(21), VULNERABLE_NS);
}

/* The table is strain by strain (S, H, D, C, NT), each for N, E, S, W. */
static struct label par_of(const char *digits, int dealer, int vulnerability)
{
    struct trick_table table;
    for (int i = 0; i < STRAINS * SEATS; i++)
        table.tricks[i / SEATS][i % SEATS] = (signed char)letter_index("0123456789ABCD", digits[i]);
    struct par par = par_find(&table, dealer, vulnerability);
    struct label said = label_printf("%d", par.score);
    for (int i = 0; i < par.count; i++)
        said = label_printf("%s %s", said.text, par_contract_code(&par.contracts[i]).text);
    return said;
}

TEST(par_covers_passing_out_ties_sacrifices_and_the_dealer)
{
    assert_string_equal(par_of("66666666666666666666", NORTH, VULNERABLE_NONE).text, "0");
    assert_string_equal(par_of("66666666666666667777", SOUTH, VULNERABLE_NONE).text, "90 1NT-NS");
    assert_string_equal(par_of("66666666666666667777", WEST, VULNERABLE_NONE).text, "-90 1NT-EW");
    assert_string_equal(par_of("A3A3A393666666666666", NORTH, VULNERABLE_NONE).text,
                        "420 4S-NS 4H-N");
    assert_string_equal(par_of("4949A3A3666666666666", NORTH, VULNERABLE_NS).text, "100 4SX-EW-1");
    assert_string_equal(par_of("94946666666666666666", NORTH, VULNERABLE_ALL).text, "140 1S-NS+2");
}

RUN_TESTS(T(a_deal_is_read_however_it_is_spelt), T(a_wrong_deal_names_the_card_or_seat),
          T(the_auction_keeps_its_laws), T(contracts_score_by_the_duplicate_table),
          T(an_auction_may_be_written_as_in_books),
          T(par_covers_passing_out_ties_sacrifices_and_the_dealer))
