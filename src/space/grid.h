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
    Vec3f facing;       // of unit length; unused for a ball
    float radius;       // may be infinite
    float cos_half_fov; // -1 for a ball
    float sin_half_fov;
    uint32_t layers; // a bit for each layer to search
} GridQuery;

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

#endif
