// Refreshing a contact by sight or proximity.
//
// Most sightings only continue a contact. Those that can change neither a stage nor a choice are settled in one flat
// loop for each shard, and their observers need not think in this step at all.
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

// One shard's sightings, once the steady ones have been settled.
typedef struct Tray {
    Sightings news; // those that their observers must think about
    // By slot within the shard.
    uint32_t first[SHARD_SLOTS], count[SHARD_SLOTS];
    uint32_t confirmed[SHARD_SLOTS]; // steady contacts
    WY_ARRAY(struct Arrival) arrivals;
} Tray;

// Settles the lookers' steady sightings for a shard, and puts the rest in the empty tray. It takes only those whose
// profiles' `calls_host` is `host_callers`. If memory runs out it is false, and nothing was settled.
bool wy_fill_tray(Tray *tray, Looker *const *lookers, uint32_t looker_count, uint32_t shard, bool host_callers);

void wy_empty_tray(Tray *tray);

#endif
