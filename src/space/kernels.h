// The loops that are compiled once for each SIMD path, from the kernel_*.h files. They work in floats and only rule
// out what certainly fails, or accept what certainly passes, so all paths give the same answers.
#ifndef WY_KERNELS_H
#define WY_KERNELS_H

#include "space/forest.h"
#include "space/grid.h"
#include "space/shapes.h"

typedef void SlotFn(void *context, uint32_t slot);

// Takes how far along the ray a triangle is, and returns how far along it others are still of interest.
typedef double SurfaceFn(void *context, double t);

typedef struct Kernels {
    uint32_t lanes;
    void (*find_cells)(const Grid *grid, const GridPoint *points, uint32_t count, uint32_t *cells);
    bool (*query_grid)(const Grid *grid, GridBatch *batch, Indices *found, Indices *askers);
    uint32_t (*cast)(const Level *level, Ray *rays, uint32_t count);
    // Visits every slot whose box may come within `widening` metres of the segment, and perhaps others.
    void (*visit_slots)(const Forest *forest, const Segment *segment, float widening, SlotFn *visit, void *context);
    // Visits the triangles of a mesh occluder that the ray meets: at least those from `after` on.
    void (*visit_surfaces)(const Placed *placed, const Ray *ray, double after, SurfaceFn *visit, void *context);
    // No more than the distance from a segment to a mesh, nor than `most`. It is not above 0 if they touch.
    float (*clearance)(const Mesh *mesh, const Segment *segment, float most);
    // No more than how far the segment's ends can move while it still pierces a triangle of the leaf; 0 if it does not.
    float (*piercing_depth)(const Mesh *mesh, const Segment *segment, uint32_t leaf);
} Kernels;

// For a path that wy_simd_choose() returned.
Kernels wy_kernels(int32_t simd);

Kernels wy_kernels_4(void);
Kernels wy_kernels_8(void);

#endif
