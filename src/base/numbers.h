/* Small arithmetic that everything needs. */
#ifndef BASE_NUMBERS_H
#define BASE_NUMBERS_H

#include <stdint.h>

static inline int min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int max_int(int a, int b)
{
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high)
{
    return max_int(low, min_int(value, high));
}

/* A remainder that is never negative, for cursors that wrap round. */
static inline int wrap_int(int value, int count)
{
    return (value % count + count) % count;
}

static inline int count_bits(uint64_t bits)
{
    return __builtin_popcountll(bits);
}

/* Both need at least one bit set. */
static inline int lowest_bit(uint64_t bits)
{
    return __builtin_ctzll(bits);
}

static inline int highest_bit(uint64_t bits)
{
    return 63 - __builtin_clzll(bits);
}

/* The ending of a counted noun: "%d trick%s". */
static inline const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
