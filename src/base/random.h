/* Random numbers (xoshiro256**) that are the same on every machine for the same seed. */
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include <stdint.h>

struct random {
    uint64_t state[4];
};

struct random random_from_seed(uint64_t seed);
/* Fills the whole state, which is large enough to reach every bridge deal. */
struct random random_from_system(void);
uint64_t random_next(struct random *random);
/* Exactly uniform on 0 to bound - 1. */
int random_below(struct random *random, int bound);

#endif
