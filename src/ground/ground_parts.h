// What a Ground is made of, for the files of this folder.
#ifndef WY_GROUND_PARTS_H
#define WY_GROUND_PARTS_H

#include "base/sort.h"
#include "ground/ground.h"
#include "ground/tile.h"

typedef struct Builder Builder;

typedef struct TileBucket {
    Tile *first;
} TileBucket;

struct Ground {
    const Allocator *allocator;
    Level *level;
    const LevelState *state;
    int32_t up;
    double slope_degrees, steepest_slope; // the rules' `max_slope` when it was last turned into a gradient

    WY_ARRAY(TileBucket) buckets; // a power of two of them
    Tile *newest, *oldest;
    wary_ground_usage usage;
    uint64_t area_bytes;    // of those in the usage
    uint64_t search, atlas; // count them
    uint64_t sound_ways;

    // Scratch.
    Builder *builder;
    WY_ARRAY(struct Crossing) crossings;
    Indices marks;
    SortKeys frontier;
    WY_ARRAY(struct Gate) gates;
    WY_ARRAY(Waypoint) points;
    WY_ARRAY(struct CornerTrial) trials;
    WY_ARRAY(Ray) rays;
};

typedef struct Vec2 {
    double x, y;
} Vec2;

static inline Vec2 wy_flat(Vec3 v) {
    return (Vec2){v.x, v.y};
}

static inline bool wy_is_same_point(Vec2 a, Vec2 b) {
    return a.x == b.x && a.y == b.y;
}

static inline double wy_hypotenuse(double a, double b) {
    return sqrt(a * a + b * b);
}

static inline double wy_flat_distance(Vec2 a, Vec2 b) {
    return wy_hypotenuse(a.x - b.x, a.y - b.y);
}

// Above 0 if `b` is to the left of `a`, as seen from `from`.
static inline double wy_leftness(Vec2 from, Vec2 a, Vec2 b) {
    return (a.x - from.x) * (b.y - from.y) - (a.y - from.y) * (b.x - from.x);
}

static inline const GroundRules *wy_rules(const Ground *ground) {
    return &ground->state->ground_rules;
}

// Cells are centred at odd fractions, so that no wall at a round number lies just on the edge of a sample.
#define FIRST_CENTER_X 0.4871
#define FIRST_CENTER_Y 0.5317

static inline Vec3 wy_to_ground(const Ground *ground, Vec3 world) {
    Vec3 v = wy_sub(world, wy_rules(ground)->origin);
    double cell = wy_rules(ground)->cell_size;
    bool z_up = ground->up == WARY_UP_Z;
    return (Vec3){v.x - FIRST_CENTER_X * cell, (z_up ? v.y : -v.z) - FIRST_CENTER_Y * cell, z_up ? v.z : v.y};
}

static inline Vec3 wy_from_ground(const Ground *ground, Vec3 v) {
    double cell = wy_rules(ground)->cell_size;
    double x = v.x + FIRST_CENTER_X * cell, y = v.y + FIRST_CENTER_Y * cell;
    return wy_add(wy_rules(ground)->origin, ground->up == WARY_UP_Z ? (Vec3){x, y, v.z} : (Vec3){x, v.z, -y});
}

static inline Vec3 wy_raised(const Ground *ground, Vec3 world, double height) {
    return wy_add(world, ground->up == WARY_UP_Z ? (Vec3){0, 0, height} : (Vec3){0, height, 0});
}

// The same place in the world, moved to a height in the ground's frame.
static inline Vec3 wy_at_height(const Ground *ground, Vec3 world, double height) {
    Vec3 origin = wy_rules(ground)->origin;
    return ground->up == WARY_UP_Z ? (Vec3){world.x, world.y, origin.z + height}
                                   : (Vec3){world.x, origin.y + height, world.z};
}

// From cells of a tile to the ground's frame, and back.
static inline Vec2 wy_from_cells(const Ground *ground, const Tile *tile, double x, double y) {
    double cell = wy_rules(ground)->cell_size;
    return (Vec2){((double)tile->at[0] * TILE_CELLS + x) * cell, ((double)tile->at[1] * TILE_CELLS + y) * cell};
}

static inline Vec2 wy_to_cells(const Ground *ground, const int32_t tile[2], Vec2 point) {
    double cell = wy_rules(ground)->cell_size;
    return (Vec2){point.x / cell - (double)tile[0] * TILE_CELLS, point.y / cell - (double)tile[1] * TILE_CELLS};
}

static inline double wy_floor_at(const Ground *ground, const Tile *tile, const Patch *patch, Vec2 point) {
    if (patch->rise[0] == 0 && patch->rise[1] == 0) {
        return patch->floor;
    }
    Vec2 cells = wy_to_cells(ground, tile->at, point);
    return wy_patch_floor(patch, cells.x, cells.y);
}

static inline double wy_steepest_slope(const GroundRules *rules) {
    return wy_sin_degrees(rules->max_slope) / wy_cos_degrees(rules->max_slope);
}

// The most that a floor can rise from one cell's centre to the next.
static inline double wy_greatest_rise(const GroundRules *rules) {
    return rules->step_height + rules->cell_size * wy_steepest_slope(rules);
}

// The share of sound that a portal's or opening's panel lets through.
static inline double wy_panel_passes(const Ground *ground, uint32_t panel) {
    return ground->state->occluders.items[panel - 1].passes_sound;
}

// A tile depends on geometry and links up to this many cells beyond its outermost centres.
#define TILE_BORDER 2.5

// tile_cache.c

// The tiles within `margin` cells of the rectangle between two points of the ground's frame.
TileRange wy_tiles_around(const Ground *ground, Vec2 a, Vec2 b, double margin);

// Finds or builds a tile, which stays until wy_keep_under_cap(). NULL if memory ran out.
Tile *wy_tile_at(Ground *ground, int32_t x, int32_t y);
void wy_keep_under_cap(Ground *ground);

// tile_build.c

// NULL if memory ran out.
Tile *wy_build_tile(Ground *ground, int32_t x, int32_t y);
void wy_builder_free(Ground *ground);

// What the allocator adds to each block, and a tile's share of the buckets.
enum { BLOCK_OVERHEAD = 96 };

// area_build.c

// Gives a tile its areas. False if memory ran out.
bool wy_build_areas(Ground *ground, Tile *tile);

#endif
