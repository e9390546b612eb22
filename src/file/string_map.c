#include "file/string_map.h"

#include "base/maths.h"

#include <string.h>

enum { FIRST_SLOTS = 16 };

static uint32_t hash_of(const char *key) {
    return (uint32_t)wy_hash_bytes(0, key, strlen(key));
}

// The slot that holds the key, or the empty one where it belongs.
static StringMapSlot *slot_of(const StringMap *map, const char *key, uint32_t hash) {
    for (uint32_t i = hash;; i++) {
        StringMapSlot *slot = &map->slots[i & (map->capacity - 1)];
        if (!slot->key || (slot->hash == hash && strcmp(slot->key, key) == 0)) {
            return slot;
        }
    }
}

uint32_t wy_string_map_get(const StringMap *map, const char *key) {
    return map->count > 0 ? slot_of(map, key, hash_of(key))->value : 0;
}

static bool grow(const Allocator *allocator, StringMap *map) {
    StringMap grown = {NULL, map->count, map->capacity ? map->capacity * 2 : FIRST_SLOTS};
    grown.slots = wy_allocate_zeroed(allocator, (uint64_t)grown.capacity * sizeof *grown.slots);
    if (!grown.slots) {
        return false;
    }
    for (uint32_t i = 0; i < map->capacity; i++) {
        StringMapSlot slot = map->slots[i];
        if (slot.key) {
            *slot_of(&grown, slot.key, slot.hash) = slot;
        }
    }
    wy_free(allocator, map->slots);
    *map = grown;
    return true;
}

bool wy_string_map_set(const Allocator *allocator, StringMap *map, const char *key, uint32_t value) {
    if (map->count >= map->capacity / 4 * 3 && !grow(allocator, map)) {
        return false;
    }
    uint32_t hash = hash_of(key);
    StringMapSlot *slot = slot_of(map, key, hash);
    map->count += !slot->key;
    *slot = (StringMapSlot){key, value, hash};
    return true;
}

void wy_string_map_release(const Allocator *allocator, StringMap *map) {
    wy_free(allocator, map->slots);
    *map = (StringMap){0};
}
