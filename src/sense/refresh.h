// Most sightings only continue a contact: they bring new values, and perhaps a new rate for the meter, but no event.
// Those are taken in one flat loop over a batch, and an observer that has no others need not be visited at all. It is
// a short cut, for any profile: wy_perceive() would come to the same.
#ifndef WY_REFRESH_H
#define WY_REFRESH_H

#include "sense/look.h"

// Writes what a sighting says into the entry and record that it belongs to.
WY_INLINE void wy_write_sighting(Record *record, Entry *entry, const Sighting *sighting, const Body *target,
                                 double base, double now) {
    entry->base = base;
    entry->raw = sighting->raw;
    entry->distance = sighting->distance;
    entry->position = target->position;
    entry->time = now;
    if (sighting->sense->sees) {
        *(Motion *)wy_part(record, PART_MOTION) = (Motion){target->velocity, target->facing};
    }
}

// Added to an observer's count when one of its sightings needs more than a refresh.
enum { NEEDS_VISIT = 1 << 30 };

// Takes the lookout's sightings from `first` on, while their observers are before `end_slot`; those are all of one
// shard. It counts those that it refreshed in `counts`, by slot within the shard, and returns where it stopped. It
// passes over observers whose profile's `calls_host` is not `host_callers`.
uint32_t wy_refresh_contacts(Lookout *lookout, uint32_t first, uint32_t end_slot, bool host_callers, uint32_t *counts);

#endif
