// Sight and proximity, for a batch of observers at a time: neighbours become sightings, and rays decide which of those
// stand. Nothing here changes a mind, so any number of lookouts can run side by side.
#ifndef WY_LOOK_H
#define WY_LOOK_H

#include "base/sort.h"
#include "sense/sense.h"
#include "sense/travel.h"

enum { ITEM_LAYER = 0, COMMON_LAYER = 1, FIRST_TEAM_LAYER = 2 };

// A target that passed every test short of a ray; and, once its rays are answered, one that is perceived.
typedef struct Sighting {
    const Sense *sense;
    uint32_t observer, target;
    double distance;
    double raw;     // before the rays are answered, as if nothing were in the way
    double visible; // the mean transmission of its rays
    uint16_t place; // of its record, while the observer takes it in
    uint8_t ray_count;
    bool deferred; // by the ray budget, so it keeps its last result
} Sighting;

typedef WY_ARRAY(Sighting) Sightings;

// What the rays from one sense to one target came to when they were last cast. It is kept from step to step for as long
// as the two stay a pair. It is only a cache: losing one costs time and nothing else.
typedef struct CachedPair {
    uint32_t observer, target;
    uint32_t observer_limit, target_limit; // `visible` holds until either's odometer reaches its limit
    double visible;
    uint32_t hint; // what stopped one of the rays
    uint8_t sense;
    uint8_t idle_steps;    // since the sense last looked
    uint8_t plain_casts;   // that are still to come before margins are worth measuring again
    bool is_margin_unused; // it was measured, and has not yet saved a cast
} CachedPair;

// By observer.
typedef WY_ARRAY(CachedPair) CachedPairs;

// A sighting whose rays must be cast, and its pair.
typedef struct Recast {
    uint32_t sighting, pair;
} Recast;

// The teams big enough to have a layer of the grid to themselves.
typedef struct Layers {
    wary_name teams[GRID_LAYERS - FIRST_TEAM_LAYER];
    uint32_t team_count;
} Layers;

// One job's share of the looking.
typedef struct Lookout {
    const Scene *scene;
    const Layers *layers;
    const Travel *travel;
    const uint16_t *due; // by slot: a bit for each sense that checks in this step

    CachedPairs pairs, old_pairs; // this step's so far, and the last step's
    uint32_t next_old_pair;
    Sightings sightings; // by observer
    uint32_t resolved;   // the sightings from here on still wait for their rays
    WY_ARRAY(Recast) recasts;

    Indices nearby, askers, hints;
    Rays rays;
    HostRays staging;
    uint64_t pair_count, ray_count, cache_hits;
} Lookout;

// Samples the actors for big teams. The choice changes speed alone.
Layers wy_choose_layers(const Scene *scene);

static inline uint32_t wy_layer_of(const Layers *layers, const Body *body) {
    uint32_t layer = COMMON_LAYER;
    for (uint32_t i = 0; i < layers->team_count; i++) {
        layer = body->team == layers->teams[i] ? FIRST_TEAM_LAYER + i : layer;
    }
    return body->flags & BODY_ITEM ? ITEM_LAYER : body->flags & BODY_RELATED ? COMMON_LAYER : layer;
}

// Whether answers can be kept. The host's physics may change without a word.
static inline bool wy_keeps_answers(const Scene *scene) {
    return scene->shortcuts && !scene->host_rays;
}

// Starts a step: this step's pairs become the last step's.
void wy_lookout_begin(Lookout *lookout);
void wy_lookout_free(const Allocator *allocator, Lookout *lookout);

// These return false if memory ran out.

// Adds the sightings of one batch of observers, from slot `*next` on and before `end`, and moves `*next` past them
// whether or not it succeeds. Each call in a step must start where the last one stopped.
bool wy_find_sightings(Lookout *lookout, uint32_t *next, uint32_t end);

// Casts the rays that the waiting sightings need, and keeps those that are perceived or deferred.
bool wy_resolve_sightings(Lookout *lookout);

// A pair that the ray budget made wait: `first` holds the observer's slot and the target's, `second` the sense, and
// `index` the steps waited. They are kept in order.
typedef SortKeys Waiting;

typedef struct RayBudget {
    Lookout *const *lookouts;
    uint32_t lookout_count;
    const Waiting *waiting;
    Waiting still_waiting;
    SortKeys by_pair, by_priority;
    WY_ARRAY(Sighting *) pairs;
} RayBudget;

// Defers the sightings that do not fit the budget, and lists them in `still_waiting`.
bool wy_apply_ray_budget(const Scene *scene, RayBudget *budget);

#endif
