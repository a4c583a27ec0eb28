/* A transposition table that threads share without locks. An entry is stored beside its key xor
 * itself, so one that two writers have torn matches no key. */
#ifndef KIBITZER_SEARCH_TABLE_H
#define KIBITZER_SEARCH_TABLE_H

#include "base/numbers.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

enum bound { BOUND_NONE, BOUND_UPPER, BOUND_LOWER, BOUND_EXACT };

struct table_entry {
    uint32_t detail; /* the game's own: its best move, and whatever else fits */
    int16_t score;
    int8_t depth;
    uint8_t bound : 2;
    uint8_t age : 6;
};

enum { TABLE_WAYS = 4 };
struct table_bucket {
    struct {
        _Atomic uint64_t check, data;
    } slots[TABLE_WAYS];
};

struct transpositions {
    struct table_bucket *buckets;
    size_t count;
    unsigned age; /* raised for each new search */
};

/* Takes less if it cannot have so much; false if it can have none. */
bool transpositions_init(struct transpositions *table, size_t bytes);
void transpositions_clear(struct transpositions *table);
void transpositions_free(struct transpositions *table);

INLINE struct table_bucket *transpositions_bucket(const struct transpositions *table, uint64_t key)
{
    return &table->buckets[(key >> 32) * table->count >> 32];
}

/* The bound is BOUND_NONE, and the rest zero, when there is nothing. */
INLINE struct table_entry transpositions_find(const struct transpositions *table, uint64_t key)
{
    struct table_bucket *bucket = transpositions_bucket(table, key);
    struct table_entry entry = {0};
    for (int i = 0; i < TABLE_WAYS; i++) {
        uint64_t data = atomic_load_explicit(&bucket->slots[i].data, memory_order_relaxed);
        if ((atomic_load_explicit(&bucket->slots[i].check, memory_order_relaxed) ^ data) == key) {
            memcpy(&entry, &data, sizeof entry);
            break;
        }
    }
    return entry;
}

void transpositions_store(struct transpositions *table, uint64_t key, struct table_entry entry);

#endif
