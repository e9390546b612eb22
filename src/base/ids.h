// Generational ids. An id holds its kind, a generation and a slot, so a stale or misused one is always caught.
#ifndef WY_IDS_H
#define WY_IDS_H

#include "base/alloc.h"

typedef enum IdKind { ID_ACTOR, ID_UNKNOWN, ID_PROFILE, ID_MESH, ID_OCCLUDER, ID_ZONE } IdKind;

enum { ID_SLOT_BITS = 22, ID_GENERATION_BITS = 27, ID_KIND_SHIFT = ID_SLOT_BITS + ID_GENERATION_BITS };

typedef struct Ids {
    Indices generations; // by slot; odd while the slot is in use
    Indices vacant;      // slots to reuse; its capacity covers every slot, so releasing cannot fail
    IdKind kind;
} Ids;

static inline uint32_t wy_id_slot(wary_id id) {
    return (uint32_t)id & ((1U << ID_SLOT_BITS) - 1);
}

static inline uint64_t wy_id_kind(wary_id id) {
    return id >> ID_KIND_SHIFT;
}

static inline bool wy_ids_used(const Ids *ids, uint32_t slot) {
    return (ids->generations.items[slot] & 1) != 0;
}

static inline wary_id wy_ids_at(const Ids *ids, uint32_t slot) {
    return (wary_id)ids->kind << ID_KIND_SHIFT | (wary_id)ids->generations.items[slot] << ID_SLOT_BITS | slot;
}

static inline bool wy_ids_live(const Ids *ids, wary_id id) {
    uint32_t slot = wy_id_slot(id);
    return slot < ids->generations.count && wy_ids_used(ids, slot) && wy_ids_at(ids, slot) == id;
}

// The slot that the next wy_ids_take() gives; it may be one past the last.
static inline uint32_t wy_ids_next(const Ids *ids) {
    return ids->vacant.count > 0 ? ids->vacant.items[ids->vacant.count - 1] : ids->generations.count;
}

// Makes room for `slots` slots in all, after which taking or copying that many cannot fail.
bool wy_ids_reserve(const Allocator *allocator, Ids *ids, uint32_t slots);
wary_id wy_ids_take(Ids *ids);
void wy_ids_release(Ids *ids, wary_id id);
void wy_ids_copy(Ids *to, const Ids *from);
void wy_ids_free(const Allocator *allocator, Ids *ids);

#endif
