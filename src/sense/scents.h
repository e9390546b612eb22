// The scents that have not yet faded. Leaving one, its fading and finding those near a nose each cost the same however
// many there are, so a step in which no nose is due touches none.
//
// They lie in one array and refer to one another by number, from 1, so a checkpoint is a plain copy. Only the scents
// themselves and their order are saved.
#ifndef WY_SCENTS_H
#define WY_SCENTS_H

#include "actor/scene.h"
#include "base/sort.h"

typedef struct Scent {
    wary_id source;
    Vec3 position;
    double time, intensity, radius, growth, lifetime;
    wary_name tag, evidence;
} Scent;

typedef struct ScentLinks {
    uint32_t before, after;
} ScentLinks;

typedef struct ScentNode {
    Scent scent;
    uint64_t serial; // rises in the order of reporting
    uint64_t cell;
    uint64_t digest;
    ScentLinks by_age;    // in the order of reporting; `after` also chains the unused nodes
    ScentLinks in_bucket; // of those whose cells share a bucket
} ScentNode;

// A scent lies in a square cell on the ground, no narrower than the radius that it grows to. Each tier's cells are
// twice as wide as the last one's.
enum { SCENT_TIERS = 64 };

typedef struct ScentTotals {
    uint32_t oldest, freshest, first_unused;
    uint32_t in_tier[SCENT_TIERS];
    uint64_t tiers; // a bit for each that has scents
    uint64_t next_serial;
    uint64_t digest; // of the scents and their order
} ScentTotals;

typedef struct Scents {
    WY_ARRAY(ScentNode) nodes;
    Indices buckets; // the first node of each; a power of two of them
    SortKeys fading; // a heap of all the scents, by when they fade
    ScentTotals totals;
} Scents;

static inline uint32_t wy_scent_count(const Scents *scents) {
    return scents->fading.count;
}

static inline const Scent *wy_scent_numbered(const Scents *scents, uint32_t number) {
    return number ? &scents->nodes.items[number - 1].scent : NULL;
}

static inline uint32_t wy_scent_number(const Scents *scents, const Scent *scent) {
    return (uint32_t)((const ScentNode *)scent - scents->nodes.items) + 1;
}

// In the order of reporting; NULL past the last.
static inline const Scent *wy_oldest_scent(const Scents *scents) {
    return wy_scent_numbered(scents, scents->totals.oldest);
}

static inline const Scent *wy_scent_after(const Scents *scents, const Scent *scent) {
    return wy_scent_numbered(scents, ((const ScentNode *)scent)->by_age.after);
}

static inline uint64_t wy_scent_serial(const Scent *scent) {
    return ((const ScentNode *)scent)->serial;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `scent` is the name of the variable that it declares
#define WY_EACH_SCENT(scent, scents)                                                                                   \
    for (const Scent *scent = wy_oldest_scent(scents); scent; scent = wy_scent_after(scents, scent))
// NOLINTEND(bugprone-macro-parentheses)

static inline double wy_scent_intensity(const Scent *scent, double now) {
    return wy_reached(scent->time + scent->lifetime, now)
               ? 0
               : scent->intensity * (1 - (now - scent->time) / scent->lifetime);
}

static inline double wy_scent_radius(const Scent *scent, double now) {
    return scent->radius + scent->growth * (now - scent->time);
}

// Adds the freshest scent, and notes it in its source's traits. False, with nothing changed, if memory ran out.
bool wy_scents_add(const Scene *scene, Scents *scents, const Scent *scent);

// Drops those that have faded by `now`.
void wy_scents_fade(Scents *scents, double now);

// Visits, once each and in no fixed order, every scent whose radius may come within `range` of a point, and a few
// others.
typedef void ScentVisitor(void *context, const Scent *scent);
void wy_scents_near(const Scene *scene, const Scents *scents, Vec3 point, double range, ScentVisitor *visit,
                    void *context);

// After the scents have been moved: works out their cells and digests again.
void wy_scents_reindex(const Scene *scene, Scents *scents);

// Gives back the room that is not in use.
void wy_scents_trim(const Scene *scene, Scents *scents);
void wy_scents_free(const Allocator *allocator, Scents *scents);

#endif
