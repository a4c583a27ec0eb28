/* Strategies that some other, or some mixture, beats. For any number of players. */
#ifndef KIBITZER_ENGINE_MATRIX_DOMINANCE_H
#define KIBITZER_ENGINE_MATRIX_DOMINANCE_H

#include "base/task.h"
#include "engine/matrix/game.h"

/* The strategies that have been struck out, in order. Starts as {0}. */
struct removals {
    int count;
    struct removal {
        short player, strategy;
    } items[2 * GAME_MAX_STRATEGIES];
};

enum domination { NOT_DOMINATED, WEAKLY_DOMINATED, STRICTLY_DOMINATED };

bool removals_include(const struct removals *removals, int player, int strategy);
/* Among what is left. `by` gets the dominating mixture, which the caller frees. */
enum domination dominance_test(const struct game *game, const struct removals *removals,
                               struct removal suspect, bool mixtures, struct table *by,
                               const struct task *task);
/* The plainest next removal: strict before weak, and pure before mixed. */
enum domination dominance_next(const struct game *game, const struct removals *removals,
                               bool weak_too, struct removal *next, struct table *by,
                               const struct task *task);

#endif
