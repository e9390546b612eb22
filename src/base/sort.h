// Sorting that gives one order everywhere and never allocates, which qsort does not promise.
#ifndef WY_SORT_H
#define WY_SORT_H

#include "base/alloc.h"

#include <string.h>

// Ordered by `first`, then `second`, then `index`, which says what was sorted.
typedef struct SortKey {
    uint64_t first;
    uint32_t second;
    uint32_t index;
} SortKey;

typedef WY_ARRAY(SortKey) SortKeys;

// Bits that order as the number does.
static inline uint64_t wy_sort_bits(double number) {
    uint64_t bits;
    number += 0.0; // -0 is 0
    memcpy(&bits, &number, sizeof bits);
    return bits >> 63 ? ~bits : bits | (uint64_t)1 << 63;
}

// The number that wy_sort_bits() was given.
static inline double wy_sorted_number(uint64_t bits) {
    double number;
    bits = bits >> 63 ? bits & ~((uint64_t)1 << 63) : ~bits;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static inline bool wy_key_before(SortKey a, SortKey b) {
    if (a.first != b.first) {
        return a.first < b.first;
    }
    return a.second != b.second ? a.second < b.second : a.index < b.index;
}

void wy_sort(SortKey *keys, uint32_t count);

// The first of the sorted keys that has this `first`, or NULL.
const SortKey *wy_sorted_find(const SortKeys *keys, uint64_t first);

// The key that sorting would put at `place`, in linear time. It leaves the lesser keys before it, in no order.
SortKey wy_select(SortKey *keys, uint32_t count, uint32_t place);

// A heap with its least key first. Pushing needs room for one more.
void wy_heap_push(SortKeys *heap, SortKey key);
SortKey wy_heap_pop(SortKeys *heap);

#endif
