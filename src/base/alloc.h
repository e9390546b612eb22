// Memory from the host's allocator, and arrays that grow in it.
#ifndef WY_ALLOC_H
#define WY_ALLOC_H

#include "base/compiler.h"
#include "wary/world.h"

// With NULL functions it uses malloc and free.
typedef struct Allocator {
    wary_allocate_fn *allocate;
    wary_free_fn *free;
    void *context;
} Allocator;

// A block aligned to a cache line and not cleared, or NULL.
void *wy_allocate(const Allocator *allocator, uint64_t bytes);
void *wy_allocate_zeroed(const Allocator *allocator, uint64_t bytes);
void wy_free(const Allocator *allocator, void *block);

#define WY_ARRAY(type)                                                                                                 \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        uint32_t count;                                                                                                \
        uint32_t capacity;                                                                                             \
    }

// Moves an array's items to a block for exactly `wanted` of them. On failure it is false and the array is as it was.
bool wy_resize(const Allocator *allocator, void *items, uint32_t *capacity, uint32_t count, uint32_t wanted,
               size_t item_size);

bool wy_grow(const Allocator *allocator, void *items, uint32_t *capacity, uint32_t count, uint64_t wanted,
             size_t item_size);

// Makes room for `wanted` items in all. On failure it is false and the array is as it was.
#define WY_RESERVE(allocator, array, wanted)                                                                           \
    ((uint64_t)(wanted) <= (array).capacity ||                                                                         \
     wy_grow(allocator, &(array).items, &(array).capacity, (array).count, wanted, sizeof *(array).items))
#define WY_RESERVE_MORE(allocator, array, more) WY_RESERVE(allocator, array, (uint64_t)(array).count + (more))

void wy_shrink(const Allocator *allocator, void *items, uint32_t *capacity, uint32_t count, uint32_t kept,
               size_t item_size);

// Gives back all room but that for `kept` items, which is no less than the count. If memory runs out, it does nothing.
#define WY_SHRINK_TO(allocator, array, kept)                                                                           \
    wy_shrink(allocator, &(array).items, &(array).capacity, (array).count, kept, sizeof *(array).items)
#define WY_SHRINK(allocator, array) WY_SHRINK_TO(allocator, array, (array).count)

void wy_copy_items(void *to, const void *from, uint32_t count, size_t item_size);

// `to` has the room.
#define WY_COPY(to, from) wy_copy_items((to).items, (from).items, (to).count = (from).count, sizeof *(from).items)

// The address of one more item, or NULL.
#define WY_PUSH(allocator, array) (WY_RESERVE_MORE(allocator, array, 1) ? &(array).items[(array).count++] : NULL)

#define WY_RELEASE(allocator, array)                                                                                   \
    (wy_free(allocator, (array).items), (array).items = NULL, (array).count = (array).capacity = 0)

typedef WY_ARRAY(uint32_t) Indices;
typedef WY_ARRAY(unsigned char) Bytes;

// Blocks of memory that are freed together.
typedef WY_ARRAY(void *) Blocks;

// One more, zeroed; or NULL.
void *wy_blocks_add(const Allocator *allocator, Blocks *blocks, uint64_t bytes);
void wy_blocks_free(const Allocator *allocator, Blocks *blocks);

#endif
