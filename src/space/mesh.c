#include "space/mesh.h"

#include "space/shapes.h"

#include <string.h>

typedef struct Triangle {
    float corners[3][3];
} Triangle;

typedef struct Builder {
    const Allocator *allocator;
    Mesh *mesh;
    const wary_mesh_def *def;
    double units_per_meter;
    uint32_t lanes;
} Builder;

static Triangle read_triangle(const Builder *builder, uint32_t index) {
    const wary_mesh_def *def = builder->def;
    Triangle triangle;
    for (size_t corner = 0; corner < 3; corner++) {
        size_t vertex = def->indices ? def->indices[(size_t)index * 3 + corner] : (size_t)index * 3 + corner;
        float *point = triangle.corners[corner];
        memcpy(point, (const unsigned char *)def->vertices + vertex * def->vertex_stride, 3 * sizeof *point);
        for (int axis = 0; axis < 3; axis++) {
            double meters = point[axis] / builder->units_per_meter;
            point[axis] = (float)wy_clamp(meters, -WARY_MAX_COORDINATE, WARY_MAX_COORDINATE);
        }
    }
    return triangle;
}

static Vec3 edge(const Triangle *triangle, int corner) {
    const float *from = triangle->corners[corner];
    const float *to = triangle->corners[(corner + 1) % 3];
    return (Vec3){(double)to[0] - from[0], (double)to[1] - from[1], (double)to[2] - from[2]};
}

static bool has_area(const Triangle *triangle) {
    Vec3 normal = wy_cross(edge(triangle, 0), edge(triangle, 1));
    return wy_dot(normal, normal) > 0;
}

static float edge_bound(const Triangle *triangle) {
    double bound = 1e-9; // keeps the error bounds that it scales from underflowing
    for (int corner = 0; corner < 3; corner++) {
        bound = wy_max(bound, wy_taxicab(edge(triangle, corner)));
    }
    return (float)bound;
}

static Box triangle_box(const Triangle *triangle) {
    const float(*corners)[3] = triangle->corners;
    Box box;
    for (int axis = 0; axis < 3; axis++) {
        box.low[axis] = (float)wy_min(corners[0][axis], wy_min(corners[1][axis], corners[2][axis]));
        box.high[axis] = (float)wy_max(corners[0][axis], wy_max(corners[1][axis], corners[2][axis]));
    }
    return box;
}

static uint64_t hash_triangle(uint64_t hash, const Triangle *triangle) {
    for (int corner = 0; corner < 3; corner++) {
        uint32_t bits[3];
        memcpy(bits, triangle->corners[corner], sizeof bits);
        hash = wy_hash(hash ^ bits[0], (uint64_t)bits[1] << 32 | bits[2]);
    }
    return hash;
}

static bool store_leaf(void *context, const TreeItem *items, uint32_t count, uint32_t *number) {
    const Builder *builder = context;
    Mesh *mesh = builder->mesh;
    uint32_t lanes = builder->lanes;
    if (!WY_RESERVE_MORE(builder->allocator, mesh->leaves, LEAF_ROWS * lanes)) {
        return false;
    }
    float *leaf = &mesh->leaves.items[mesh->leaves.count];
    for (uint32_t i = 0; i < LEAF_ROWS * lanes; i++) {
        leaf[i] = NAN;
    }
    for (uint32_t lane = 0; lane < count; lane++) {
        Triangle triangle = read_triangle(builder, items[lane].index);
        for (uint32_t row = 0; row < ROW_EDGE_BOUND; row++) {
            leaf[row * lanes + lane] = triangle.corners[row / 3][row % 3];
        }
        leaf[ROW_EDGE_BOUND * lanes + lane] = edge_bound(&triangle);
    }
    mesh->leaves.count += LEAF_ROWS * lanes;
    *number = mesh->leaf_count++;
    return true;
}

static bool build(Builder *builder, TreeItem *items) {
    Mesh *mesh = builder->mesh;
    mesh->info.triangle_count = builder->def->triangle_count;
    uint32_t count = 0;
    for (uint32_t index = 0; index < mesh->info.triangle_count; index++) {
        Triangle triangle = read_triangle(builder, index);
        mesh->info.fingerprint = hash_triangle(mesh->info.fingerprint, &triangle);
        if (has_area(&triangle)) {
            items[count++] = (TreeItem){triangle_box(&triangle), index};
        }
    }
    mesh->info.kept_count = count;
    mesh->box = wy_items_box(items, count);
    TreePlan plan = {builder->allocator, builder->lanes, builder->lanes, store_leaf, builder};
    return wy_tree_build(&mesh->tree, &plan, items, count) &&
           wy_start_nodes_build(&mesh->start_nodes, &mesh->tree, &plan, &mesh->box, mesh->leaf_count);
}

Mesh *wy_mesh_create(const Allocator *allocator, const wary_mesh_def *def, double units_per_meter, uint32_t lanes) {
    Mesh *mesh = wy_allocate_zeroed(allocator, sizeof *mesh);
    TreeItem *items = wy_allocate(allocator, (uint64_t)def->triangle_count * sizeof *items);
    if (!mesh || !items || !build(&(Builder){allocator, mesh, def, units_per_meter, lanes}, items)) {
        wy_mesh_destroy(allocator, mesh);
        mesh = NULL;
    }
    wy_free(allocator, items);
    return mesh;
}

void wy_mesh_visit(const Mesh *mesh, uint32_t lanes, TriangleFn *visit, void *context) {
    for (uint32_t leaf = 0; leaf < mesh->leaf_count; leaf++) {
        const float *rows = &mesh->leaves.items[(size_t)leaf * LEAF_ROWS * lanes];
        for (uint32_t lane = 0; lane < lanes && !isnan(rows[lane]); lane++) {
            float corners[ROW_EDGE_BOUND];
            for (uint32_t row = 0; row < ROW_EDGE_BOUND; row++) {
                corners[row] = rows[row * lanes + lane];
            }
            visit(context, corners);
        }
    }
}

void wy_mesh_destroy(const Allocator *allocator, Mesh *mesh) {
    if (mesh) {
        WY_RELEASE(allocator, mesh->tree);
        WY_RELEASE(allocator, mesh->leaves);
        wy_free(allocator, mesh);
    }
}
