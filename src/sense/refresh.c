#include "sense/refresh.h"

// The record that the sighting's pair points to, if that is still the target's; otherwise it is looked for. NULL if
// there is none.
WY_INLINE Record *record_of(const Mind *mind, CachedPair *pair, wary_id target, RecordRef **ref) {
    RecordRef *refs = wy_refs(mind);
    uint32_t place = pair->place;
    if (place >= mind->records->count || !wy_refers_to(mind, &refs[place], target)) {
        place = wy_find_place(mind, target);
        if (place == NO_PLACE) {
            return NULL;
        }
        pair->place = (uint16_t)place;
    }
    *ref = &refs[place];
    pair->record_offset = refs[place].offset;
    return wy_referred(mind->shard, *ref);
}

// Whether the contact counts with its new score just as it did with the old, at a level that keeps its stage.
WY_INLINE bool gives_no_event(const Sense *sense, const Record *record, const Entry *entry, double score,
                              double level) {
    const Awareness *awareness = &sense->profile->awareness;
    bool counts =
        (sense->def.mode != WARY_MODE_NONE) & (wy_meter_of(record)->gain > 0) & (score > sense->most_idle_score);
    return (counts == ((entry->flags & ENTRY_COUNTS) != 0)) & !(record->flags & RECORD_RAMPING) &
           (level >= awareness->stays_from[record->stage]) & (level < awareness->stays_below[record->stage]);
}

// False, with nothing changed, if the sighting needs more.
WY_INLINE bool refresh(const Mind *mind, CachedPair *pair, const Sighting *sighting, const Body *target, wary_id id,
                       double now) {
    const Sense *sense = sighting->sense;
    RecordRef *ref;
    Record *record = record_of(mind, pair, id, &ref);
    Entry *entry = record ? wy_entry(record, sense->index) : NULL;
    if (!entry || (entry->flags & (ENTRY_CONTACT | ENTRY_EVIDENCE)) != ENTRY_CONTACT ||
        (target->flags & BODY_EVIDENCE) || (sense->sees && !(record->parts & PART_MOTION)) ||
        wy_reached(ref->wake, now)) {
        return false;
    }
    double base = wy_base_score(sense, sighting->raw, sighting->distance);
    double score = wy_timed_score(sense, entry, base, now);
    double level = wy_meter_at(record, now);
    if (!gives_no_event(sense, record, entry, score, level)) {
        return false;
    }
    Observer *observer = mind->observer;
    observer->changed |= wy_place_bit(pair->place);
    observer->slack -= fabs(score - wy_entry_score(sense, entry, now));
    bool has_new_course = base != entry->base && (record->parts & PART_METER);
    wy_write_sighting(record, entry, sighting, target, base, now);
    if (has_new_course) {
        Meter *meter = wy_part(record, PART_METER);
        meter->level = level;
        meter->since = now;
        // A meter that stands still does so whatever the score, unless a leak or the host's function weighs it.
        if (meter->rate != 0 || sense->profile->weighs_still_meters) {
            ref->wake = wy_replan(mind, record);
            observer->wake = wy_min(observer->wake, ref->wake);
        }
    }
    return true;
}

uint32_t wy_refresh_contacts(Lookout *lookout, uint32_t first, uint32_t end_slot, bool host_callers, uint32_t *counts) {
    const Scene *scene = lookout->scene;
    // Copies, which the stores below cannot alias.
    const Actors actors = *scene->actors;
    const Sighting *sightings = lookout->sightings.items;
    CachedPair *pairs = lookout->pairs.items;
    double now = scene->span.start;
    bool shortcuts = scene->shortcuts;
    Mind mind = {.scene = scene, .shard = wy_shard_of(&actors, end_slot - 1)};
    uint32_t i = first;
    for (uint32_t count = lookout->sightings.count; i < count && sightings[i].observer < end_slot; i++) {
        const Sighting *sighting = &sightings[i];
        mind.profile = sighting->sense->profile;
        if (sighting->state == SIGHTING_BLOCKED || mind.profile->calls_host != host_callers) {
            continue;
        }
        mind.slot = sighting->observer;
        mind.observer = &actors.observers.items[mind.slot];
        mind.records = wy_shard_list(mind.shard, LIST_RECORDS, mind.slot);
        if (shortcuts && sighting->state == SIGHTING_PERCEIVED &&
            refresh(&mind, &pairs[sighting->pair], sighting, &actors.bodies.items[sighting->target],
                    wy_ids_at(&actors.ids, sighting->target), now)) {
            counts[mind.slot % SHARD_SLOTS]++;
        } else {
            counts[mind.slot % SHARD_SLOTS] |= NEEDS_VISIT;
        }
    }
    return i;
}
