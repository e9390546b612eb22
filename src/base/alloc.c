#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64, FIRST_CAPACITY = 8, SMALL_COUNT = 256, LARGE_COUNT = 8192 };

// Sits just before each block, so that callers need not remember sizes.
typedef struct Header {
    void *start;
    size_t bytes;
} Header;

void *wy_allocate(const Allocator *allocator, uint64_t bytes) {
    if (bytes > SIZE_MAX / 2) {
        return NULL;
    }
    size_t total = (size_t)bytes + sizeof(Header) + CACHE_LINE;
    unsigned char *start = allocator->allocate ? allocator->allocate(allocator->context, total) : malloc(total);
    if (!start) {
        return NULL;
    }
    unsigned char *block = start + sizeof(Header);
    block += (CACHE_LINE - (uintptr_t)block % CACHE_LINE) % CACHE_LINE;
    Header header = {start, total};
    memcpy(block - sizeof header, &header, sizeof header);
    return block;
}

void *wy_allocate_zeroed(const Allocator *allocator, uint64_t bytes) {
    void *block = wy_allocate(allocator, bytes);
    return block ? memset(block, 0, (size_t)bytes) : NULL;
}

void wy_free(const Allocator *allocator, void *block) {
    if (!block) {
        return;
    }
    Header header;
    memcpy(&header, (unsigned char *)block - sizeof header, sizeof header);
    if (allocator->free) {
        allocator->free(allocator->context, header.start, header.bytes);
    } else {
        free(header.start);
    }
}

bool wy_resize(const Allocator *allocator, void *items, uint32_t *capacity, uint32_t count, uint32_t wanted,
               size_t item_size) {
    void *fresh = wanted > 0 ? wy_allocate(allocator, (uint64_t)wanted * item_size) : NULL;
    if (wanted > 0 && !fresh) {
        return false;
    }
    void *old;
    memcpy(&old, items, sizeof old);
    if (fresh && count > 0) {
        memcpy(fresh, old, count * item_size);
    }
    wy_free(allocator, old);
    memcpy(items, &fresh, sizeof fresh);
    *capacity = wanted;
    return true;
}

bool wy_grow(const Allocator *allocator, void *items, uint32_t *capacity, uint32_t count, uint64_t wanted,
             size_t item_size) {
    // Room to spare, so that a count which only wobbles never allocates twice. Large counts wobble less.
    uint64_t grown = wanted + wanted / (wanted < LARGE_COUNT ? 4 : 8) + (wanted < SMALL_COUNT ? wanted : SMALL_COUNT) +
                     FIRST_CAPACITY;
    return grown <= UINT32_MAX && wy_resize(allocator, items, capacity, count, (uint32_t)grown, item_size);
}

void wy_shrink(const Allocator *allocator, void *items, uint32_t *capacity, uint32_t count, uint32_t kept,
               size_t item_size) {
    if (kept < *capacity) {
        wy_resize(allocator, items, capacity, count, kept, item_size);
    }
}

void wy_copy_items(void *to, const void *from, uint32_t count, size_t item_size) {
    if (count > 0) {
        memcpy(to, from, count * item_size);
    }
}

void *wy_blocks_add(const Allocator *allocator, Blocks *blocks, uint64_t bytes) {
    void *block = WY_RESERVE_MORE(allocator, *blocks, 1) ? wy_allocate_zeroed(allocator, bytes) : NULL;
    if (block) {
        blocks->items[blocks->count++] = block;
    }
    return block;
}

void wy_blocks_free(const Allocator *allocator, Blocks *blocks) {
    for (uint32_t i = 0; i < blocks->count; i++) {
        wy_free(allocator, blocks->items[i]);
    }
    WY_RELEASE(allocator, *blocks);
}
