/* Random numbers (xoshiro256**) that are the same on every machine for the same seed. */
#ifndef KIBITZER_BASE_RANDOM_H
#define KIBITZER_BASE_RANDOM_H

#include <stdint.h>

struct random {
    uint64_t state[4];
};

struct random random_from_seed(uint64_t seed);
/* Fills the whole state, which is large enough to reach every bridge deal. */
struct random random_from_system(void);
/* An independent generator, for one piece of work among many. */
struct random random_split(struct random *random);

static inline uint64_t rotate_left(uint64_t bits, int by)
{
    return bits << by | bits >> (64 - by);
}

static inline uint64_t random_next(struct random *random)
{
    uint64_t *state = random->state;
    uint64_t result = rotate_left(state[1] * 5, 7) * 9;
    uint64_t shifted = state[1] << 17;
    state[2] ^= state[0];
    state[3] ^= state[1];
    state[1] ^= state[2];
    state[0] ^= state[3];
    state[2] ^= shifted;
    state[3] = rotate_left(state[3], 45);
    return result;
}

/* Exactly uniform on 0 to bound - 1. */
static inline int random_below(struct random *random, int bound)
{
    uint32_t range = (uint32_t)bound;
    for (;;) {
        uint64_t product = (random_next(random) >> 32) * range;
        if ((uint32_t)product >= range || (uint32_t)product >= (0 - range) % range)
            return (int)(product >> 32);
    }
}

/* Takes a number below `bound` out of random bits, and leaves the rest of their randomness. */
static inline int random_bits_take(uint64_t *bits, int bound)
{
    __extension__ unsigned __int128 product = (unsigned __int128)*bits * (unsigned)bound;
    *bits = (uint64_t)product;
    return (int)(product >> 64);
}

/* Bits from which numbers can be taken exactly uniformly, if this is the product of their bounds.
 */
static inline uint64_t random_bits_for(struct random *random, uint64_t product)
{
    for (;;) {
        uint64_t bits = random_next(random);
        if (bits * product >= product || bits * product >= (0 - product) % product)
            return bits;
    }
}

/* Uniform from 0 up to, but not including, 1. */
static inline double random_unit(struct random *random)
{
    return (double)(int64_t)(random_next(random) >> 11) * 0x1p-53;
}

#endif
