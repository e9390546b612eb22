#include "replay/lookup.h"

#include "base/maths.h"

#include <string.h>

// The key's row, or the empty one where it would go.
static LookupRow *row_of(const Lookup *lookup, uint64_t key) {
    uint32_t mask = lookup->capacity - 1;
    uint32_t index = (uint32_t)wy_mix(key) & mask;
    while (lookup->rows[index].key != key && lookup->rows[index].key != 0) {
        index = (index + 1) & mask;
    }
    return &lookup->rows[index];
}

uint64_t wy_look_up(const Lookup *lookup, uint64_t key) {
    return lookup->count > 0 ? row_of(lookup, key)->value : 0;
}

static bool grow(const Allocator *allocator, Lookup *lookup) {
    uint64_t capacity = lookup->capacity ? 2 * (uint64_t)lookup->capacity : 16;
    Lookup grown = {capacity <= UINT32_MAX ? wy_allocate_zeroed(allocator, capacity * sizeof(LookupRow)) : NULL,
                    lookup->count, (uint32_t)capacity};
    if (!grown.rows) {
        return false;
    }
    for (uint32_t i = 0; i < lookup->capacity; i++) {
        if (lookup->rows[i].key) {
            *row_of(&grown, lookup->rows[i].key) = lookup->rows[i];
        }
    }
    wy_free(allocator, lookup->rows);
    *lookup = grown;
    return true;
}

bool wy_lookup_put(const Allocator *allocator, Lookup *lookup, uint64_t key, uint64_t value) {
    if (lookup->count >= lookup->capacity / 2 && !grow(allocator, lookup)) {
        return false;
    }
    LookupRow *row = row_of(lookup, key);
    lookup->count += row->key == 0;
    *row = (LookupRow){key, value};
    return true;
}

void wy_lookup_clear(Lookup *lookup) {
    if (lookup->count > 0) {
        memset(lookup->rows, 0, lookup->capacity * sizeof *lookup->rows);
        lookup->count = 0;
    }
}

void wy_lookup_free(const Allocator *allocator, Lookup *lookup) {
    wy_free(allocator, lookup->rows);
    *lookup = (Lookup){0};
}
