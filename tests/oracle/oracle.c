/* Holds the solver to libdds on seeded cases.
 *
 *   oracle record tables|voids|positions COUNT SEED   prints libdds's answers
 *   oracle check FILE...                              compares the solver's with them */
#include "bench/libdds.h"
#include "oracle/cases.h"

#include <stdio.h>

static void ask_for_table(struct solver *unused, const struct deal *deal, struct trick_table *table)
{
    (void)unused;
    libdds_table(deal->hands, table->tricks);
}

/* libdds counts the remaining tricks of the side on play. */
static void ask_for_cards(struct solver *unused, const struct position *position,
                          struct card_values *values)
{
    int cards[PACK_SIZE];
    bool is_declaring = same_side(position_mover(position), position->declarer);
    (void)unused;
    libdds_cards(position->deal.hands, position->strain, position->leader, position->trick,
                 position->played, values->tricks);
    for (int i = cards_list(position_legal(position), cards); i--;) {
        int own = (unsigned char)values->tricks[cards[i]];
        int declarers = is_declaring ? own : position_tricks_left(position) - own;
        values->tricks[cards[i]] = (signed char)(position->declarer_tricks + declarers);
    }
}

int main(int argc, char **argv)
{
    int count;
    int64_t seed;
    if (argc == 5 && string_equal(argv[1], "record") &&
        string_to_int(argv[3], 1, INT32_MAX, &count) &&
        string_to_int64(argv[4], 0, INT64_MAX, &seed)) {
        struct random random = random_from_seed((uint64_t)seed);
        printf("%s %d %s\n", argv[2], count, argv[4]);
        while (count--)
            puts(cases_answer_next(&(struct answerer){ask_for_table, ask_for_cards}, argv[2],
                                   &random)
                     .text);
        return 0;
    }
    bool agrees = argc > 2 && string_equal(argv[1], "check");
    if (!agrees)
        fputs("usage: oracle record tables|voids|positions COUNT SEED | oracle check FILE...\n",
              stderr);
    for (int i = 2; agrees && i < argc; i++)
        agrees = cases_check(argv[i], INT32_MAX);
    return !agrees;
}
