// The ground: floors, and the openings between them, for walking and for sound.
//
// It is worked out from the solid occluders, a tile at a time, when a noise or a call first needs it. It is a cache:
// saves leave it out, and what has been built or dropped never changes an answer. Occluders with an `owner` are no part
// of it, unless they are doors. Positions are in the host's units, and lengths in metres.
#ifndef WARY_GROUND_H
#define WARY_GROUND_H

#include "wary/base.h"

WARY_BEGIN

typedef struct wary_ground_def {
    uint32_t size;
    uint32_t reserved;
    double cell_size; // an opening 1.8 times as wide is always found
    double step_height;
    double max_slope; // degrees
    double headroom;
    double max_sill; // sound goes over no wall or window sill that is higher
    double plane;    // in the host's units: the height at which actors stand where the level has no floor
    double budget;   // work a second for searches and places, of which a ray or a piece of floor is 1
} wary_ground_def;

WARY_API void wary_ground_def_init(wary_ground_def *def, uint32_t size);

// Changes the settings, which saves hold. Whatever was built with others is dropped.
WARY_API wary_status wary_ground_set(wary_world *world, const wary_ground_def *def);
WARY_API wary_status wary_ground_get(const wary_world *world, wary_ground_def *def, uint32_t size);

// Caps the tiles' memory, which starts at 64 MiB. Those used longest ago make way, once the search in hand is over.
WARY_API wary_status wary_ground_set_memory(wary_world *world, uint64_t bytes);

// Builds ahead of time, as on a loading screen: every storey of the region between two corners, or with NULL for both,
// the whole level. WARY_LIMIT if that is more than 65,536 tiles, or does not fit under the cap.
WARY_API wary_status wary_ground_build(wary_world *world, const double min[3], const double max[3]);

// What the cache holds. It differs between worlds that have the same hash, so a lockstep game must not act on it.
typedef struct wary_ground_usage {
    uint64_t tiles;
    uint64_t nodes;   // in those tiles: each is the air above one floor in one cell
    uint64_t patches; // the rectangles that they are stored as
    uint64_t bytes;
    uint64_t max_bytes;
    uint64_t built;   // tiles, since the world began
    uint64_t evicted; // of those, the ones dropped to keep under the cap
} wary_ground_usage;

WARY_API wary_status wary_ground_usage_get(const wary_world *world, wary_ground_usage *usage, uint32_t size);

// A custom sense may make the next two calls.

// The point that one could stand on at or under `position`; it may be up to a step higher. WARY_NOT_FOUND inside
// something solid, or over a floor that is too steep or has too little headroom.
WARY_API wary_status wary_ground_floor(wary_world *world, const double position[3], double floor[3]);

enum wary_route_outcome {
    WARY_ROUTE_FOUND = 0,
    WARY_ROUTE_NO_START = 1,    // there is no floor under `from`
    WARY_ROUTE_NO_END = 2,      // nor under `to`
    WARY_ROUTE_UNREACHABLE = 3, // nothing joins them
    WARY_ROUTE_TOO_FAR = 4      // nothing joins them within `max_distance`, or within 100,000 openings searched
};

// Such as "too_far"; static.
WARY_API const char *wary_route_outcome_name(int32_t outcome);

typedef struct wary_route {
    double distance; // WARY_UNLIMITED unless it is found
    int32_t outcome; // enum wary_route_outcome
    int32_t reserved;
} wary_route;

typedef struct wary_waypoint {
    double position[3];
    wary_id door; // the door between here and the next point, or 0; a route has a point just before each
    wary_id link; // the link that leads from here to the next point, or 0
} wary_waypoint;

// The walk between the floors under two places, from first point to last. It goes through doors, and passes close to
// corners. `max_distance` may be WARY_UNLIMITED, but it is what bounds the cost where there is no way. For the distance
// alone, give a `capacity` of 0.
WARY_API wary_status wary_ground_route(wary_world *world, const double from[3], const double to[3], double max_distance,
                                       wary_route *route, uint32_t size, wary_waypoint *points, uint32_t stride,
                                       uint32_t capacity, uint32_t *count);

// A way that the shapes do not show, such as a ladder or a vent. An end must be near a floor to be walked from, and in
// the open air to carry sound.
typedef struct wary_link_def {
    uint32_t size;
    int32_t enabled; // flag
    double from[3];
    double to[3];
    double extra_length; // beyond the straight line between its ends
    double passes_sound;
    const char *name;     // optional, for explanations and drawing
    const void *reserved; // NULL
    int32_t walkable;     // flag
    int32_t one_way;      // flag: it is walked only from `from` to `to`; sound goes both ways
} wary_link_def;

WARY_API void wary_link_def_init(wary_link_def *def, uint32_t size);
WARY_API wary_status wary_link_create(wary_world *world, const wary_link_def *def, wary_id *link);
WARY_API wary_status wary_link_destroy(wary_world *world, wary_id link);
WARY_API wary_status wary_link_get(const wary_world *world, wary_id link, wary_link_def *def, uint32_t size);
WARY_API wary_status wary_link_update(wary_world *world, wary_id link, const wary_link_def *def);
WARY_API wary_status wary_link_enable(wary_world *world, wary_id link, int32_t enabled);

WARY_END

#endif
