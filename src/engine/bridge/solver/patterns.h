/* Looking a node up in the pattern cache, and storing what a search proved. */
#ifndef KIBITZER_ENGINE_BRIDGE_SOLVER_PATTERNS_H
#define KIBITZER_ENGINE_BRIDGE_SOLVER_PATTERNS_H

#include "engine/bridge/solver/cache.h"

#include <string.h>

#ifdef __AVX2__
#include <immintrin.h>
#endif

INLINE uint64_t target_bit(int need)
{
    return (uint64_t)1 << (12 + (need & 3) + 16 * (need >> 2));
}

/* The owners of six cards a suit, from the `first` highest on. */
INLINE uint64_t owner_word(const struct node *node, int first)
{
    uint64_t odd = (node->hands[1] | node->hands[3]) >> first;
    uint64_t late = (node->hands[2] | node->hands[3]) >> first;
    return (odd & SIX_CARDS) | (late & SIX_CARDS) << 6;
}

INLINE bool owners_match(const struct owners *owners, uint64_t word)
{
    return !((word ^ owners->value) & owners->mask);
}

/* A bit for each of four heads that matches. Eight can always be read, as tails follow heads. */
INLINE unsigned four_matches(const struct owners *heads, uint64_t word)
{
#ifdef __AVX2__
    __m256i first = _mm256_load_si256((const void *)heads);
    __m256i second = _mm256_load_si256((const void *)(heads + 2));
    __m256i differences =
        (_mm256_unpacklo_epi64(first, second) ^ _mm256_set1_epi64x((long long)word)) &
        _mm256_unpackhi_epi64(first, second);
    __m256i matches = _mm256_cmpeq_epi64(differences, _mm256_setzero_si256());
    return (unsigned)_mm256_movemask_pd((__m256d)_mm256_permute4x64_epi64(matches, 0xD8));
#else
    unsigned matches = 0;
    for (int i = 0; i < 4; i++)
        matches |= (unsigned)owners_match(&heads[i], word) << i;
    return matches;
#endif
}

INLINE bool patterns_look_up(const struct cache_level *level, const struct node *node,
                             uint64_t *answer)
{
    const struct shape_slot *slot = cache_find(level, node->shape);
    const struct owners *heads = slot->heads;
    uint64_t target = target_bit(node->need);
    uint64_t word = owner_word(node, 0) | target;
    for (uint32_t first = 0; first < slot->count; first += 8) {
        unsigned matches = four_matches(heads + first, word) | four_matches(heads + first + 4, word)
                                                                   << 4;
        for (; matches; matches &= matches - 1) {
            uint32_t i = first + (uint32_t)lowest_bit(matches);
            if (i >= slot->count)
                return false;
            uint64_t ranks = heads[i].mask & SIX_CARDS;
            if (heads[i].value & HAS_TAIL) {
                const struct owners *tail = &heads[slot->capacity + i];
                if (!owners_match(tail, owner_word(node, 6)))
                    continue;
                ranks |= (tail->mask & SIX_CARDS) << 6;
            }
            *answer = ranks | (heads[i].value & target ? ANSWER_YES : 0);
            return true;
        }
    }
    return false;
}

/* Whether every node that matches `narrow` also matches `wide`. */
INLINE bool owners_cover(const struct owners *wide, const struct owners *narrow)
{
    return !((wide->mask & ~narrow->mask) |
             ((wide->value ^ narrow->value) & wide->mask & ~TARGET_BITS));
}

INLINE void patterns_store(struct cache *cache, struct cache_level *level, const struct node *node,
                           uint64_t answer)
{
    struct shape_slot *slot = cache_find(level, node->shape);
    if (slot->count == slot->capacity && !(slot = cache_reserve(cache, level, node->shape)))
        return;

    struct owners head = {.mask = (answer & SIX_CARDS) * 65};
    struct owners tail = {.mask = (answer >> 6 & SIX_CARDS) * 65};
    int width = count_bits(head.mask);
    head.value = (owner_word(node, 0) & head.mask) | (tail.mask ? HAS_TAIL : 0);
    tail.value = owner_word(node, 6) & tail.mask;
    uint64_t smaller = (target_bit(node->need) - 1) & TARGET_BITS & ~HAS_TAIL;
    if (answer & ANSWER_YES) {
        head.value |= smaller | target_bit(node->need);
        head.mask |= TARGET_BITS & ~(smaller | target_bit(node->need) | HAS_TAIL);
    } else {
        head.mask |= smaller;
    }

    /* Wider patterns move up a place, unless the new one makes them needless. */
    struct owners *heads = slot->heads;
    struct owners *tails = heads + slot->capacity;
    uint32_t count = slot->count + 1;
    uint32_t at = slot->count;
    for (; at && count_bits(heads[at - 1].mask & ~TARGET_BITS) >= width; at--) {
        const struct owners *old = &heads[at - 1];
        bool has_tail = old->value & HAS_TAIL;
        if (owners_cover(&head, old) &&
            (!tail.mask || (has_tail && owners_cover(&tail, &tails[at - 1])))) {
            count--;
            memmove(&heads[at], &heads[at + 1], (count - at) * sizeof *heads);
            memmove(&tails[at], &tails[at + 1], (count - at) * sizeof *tails);
            continue;
        }
        heads[at] = *old;
        if (has_tail)
            tails[at] = tails[at - 1];
    }
    heads[at] = head;
    if (tail.mask)
        tails[at] = tail;
    slot->count = count;
}

#endif
