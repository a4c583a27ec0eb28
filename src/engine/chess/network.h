/* The evaluation is a small network over the terms, fitted by src/tools/chess/fit_chess.c.
 *
 * Each side has a row of units, fed by its own terms and by the enemy's. The first two units pass
 * their sum on, as a plain weighted evaluation would. The rest are clipped and squared, so that
 * terms can strengthen each other, as the parts of an attack do. The two rows then give one value
 * for the middlegame and one for the ending. */
#ifndef KIBITZER_ENGINE_CHESS_NETWORK_H
#define KIBITZER_ENGINE_CHESS_NETWORK_H

#include "engine/chess/terms.h"

#include <stdint.h>

enum { UNITS = 32, PLAIN_UNITS = 2, UNIT_SCALE = 256 };
enum { MIDDLEGAME, ENDING };

struct chess_network {
    _Alignas(64) int16_t inputs[CHESS_TERM_COUNT][2 * UNITS]; /* to its own side, then the other */
    int16_t outputs[2][2 * UNITS]; /* by stage: from the mover's units, then the other's */
};

extern const struct chess_network chess_network;

#endif
