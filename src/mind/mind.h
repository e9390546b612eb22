// A mind is one observer's records, opened for reading or for a change.
//
// To change a record: alter it, then wy_plan() it. Adding a record or a note may move every record, so pointers to
// them do not outlast such a call. Forgotten records stay as gaps until wy_mind_advance().
#ifndef WY_MIND_H
#define WY_MIND_H

#include "actor/relations.h"
#include "mind/record.h"

typedef WY_ARRAY(wary_event) Events;

// Where the events and the counts of one job, or of direct calls, go.
typedef struct Outbox {
    Events *events;
    wary_event overflow; // written in place of an event that did not fit
    uint64_t evictions;
    bool out_of_memory;
} Outbox;

typedef struct Mind {
    const Scene *scene;
    const Profile *profile;
    Observer *observer;
    Shard *shard;
    List *records;
    uint32_t slot, record_size;
    Outbox *outbox; // NULL when only reading
} Mind;

static inline Mind wy_mind_open(const Scene *scene, uint32_t slot, Outbox *outbox) {
    const Profile *profile = wy_profile_of(scene, wy_body(scene, slot));
    Shard *shard = wy_shard_of(scene->actors, slot);
    return (Mind){.scene = scene,
                  .profile = profile,
                  .observer = &scene->actors->observers.items[slot],
                  .shard = shard,
                  .records = wy_shard_list(shard, LIST_RECORDS, slot),
                  .slot = slot,
                  .record_size = wy_record_size(profile->sense_count),
                  .outbox = outbox};
}

static inline Record *wy_record_at(const Mind *mind, uint32_t index) {
    return (Record *)((char *)wy_list_items(mind->shard, mind->records) + (size_t)index * mind->record_size);
}

static inline Record *wy_find_record(const Mind *mind, wary_id target) {
    for (uint32_t i = 0; target && i < mind->records->count; i++) {
        if (wy_record_at(mind, i)->target == target) {
            return wy_record_at(mind, i);
        }
    }
    return NULL;
}

// A destroyed actor's records stay until the next step closes them; until then, readers must pass over them.
static inline bool wy_target_stands(const Scene *scene, wary_id target) {
    return wy_id_kind(target) == ID_UNKNOWN || wy_actor_lives(scene, target);
}

static inline void wy_note_kind(const Scene *scene, Record *record) {
    bool is_item =
        wy_actor_lives(scene, record->target) && (wy_body(scene, wy_id_slot(record->target))->flags & BODY_ITEM);
    record->flags = (record->flags & ~(uint32_t)RECORD_ITEM) | (is_item ? RECORD_ITEM : 0U);
}

// One for each selector, and one for each sense.
static inline Choice *wy_choices(const Mind *mind) {
    return wy_list_items(mind->shard, wy_shard_list(mind->shard, LIST_CHOICES, mind->slot));
}

static inline Latest *wy_latest(const Mind *mind) {
    return wy_list_items(mind->shard, wy_shard_list(mind->shard, LIST_LATEST, mind->slot));
}

// The most events that one step can give, with `arrivals` stimuli and messages.
static inline uint64_t wy_event_bound(const Profile *profile, uint32_t records, uint32_t arrivals) {
    return ((uint64_t)records + arrivals) * profile->events_per_record + 2 * profile->selector_count;
}

// Makes room for those events, so that none is lost. If it is false, the mind must be left alone.
static inline bool wy_mind_reserve(const Mind *mind, uint32_t arrivals) {
    bool fits = WY_RESERVE_MORE(wy_allocator(mind->scene), *mind->outbox->events,
                                wy_event_bound(mind->profile, mind->records->count, arrivals));
    mind->outbox->out_of_memory |= !fits;
    return fits;
}

// mind.c

// Adds an event, whose other fields the caller fills in.
wary_event *wy_emit(const Mind *mind, int32_t type, double time, wary_id target);

// Brings every record up to `until`, closes the gaps, and sets the observer's wake.
void wy_mind_advance(const Mind *mind, double until);

// Ends a record's contacts and stages, with events; and forgets it, unless `keep_tracked` and it is tracked.
void wy_forget(const Mind *mind, Record *record, double now, int32_t reason, bool keep_tracked);

// Forgets everything and clears every choice, with events.
void wy_mind_close(const Mind *mind, double now, int32_t reason);

// Gives the events for what changed in a choice since they were last given.
void wy_announce(const Mind *mind, wary_name selector, Choice *choice, double now);

// A sense's latest stimulus.
Latest wy_latest_of(const Mind *mind, uint32_t sense);

// meter.c

// Works out the record's course from `now` on: instant gains, stage, rate and wake. It may forget the record.
void wy_plan(const Mind *mind, Record *record, double now);

// Follows the record's course up to `until`.
void wy_record_advance(const Mind *mind, Record *record, double until);

// Puts the meter at `value`. With `is_evidence`, the delay before it falls starts afresh.
void wy_meter_put(const Mind *mind, Record *record, double now, double value, bool is_evidence);

void wy_set_stage(const Mind *mind, Record *record, double now, uint32_t stage);

// How long the meter holds after evidence, in this stage.
static inline double wy_hold_seconds(const Awareness *awareness, uint32_t stage) {
    return stage == WARY_AWARE ? awareness->aware_duration : awareness->forget_delay;
}

// The stage that a meter has on rising to `value`.
uint32_t wy_stage_for(const Awareness *awareness, double value);

// admit.c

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

// Empties a record and gives it to `target`.
void wy_record_blank(const Mind *mind, Record *record, wary_id target, double now);

// The record that the newcomer would displace from a full memory, or NULL.
Record *wy_least_record(const Mind *mind, const Newcomer *newcomer, double now);

// The record without an actor that a stimulus of this sense (or any, with NO_SENSE), tag and place joins, or NULL.
// `place` may be NULL.
Record *wy_find_unknown(const Mind *mind, int32_t sense, wary_name tag, const Fix *place);

// notes.c

// Adds a note, and drops those that have run out.
void wy_note_add(const Mind *mind, Note note, double now);

// The sum of the amounts of the notes that match `like` in kind, sense, tag and source, and still hold.
double wy_notes_sum(const Mind *mind, Note like, double now);

static inline bool wy_has_noticed(const Mind *mind, wary_name evidence) {
    return wy_notes_sum(mind, (Note){.kind = NOTE_EVIDENCE, .tag = evidence}, 0) > 0;
}

static inline double wy_damage_sum(const Mind *mind, const Sense *sense, wary_id source, double now) {
    return wy_notes_sum(mind, (Note){.kind = NOTE_HIT, .sense = sense->name, .source = source}, now);
}

#endif
