/* What a position is worth: the survey's judgements, corrected by a small network over its
 * features. src/tools/arimaa/fit_arimaa.c fits the network by self-play.
 *
 * The same row of units looks at the board from each of its four corners, so that neither colour
 * nor wing makes a difference. The first unit passes its sum on. The rest are clipped and squared,
 * so that features can strengthen each other, as a hostage and a weak trap do. */
#ifndef KIBITZER_ENGINE_ARIMAA_EVALUATE_H
#define KIBITZER_ENGINE_ARIMAA_EVALUATE_H

#include "engine/arimaa/survey.h"

enum { ARIMAA_UNITS = 32, ARIMAA_UNIT_SCALE = 1024, VIEWS = 4 };
/* A feature xor one of these is that feature as a corner sees it: Gold's two, then Silver's. */
static const int view_masks[VIEWS] = {0, 7, 64 + 56, 64 + 63};

struct arimaa_network {
    _Alignas(64) int16_t inputs[FEATURE_COUNT][ARIMAA_UNITS];
    int16_t biases[ARIMAA_UNITS];
    int16_t outputs[2][ARIMAA_UNITS]; /* from the mover's corners, then the other side's */
    int16_t shares[ARIMAA_UNITS];     /* of the judgements; the rest are not used */
};
extern const struct arimaa_network arimaa_network;

/* For the side to move. */
int arimaa_evaluate(const struct arimaa_board *board, const struct arimaa_network *network);
/* The expected result, from 0 to 1. */
double arimaa_chance(double score);

#endif
