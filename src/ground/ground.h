// The ground: floors, and the openings between them, worked out from the level a tile at a time.
//
// A tile depends on nothing but the level's state, and a search on nothing but the tiles that it asks for. So what has
// been built, dropped or never touched cannot change an answer. All is in metres, in the world's axes. The level must
// have been committed, and no two calls may run at once.
#ifndef WY_GROUND_H
#define WY_GROUND_H

#include "space/surfaces.h"
#include "wary/ground.h"

typedef struct Ground Ground;

// NULL if memory ran out. It is told of the level's changes, so it must be destroyed first.
Ground *wy_ground_create(const Allocator *allocator, Level *level, int32_t up);
void wy_ground_destroy(Ground *ground);

// Drops every tile, and all scratch memory.
void wy_ground_release(Ground *ground);

void wy_ground_set_memory(Ground *ground, uint64_t bytes);
wary_ground_usage wy_ground_usage(const Ground *ground);

// The tiles from `low` to `high`, both included, along the ground's two axes.
typedef struct TileRange {
    int32_t low[2], high[2];
} TileRange;

TileRange wy_tiles_between(const Ground *ground, Vec3 a, Vec3 b);

// Those that hold any of the level, which may be none.
TileRange wy_tiles_of_level(const Ground *ground);

static inline double wy_tile_count(TileRange range) {
    return ((double)range.high[0] - range.low[0] + 1) * ((double)range.high[1] - range.low[1] + 1);
}

// It is WARY_LIMIT if they do not all fit under the cap.
wary_status wy_ground_build(Ground *ground, TileRange range);

typedef struct Floor {
    Vec3 position;
    bool is_plane;
} Floor;

// WARY_OK, WARY_NOT_FOUND or WARY_OUT_OF_MEMORY.
wary_status wy_ground_floor(Ground *ground, Vec3 position, Floor *floor);

typedef enum WayKind {
    WAY_WALK,  // the shortest
    WAY_NOISE, // the loudest
    WAY_SHOUT  // the one that leaves the most of `radius`, which each door shortens by its share
} WayKind;

// A question and its answer. Sound is sought from the listener to the source.
typedef struct Way {
    Vec3 from, to;
    double radius;   // for a walk, the longest that is of interest
    double distance; // sound: between the two actors, which `from` and `to` lie a little above
    double detour;   // sound
    double least;    // noise: the share of its loudness that a way must beat
    wary_id listener, source;
    WayKind kind;

    int32_t outcome; // enum wary_route_outcome; the rest is set if that is WARY_ROUTE_FOUND
    double length;
    double passes; // the product over its doors and links
    uint32_t first_point, point_count;
} Way;

typedef WY_ARRAY(Way) Ways;

typedef struct Waypoint {
    Vec3 position;
    uint32_t door, link; // 1 more than the slot of what lies between here and the next point, or 0
    Vec3 doorstep;       // where the way comes to that door
    bool is_fixed;       // tightening may not move it
    bool is_needed;      // a ray has shown that the way cannot skip it
} Waypoint;

// Answers the ways, each as it would alone. False if memory ran out.
bool wy_find_ways(Ground *ground, Way *ways, uint32_t count);

// How many ways of sound have ever been sought.
uint64_t wy_sound_ways_sought(const Ground *ground);

// The points of a way that was found, from `from` to `to`. They last until the next search.
const Waypoint *wy_way_points(const Ground *ground, const Way *way);

// How far a sound counts as having come, if its way is `extra` longer than the straight line.
static inline double wy_sound_length(double distance, double extra, double detour) {
    return distance + (1 + detour) * extra;
}

static inline double wy_extra_length(const Way *way) {
    return wy_max(way->length - wy_distance(way->from, way->to), 0);
}

// What a drawing shows of the ground.
typedef enum OutlineKind { OUTLINE_FLOOR, OUTLINE_EDGE, OUTLINE_DOOR, OUTLINE_WINDOW } OutlineKind;
typedef void OutlineFn(void *context, OutlineKind kind, Vec3 from, Vec3 to);

// Gives the lines of these tiles. False if memory ran out.
bool wy_ground_outline(Ground *ground, TileRange range, bool with_plane, OutlineFn *give, void *context);

#endif
