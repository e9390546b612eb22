// Giving an observer another profile, or a retuned one, while it keeps what it knows.
#ifndef WY_ADOPT_H
#define WY_ADOPT_H

#include "mind/mind.h"

// What its lists were laid out by. That may be a profile that only a save remembers.
typedef struct Layout {
    uint32_t sense_count, selector_count;
    uint32_t two_stage;
    wary_name senses[WARY_MAX_SENSES];
    uint32_t sense_types[WARY_MAX_SENSES];
    wary_name selectors[WARY_MAX_SELECTORS];
} Layout;

Layout wy_layout_of(const Profile *profile);

typedef struct AdoptionBytes {
    uint64_t lists, pool;
} AdoptionBytes;

// False if memory ran out.
bool wy_make_adoption_room(const Allocator *allocator, Shard *shard, AdoptionBytes bytes);

// The room in its shard, and the events, that wy_adopt() needs for an observer with this many records.
AdoptionBytes wy_adoption_bytes(const Profile *profile, uint32_t records);
uint64_t wy_adoption_events(const Layout *old, const Profile *profile, uint32_t records);

// Lays the lists out afresh for the mind's profile. With the room made, it cannot fail.
void wy_adopt(const Mind *mind, const Layout *old, double now);

#endif
