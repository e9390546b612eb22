// The neighbour grid, rebuilt each step. It only narrows the search: a query returns every point that could pass the
// caller's exact test and few others, so its layout and SIMD width can never change a result.
#ifndef WY_GRID_H
#define WY_GRID_H

#include "base/alloc.h"
#include "base/ids.h"
#include "base/maths.h"
#include "space/tree.h"

// Layers keep big teams, items and large actors apart, so that a guard need not look through the other guards.
enum { GRID_LAYERS = 7, GRID_ALL_LAYERS = (1 << GRID_LAYERS) - 1, GRID_ABSENT = GRID_LAYERS };

typedef struct GridPoint {
    Vec3f position; // in metres, rounded from the actor's doubles; queries allow for that
    uint32_t layer; // or GRID_ABSENT
} GridPoint;

// A ball, or the part of it that is within a round cone whose apex is its centre, or within `all_round` of that.
typedef struct GridQuery {
    Vec3 center;
    Vec3f facing;       // of unit length
    float radius;       // may be infinite
    float cos_half_fov; // -1 for a ball
    float sin_half_fov;
    float all_round; // at most `radius`
    uint32_t layers; // a bit for each layer to search
} GridQuery;

// A radius that is inclusive up to the usual tolerance.
static inline float wy_grid_radius(double radius) {
    return (float)(radius * (1 + 2 * WY_TOLERANCE));
}

static inline GridQuery wy_grid_ball(Vec3 center, double radius) {
    return (GridQuery){.center = center,
                       .facing = {1, 0, 0},
                       .radius = wy_grid_radius(radius),
                       .cos_half_fov = -1,
                       .layers = GRID_ALL_LAYERS};
}

enum { GRID_BATCH = 64 };

// Queries, each in a column, so that several are worked on at once.
typedef struct GridBatch {
    float center[3][GRID_BATCH], facing[3][GRID_BATCH];
    float radius[GRID_BATCH], cos_half_fov[GRID_BATCH], sin_half_fov[GRID_BATCH], all_round[GRID_BATCH];
    uint32_t layers[GRID_BATCH];
    uint32_t count;
} GridBatch;

WY_INLINE void wy_grid_put(GridBatch *batch, uint32_t i, const GridQuery *query) {
    batch->center[0][i] = (float)query->center.x;
    batch->center[1][i] = (float)query->center.y;
    batch->center[2][i] = (float)query->center.z;
    batch->facing[0][i] = query->facing.x;
    batch->facing[1][i] = query->facing.y;
    batch->facing[2][i] = query->facing.z;
    batch->radius[i] = query->radius;
    batch->cos_half_fov[i] = query->cos_half_fov;
    batch->sin_half_fov[i] = query->sin_half_fov;
    batch->all_round[i] = query->all_round;
    batch->layers[i] = query->layers;
}

typedef struct Grid Grid;

// `up` is an enum wary_axis, and `simd` an enum wary_simd that wy_simd_choose() returned.
Grid *wy_grid_create(const Allocator *allocator, int32_t up, int32_t simd);
void wy_grid_destroy(Grid *grid);

// Sorts the points of these runs, which are in order, into cells sized for queries of about `typical_radius`. False if
// memory ran out.
bool wy_grid_build(Grid *grid, const GridPoint *points, const SlotRun *runs, uint32_t run_count, double typical_radius);

// Empties the grid, and gives back its memory.
void wy_grid_clear(Grid *grid);

// A bit for each layer that has points.
uint32_t wy_grid_layers(const Grid *grid);

// A query that holds every point within `reach` of a box, which may be endless.
GridQuery wy_grid_near_box(const Grid *grid, const Box *box, double reach);

// Replaces `found` with the indices of the points that may lie in the query, each once, in no fixed order. False if
// memory ran out. Any number of queries may run at once.
bool wy_grid_query(const Grid *grid, const GridQuery *query, Indices *found);

// The same for a batch, in the order of its queries. `askers`, unless it is NULL, gets the query of each point found.
bool wy_grid_query_batch(const Grid *grid, GridBatch *batch, Indices *found, Indices *askers);

#endif
