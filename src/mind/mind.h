// A mind is one observer's records, opened for reading or for a change.
//
// Before a change, wy_mind_reserve() makes the room for it. To change a record, alter it and then wy_plan() it. A call
// that gives a record a new part or entry moves that record, and returns where it now is. Forgotten records leave gaps
// in the list until wy_mind_advance(); a gap reads as a record with no target.
#ifndef WY_MIND_H
#define WY_MIND_H

#include "actor/relations.h"
#include "base/sort.h"
#include "mind/knowledge.h"

typedef WY_ARRAY(wary_event) Events;

// Where the events and the counts of one job, or of direct calls, go.
typedef struct Outbox {
    Events *events;
    wary_event overflow; // written in place of an event that did not fit
    uint64_t evictions;
    bool out_of_memory;
} Outbox;

// Gives the outbox for an observer's events.
typedef Outbox *OutboxFn(void *context, uint32_t slot);

typedef struct Mind {
    const Scene *scene;
    const Profile *profile;
    Observer *observer;
    Shard *shard;
    List *records;
    uint32_t slot;
    Outbox *outbox;     // NULL when only reading
    Wariness *wariness; // a forecast's own copy; otherwise NULL
} Mind;

WY_INLINE Mind wy_mind_open(const Scene *scene, uint32_t slot, Outbox *outbox) {
    Shard *shard = wy_shard_of(scene->actors, slot);
    return (Mind){.scene = scene,
                  .profile = wy_profile_of(scene, wy_body(scene, slot)),
                  .observer = &scene->actors->observers.items[slot],
                  .shard = shard,
                  .records = wy_shard_list(shard, LIST_RECORDS, slot),
                  .slot = slot,
                  .outbox = outbox};
}

// Oldest first. A record's "place" is its index here.
static inline RecordRef *wy_refs(const Mind *mind) {
    return (RecordRef *)(mind->shard->stores[STORE_MIND].bytes + mind->records->offset);
}

static inline Record *wy_referred(const Shard *shard, const RecordRef *ref) {
    return (Record *)(shard->records.store.bytes + ref->offset);
}

static inline Record *wy_record_at(const Mind *mind, uint32_t place) {
    return wy_referred(mind->shard, &wy_refs(mind)[place]);
}

static inline bool wy_refers_to(const Mind *mind, const RecordRef *ref, wary_id target) {
    return ref->key == (uint32_t)target && wy_referred(mind->shard, ref)->target == target;
}

// The place of a target's record, or NO_PLACE.
static inline uint32_t wy_find_place(const Mind *mind, wary_id target) {
    const RecordRef *refs = wy_refs(mind);
    for (uint32_t place = 0, count = target ? mind->records->count : 0; place < count; place++) {
        if (wy_refers_to(mind, &refs[place], target)) {
            return place;
        }
    }
    return NO_PLACE;
}

static inline Record *wy_find_record(const Mind *mind, wary_id target) {
    uint32_t place = wy_find_place(mind, target);
    return place == NO_PLACE ? NULL : wy_record_at(mind, place);
}

// The place of a record that is in the list.
static inline uint32_t wy_place_of(const Mind *mind, Record *record) {
    uint32_t place = record->place < mind->records->count ? record->place : mind->records->count - 1;
    while (wy_record_at(mind, place) != record) {
        place--;
    }
    record->place = (uint16_t)place;
    return place;
}

static inline PlaceSet wy_place_bit(uint32_t place) {
    return (PlaceSet)1 << place % PLACE_SET_BITS;
}

// The first place from `from` on that is in the set; it may be past the last record.
static inline uint32_t wy_next_place(PlaceSet places, uint32_t from) {
    uint32_t turn = from % PLACE_SET_BITS;
    return places ? from + wy_lowest_bit64(places >> turn | places << (PLACE_SET_BITS - turn) % PLACE_SET_BITS)
                  : NO_PLACE;
}

#define WY_EACH_PLACE(place, places, count)                                                                            \
    for (uint32_t place = wy_next_place(places, 0); (place) < (count); (place) = wy_next_place(places, (place) + 1))

// The same as wy_find_place() for a target in contact with a checked sense. For others it may be NO_PLACE.
static inline uint32_t wy_find_contact(const Mind *mind, wary_id target) {
    const RecordRef *refs = wy_refs(mind);
    WY_EACH_PLACE(place, mind->observer->contacts, mind->records->count) {
        if (wy_refers_to(mind, &refs[place], target)) {
            return place;
        }
    }
    return NO_PLACE;
}

// Tells the selectors which records to look at again.
static inline void wy_note_changes(Observer *observer, PlaceSet places) {
    observer->changed |= places;
    observer->flags |= places ? OBSERVER_CHOOSING : 0U;
}

// A destroyed actor's records stay until the next step closes them; until then, readers must pass over them.
static inline bool wy_target_stands(const Scene *scene, wary_id target) {
    return wy_id_kind(target) == ID_UNKNOWN || wy_actor_lives(scene, target);
}

// One for each selector, and one for each sense.
static inline Choice *wy_choices(const Mind *mind) {
    return wy_list_items(mind->shard, LIST_CHOICES, mind->slot);
}

static inline Latest *wy_latest(const Mind *mind) {
    return wy_list_items(mind->shard, LIST_LATEST, mind->slot);
}

// The host's value on the blackboard, or NULL.
static inline Fact *wy_find_fact(const Mind *mind, wary_name key) {
    uint32_t count;
    Fact *facts = wy_actor_list(mind->scene->actors, mind->slot, LIST_FACTS, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (facts[i].key == key) {
            return &facts[i];
        }
    }
    return NULL;
}

// The most events that one step can give, with `arrivals` stimuli and messages.
static inline uint64_t wy_event_bound(const Profile *profile, uint32_t records, uint32_t arrivals) {
    return ((uint64_t)records + arrivals) * profile->events_per_record + 2 * profile->selector_count;
}

// The most of the pool that they can take. A record moves at most twice for each arrival; and without one, once for a
// change of sides and once for grace.
static inline uint64_t wy_pool_bound(const Profile *profile, uint32_t records, uint32_t arrivals) {
    uint64_t moves = (uint64_t)records * (1U + profile->has_grace) + 2 * (uint64_t)arrivals;
    return moves * wy_record_size(ALL_PARTS, profile->sense_count);
}

bool wy_regrow_records(const Allocator *allocator, Shard *shard, uint64_t bytes);

// Gives back the room that the shard's records do not use. It may move them all.
void wy_trim_records(const Allocator *allocator, Shard *shard);

// Makes sure that records of this many bytes in all can be added. It may move every record of the shard. False, with
// nothing changed, if memory ran out.
static inline bool wy_make_room_for_records(const Allocator *allocator, Shard *shard, uint64_t bytes) {
    const Store *store = &shard->records.store;
    return store->used + bytes <= store->capacity || wy_regrow_records(allocator, shard, bytes);
}

// Makes room for both, so that nothing is lost. It may move every record. If it is false, the mind must be left alone.
static inline bool wy_mind_reserve(const Mind *mind, uint32_t arrivals) {
    const Allocator *allocator = wy_allocator(mind->scene);
    uint32_t records = mind->records->count;
    bool fits = WY_RESERVE_MORE(allocator, *mind->outbox->events, wy_event_bound(mind->profile, records, arrivals)) &&
                wy_make_room_for_records(allocator, mind->shard, wy_pool_bound(mind->profile, records, arrivals));
    mind->outbox->out_of_memory |= !fits;
    return fits;
}

// storage.c

// Makes sure that wy_record_append() cannot fail. False if memory ran out.
bool wy_record_reserve(const Mind *mind);

// Copies a record to the end of the list; NULL if memory ran out.
Record *wy_record_append(const Mind *mind, const Record *record);

// Puts a copy of `replacement` in a record's place. With NULL it leaves a gap, and the old record's target reads as 0.
Record *wy_record_replace(const Mind *mind, Record *record, const Record *replacement);

Record *wy_record_widen(const Mind *mind, Record *record, uint32_t parts, int32_t sense);

// Gives a record those of these parts that it lacks, and an entry for `sense` unless it has one or that is NO_SENSE.
static inline Record *wy_record_with(const Mind *mind, Record *record, uint32_t parts, int32_t sense) {
    sense = sense == NO_SENSE || wy_entry(record, (uint32_t)sense) ? NO_SENSE : sense;
    return (parts & ~(uint32_t)record->parts) || sense != NO_SENSE ? wy_record_widen(mind, record, parts, sense)
                                                                   : record;
}

void wy_close_gaps(const Mind *mind);

// For when the observer no longer relies on an ally's word.
static inline void wy_drop_teller(Record *record) {
    if (record->parts & PART_HEARSAY) {
        Hearsay *hearsay = wy_part(record, PART_HEARSAY);
        hearsay->hops = 0;
        hearsay->told_by = 0;
    }
}

// Gives the record a position that no sense did.
static inline Record *wy_tell_position(const Mind *mind, Record *record, Fix fix) {
    record = wy_record_with(mind, record, PART_HEARSAY, NO_SENSE);
    ((Hearsay *)wy_part(record, PART_HEARSAY))->fix = fix;
    record->flags |= RECORD_TOLD;
    record->marks &= (uint8_t)~MARK_MISSING;
    wy_drop_stale_velocity(mind->profile, record, fix.time);
    return record;
}

// mind.c

// Adds an event, whose other fields the caller fills in.
wary_event *wy_emit(const Mind *mind, int32_t type, double time, wary_id target);

// The same, with the stimulus in one of the record's entries; or with NULL, whatever best places the target.
wary_event *wy_emit_about(const Mind *mind, int32_t type, double time, const Record *record, const Entry *entry);

// Takes every record through its turning points up to `until`, and closes the gaps.
void wy_mind_catch_up(const Mind *mind, double until);

static inline bool wy_mind_is_behind(const Mind *mind, double until) {
    return wy_reached(mind->observer->wake, until) || (mind->observer->flags & OBSERVER_GAPS);
}

static inline void wy_mind_advance(const Mind *mind, double until) {
    if (wy_mind_is_behind(mind, until)) {
        wy_mind_catch_up(mind, until);
    }
}

// Makes the observer's `wake` exact.
void wy_find_wake(const Mind *mind);

// Sets what the observer derives to "look at everything", which is always safe. The next step narrows it again.
static inline void wy_mind_doubt_all(const Mind *mind) {
    mind->observer->contacts = mind->observer->changed = EVERY_PLACE;
    mind->observer->contact_count = UNCOUNTED;
    mind->observer->flags |= OBSERVER_FOLLOWING | OBSERVER_CHOOSING | OBSERVER_HIT;
}

// Works out all that is derived, from what the observer knows. It gives no event.
void wy_mind_rebuild(const Mind *mind);

// Ends a record's contacts and stages, with events; and forgets it, unless `keep_tracked` and it is tracked.
void wy_forget(const Mind *mind, Record *record, double now, int32_t reason, bool keep_tracked);

// Forgets everything and clears every choice, with events.
void wy_mind_close(const Mind *mind, double now, int32_t reason);

// Gives the events for what changed in a choice since they were last given.
void wy_give_choice_events(const Mind *mind, wary_name selector, Choice *choice, double now);

// The same for its target alone.
void wy_announce_target(const Mind *mind, wary_name selector, Choice *choice, double now);

static inline void wy_announce(const Mind *mind, wary_name selector, Choice *choice, double now) {
    if ((choice->target != choice->announced) |
        (!(choice->flags & CHOICE_ENGAGE) != !(choice->flags & CHOICE_ENGAGE_ANNOUNCED))) {
        wy_give_choice_events(mind, selector, choice, now);
    }
}

// A sense's latest stimulus.
Latest wy_latest_of(const Mind *mind, uint32_t sense);

// meter.c

// Settles what a change to the record means at `now` (instant gains, stage, relay), and works out its course from
// there. Returns its next turning point. It may forget the record.
double wy_plan(const Mind *mind, Record *record, double now);

// Works out only the course, from the meter's `since`, and returns the next turning point. Unless the record or the
// observer has changed, they are what its last plan gave.
double wy_replan(const Mind *mind, Record *record);

// The same, and tells the observer.
void wy_restore_plan(const Mind *mind, Record *record);

// When a turning point that is due by `until` takes effect.
static inline double wy_turning_time(const Record *record, double wake, double until) {
    return wy_min(wy_max(wake, wy_meter_of(record)->since), until);
}

// Ends and expires what is due at a turning point, and plans on.
double wy_pass_turning_point(const Mind *mind, Record *record, double now);

// Puts the meter, which the record has, at `value`. With `is_evidence`, the delay before it falls starts afresh.
void wy_meter_put(const Mind *mind, Record *record, double now, double value, bool is_evidence);

// Adds the instant gain that a contact would add with this score. The record has a meter.
void wy_top_up(const Mind *mind, Record *record, const Entry *entry, double score, double now);

// Changes the observer's acuity, and with it the course of its meters from `now` on.
void wy_set_acuity(const Mind *mind, double acuity, double now);

// Works out the course of every meter afresh from `now`, after a change to how fast they rise. It gives no event.
void wy_restart_meters(const Mind *mind, double now);

void wy_set_stage(const Mind *mind, Record *record, double now, uint32_t stage);

// How long the meter holds after evidence, in this stage.
static inline double wy_hold_seconds(const Awareness *awareness, uint32_t stage) {
    return stage == WARY_AWARE ? awareness->aware_duration : awareness->forget_delay;
}

// The stage that a meter has on rising to `value`.
uint32_t wy_stage_for(const Awareness *awareness, double value);

// admit.c

// Why a newcomer should have a record, which decides whom it may displace.
typedef enum Claim {
    CLAIM_SENSED,
    CLAIM_TOLD,
    CLAIM_URGENT // a hit or a host's call
} Claim;

typedef struct Newcomer {
    wary_id target; // 0 for a record without an actor
    Claim claim;
    double distance; // if sensed
    double meter;    // if told
} Newcomer;

// Makes a blank record, displacing another if the rules allow; else NULL.
Record *wy_admit(const Mind *mind, const Newcomer *newcomer, double now);

// Once a sensed threat has found no place, nothing farther away will.
bool wy_is_threat(const Mind *mind, wary_id target);

// Writes a record that knows nothing of `target` yet.
Record *wy_record_blank(const Mind *mind, RecordRoom *room, wary_id target, double now);

// Whether `max_neutral` caps a target that is regarded so, for as long as it does not attack.
bool wy_is_bystander(const Mind *mind, wary_id target, uint32_t relation);

// Brings RECORD_ITEM and MARK_BYSTANDER up to date.
void wy_note_kind(const Mind *mind, Record *record);

// The record that the newcomer would displace from a full memory, or NULL.
Record *wy_least_record(const Mind *mind, const Newcomer *newcomer, double now);

// The record without an actor that a stimulus of this sense (or any, with NO_SENSE), tag and place joins, or NULL.
// `place` may be NULL.
Record *wy_find_unknown(const Mind *mind, int32_t sense, wary_name tag, const Fix *place);

// notes.c

// Adds a note of a hit or a noise, and drops those that have run out.
void wy_note_add(const Mind *mind, Note note, double now);

// The sum of the amounts of the notes that match `like` in kind, sense, tag and source, and still hold.
double wy_notes_sum(const Mind *mind, Note like, double now);

// `piece` is an item that is examined by itself, or 0 for all the evidence of that name.
bool wy_has_noticed(const Mind *mind, wary_name evidence, wary_id piece);

// The note of an item lasts until wy_review_evidence() finds none with that name; that of a noise or a scent, for the
// profile's `evidence_memory`.
void wy_note_evidence(const Mind *mind, wary_name evidence, bool is_item, double now);

// A piece gets its note at first sight, because making one can move the observer's lists, and a plan may not do that.
void wy_begin_examining(const Mind *mind, wary_name evidence, wary_id piece);

// False if it had been found already.
bool wy_mark_found(const Mind *mind, wary_name evidence, wary_id piece);

// Starts every observer's `evidence_memory` for the names that have gone, and drops its notes of the pieces that have
// gone or been put right. False if memory ran out.
bool wy_review_evidence(const Scene *scene, SortKeys *scratch);

static inline double wy_damage_sum(const Mind *mind, const Sense *sense, wary_id source, double now) {
    bool may_be_hurt = (mind->observer->flags & OBSERVER_HIT) != 0;
    return may_be_hurt ? wy_notes_sum(mind, (Note){.kind = NOTE_HIT, .sense = sense->name, .source = source}, now) : 0;
}

#endif
