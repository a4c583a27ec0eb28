/* Seeded bridge deals and positions for tests and benchmarks. */
#ifndef KIBITZER_TESTS_SUPPORT_SAMPLES_H
#define KIBITZER_TESTS_SUPPORT_SAMPLES_H

#include "engine/bridge/position.h"

/* A deal with at least so many voids. With three or more, a solver's cache grows largest. */
struct deal sample_with_voids(struct random *random, int least);
/* A random contract with `played` random legal cards gone. */
struct position sample_position(struct random *random, const struct deal *deal, int played);

#endif
