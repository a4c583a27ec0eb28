/* Seeded cases for a double-dummy solver, and files of the answers that libdds gave to them. A file
 * starts with its kind (tables, voids or positions), its count and its seed. */
#ifndef KIBITZER_TESTS_ORACLE_CASES_H
#define KIBITZER_TESTS_ORACLE_CASES_H

#include "base/random.h"
#include "base/text.h"
#include "engine/bridge/solver/solver.h"

/* Whoever is to answer. Both give declarer's tricks. */
struct answerer {
    void (*table)(struct solver *solver, const struct deal *deal, struct trick_table *table);
    void (*cards)(struct solver *solver, const struct position *position,
                  struct card_values *values);
    struct solver *solver;
};

/* Makes the next case, and gives its answer as a hex digit for each number of tricks. */
struct label cases_answer_next(const struct answerer *answerer, const char *kind,
                               struct random *random);
/* Holds our solver to the first so many answers of a file. One solver answers every case, so each
 * starts with whatever the last left in the cache, and every fourth is solved again with little
 * memory. */
bool cases_check(const char *path, int most);

#endif
