// Most sightings only continue a contact: they bring new values, and perhaps a new rate for the meter, but no event.
// Those are taken in one flat loop over a batch, and an observer that has no others need not be visited at all. It is
// a short cut, for any profile: wy_perceive() would come to the same.
#ifndef WY_REFRESH_H
#define WY_REFRESH_H

#include "sense/look.h"

// The velocity that the target's move since it was last seen implies; zero for a first look or a teleport.
Vec3f wy_derived_velocity(const Profile *profile, const Record *record, const Body *target, double now);

static inline bool wy_is_zero(Vec3f velocity) {
    return fabsf(velocity.x) + fabsf(velocity.y) + fabsf(velocity.z) == 0;
}

// It must come before the sighting is written, and before its contact begins.
WY_INLINE void wy_write_motion(const Sense *sense, Record *record, const Body *target, double now) {
    if (!sense->sees) {
        return;
    }
    Motion *motion = wy_part(record, PART_MOTION);
    if (sense->profile->max_speed < WY_NEVER && wy_is_zero(target->velocity)) {
        *motion = (Motion){wy_derived_velocity(sense->profile, record, target, now), target->facing};
    } else {
        *motion = (Motion){target->velocity, target->facing};
    }
}

// Writes what a sighting says into its entry.
WY_INLINE void wy_write_sighting(Entry *entry, const Sighting *sighting, const Body *target, double base, double now) {
    entry->base = base;
    entry->raw = sighting->raw;
    entry->distance = sighting->distance;
    entry->position = target->position;
    entry->time = now;
}

// Reads the attributes that the profile remembers into `perceived`. Returns whether the record has others.
bool wy_has_new_attributes(const Scene *scene, const Profile *profile, const Record *record, Perceived *perceived);

// Added to an observer's count when one of its sightings needs more than a refresh.
enum { NEEDS_VISIT = 1 << 30 };

// Takes the lookout's sightings from `first` on, while their observers are before `end_slot`; those are all of one
// shard. It counts those that it refreshed in `counts`, by slot within the shard, and returns where it stopped. It
// passes over observers that already need a visit, and those whose profile's `calls_host` is not `host_callers`.
uint32_t wy_refresh_contacts(Lookout *lookout, uint32_t first, uint32_t end_slot, bool host_callers, uint32_t *counts);

#endif
