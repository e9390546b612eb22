// Sight and proximity, for a batch of observers at a time: neighbours become sightings, and rays decide which of those
// stand. Nothing here changes a mind, so any number of lookouts can run side by side.
#ifndef WY_LOOK_H
#define WY_LOOK_H

#include "base/sort.h"
#include "sense/sense.h"
#include "sense/travel.h"

enum { ITEM_LAYER = 0, COMMON_LAYER = 1, LARGE_LAYER = 2, FIRST_TEAM_LAYER = 3 };

typedef enum SightingState {
    SIGHTING_PERCEIVED,
    SIGHTING_BLOCKED,
    SIGHTING_DEFERRED // by the ray budget, so it keeps its last result
} SightingState;

// A target that passed every test short of a ray.
typedef struct Sighting {
    const Sense *sense;
    uint32_t observer, target;
    double distance;
    double raw;     // until its rays are answered, as if nothing were in the way
    uint32_t pair;  // among the lookout's
    uint16_t place; // of its record, while the observer takes it in
    uint8_t ray_count;
    uint8_t state;      // enum SightingState
    float surely_clear; // a visible share that satisfies `full_clarity`, in contact or not
    bool is_partial;    // some of the target's points lie outside the cones, and get no ray
} Sighting;

// Whether `full_clarity` lets a sighting stand with so little of the target visible.
bool wy_is_pairing_clear(const Pairing *pairing, double visible);

// `visible` is the share of the target that its rays reach.
WY_INLINE void wy_answer_sighting(const Scene *scene, Sighting *sighting, double visible) {
    bool stands = visible >= sighting->sense->least_visible;
    if (WY_RARELY(stands & (visible < sighting->surely_clear))) {
        Pairing pairing = wy_pairing(scene, sighting->sense, sighting->observer, sighting->target);
        stands = wy_is_pairing_clear(&pairing, visible);
    }
    sighting->raw = sighting->sense->sees ? sighting->raw * visible : 1;
    sighting->state = stands ? SIGHTING_PERCEIVED : SIGHTING_BLOCKED;
}

typedef WY_ARRAY(Sighting) Sightings;

// Where the light varies, a step first lists the targets that are in range and in a cone. It then works out the light
// on each of those once, however many look at it, before they become sightings.
typedef struct FramedTarget {
    const Sense *sense;
    uint32_t observer, target;
    double distance, strength, clarity_to_gain, clarity_to_keep; // these and the rest are as in a Finding
    uint32_t points;
    bool is_partial, needs_rays;
    bool needs_light; // the sense sees, and the target has no light of its own
} FramedTarget;

// What the rays from one sense to one target came to when they were last cast. It is kept from step to step for as long
// as the two stay a pair. It is only a cache: losing one costs time and nothing else.
typedef struct CachedPair {
    uint64_t key;                          // the observer's slot, the target's and the sense
    uint32_t observer_limit, target_limit; // `visible` holds until either's odometer reaches its limit
    double visible;
    uint32_t hint;          // what stopped one of the rays
    uint32_t record_offset; // where the observer's record of the target was,
    uint16_t place;         // and the reference to it
    uint8_t idle_steps;     // since the sense last looked
    uint8_t plain_casts;    // that are still to come before margins are worth measuring again
    uint8_t casts_to_save;  // before the margin will have paid for its measuring
} CachedPair;

// By observer. After the last step's comes one more, whose key is the greatest, so that searches need not check for the
// end.
typedef WY_ARRAY(CachedPair) CachedPairs;

// The teams big enough to have a layer of the grid to themselves.
typedef struct Layers {
    wary_name teams[GRID_LAYERS - FIRST_TEAM_LAYER];
    uint32_t team_count;
} Layers;

// One job's share of the looking.
typedef struct Lookout {
    const Scene *scene;
    const GridPoint *points; // by slot
    const Travel *travel;
    const uint16_t *due; // by slot: a bit for each sense that checks in this step
    bool has_idle_pairs; // some senses do not look in every step
    bool has_budget;

    CachedPairs pairs, old_pairs; // this step's so far, and the last step's
    uint32_t next_old_pair;
    WY_ARRAY(FramedTarget) framed; // by observer
    uint32_t next_framed;
    Sightings sightings; // by observer
    Indices recasts;     // the sightings whose rays must be cast
    RelationMemo relations;

    Indices nearby, askers, hints;
    Rays rays;
    HostRays staging;
    uint64_t pair_count, ray_count, cache_hits;
} Lookout;

// Samples the actors for big teams. The choice changes speed alone.
Layers wy_choose_layers(const Scene *scene, const SlotRun *runs, uint32_t run_count);

static inline uint32_t wy_layer_of(const Layers *layers, const Body *body) {
    uint32_t layer = COMMON_LAYER;
    for (uint32_t i = 0; i < layers->team_count; i++) {
        layer = body->team == layers->teams[i] ? FIRST_TEAM_LAYER + i : layer;
    }
    return body->flags & BODY_LARGE     ? LARGE_LAYER
           : body->flags & BODY_ITEM    ? ITEM_LAYER
           : body->flags & BODY_RELATED ? COMMON_LAYER
                                        : layer;
}

void wy_lookout_free(const Allocator *allocator, Lookout *lookout);

// These return false if memory ran out.

// Starts a step: the pairs become the old pairs.
bool wy_lookout_begin(Lookout *lookout);

// Adds the framed targets of the observers from slot `first` on and before `end`. In a step, the calls go in order of
// slot.
bool wy_frame_targets(Lookout *lookout, uint32_t first, uint32_t end);

// Likewise their sightings. If the scene has its `lights`, they come from the framed targets.
bool wy_find_sightings(Lookout *lookout, uint32_t first, uint32_t end);

// Casts the rays that the sightings still need.
bool wy_resolve_sightings(Lookout *lookout);

// A pair that the ray budget made wait: `first` holds the observer's slot and the target's, `second` the sense, and
// `index` the steps waited. They are in order of observer, and those of one observer and target lie together. Otherwise
// they are in the grid's order, which must not show: a save sorts them, and the hash sums them.
typedef SortKeys Waiting;

// A sighting's claim to the budget.
typedef struct RayClaim {
    uint32_t priority; // 0 if it has none in this step
    uint32_t waited;
} RayClaim;

typedef struct RayBudget {
    Lookout *const *lookouts;
    uint32_t lookout_count;
    const Waiting *waiting;
    Waiting still_waiting;
    WY_ARRAY(RayClaim) claims; // one for each of the lookouts' sightings
    Indices waiting_by_target; // by slot: where the observer in hand has that target in `waiting`, if it does
    SortKeys ties;
} RayBudget;

// Defers the sightings that do not fit the budget, and lists them in `still_waiting`.
bool wy_apply_ray_budget(const Scene *scene, RayBudget *budget);
void wy_ray_budget_free(const Allocator *allocator, RayBudget *budget);

#endif
