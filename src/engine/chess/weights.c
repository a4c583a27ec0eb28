/* The fitted weights of the network. */
#include "engine/chess/network.h"

const struct chess_network chess_network = {
#include "engine/chess/weights.inc"
};
