#include "actor/pool.h"

#include <string.h>

bool wy_store_reserve(const Allocator *allocator, Store *store, uint64_t capacity) {
    return capacity <= store->capacity ||
           (capacity <= UINT32_MAX &&
            wy_resize(allocator, &store->bytes, &store->capacity, store->used, (uint32_t)capacity, 1));
}

void wy_store_shrink(const Allocator *allocator, Store *store, uint32_t capacity) {
    wy_shrink(allocator, &store->bytes, &store->capacity, store->used, capacity, 1);
}

void wy_store_copy(Store *to, const Store *from) {
    memcpy(to->bytes, from->bytes, from->used);
    to->used = from->used;
}

void wy_pool_clear(Pool *pool) {
    memset(pool->store.bytes, 0, POOL_ZEROS);
    memset(pool->unused, 0, sizeof pool->unused);
    pool->unused_bytes = 0;
    pool->store.used = POOL_ZEROS;
}

void wy_pool_copy(Pool *to, const Pool *from) {
    wy_store_copy(&to->store, &from->store);
    memcpy(to->unused, from->unused, sizeof to->unused);
    to->unused_bytes = from->unused_bytes;
}

uint32_t wy_pool_take(Pool *pool, uint32_t bytes) {
    uint32_t *chain = &pool->unused[bytes / POOL_UNIT];
    uint32_t offset = *chain;
    if (offset) {
        memcpy(chain, pool->store.bytes + offset + POOL_UNIT, sizeof *chain);
        pool->unused_bytes -= bytes;
        return offset;
    }
    pool->store.used += bytes;
    return pool->store.used - bytes;
}

void wy_pool_give(Pool *pool, uint32_t offset, uint32_t bytes) {
    uint32_t *chain = &pool->unused[bytes / POOL_UNIT];
    memcpy(pool->store.bytes + offset + POOL_UNIT, chain, sizeof *chain);
    *chain = offset;
    pool->unused_bytes += bytes;
}
