// A triangle mesh in its own frame: a tree whose leaves hold a triangle in each SIMD lane.
#ifndef WY_MESH_H
#define WY_MESH_H

#include "space/level.h"
#include "space/start_nodes.h"

// A leaf is LEAF_ROWS rows of lanes: x, y and z of each corner, then a length that no edge exceeds, even summed over
// its axes. Unused lanes are NaN, which fails every test.
enum { ROW_EDGE_BOUND = 9, LEAF_ROWS = 10 };

typedef struct Mesh {
    MeshInfo info;
    Tree tree;
    WY_ARRAY(float) leaves;
    uint32_t leaf_count;
    Box box;
    StartNodes start_nodes;
} Mesh;

// NULL if memory ran out.
Mesh *wy_mesh_create(const Allocator *allocator, const wary_mesh_def *def, double units_per_meter, uint32_t lanes);
void wy_mesh_visit(const Mesh *mesh, uint32_t lanes, TriangleFn *visit, void *context);
void wy_mesh_destroy(const Allocator *allocator, Mesh *mesh);

#endif
