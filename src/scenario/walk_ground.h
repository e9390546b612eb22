// Walking an actor over the ground: finding a route, keeping it off corners, and following it through doors.
#ifndef WY_SCENARIO_WALK_GROUND_H
#define WY_SCENARIO_WALK_GROUND_H

#include "base/maths.h"
#include "wary/wary.h"

// A longer route is found again from the last of these, so that a save has a fixed size.
enum { WALK_POINTS = 8 };

enum WalkFlag {
    WALK_PLANNED = 1, // a route to `goal` has been sought
    WALK_WHOLE = 2,   // one was found, and the last of the points is its end
    WALK_STALE = 4    // it should be sought again
};

// One leg, which leads to `point`.
typedef struct Leg {
    Vec3 point;
    wary_id door; // to open first, or 0
    wary_id link; // or 0
} Leg;

// All zeros is standing still.
typedef struct Walk {
    Vec3 goal;
    double planned_at;
    uint32_t flags;
    uint32_t leg_count; // those that are left
    Leg legs[WALK_POINTS];
} Walk;

// The level that is walked in.
typedef struct Terrain {
    wary_world *world;
    Vec3 up;
} Terrain;

static inline Vec3 wy_levelled(const Terrain *terrain, Vec3 way) {
    return wy_level_part(terrain->up, way);
}

static inline bool wy_has_arrived(const Walk *walk) {
    return (walk->flags & WALK_WHOLE) && walk->leg_count == 0;
}

// Part of the way along a ladder there is no floor to start another route from.
static inline bool wy_is_on_link(const Walk *walk) {
    return walk->leg_count > 0 && walk->legs[0].link;
}

// Keeps the route if it still leads to the goal, and otherwise seeks another. Where there is none, the walker stands.
wary_status wy_head_for(const Terrain *terrain, Walk *walk, Vec3 from, Vec3 goal, double now);

// A door that the host has destroyed is open already.
wary_status wy_open_door(wary_world *world, wary_id door);

// Moves `position` up to `distance` along the route, but not to within `short_by` of its end.
wary_status wy_walk_on(const Terrain *terrain, Walk *walk, Vec3 *position, double distance, double short_by);

#endif
