#include "engine/chess/terms.h"

const weight_pair chess_weights[CHESS_TERM_COUNT] = {
#include "engine/chess/weights.inc"
};
