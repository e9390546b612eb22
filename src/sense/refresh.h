// Refreshing a contact by sight or proximity.
//
// Most sightings only continue a contact. When that can change neither a stage nor a choice, wy_refresh_steady()
// settles it on the spot, while the pair is in the cache, and the observer need not think in this step at all.
#ifndef WY_REFRESH_H
#define WY_REFRESH_H

#include "sense/look.h"

WY_INLINE void wy_note_motion(const Sense *sense, Record *record, const Body *target) {
    if (sense->def.type == WARY_SENSE_SIGHT) {
        record->velocity = target->velocity;
        record->facing = target->facing;
        record->flags |= RECORD_SEEN;
    }
}

WY_INLINE void wy_write_sighting(const Scene *scene, Record *record, const Sighting *sighting, double base,
                                 double now) {
    const Body *target = wy_body(scene, sighting->target);
    Entry *entry = &record->entries[sighting->sense->index];
    entry->base = base;
    entry->raw = sighting->raw;
    entry->distance = sighting->distance;
    entry->position = target->position;
    entry->time = now;
    wy_note_motion(sighting->sense, record, target);
}

// Starts or refreshes a contact, and returns whether the record needs planning.
static inline bool wy_refresh(const Mind *mind, Record *record, const Sighting *sighting, double now) {
    Entry *entry = &record->entries[sighting->sense->index];
    bool begun = wy_contact_begin(mind, record, sighting->sense, now);
    double base = wy_base_score(sighting->sense, sighting->raw, sighting->distance);
    bool changed = begun || base != entry->base;
    entry->flags |= ENTRY_PLACED;
    wy_write_sighting(mind->scene, record, sighting, base, now);
    return changed;
}

// False, with nothing changed, if the sighting needs the observer to think.
WY_INLINE bool wy_refresh_steady(const Scene *scene, Record *record, const Sighting *sighting) {
    const Sense *sense = sighting->sense;
    const Entry *entry = &record->entries[sense->index];
    // The host's functions must not be called from a job.
    if ((entry->flags & (ENTRY_CONTACT | ENTRY_EVIDENCE)) != ENTRY_CONTACT || sense->normalizer ||
        (wy_body(scene, sighting->target)->flags & BODY_EVIDENCE)) {
        return false;
    }
    double base = wy_base_score(sense, sighting->raw, sighting->distance);
    if (!((entry->flags & ENTRY_STEADY) && base > sense->most_idle_score) && base != entry->base) {
        return false;
    }
    double now = scene->span.start;
    Observer *observer = &scene->actors->observers.items[sighting->observer];
    if (entry->flags & ENTRY_DRIVES) {
        record->meter = wy_min(record->meter + record->rate * (now - record->since), record->goal);
        record->since = now;
        record->rate *= base / entry->base;
        record->wake = wy_goal_time(record);
        observer->wake = wy_min(observer->wake, record->wake);
    }
    observer->slack -= fabs(base - entry->base);
    wy_write_sighting(scene, record, sighting, base, now);
    return true;
}

#endif
