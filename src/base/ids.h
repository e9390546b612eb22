// Generational ids. An id holds its kind, a generation and a slot, so a stale or misused one is always caught.
#ifndef WY_IDS_H
#define WY_IDS_H

#include "base/alloc.h"
#include "base/maths.h"

typedef enum IdKind { ID_ACTOR, ID_UNKNOWN, ID_PROFILE, ID_MESH, ID_OCCLUDER, ID_ZONE, ID_LAMP, ID_LINK } IdKind;

enum { ID_SLOT_BITS = 22, ID_GENERATION_BITS = 27, ID_KIND_SHIFT = ID_SLOT_BITS + ID_GENERATION_BITS };

typedef struct Ids {
    Indices generations; // by slot; odd while the slot is in use
    Indices vacant;      // slots to reuse; its capacity covers every slot, so releasing cannot fail
    IdKind kind;
    uint32_t first_generation; // of a new slot: no slot that trimming dropped had a later one

    // These follow from the rest.
    WY_ARRAY(uint64_t) in_use; // a bit for each slot
    uint32_t used_count;
    uint64_t digest; // of the generations and the vacant slots
} Ids;

// Slots that lie close together, of which the first and the last are in use.
typedef struct SlotRun {
    uint32_t first, end;
} SlotRun;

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

// The first slot in use from `slot` on, or else the number of slots.
static inline uint32_t wy_ids_first_used(const Ids *ids, uint32_t slot) {
    for (uint32_t word = slot / 64, skipped = slot % 64; word < ids->in_use.count; word++, skipped = 0) {
        uint64_t bits = ids->in_use.items[word] >> skipped;
        if (bits) {
            return word * 64 + skipped + wy_lowest_bit64(bits);
        }
    }
    return ids->generations.count;
}

#define WY_EACH_USED(slot, ids)                                                                                        \
    for (uint32_t slot = wy_ids_first_used(ids, 0); (slot) < (ids)->generations.count;                                 \
         (slot) = wy_ids_first_used(ids, (slot) + 1))

static inline uint64_t wy_ids_digest(const Ids *ids) {
    return wy_hash(ids->digest, ids->first_generation);
}

// Moves on to the next run, which crosses no multiple of `span`; that is a multiple of 64. False if there is none.
bool wy_ids_next_run(const Ids *ids, uint32_t span, SlotRun *run);

// Makes room for `slots` slots in all, after which taking or copying that many cannot fail.
bool wy_ids_reserve(const Allocator *allocator, Ids *ids, uint32_t slots);
wary_id wy_ids_take(Ids *ids);
void wy_ids_release(Ids *ids, wary_id id);

// Works out what follows from the generations and the vacant slots. There is room for that many slots.
void wy_ids_rebuild(Ids *ids);

// Drops the vacant slots at the end, and has the others reused from the lowest up, so that the end stays free.
void wy_ids_trim(const Allocator *allocator, Ids *ids);

void wy_ids_copy(Ids *to, const Ids *from);
void wy_ids_free(const Allocator *allocator, Ids *ids);

#endif
