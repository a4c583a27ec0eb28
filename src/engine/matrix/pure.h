/* What can be read straight off the cells, for any number of players. */
#ifndef KIBITZER_ENGINE_MATRIX_PURE_H
#define KIBITZER_ENGINE_MATRIX_PURE_H

#include "engine/matrix/game.h"

bool cell_is_best_reply(const struct game *game, int cell, int player);
bool cell_is_equilibrium(const struct game *game, int cell);
/* Whether no other cell is better for somebody and worse for nobody. */
bool cell_is_pareto(const struct game *game, int cell);
void cell_total(mpq_ptr total, const struct game *game, int cell);
bool game_has_constant_sum(const struct game *game);
/* Of two players. */
bool game_is_symmetric(const struct game *game);

#endif
