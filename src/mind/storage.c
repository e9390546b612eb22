// Where records lie: each is a block of the shard's pool, and the observer's list refers to it.
#include "mind/mind.h"

#include <string.h>

static uint32_t size_of(const Record *record) {
    return wy_record_size(record->parts, record->entry_count);
}

static Record *take_block(const Mind *mind, RecordRef *ref, uint32_t bytes) {
    ref->offset = wy_pool_take(&mind->shard->records, bytes);
    return wy_referred(mind->shard, ref);
}

static void give_block(const Mind *mind, Record *record) {
    Pool *pool = &mind->shard->records;
    record->target = 0;
    wy_pool_give(pool, (uint32_t)((unsigned char *)record - pool->store.bytes), size_of(record));
}

static Record *store(const Mind *mind, uint32_t place, const Record *record) {
    RecordRef *ref = &wy_refs(mind)[place];
    *ref = (RecordRef){.wake = WY_NEVER, .key = (uint32_t)record->target};
    Record *stored = memcpy(take_block(mind, ref, size_of(record)), record, size_of(record));
    stored->place = (uint16_t)place;
    wy_note_changes(mind->observer, wy_place_bit(place));
    return stored;
}

// Moves the shard's records to the front of `to`, an observer at a time.
static void repack(Shard *shard, Pool *to) {
    for (uint32_t slot = 0; slot < SHARD_SLOTS; slot++) {
        RecordRef *refs = wy_list_items(shard, LIST_RECORDS, slot);
        for (uint32_t place = 0; place < wy_shard_list(shard, LIST_RECORDS, slot)->count; place++) {
            const Record *record = wy_referred(shard, &refs[place]);
            if (refs[place].offset) {
                refs[place].offset = wy_pool_take(to, size_of(record));
                memcpy(to->store.bytes + refs[place].offset, record, size_of(record));
            }
        }
    }
}

static bool repack_into(const Allocator *allocator, Shard *shard, uint64_t capacity) {
    Pool fresh = {0};
    if (!wy_store_reserve(allocator, &fresh.store, capacity)) {
        return false;
    }
    wy_pool_clear(&fresh);
    repack(shard, &fresh);
    wy_free(allocator, shard->records.store.bytes);
    shard->records = fresh;
    return true;
}

// Growing copies the records anyway, so it leaves out the unused blocks between them. A pool serves many observers,
// whose needs even out, so a little to spare is enough. It always grows a little, so that a steady game stops asking.
bool wy_regrow_records(const Allocator *allocator, Shard *shard, uint64_t bytes) {
    const Pool *pool = &shard->records;
    uint64_t live = wy_pool_live_bytes(pool);
    uint64_t wanted = live + live / 24 + bytes;
    uint64_t least = (uint64_t)pool->store.capacity + pool->store.capacity / 64;
    return repack_into(allocator, shard, wanted > least ? wanted : least);
}

void wy_trim_records(const Allocator *allocator, Shard *shard) {
    uint64_t wanted = wy_pool_live_bytes(&shard->records) + sizeof(RecordRoom);
    if (wanted < shard->records.store.capacity) {
        repack_into(allocator, shard, wanted);
    }
}

bool wy_record_reserve(const Mind *mind) {
    return wy_list_reserve(wy_allocator(mind->scene), mind->shard, LIST_RECORDS, mind->slot, sizeof(RecordRef));
}

Record *wy_record_append(const Mind *mind, const Record *record) {
    return wy_record_reserve(mind) ? store(mind, mind->records->count++, record) : NULL;
}

Record *wy_record_replace(const Mind *mind, Record *record, const Record *replacement) {
    uint32_t place = wy_place_of(mind, record);
    give_block(mind, record);
    if (replacement) {
        return store(mind, place, replacement);
    }
    wy_refs(mind)[place] = (RecordRef){.wake = WY_NEVER};
    mind->observer->flags |= OBSERVER_GAPS;
    return NULL;
}

Record *wy_record_widen(const Mind *mind, Record *record, uint32_t parts, int32_t sense) {
    RecordRef *ref = &wy_refs(mind)[wy_place_of(mind, record)];
    Record *wider = take_block(
        mind, ref, wy_record_size(record->parts | parts, record->entry_count + (sense != NO_SENSE ? 1U : 0U)));
    wy_record_copy(wider, record, parts, sense);
    give_block(mind, record);
    return wider;
}

// The set, once the records after `place` have moved down by one.
static PlaceSet without_place(PlaceSet places, uint32_t place, uint32_t count) {
    if (count > PLACE_SET_BITS) {
        return places ? EVERY_PLACE : 0;
    }
    PlaceSet before = wy_place_bit(place) - 1;
    return (places & before) | (places >> 1 & ~before);
}

void wy_close_gaps(const Mind *mind) {
    Observer *observer = mind->observer;
    if (!(observer->flags & OBSERVER_GAPS)) {
        return;
    }
    RecordRef *refs = wy_refs(mind);
    uint32_t count = mind->records->count;
    uint32_t kept = 0;
    for (uint32_t place = 0; place < count; place++) {
        if (refs[place].offset) {
            refs[kept++] = refs[place];
        } else {
            observer->contacts = without_place(observer->contacts, kept, count);
            observer->changed =
                observer->changed == EVERY_PLACE ? EVERY_PLACE : without_place(observer->changed, kept, count);
        }
    }
    mind->records->count = kept;
    observer->flags &= ~(uint32_t)OBSERVER_GAPS;
}
