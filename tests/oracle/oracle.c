/* Holds the solver to libdds on seeded cases.
 *
 *   oracle record tables|voids|positions COUNT SEED   prints libdds's answers
 *   oracle check FILE...                              compares the solver's with them
 *
 * One solver answers every case, so each starts with whatever the last left in the cache, and
 * every fourth case is solved again with little memory. */
#include "base/source.h"
#include "bench/libdds.h"
#include "engine/bridge/solver/solver.h"
#include "support/samples.h"

#include <stdio.h>

static char hex(int tricks)
{
    return "0123456789abcd"[tricks];
}

/* With no solver, libdds answers. */
static struct label answer_table(struct solver *solver, const struct deal *deal)
{
    struct trick_table table;
    struct label answer = {""};
    if (solver)
        solver_table(solver, deal, &table, NULL);
    else
        libdds_table(deal->hands, table.tricks);
    for (int i = 0; i < STRAINS * SEATS; i++)
        answer.text[i] = hex(table.tricks[i / SEATS][i % SEATS]);
    return answer;
}

static struct label answer_cards(struct solver *solver, const struct position *position)
{
    struct card_values values;
    struct label answer = {""};
    int cards[PACK_SIZE];
    int count = cards_list(position_legal(position), cards);
    bool declaring = same_side(position_mover(position), position->declarer);
    if (solver)
        solver_cards(solver, position, &values, NULL);
    else
        libdds_cards(position->deal.hands, position->strain, position->leader, position->trick,
                     position->played, values.tricks);
    for (int i = 0; i < count; i++) {
        int tricks = (unsigned char)values.tricks[cards[i]];
        if (!solver)
            tricks = position->declarer_tricks +
                     (declaring ? tricks : position_tricks_left(position) - tricks);
        answer.text[i] = hex(tricks);
    }
    return answer;
}

static struct label answer_next(struct solver *solver, const char *kind, struct random *random)
{
    struct deal deal = sample_with_voids(random, string_equal(kind, "voids") ? 3 : 0);
    if (!string_equal(kind, "positions"))
        return answer_table(solver, &deal);
    int played = SEATS * random_below(random, 9);
    struct position position = sample_position(random, &deal, played + 1 + random_below(random, 3));
    return answer_cards(solver, &position);
}

static bool check(const char *path)
{
    struct error error;
    struct source *source = source_open(path, NULL, &error);
    char *header = source ? source_line(source) : NULL;
    struct label kind = label_printf("%s", header ? string_split(&header, ' ') : "");
    int64_t seed;
    int expected;
    if (!header || !string_to_int(string_split(&header, ' '), 1, INT32_MAX, &expected) || !header ||
        !string_to_int64(header, 0, INT64_MAX, &seed)) {
        fprintf(stderr, "%s is not a file of answers\n", path);
        return false;
    }
    struct random random = random_from_seed((uint64_t)seed);
    struct solver *solver = solver_new(SOLVER_DEFAULT_MEMORY);
    struct solver *cramped = solver_new(4 * MEGABYTE);
    int count = 0;
    int wrong = 0;
    for (const char *line; (line = source_line(source)); count++) {
        struct random again = random;
        bool right =
            string_equal(line, answer_next(solver, kind.text, &random).text) &&
            (count % 4 || string_equal(line, answer_next(cramped, kind.text, &again).text));
        if (!right)
            printf("%s: case %d differs\n", path, count + 1);
        wrong += !right;
    }
    printf("%s, seed %lld: %d of %d agree with libdds\n", kind.text, (long long)seed, count - wrong,
           expected);
    solver_free(solver);
    solver_free(cramped);
    source_close(source);
    return !wrong && count == expected;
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
            puts(answer_next(NULL, argv[2], &random).text);
        return 0;
    }
    bool agrees = argc > 2 && string_equal(argv[1], "check");
    if (!agrees)
        fputs("usage: oracle record tables|voids|positions COUNT SEED | oracle check FILE...\n",
              stderr);
    for (int i = 2; agrees && i < argc; i++)
        agrees = check(argv[i]);
    return !agrees;
}
