/* Small arithmetic that everything needs. */
#ifndef KIBITZER_BASE_NUMBERS_H
#define KIBITZER_BASE_NUMBERS_H

#include <stdint.h>

/* For inner loops, where a function's constant arguments must fold away. */
#define INLINE static inline __attribute__((always_inline))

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

/* fminf and fmaxf are library calls, for the sake of NaN. */
static inline float min_float(float a, float b)
{
    return a < b ? a : b;
}

static inline float max_float(float a, float b)
{
    return a > b ? a : b;
}

/* A remainder that is never negative, for cursors that wrap round. */
static inline int wrap_int(int value, int count)
{
    return (value % count + count) % count;
}

static inline int count_bits(uint64_t bits)
{
#if defined __x86_64__ && !defined __POPCNT__ /* The built-in would be a library call. */
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return (int)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
#else
    return __builtin_popcountll(bits);
#endif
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
