/* Visiting every vertex of a polytope. */
#ifndef KIBITZER_ENGINE_MATRIX_WALK_H
#define KIBITZER_ENGINE_MATRIX_WALK_H

#include "engine/matrix/dictionary.h"

struct visitor {
    /* Gets each vertex, and a degenerate one perhaps several times; false ends the walk. */
    bool (*visit)(void *context, const struct dictionary *vertex);
    void *context;
    /* May be NULL. Can spare a visit to a vertex that is not degenerate, knowing only its places.
     */
    bool (*is_of_no_use)(void *context, const int *places);
};

/* Both are false if the walk was cut short. The second keeps to where the objective is greatest,
 * and starts from such a vertex. */
bool dictionary_walk(const struct dictionary *start, struct visitor visitor,
                     const struct task *task);
bool dictionary_walk_optima(const struct dictionary *optimum, struct visitor visitor,
                            const struct task *task);

#endif
