// A hash table from one 64-bit number to another.
#ifndef WY_LOOKUP_H
#define WY_LOOKUP_H

#include "base/alloc.h"

typedef struct LookupRow {
    uint64_t key; // 0 while the row is empty
    uint64_t value;
} LookupRow;

typedef struct Lookup {
    LookupRow *rows;
    uint32_t count, capacity;
} Lookup;

// 0 for a key that is not there.
uint64_t wy_look_up(const Lookup *lookup, uint64_t key);

// `key` is not 0. False if memory ran out.
bool wy_lookup_put(const Allocator *allocator, Lookup *lookup, uint64_t key, uint64_t value);

void wy_lookup_clear(Lookup *lookup);
void wy_lookup_free(const Allocator *allocator, Lookup *lookup);

#endif
