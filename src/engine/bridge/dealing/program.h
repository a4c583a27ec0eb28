/* A script's terms, compiled for a small register machine. It works out each term at most once a
 * deal, skips what `and`, `or` and `?:` do not need, and deals a hand when first asked about it. */
#ifndef KIBITZER_ENGINE_BRIDGE_DEALING_PROGRAM_H
#define KIBITZER_ENGINE_BRIDGE_DEALING_PROGRAM_H

#include "engine/bridge/dealing/expression.h"
#include "engine/bridge/dealing/shuffle.h"
#include "engine/bridge/solver/solver.h"

struct program {
    const struct terms *terms;
    struct instruction *code;
    int length;
    int *entries; /* where the code of each root, and of each term with several users, starts */
};

/* One thread's working space. */
struct script_evaluator {
    const struct program *program;
    struct partial_deal deal;
    struct random random;
    int *values;      /* by term */
    uint64_t *stamps; /* the deal that each value is of */
    uint64_t stamp;
    int failed; /* the term that divided by zero or overflowed, or NO_TERM */
    bool has_solved;
    struct solver *solver;
    size_t solver_memory;
    const struct task *task;
};

struct program program_compile(const struct terms *terms, const int *roots, int root_count);
void program_free(struct program *program);

struct script_evaluator *evaluator_new(const struct program *program, size_t solver_memory,
                                       const struct task *task);
void evaluator_free(struct script_evaluator *evaluator);
struct solver *evaluator_solver(struct script_evaluator *evaluator);
/* The value of a root for the evaluator's deal. Raise `stamp` when the deal changes. */
int evaluator_value(struct script_evaluator *evaluator, int root);

#endif
