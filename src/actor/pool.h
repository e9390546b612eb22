// Blocks of memory that come and go often, such as records. They lie in one pointer-free store and are named by their
// offsets, so a checkpoint is a plain copy. A block that is given back is reused for the next of its size.
#ifndef WY_POOL_H
#define WY_POOL_H

#include "base/alloc.h"

// Memory that is handed out from the front. Growing it moves it.
typedef struct Store {
    unsigned char *bytes;
    uint32_t used, capacity;
} Store;

// Makes the store at least this large. False, with nothing changed, if memory ran out.
bool wy_store_reserve(const Allocator *allocator, Store *store, uint64_t capacity);

// Makes it no larger than this, which is no less than it uses. If memory runs out, it does nothing.
void wy_store_shrink(const Allocator *allocator, Store *store, uint32_t capacity);

// `to` has the capacity for what `from` uses.
void wy_store_copy(Store *to, const Store *from);

// Sizes are multiples of POOL_UNIT, from two units up. The first POOL_ZEROS bytes are never handed out and stay zero,
// so offset 0 can stand for "none" and still be read.
enum { POOL_UNIT = 8, POOL_LARGEST = 2048, POOL_ZEROS = 16 };

typedef struct Pool {
    Store store;
    uint32_t unused[POOL_LARGEST / POOL_UNIT + 1]; // by size: the first block of a chain, or 0
    uint32_t unused_bytes;                         // in all the chains
} Pool;

// Empties a pool whose store has at least POOL_ZEROS bytes.
void wy_pool_clear(Pool *pool);
void wy_pool_copy(Pool *to, const Pool *from);

// What the blocks that are taken add up to, with the zeros.
static inline uint32_t wy_pool_live_bytes(const Pool *pool) {
    return pool->store.used - pool->unused_bytes;
}

// A block, not cleared. The store must have room for it at its end.
uint32_t wy_pool_take(Pool *pool, uint32_t bytes);

// The block's first POOL_UNIT bytes stay as they are until it is taken again.
void wy_pool_give(Pool *pool, uint32_t offset, uint32_t bytes);

#endif
