// Each actor's odometer: a running total that grows by at least as much as its eye, or any of its points, has moved.
// A pair's rays need not be cast again until one of the two has gained more than their margin.
//
// Whatever else could change a ray's answer, such as a door that moves nearby, counts as a move beyond any margin.
#ifndef WY_TRAVEL_H
#define WY_TRAVEL_H

#include "actor/scene.h"

// Odometers count in these, and wrap around.
enum { TICKS_PER_METER = 4096, BEYOND_ANY_MARGIN = (int)MOST_MARGIN * TICKS_PER_METER + 1 };

// The most that any actor there has been reaches from its position.
typedef struct Sizes {
    double longest_offset; // of an eye or a point
    BodySize bodies[2];    // of the ordinary actors, and of the large
} Sizes;

void wy_merge_sizes(Sizes *sizes, const Sizes *more);

// How much further apart than a sense's reach two positions can be, and the target still be perceived.
static inline double wy_reach_allowance(const Sizes *sizes) {
    return 2 * (sizes->longest_offset + wy_max(sizes->bodies[0].radius, sizes->bodies[1].radius));
}

typedef struct Travel {
    WY_ARRAY(uint32_t) odometers; // by slot
    WY_ARRAY(Vec3f) headings;     // by slot: the level facing, for those whose points turn with it
    Sizes sizes;
    bool everything_moved; // in the step in hand, or before the next
} Travel;

// False if memory ran out.
bool wy_travel_reserve(const Allocator *allocator, Travel *travel, uint32_t slots);
void wy_travel_free(const Allocator *allocator, Travel *travel);

// How far an actor's points have swung round its position. It raises `sizes` to the actor's.
float wy_measure_swing(const Scene *scene, Travel *travel, uint32_t slot, Sizes *sizes);

// Adds an actor's move from `before` to `after`, which are its positions in floats.
WY_INLINE void wy_add_move(const Scene *scene, Travel *travel, uint32_t slot, Vec3f before, Vec3f after, Sizes *sizes) {
    Vec3f way = {after.x - before.x, after.y - before.y, after.z - before.z};
    float meters = sqrtf(way.x * way.x + way.y * way.y + way.z * way.z);
    if ((wy_body(scene, slot)->flags & (BODY_UPRIGHT | BODY_RESHAPED)) != BODY_UPRIGHT || travel->everything_moved) {
        meters += wy_measure_swing(scene, travel, slot, sizes);
    }
    meters = meters < MOST_MARGIN ? meters : MOST_MARGIN;
    travel->odometers.items[slot] += (uint32_t)(meters * (TICKS_PER_METER + 0.01F)) + (meters > 0);
}

// Moves the odometers of all who could be looking past an occluder that changed. The grid is fresh.
void wy_add_level_changes(const Scene *scene, Travel *travel, Indices *scratch);

// The reading at which an actor may have used up a ray's margin. Rounding its position to floats hid a little.
static inline uint32_t wy_odometer_limit(const Travel *travel, uint32_t slot, const Body *body, double margin) {
    Vec3 at = body->position;
    double hidden = 0x1p-22 * (fabs(at.x) + fabs(at.y) + fabs(at.z) + 2 * travel->sizes.longest_offset);
    return travel->odometers.items[slot] + (uint32_t)(wy_max(margin - hidden, 0) * TICKS_PER_METER);
}

static inline bool wy_is_before_limit(uint32_t odometer, uint32_t limit) {
    return limit - odometer - 1 < BEYOND_ANY_MARGIN;
}

#endif
