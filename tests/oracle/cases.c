#include "oracle/cases.h"

#include "base/numbers.h"
#include "base/source.h"
#include "support/samples.h"

#include <stdio.h>

static char hex(int tricks)
{
    return "0123456789abcd"[tricks];
}

static struct label answer_table(const struct answerer *answerer, const struct deal *deal)
{
    struct trick_table table;
    struct label answer = {""};
    answerer->table(answerer->solver, deal, &table);
    for (int i = 0; i < STRAINS * SEATS; i++)
        answer.text[i] = hex(table.tricks[i / SEATS][i % SEATS]);
    return answer;
}

static struct label answer_cards(const struct answerer *answerer, const struct position *position)
{
    struct card_values values;
    struct label answer = {""};
    int cards[PACK_SIZE];
    int count = cards_list(position_legal(position), cards);
    answerer->cards(answerer->solver, position, &values);
    for (int i = 0; i < count; i++)
        answer.text[i] = hex(values.tricks[cards[i]]);
    return answer;
}

struct label cases_answer_next(const struct answerer *answerer, const char *kind,
                               struct random *random)
{
    struct deal deal = sample_with_voids(random, string_equal(kind, "voids") ? 3 : 0);
    if (!string_equal(kind, "positions"))
        return answer_table(answerer, &deal);
    int played = SEATS * random_below(random, 9);
    struct position position = sample_position(random, &deal, played + 1 + random_below(random, 3));
    return answer_cards(answerer, &position);
}

static void solve_table(struct solver *solver, const struct deal *deal, struct trick_table *table)
{
    solver_table(solver, deal, table, NULL);
}

static void solve_cards(struct solver *solver, const struct position *position,
                        struct card_values *values)
{
    solver_cards(solver, position, values, NULL);
}

bool cases_check(const char *path, int most)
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
    struct answerer roomy = {solve_table, solve_cards, solver_new(SOLVER_DEFAULT_MEMORY)};
    struct answerer cramped = {solve_table, solve_cards, solver_new(4 * MEGABYTE)};
    expected = min_int(expected, most);
    int count = 0;
    int wrong = 0;
    for (const char *line; count < most && (line = source_line(source)); count++) {
        struct random again = random;
        bool right =
            string_equal(line, cases_answer_next(&roomy, kind.text, &random).text) &&
            (count % 4 || string_equal(line, cases_answer_next(&cramped, kind.text, &again).text));
        if (!right)
            printf("# %s: case %d differs\n", path, count + 1);
        wrong += !right;
    }
    printf("# %s, seed %lld: %d of %d agree with libdds\n", kind.text, (long long)seed,
           count - wrong, expected);
    solver_free(roomy.solver);
    solver_free(cramped.solver);
    source_close(source);
    return !wrong && count == expected;
}
