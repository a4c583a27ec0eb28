#include "base/random.h"

#include <time.h>
#include <unistd.h>

struct random random_from_seed(uint64_t seed)
{
    struct random random;
    for (int i = 0; i < 4; i++) { /* SplitMix64 spreads the seed over the state. */
        uint64_t mixed = seed += 0x9E3779B97F4A7C15U;
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9U;
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBU;
        random.state[i] = mixed ^ mixed >> 31;
    }
    return random;
}

struct random random_from_system(void)
{
    struct random random;
    if (getentropy(random.state, sizeof random.state) == 0)
        return random;
    return random_from_seed((uint64_t)time(NULL) << 22 ^ (uint64_t)getpid());
}

static uint64_t rotate(uint64_t bits, int by)
{
    return bits << by | bits >> (64 - by);
}

uint64_t random_next(struct random *random)
{
    uint64_t *state = random->state;
    uint64_t result = rotate(state[1] * 5, 7) * 9;
    uint64_t shifted = state[1] << 17;
    state[2] ^= state[0];
    state[3] ^= state[1];
    state[1] ^= state[2];
    state[0] ^= state[3];
    state[2] ^= shifted;
    state[3] = rotate(state[3], 45);
    return result;
}

int random_below(struct random *random, int bound)
{
    uint32_t range = (uint32_t)bound;
    for (;;) {
        uint64_t product = (random_next(random) >> 32) * range;
        if ((uint32_t)product >= range || (uint32_t)product >= (0 - range) % range)
            return (int)(product >> 32);
    }
}
