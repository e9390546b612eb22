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

// Its meter, its motion, its first entry and the start of its second.
WY_INLINE void wy_prefetch_record(const void *record) {
    wy_prefetch_bytes(record, 4 * CACHE_LINE_BYTES);
}

// The start of every record, before a pass over all of them.
WY_INLINE void wy_prefetch_records(const Mind *mind) {
    for (uint32_t place = 0; place < mind->records->count; place++) {
        WY_PREFETCH(wy_record_at(mind, place));
    }
}

// As much of the list of records as most observers have. A loop to its true end would be mispredicted.
WY_INLINE void wy_prefetch_refs(const Shard *shard, uint32_t slot) {
    bool is_long = shard->lists[LIST_RECORDS][slot % SHARD_SLOTS].count > 2 * CACHE_LINE_BYTES / sizeof(RecordRef);
    const void *refs = wy_list_items(shard, LIST_RECORDS, slot);
    if (is_long) {
        wy_prefetch_bytes(refs, 8 * CACHE_LINE_BYTES);
    } else {
        wy_prefetch_bytes(refs, 2 * CACHE_LINE_BYTES);
    }
}

WY_INLINE void wy_prefetch_choices(const Shard *shard, uint32_t slot) {
    wy_prefetch_bytes(wy_list_items(shard, LIST_CHOICES, slot), 3 * CACHE_LINE_BYTES);
}

// The first selector's target. It reads what the last two fetched.
WY_INLINE void wy_prefetch_chosen(const Shard *shard, uint32_t slot) {
    const Choice *choice = wy_list_items(shard, LIST_CHOICES, slot);
    const RecordRef *refs = wy_list_items(shard, LIST_RECORDS, slot);
    if (shard->lists[LIST_CHOICES][slot % SHARD_SLOTS].count > 0 &&
        choice->place < shard->lists[LIST_RECORDS][slot % SHARD_SLOTS].count) {
        wy_prefetch_record(wy_referred(shard, &refs[choice->place]));
    }
}

#endif
