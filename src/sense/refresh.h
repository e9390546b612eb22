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

// What a sight sense makes of how the target moves. It must be asked before the sighting is written, and before its
// contact begins.
WY_INLINE Motion wy_seen_motion(const Sense *sense, const Record *record, const Body *target, double now) {
    bool derives = sense->profile->max_speed < WY_NEVER && wy_is_zero(target->velocity);
    return (Motion){derives ? wy_derived_velocity(sense->profile, record, target, now) : target->velocity,
                    target->facing};
}

WY_INLINE void wy_write_motion(const Sense *sense, Record *record, const Body *target, double now) {
    if (sense->sees) {
        *(Motion *)wy_part(record, PART_MOTION) = wy_seen_motion(sense, record, target, now);
    }
}

// The sighting's score before the curves that run on time. It too must be asked first.
WY_INLINE double wy_sighting_score(const Sighting *sighting, const Record *record, const Body *target, double now) {
    const Sense *sense = sighting->sense;
    double base = wy_base_score(sense, sighting->raw, sighting->distance);
    // Evidence lies still, and is no harder to see for that.
    return sense->def.motion_curve && !(target->flags & BODY_EVIDENCE)
               ? base * wy_motion_factor(sense, wy_seen_motion(sense, record, target, now).velocity, sighting->distance)
               : base;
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
