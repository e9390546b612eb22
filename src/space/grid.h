// The neighbour grid, rebuilt each step. It only narrows the search: a query returns every point that could pass the
// caller's exact test and few others, so its layout and SIMD width can never change a result.
#ifndef WY_GRID_H
#define WY_GRID_H

#include "base/alloc.h"
#include "base/maths.h"

// Layers keep big teams and items apart, so that a guard need not look through the other guards.
enum { GRID_LAYERS = 6, GRID_ALL_LAYERS = (1 << GRID_LAYERS) - 1, GRID_ABSENT = GRID_LAYERS };

typedef struct GridPoint {
    Vec3f position; // in metres, rounded from the actor's doubles; queries allow for that
    uint32_t layer; // or GRID_ABSENT
} GridPoint;

// A ball, or the part of it within a round cone whose apex is its centre.
typedef struct GridQuery {
    Vec3 center;
    Vec3f facing;       // of unit length
    float radius;       // may be infinite
    float cos_half_fov; // -1 for a ball
    float sin_half_fov;
    uint32_t layers; // a bit for each layer to search
} GridQuery;

enum { GRID_BATCH = 64 };

// Queries, each in a column, so that several are worked on at once.
typedef struct GridBatch {
    float center[3][GRID_BATCH], facing[3][GRID_BATCH];
    float radius[GRID_BATCH], cos_half_fov[GRID_BATCH], sin_half_fov[GRID_BATCH];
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
    batch->layers[i] = query->layers;
}

typedef struct Grid Grid;

// `up` is an enum wary_axis, and `simd` an enum wary_simd that wy_simd_choose() returned.
Grid *wy_grid_create(const Allocator *allocator, int32_t up, int32_t simd);
void wy_grid_destroy(Grid *grid);

// Sorts the points into cells sized for queries of about `typical_radius`. False if memory ran out.
bool wy_grid_build(Grid *grid, const GridPoint *points, uint32_t count, double typical_radius);

// The indices of the points present, in an order that keeps neighbours together.
const uint32_t *wy_grid_order(const Grid *grid, uint32_t *count);

// Replaces `found` with the indices of the points that may lie in the query, each once, in no fixed order. False if
// memory ran out. Any number of queries may run at once.
bool wy_grid_query(const Grid *grid, const GridQuery *query, Indices *found);

// The same for a batch, in the order of its queries. `askers`, unless it is NULL, gets the query of each point found.
bool wy_grid_query_batch(const Grid *grid, GridBatch *batch, Indices *found, Indices *askers);

#endif
