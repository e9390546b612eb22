// It works in three short loops: finding the records, writing to them, and planning those whose meters move. In one
// long loop, the processor could not start on one sighting's chain of loads while it waits for another's.
#include "sense/refresh.h"

#include "mind/prefetch.h"
#include "sense/perceive.h"

enum { CHUNK = 32, SIGHTINGS_AHEAD = 8 };

// A sighting that may continue a contact, and where that contact is.
typedef struct Contact {
    const Sighting *sighting;
    RecordRef *ref;
    Record *record;
    Entry *entry;
} Contact;

Vec3f wy_derived_velocity(const Profile *profile, const Record *record, const Body *target, double now) {
    const Entry *seen = wy_latest_sighting(profile, record);
    if (!seen || !wy_reached(now, seen->time + VELOCITY_SECONDS)) {
        return (Vec3f){0, 0, 0};
    }
    // Another sense has worked it out in this step.
    if (seen->time >= now) {
        return wy_motion_of(record)->velocity;
    }
    Vec3 velocity = wy_scale(wy_sub(target->position, seen->position), 1 / (now - seen->time));
    return wy_above(wy_length(velocity), profile->max_speed) ? (Vec3f){0, 0, 0} : wy_narrow(velocity);
}

bool wy_has_new_attributes(const Scene *scene, const Profile *profile, const Record *record, Perceived *perceived) {
    uint32_t slot = wy_id_slot(record->target);
    uint32_t count;
    wy_actor_list(scene->actors, slot, LIST_ATTRIBUTES, &count);
    if (count == 0 && !profile->calls_host && !(record->parts & PART_PERCEIVED)) {
        return false;
    }
    *perceived = (Perceived){0};
    bool is_new = false;
    for (uint32_t i = 0; i < profile->perceived_count; i++) {
        const Test *test = profile->perceived[i];
        perceived->names[i] = test->attribute;
        perceived->values[i] = wy_attribute_value(scene, slot, test->attribute, test->function);
        is_new |= perceived->values[i] != wy_perceived_value(record, test->attribute);
    }
    return is_new;
}

// The reference that the sighting's pair points to, if that is still the target's; otherwise it is looked for. NULL if
// the observer has no record of the target.
WY_INLINE RecordRef *find_ref(const Mind *mind, CachedPair *pair, wary_id target) {
    RecordRef *refs = wy_refs(mind);
    if (WY_RARELY(pair->place >= mind->records->count || !wy_refers_to(mind, &refs[pair->place], target))) {
        pair->place = (uint16_t)wy_find_place(mind, target);
        if (pair->place == NO_PLACE) {
            pair->place = 0;
            return NULL;
        }
    }
    pair->record_offset = refs[pair->place].offset;
    return &refs[pair->place];
}

// False if the sighting does not simply continue a contact.
WY_INLINE bool find_contact(const Mind *mind, CachedPair *pair, Sighting *sighting, Contact *contact) {
    const Scene *scene = mind->scene;
    RecordRef *ref = find_ref(mind, pair, wy_actor_id(scene, sighting->target));
    Record *record = ref ? wy_referred(mind->shard, ref) : NULL;
    Entry *entry = record ? wy_entry(record, sighting->sense->index) : NULL;
    sighting->place = pair->place;
    *contact = (Contact){sighting, ref, record, entry};
    const Profile *profile = sighting->sense->profile;
    Perceived unused;
    return entry &&
           (entry->flags & (ENTRY_CONTACT | ENTRY_EVIDENCE | ENTRY_EXAMINED | ENTRY_IN_GAP)) == ENTRY_CONTACT &&
           !(wy_body(scene, sighting->target)->flags & BODY_EVIDENCE) &&
           !(wy_sighting_parts(sighting->sense) & ~(uint32_t)record->parts) && !(record->flags & RECORD_RAMPING) &&
           !wy_reached(ref->wake, scene->span.start) &&
           (profile->perceived_count == 0 || !wy_has_new_attributes(scene, profile, record, &unused));
}

// Whether a sighting that must wait for its rays keeps a contact going meanwhile.
WY_INLINE bool keeps_contact(const Mind *mind, CachedPair *pair, const Sighting *sighting) {
    const RecordRef *ref = find_ref(mind, pair, wy_actor_id(mind->scene, sighting->target));
    const Entry *entry = ref ? wy_entry(wy_referred(mind->shard, ref), sighting->sense->index) : NULL;
    return entry && wy_is_checked_contact(entry) && !(wy_body(mind->scene, sighting->target)->flags & BODY_EVIDENCE);
}

// What a sighting will need: the record that its pair points to, the reference to it, and the target.
WY_INLINE void prefetch_contact(const Lookout *lookout, const Shard *shard, const Sighting *sighting) {
    const Actors *actors = lookout->scene->actors;
    const CachedPair *pair = &lookout->pairs.items[sighting->pair];
    wy_prefetch_record(shard->records.store.bytes + pair->record_offset);
    WY_PREFETCH((const RecordRef *)wy_list_items(shard, LIST_RECORDS, sighting->observer) + pair->place);
    WY_PREFETCH(&actors->ids.generations.items[sighting->target]);
    WY_PREFETCH(&actors->bodies.items[sighting->target]);
}

// Lists the contacts of the sightings from `*next` on, until there are CHUNK or an observer is `end_slot` or later.
WY_OUT_OF_LINE uint32_t find_contacts(Lookout *lookout, uint32_t *next, uint32_t end_slot, bool host_callers,
                                      uint32_t *counts, Contact *contacts) {
    const Scene *scene = lookout->scene;
    Mind mind = {.scene = scene, .shard = wy_shard_of(scene->actors, end_slot - 1)};
    Sighting *sighting = lookout->sightings.items + *next;
    const Sighting *end = lookout->sightings.items + lookout->sightings.count;
    uint32_t count = 0;
    for (; sighting < end && sighting->observer < end_slot && count < CHUNK; sighting++) {
        if (end - sighting > SIGHTINGS_AHEAD) {
            prefetch_contact(lookout, mind.shard, sighting + SIGHTINGS_AHEAD);
        }
        if (sighting->state == SIGHTING_BLOCKED || sighting->sense->profile->calls_host != host_callers ||
            (counts[sighting->observer % SHARD_SLOTS] & NEEDS_VISIT)) {
            continue;
        }
        mind.records = wy_shard_list(mind.shard, LIST_RECORDS, sighting->observer);
        CachedPair *pair = &lookout->pairs.items[sighting->pair];
        if (WY_RARELY(sighting->state == SIGHTING_DEFERRED) && scene->shortcuts) {
            counts[sighting->observer % SHARD_SLOTS] += keeps_contact(&mind, pair, sighting);
        } else if (scene->shortcuts && find_contact(&mind, pair, sighting, &contacts[count])) {
            count++;
        } else {
            counts[sighting->observer % SHARD_SLOTS] |= NEEDS_VISIT;
        }
    }
    *next = (uint32_t)(sighting - lookout->sightings.items);
    return count;
}

// Whether the contact counts with its new score just as it did with the old, at a level that keeps its stage.
WY_INLINE bool gives_no_event(const Contact *contact, double score, double level) {
    const Sense *sense = contact->sighting->sense;
    const Awareness *awareness = &sense->profile->awareness;
    uint32_t stage = contact->record->stage;
    bool counts =
        sense->def.mode != WARY_MODE_NONE && wy_meter_of(contact->record)->gain > 0 && score > sense->most_idle_score;
    return counts == ((contact->entry->flags & ENTRY_COUNTS) != 0) && level >= awareness->stays_from[stage] &&
           level < awareness->stays_below[stage];
}

// Writes the sightings that give no event, and keeps at the front of `contacts` those that then need a new plan.
// Returns how many that is.
WY_OUT_OF_LINE uint32_t write_contacts(const Scene *scene, Contact *contacts, uint32_t count, uint32_t *counts) {
    const Body *bodies = scene->actors->bodies.items;
    Observer *observers = scene->actors->observers.items;
    double now = scene->span.start;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Contact *contact = &contacts[i];
        const Sighting *sighting = contact->sighting;
        const Sense *sense = sighting->sense;
        Entry *entry = contact->entry;
        double base = wy_sighting_score(sighting, contact->record, &bodies[sighting->target], now);
        double score = wy_timed_score(sense, entry, base, now);
        double level = wy_level_without_branch(wy_meter_of(contact->record), now);
        // A review comes before the sightings, and its events give the positions from before them.
        if (WY_RARELY(!gives_no_event(contact, score, level) ||
                      (observers[sighting->observer].flags & OBSERVER_REVIEW))) {
            counts[sighting->observer % SHARD_SLOTS] |= NEEDS_VISIT;
            continue;
        }
        counts[sighting->observer % SHARD_SLOTS]++;
        observers[sighting->observer].changed |= wy_place_bit(sighting->place);
        observers[sighting->observer].slack -= fabs(score - wy_entry_score(sense, entry, now));
        bool has_new_course = base != entry->base && (contact->record->parts & PART_METER);
        wy_write_motion(sense, contact->record, &bodies[sighting->target], now);
        wy_write_sighting(entry, sighting, &bodies[sighting->target], base, now);
        if (has_new_course) {
            Meter *meter = wy_part(contact->record, PART_METER);
            meter->level = level;
            meter->since = now;
            contacts[kept] = *contact;
            // A meter that stands still does so whatever the score, unless a leak or the host's function weighs it, or
            // the score sets its cap.
            kept += (uint32_t)(fabs(meter->rate) > 0) | sense->profile->weighs_still_meters |
                    ((sense->def.full_score > 0) & (level < 1));
        }
    }
    return kept;
}

uint32_t wy_refresh_contacts(Lookout *lookout, uint32_t first, uint32_t end_slot, bool host_callers, uint32_t *counts) {
    const Scene *scene = lookout->scene;
    Contact contacts[CHUNK];
    while (first < lookout->sightings.count && lookout->sightings.items[first].observer < end_slot) {
        uint32_t count = find_contacts(lookout, &first, end_slot, host_callers, counts, contacts);
        count = write_contacts(scene, contacts, count, counts);
        for (uint32_t i = 0; i < count; i++) {
            const Sighting *sighting = contacts[i].sighting;
            Mind mind = {.scene = scene,
                         .profile = sighting->sense->profile,
                         .observer = &scene->actors->observers.items[sighting->observer]};
            contacts[i].ref->wake = wy_replan(&mind, contacts[i].record);
            mind.observer->wake = wy_min(mind.observer->wake, contacts[i].ref->wake);
        }
    }
    return first;
}
