// The lists that belong to actors: records, tags, notes and so on.
//
// Each 256 slots share a shard: one pointer-free block of memory. So a job that owns a shard grows its lists without
// a lock, and a checkpoint is a plain copy. Lists are cut from the end of the block; when it is full, the live ones
// slide together. Making room may therefore move every list of the shard.
#ifndef WY_LISTS_H
#define WY_LISTS_H

#include "base/alloc.h"

enum { SHARD_SLOTS = 256 };

typedef enum ListKind {
    LIST_RECORDS,
    LIST_CHOICES,
    LIST_LATEST,
    LIST_NOTES,
    LIST_FACTS,
    LIST_TAGS,
    LIST_ATTRIBUTES,
    LIST_POINTS,
    LIST_NOISE,
    LIST_KINDS
} ListKind;

typedef struct List {
    uint32_t offset; // 0 while it has no memory
    uint32_t count;
} List;

typedef struct Shard {
    unsigned char *bytes;
    uint32_t used, capacity;
    List lists[LIST_KINDS][SHARD_SLOTS];
} Shard;

static inline List *wy_shard_list(Shard *shard, ListKind kind, uint32_t slot) {
    return &shard->lists[kind][slot % SHARD_SLOTS];
}

static inline void *wy_list_items(const Shard *shard, const List *list) {
    return shard->bytes + list->offset;
}

Shard *wy_shard_create(const Allocator *allocator);
void wy_shard_destroy(const Allocator *allocator, Shard *shard);

// The calls that return false, or NULL, do so when memory runs out, and leave every list's items as they were.

// Makes the block at least this large.
bool wy_shard_reserve(const Allocator *allocator, Shard *shard, uint64_t capacity);

void wy_shard_clear(Shard *shard);

// `to` has the capacity for what `from` uses.
void wy_shard_copy(Shard *to, const Shard *from);

// The room that wy_list_replace() takes.
uint64_t wy_list_bytes(uint32_t count, size_t item_size);
bool wy_shard_make_room(const Allocator *allocator, Shard *shard, uint64_t bytes);

// Gives a list `count` zeroed items, in room that was made. Its old items stay readable until room is next made.
void *wy_list_replace(Shard *shard, ListKind kind, uint32_t slot, uint32_t count, size_t item_size);

// Makes sure that one more item fits, so that the next push neither fails nor moves anything.
bool wy_list_reserve(const Allocator *allocator, Shard *shard, ListKind kind, uint32_t slot, size_t item_size);

// Appends a zeroed item.
void *wy_list_push(const Allocator *allocator, Shard *shard, ListKind kind, uint32_t slot, size_t item_size);

void wy_list_remove(Shard *shard, List *list, uint32_t index, size_t item_size);

#endif
