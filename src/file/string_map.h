// A hash table from strings to numbers.
#ifndef WY_FILE_STRING_MAP_H
#define WY_FILE_STRING_MAP_H

#include "base/alloc.h"

typedef struct StringMapSlot {
    const char *key;
    uint32_t value;
    uint32_t hash;
} StringMapSlot;

// It does not copy its keys, so they must outlive it.
typedef struct StringMap {
    StringMapSlot *slots;
    uint32_t count;
    uint32_t capacity;
} StringMap;

// The key's value, or 0.
uint32_t wy_string_map_get(const StringMap *map, const char *key);
bool wy_string_map_set(const Allocator *allocator, StringMap *map, const char *key, uint32_t value);
void wy_string_map_release(const Allocator *allocator, StringMap *map);

#endif
