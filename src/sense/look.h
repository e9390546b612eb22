// Sight and proximity for many observers at once: neighbours become pairs, pairs rays, and rays sightings. Nothing
// here changes a mind, so any number of lookers can run side by side.
#ifndef WY_LOOK_H
#define WY_LOOK_H

#include "base/sort.h"
#include "sense/sense.h"

enum { BLOCKER_HINTS = 11, RECORD_HINTS = 20 };
enum { ITEM_LAYER = 0, COMMON_LAYER = 1, FIRST_TEAM_LAYER = 2 };

// What an observer's pairs came to last time, by a hash of the target: one cache line. Wrong ones cost only time.
typedef struct Hints {
    uint32_t blockers[BLOCKER_HINTS];
    uint8_t records[RECORD_HINTS];
} Hints;

static inline uint32_t wy_hint_index(uint32_t key, uint32_t count) {
    return (uint32_t)((uint64_t)(key * 2654435769U) * count >> 32);
}

static inline uint32_t *wy_blocker_hint(Hints *hints, uint32_t target, uint32_t point) {
    return &hints->blockers[wy_hint_index(target + 7 * point, BLOCKER_HINTS)];
}

static inline uint8_t *wy_record_hint(Hints *hints, uint32_t target) {
    return &hints->records[wy_hint_index(target, RECORD_HINTS)];
}

// A target that passed every test short of a ray; and, once its rays are answered, one that is perceived.
typedef struct Sighting {
    const Sense *sense;
    uint32_t observer, target;
    double distance;
    double raw;
    uint16_t ray_count;
    uint8_t record_hint; // where the observer's record of the target may be
    bool deferred;       // it keeps its last result
} Sighting;

typedef WY_ARRAY(Sighting) Sightings;

// The teams big enough to have a layer of the grid to themselves.
typedef struct Layers {
    wary_name teams[GRID_LAYERS - FIRST_TEAM_LAYER];
    uint32_t team_count;
} Layers;

typedef struct Looker {
    const Scene *scene;
    const Layers *layers;
    Hints *hints;
    bool names_actors; // whether anything reads a ray's ids, each of which costs a cache miss
    Sightings sightings;
    uint32_t resolved;    // the sightings from here on still wait for their rays
    Indices by_shard;     // the sightings' indices; an observer's are together
    Indices shard_starts; // in `by_shard`, with one more for the end
    Indices nearby, askers;
    Rays rays;
    HostRays staging;
    uint64_t pair_count, ray_count, cache_hits;
} Looker;

// An observer that is due, with a bit for each sense that is.
typedef struct Due {
    uint32_t slot, senses;
} Due;

// Samples the actors for big teams. The choice changes speed alone.
Layers wy_choose_layers(const Scene *scene);

static inline uint32_t wy_layer_of(const Layers *layers, const Body *body) {
    uint32_t layer = COMMON_LAYER;
    for (uint32_t i = 0; i < layers->team_count; i++) {
        layer = body->team == layers->teams[i] ? FIRST_TEAM_LAYER + i : layer;
    }
    return body->flags & BODY_ITEM ? ITEM_LAYER : body->flags & BODY_RELATED ? COMMON_LAYER : layer;
}

// These return false if memory ran out.

// Adds the pairs of `count` observers, and their rays. As many again must follow them, and are prefetched.
bool wy_find_pairs(Looker *looker, const Due *observers, uint32_t count);

// Casts the rays of the waiting pairs, and keeps those that are perceived or deferred.
bool wy_resolve_pairs(Looker *looker);

// Fills `by_shard`, once all pairs are resolved.
bool wy_sort_sightings(Looker *looker);

// A pair that the ray budget made wait: `first` holds the observer's slot and the target's, `second` the sense, and
// `index` the steps waited. They are kept in order.
typedef SortKeys Waiting;

typedef struct Rationer {
    Looker *const *lookers;
    uint32_t looker_count;
    const Waiting *waiting;
    Waiting still_waiting;
    SortKeys by_pair, by_priority;
    WY_ARRAY(Sighting *) pairs;
} Rationer;

// Defers the pairs that do not fit the budget, and lists them in `still_waiting`.
bool wy_ration_rays(const Scene *scene, Rationer *rationer);

#endif
