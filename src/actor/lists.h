// The lists that belong to actors: tags, notes, the index of an observer's records, and so on.
//
// Each 256 slots share a shard, which holds no pointers into itself. So a job that owns a shard grows its lists without
// a lock, and a checkpoint is a plain copy. Lists are cut from the end of a store; when it is full, the live ones slide
// together. Making room may therefore move every list of that store.
#ifndef WY_LISTS_H
#define WY_LISTS_H

#include "actor/pool.h"

enum { SHARD_SLOTS = 256 };

typedef enum ListKind {
    LIST_RECORDS, // references to the records, which are in the shard's pool
    LIST_CHOICES,
    LIST_LATEST,
    LIST_NOTES,
    LIST_WARINESS, // one item, if its profile has the block
    LIST_FACTS,
    LIST_TAGS,
    LIST_ATTRIBUTES,
    LIST_POINTS,
    LIST_NOISE,
    LIST_OUTCOMES,       // of its latest noise, for each listener
    LIST_STRAY_OUTCOMES, // of the latest noise without a source, for each of its own senses
    LIST_SEARCHER,       // one item, once it has had news to search on
    LIST_HOLDS,          // one for each of its profile's places that has run
    LIST_KINDS
} ListKind;

// Every job reads other actors' tags and points, so those must lie apart from the lists that jobs grow.
typedef enum StoreKind {
    STORE_MIND, // the lists before LIST_FACTS, which a step changes
    STORE_HOST, // the rest, which change only on the host's own thread
    STORE_KINDS
} StoreKind;

static inline StoreKind wy_store_for(ListKind kind) {
    return kind < LIST_FACTS ? STORE_MIND : STORE_HOST;
}

typedef struct List {
    uint32_t offset; // 0 while it has no memory
    uint32_t count;
} List;

typedef struct Shard {
    Store stores[STORE_KINDS];
    Pool records;
    List lists[LIST_KINDS][SHARD_SLOTS];
} Shard;

static inline List *wy_shard_list(Shard *shard, ListKind kind, uint32_t slot) {
    return &shard->lists[kind][slot % SHARD_SLOTS];
}

static inline void *wy_list_items(const Shard *shard, ListKind kind, uint32_t slot) {
    return shard->stores[wy_store_for(kind)].bytes + shard->lists[kind][slot % SHARD_SLOTS].offset;
}

// The first slot of the next shard.
static inline uint32_t wy_shard_end(uint32_t slot) {
    return slot - slot % SHARD_SLOTS + SHARD_SLOTS;
}

// The calls that return false, or NULL, do so when memory runs out, and leave every list's items as they were.

Shard *wy_shard_create(const Allocator *allocator);
void wy_shard_destroy(const Allocator *allocator, Shard *shard);
void wy_shard_clear(Shard *shard);

// Gives back the room that its lists do not use.
void wy_shard_trim(const Allocator *allocator, Shard *shard);

// Gives `to` room for all that `from` holds, after which the copy cannot fail.
bool wy_shard_reserve_copy(const Allocator *allocator, Shard *to, const Shard *from);
void wy_shard_copy(Shard *to, const Shard *from);

// The room that wy_list_replace() takes.
uint64_t wy_list_bytes(uint32_t count, size_t item_size);
bool wy_shard_make_room(const Allocator *allocator, Shard *shard, StoreKind store, uint64_t bytes);

// Gives a list `count` zeroed items, in room that was made. Its old items stay readable until room is next made.
void *wy_list_replace(Shard *shard, ListKind kind, uint32_t slot, uint32_t count, size_t item_size);

// Gives a list `count` items, whose values are left to the caller. It keeps its memory if that is enough.
bool wy_list_resize(const Allocator *allocator, Shard *shard, ListKind kind, uint32_t slot, uint32_t count,
                    size_t item_size);

// Makes sure that one more item fits, so that the next push neither fails nor moves anything.
bool wy_list_reserve(const Allocator *allocator, Shard *shard, ListKind kind, uint32_t slot, size_t item_size);

// Appends a zeroed item.
void *wy_list_push(const Allocator *allocator, Shard *shard, ListKind kind, uint32_t slot, size_t item_size);

// `item` is one of the list's.
void wy_list_remove(Shard *shard, ListKind kind, uint32_t slot, void *item, size_t item_size);

#endif
