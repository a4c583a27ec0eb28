/* Goals and captures within one turn, found without trying every turn. */
#ifndef KIBITZER_ENGINE_ARIMAA_TACTICS_H
#define KIBITZER_ENGINE_ARIMAA_TACTICS_H

#include "engine/arimaa/board.h"

enum { MAX_CAPTURES = 48 };

/* Steps, at most so many, that bring one of the mover's rabbits to its goal; 0 if there are none.
 */
arimaa_steps arimaa_find_goal(const struct arimaa_board *board, int steps);
/* The goal that the other side would score if it were to move. */
arimaa_steps arimaa_find_threat(const struct arimaa_board *board);
/* A short run of steps that stops that threat and every other goal, or 0. It leaves out a few
 * roundabout ones. */
arimaa_steps arimaa_find_defence(const struct arimaa_board *board, arimaa_steps threat, int steps);

/* Runs of steps that end by capturing an enemy. It leaves out a few roundabout ones. Returns how
 * many. */
int arimaa_find_captures(const struct arimaa_board *board, int steps, arimaa_steps *captures);

#endif
