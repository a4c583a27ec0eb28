#include "engine/bridge/solver/ordering.h"

const union weight_table solver_weights = {{
#include "engine/bridge/solver/weights.inc"
}};
