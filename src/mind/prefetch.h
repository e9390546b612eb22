// Asking for an observer's memory a little before it is needed. In a large world a step would otherwise spend most of
// its time waiting for it. These must be inline: gcc drops a call that does nothing but prefetch.
#ifndef WY_PREFETCH_H
#define WY_PREFETCH_H

#include "mind/mind.h"

enum { CACHE_LINE_BYTES = 64 };

WY_INLINE void wy_prefetch_bytes(const void *first, size_t bytes) {
    for (size_t byte = 0; byte < bytes; byte += CACHE_LINE_BYTES) {
        WY_PREFETCH((const char *)first + byte);
    }
}

// As much as a record with two entries takes.
WY_INLINE void wy_prefetch_record(const Shard *shard, const RecordRef *ref) {
    wy_prefetch_bytes(wy_referred(shard, ref), 5 * CACHE_LINE_BYTES);
}

// The start of every record, before a pass over all of them.
WY_INLINE void wy_prefetch_records(const Mind *mind) {
    for (uint32_t place = 0; place < mind->records->count; place++) {
        WY_PREFETCH(wy_record_at(mind, place));
    }
}

// The observer's list of records, and its choices.
WY_INLINE void wy_prefetch_refs(const Scene *scene, uint32_t slot) {
    uint32_t count;
    const RecordRef *refs = wy_actor_list(scene->actors, slot, LIST_RECORDS, &count);
    wy_prefetch_bytes(refs, (count < PLACE_SET_BITS ? count : PLACE_SET_BITS) * sizeof *refs + 1);
    const Choice *choices = wy_actor_list(scene->actors, slot, LIST_CHOICES, &count);
    wy_prefetch_bytes(choices, count * sizeof *choices + CACHE_LINE_BYTES - 1);
}

// The records in contact, and the first selector's target. It reads what wy_prefetch_refs() fetched.
WY_INLINE void wy_prefetch_contacts(const Scene *scene, uint32_t slot) {
    const Shard *shard = wy_shard_of(scene->actors, slot);
    uint32_t count;
    const Choice *choice = wy_actor_list(scene->actors, slot, LIST_CHOICES, &count);
    PlaceSet places =
        scene->actors->observers.items[slot].contacts | (count > 0 && choice->target ? wy_place_bit(choice->place) : 0);
    const RecordRef *refs = wy_actor_list(scene->actors, slot, LIST_RECORDS, &count);
    WY_EACH_PLACE(place, places, count) {
        wy_prefetch_record(shard, &refs[place]);
    }
}

#endif
