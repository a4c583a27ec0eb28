/* The fitted weights of the network. */
#include "engine/arimaa/evaluate.h"

const struct arimaa_network arimaa_network = {
#include "engine/arimaa/weights.inc"
};
