/* The solver against what libdds once answered. PERCENT says how much of each file is replayed. */
#include "oracle/cases.h"
#include "support/testing.h"

static void replay(const char *name, int cases)
{
    int most = cases * (int)test_setting("PERCENT", 2) / 100;
    assert_true(cases_check(fixture_path(label_printf("../oracle/%s.txt", name).text), most));
}

TEST(tables_of_random_deals)
{
    replay("tables", 2000);
}

TEST(tables_of_deals_with_many_voids)
{
    replay("voids", 100);
}

TEST(cards_in_the_middle_of_a_trick)
{
    replay("positions", 10000);
}

RUN_TESTS(T(tables_of_random_deals), T(tables_of_deals_with_many_voids),
          T(cards_in_the_middle_of_a_trick))
