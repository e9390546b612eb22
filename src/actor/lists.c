#include "actor/lists.h"

#include <string.h>

enum { FIRST_BYTES = 1024 };

// Precedes each list's items, so that a store can be walked.
typedef struct Header {
    uint8_t kind, slot;
    uint16_t item_size;
    uint32_t capacity; // in items
} Header;

static Header *header_of(const Store *store, uint32_t offset) {
    return (Header *)(store->bytes + offset) - 1;
}

uint64_t wy_list_bytes(uint32_t count, size_t item_size) {
    return sizeof(Header) + ((uint64_t)count * item_size + 7) / 8 * 8;
}

Shard *wy_shard_create(const Allocator *allocator) {
    Shard *shard = wy_allocate_zeroed(allocator, sizeof *shard);
    if (!shard) {
        return NULL;
    }
    if (!wy_store_reserve(allocator, &shard->stores[STORE_MIND], FIRST_BYTES) ||
        !wy_store_reserve(allocator, &shard->stores[STORE_HOST], FIRST_BYTES) ||
        !wy_store_reserve(allocator, &shard->records.store, FIRST_BYTES)) {
        wy_shard_destroy(allocator, shard);
        return NULL;
    }
    wy_pool_clear(&shard->records);
    return shard;
}

void wy_shard_destroy(const Allocator *allocator, Shard *shard) {
    wy_free(allocator, shard->stores[STORE_MIND].bytes);
    wy_free(allocator, shard->stores[STORE_HOST].bytes);
    wy_free(allocator, shard->records.store.bytes);
    wy_free(allocator, shard);
}

void wy_shard_clear(Shard *shard) {
    memset(shard->lists, 0, sizeof shard->lists);
    shard->stores[STORE_MIND].used = shard->stores[STORE_HOST].used = 0;
    wy_pool_clear(&shard->records);
}

static bool reserve_copy(const Allocator *allocator, Store *to, const Store *from) {
    return from->used <= to->capacity || wy_store_reserve(allocator, to, from->capacity);
}

bool wy_shard_reserve_copy(const Allocator *allocator, Shard *to, const Shard *from) {
    return reserve_copy(allocator, &to->stores[STORE_MIND], &from->stores[STORE_MIND]) &&
           reserve_copy(allocator, &to->stores[STORE_HOST], &from->stores[STORE_HOST]) &&
           reserve_copy(allocator, &to->records.store, &from->records.store);
}

void wy_shard_copy(Shard *to, const Shard *from) {
    wy_store_copy(&to->stores[STORE_MIND], &from->stores[STORE_MIND]);
    wy_store_copy(&to->stores[STORE_HOST], &from->stores[STORE_HOST]);
    wy_pool_copy(&to->records, &from->records);
    memcpy(to->lists, from->lists, sizeof to->lists);
}

static uint32_t capacity_for(uint32_t count) {
    return count + count / 8 + 1;
}

// Slides the live lists together. Each keeps some of its spare room, or its next push would copy it again.
static void compact(Shard *shard, Store *store) {
    uint32_t kept = 0;
    for (uint32_t start = 0; start < store->used;) {
        uint32_t offset = start + (uint32_t)sizeof(Header);
        Header header = *header_of(store, offset);
        List *list = &shard->lists[header.kind][header.slot];
        start += (uint32_t)wy_list_bytes(header.capacity, header.item_size);
        if (list->offset == offset) {
            header.capacity = header.capacity < capacity_for(list->count) ? header.capacity : capacity_for(list->count);
            list->offset = kept + (uint32_t)sizeof header;
            memmove(store->bytes + list->offset, store->bytes + offset, (size_t)list->count * header.item_size);
            *header_of(store, list->offset) = header;
            kept += (uint32_t)wy_list_bytes(header.capacity, header.item_size);
        }
    }
    store->used = kept;
}

void wy_shard_trim(const Allocator *allocator, Shard *shard) {
    for (Store *store = shard->stores; store < shard->stores + STORE_KINDS; store++) {
        compact(shard, store);
        wy_store_shrink(allocator, store, store->used + FIRST_BYTES);
    }
}

bool wy_shard_make_room(const Allocator *allocator, Shard *shard, StoreKind kind, uint64_t bytes) {
    Store *store = &shard->stores[kind];
    if (store->used + bytes <= store->capacity) {
        return true;
    }
    compact(shard, store);
    // A store that stays nearly full would be compacted again and again.
    uint64_t needed = store->used + bytes;
    return needed <= (uint64_t)store->capacity * 7 / 8 ||
           wy_store_reserve(allocator, store, needed + needed / 6 + FIRST_BYTES);
}

static void *cut(Shard *shard, ListKind kind, uint32_t slot, uint32_t capacity, size_t item_size) {
    Store *store = &shard->stores[wy_store_for(kind)];
    List *list = wy_shard_list(shard, kind, slot);
    list->offset = store->used + (uint32_t)sizeof(Header);
    *header_of(store, list->offset) =
        (Header){(uint8_t)kind, (uint8_t)(slot % SHARD_SLOTS), (uint16_t)item_size, capacity};
    store->used += (uint32_t)wy_list_bytes(capacity, item_size);
    return store->bytes + list->offset;
}

void *wy_list_replace(Shard *shard, ListKind kind, uint32_t slot, uint32_t count, size_t item_size) {
    *wy_shard_list(shard, kind, slot) = (List){.count = count};
    return count > 0 ? memset(cut(shard, kind, slot, count, item_size), 0, count * item_size)
                     : wy_list_items(shard, kind, slot);
}

bool wy_list_resize(const Allocator *allocator, Shard *shard, ListKind kind, uint32_t slot, uint32_t count,
                    size_t item_size) {
    List *list = wy_shard_list(shard, kind, slot);
    if (count > (list->offset ? header_of(&shard->stores[wy_store_for(kind)], list->offset)->capacity : 0)) {
        if (!wy_shard_make_room(allocator, shard, wy_store_for(kind), wy_list_bytes(count, item_size))) {
            return false;
        }
        cut(shard, kind, slot, count, item_size);
    }
    list->count = count;
    return true;
}

bool wy_list_reserve(const Allocator *allocator, Shard *shard, ListKind kind, uint32_t slot, size_t item_size) {
    List *list = wy_shard_list(shard, kind, slot);
    if (list->offset && list->count < header_of(&shard->stores[wy_store_for(kind)], list->offset)->capacity) {
        return true;
    }
    uint32_t capacity = capacity_for(list->count);
    if (!wy_shard_make_room(allocator, shard, wy_store_for(kind), wy_list_bytes(capacity, item_size))) {
        return false;
    }
    const void *old = wy_list_items(shard, kind, slot);
    memcpy(cut(shard, kind, slot, capacity, item_size), old, list->count * item_size);
    return true;
}

void *wy_list_push(const Allocator *allocator, Shard *shard, ListKind kind, uint32_t slot, size_t item_size) {
    if (!wy_list_reserve(allocator, shard, kind, slot, item_size)) {
        return NULL;
    }
    char *items = wy_list_items(shard, kind, slot);
    return memset(items + wy_shard_list(shard, kind, slot)->count++ * item_size, 0, item_size);
}

void wy_list_remove(Shard *shard, ListKind kind, uint32_t slot, void *item, size_t item_size) {
    char *end = (char *)wy_list_items(shard, kind, slot) + --wy_shard_list(shard, kind, slot)->count * item_size;
    memmove(item, (char *)item + item_size, (size_t)(end - (char *)item));
}
