// A triangle mesh in its own frame: a tree whose leaves hold a triangle in each SIMD lane.
#ifndef WY_MESH_H
#define WY_MESH_H

#include "space/level.h"
#include "space/tree.h"

// A leaf is LEAF_ROWS rows of lanes: x, y and z of each corner, then a length that no edge exceeds, even summed over
// its axes. Unused lanes are NaN, which fails every test.
enum { ROW_EDGE_BOUND = 9, LEAF_ROWS = 10 };

typedef struct Mesh {
    MeshInfo info;
    Tree tree;
    WY_ARRAY(float) leaves;
    uint32_t leaf_count;
    Box box;
} Mesh;

// Fills in all but the name. False if memory ran out, and then there is nothing to free.
bool wy_mesh_build(const Allocator *allocator, Mesh *mesh, const wary_mesh_def *def, double units_per_meter,
                   uint32_t lanes);
void wy_mesh_free(const Allocator *allocator, Mesh *mesh);

#endif
