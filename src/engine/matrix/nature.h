/* Choosing a row when the columns are states of nature. */
#ifndef KIBITZER_ENGINE_MATRIX_NATURE_H
#define KIBITZER_ENGINE_MATRIX_NATURE_H

#include "engine/matrix/exact.h"

#define CRITERION_NAMES "laplace|wald|savage|hurwicz|risk"
enum criterion { LAPLACE, WALD, SAVAGE, HURWICZ, RISK, CRITERIA };

struct decision {
    struct table
        scores; /* a row for each criterion; more is better, so Savage's is minus the regret */
    struct table regrets;
    /* For each row, the least and most optimism at which it wins by Hurwicz; none if low > high. */
    struct table optimism;
};

/* Without `chances`, the scores for risk are 0. */
struct decision decision_solve(const struct table *utilities, mpq_srcptr optimism,
                               mpq_srcptr chances);
void decision_free(struct decision *decision);
bool decision_chooses(const struct decision *decision, enum criterion criterion, int row);

#endif
