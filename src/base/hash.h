/* Hashing: a multiplier for tables in memory, and 64-bit FNV-1a, by which stored things are named
 * and recognised. */
#ifndef KIBITZER_BASE_HASH_H
#define KIBITZER_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

/* 2^64 over the golden ratio. Multiplying by it spreads neighbouring keys most evenly over the high
 * bits. */
#define HASH_GOLDEN_RATIO UINT64_C(0x9E3779B97F4A7C15)

#define HASH_START UINT64_C(0xcbf29ce484222325)

static inline uint64_t hash_add_byte(uint64_t hash, char byte)
{
    return (hash ^ (unsigned char)byte) * UINT64_C(0x100000001b3);
}

static inline uint64_t hash_bytes(const char *bytes, size_t length)
{
    uint64_t hash = HASH_START;
    for (size_t i = 0; i < length; i++)
        hash = hash_add_byte(hash, bytes[i]);
    return hash;
}

#endif
