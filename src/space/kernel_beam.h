// Segments in floats, each tested against a node's boxes or a leaf's triangles all at once.
#ifndef WY_KERNEL_BEAM_H
#define WY_KERNEL_BEAM_H

#include "space/kernel_maths.h"

enum { BEAMS = 64 };

// A batch of segments, each in a column.
typedef struct Beams {
    float origin[3][BEAMS], direction[3][BEAMS];
    // These follow from measure_beams().
    float length[BEAMS]; // summed over the axes
    float drift[BEAMS];  // more than rounding can have moved the origin
    float trim[BEAMS];   // as in Trimmed
    // These follow from aim_beams(). A plane is at t = plane * scale - shift, moved outwards by more than rounding.
    float scale[3][BEAMS], low_shift[3][BEAMS], high_shift[3][BEAMS];
} Beams;

WY_INLINE Lanes3 splat3(const float rows[3][BEAMS], size_t i) {
    return (Lanes3){lanes_splat(rows[0][i]), lanes_splat(rows[1][i]), lanes_splat(rows[2][i])};
}

WY_INLINE void set_beam(Beams *beams, size_t i, Segment segment) {
    beams->origin[0][i] = (float)segment.origin.x;
    beams->origin[1][i] = (float)segment.origin.y;
    beams->origin[2][i] = (float)segment.origin.z;
    beams->direction[0][i] = (float)segment.direction.x;
    beams->direction[1][i] = (float)segment.direction.y;
    beams->direction[2][i] = (float)segment.direction.z;
}

WY_INLINE Lanes taxicab3(Lanes3 v) {
    return lanes_add(lanes_add(magnitude(v.x), magnitude(v.y)), magnitude(v.z));
}

static void measure_beams(Beams *beams, size_t count) {
    for (size_t i = count; i % LANES != 0; i++) {
        set_beam(beams, i, (Segment){{0, 0, 0}, {0, 0, 0}});
    }
    for (size_t i = 0; i < count; i += LANES) {
        Lanes3 origin = {lanes_load(&beams->origin[0][i]), lanes_load(&beams->origin[1][i]),
                         lanes_load(&beams->origin[2][i])};
        Lanes3 way = {lanes_load(&beams->direction[0][i]), lanes_load(&beams->direction[1][i]),
                      lanes_load(&beams->direction[2][i])};
        Lanes length = lanes_sqrt(lanes_add(dot3(way, way), lanes_splat(1e-12F)));
        lanes_store(&beams->length[i], taxicab3(way));
        lanes_store(&beams->drift[i], lanes_mul(taxicab3(origin), lanes_splat(0x1p-22F)));
        lanes_store(&beams->trim[i], lanes_div(lanes_splat((float)RAY_END), length));
    }
}

// Readies the beams for box tests, as if every box were `widening` metres larger on each side. It measures them too.
static void aim_beams(Beams *beams, size_t count, float widening) {
    measure_beams(beams, count);
    for (size_t i = 0; i < count; i += LANES) {
        Lanes padding =
            lanes_mul_add(lanes_load(&beams->length[i]), lanes_splat(0x1p-20F),
                          lanes_mul_add(lanes_load(&beams->drift[i]), lanes_splat(4), lanes_splat(widening + 1e-12F)));
        for (int axis = 0; axis < 3; axis++) {
            Lanes origin = lanes_load(&beams->origin[axis][i]);
            Lanes way = lanes_load(&beams->direction[axis][i]);
            Lanes scale = lanes_flip(lanes_div(lanes_splat(1), lanes_max(magnitude(way), lanes_splat(1e-18F))), way);
            lanes_store(&beams->scale[axis][i], scale);
            lanes_store(&beams->low_shift[axis][i], lanes_mul(lanes_add(origin, padding), scale));
            lanes_store(&beams->high_shift[axis][i], lanes_mul(lanes_sub(origin, padding), scale));
        }
    }
}

// A bit for each triangle that the beam may meet, and for each that it certainly does.
typedef struct LeafHits {
    uint32_t maybe, surely;
} LeafHits;

// Where a beam's line crosses the plane of each triangle of a leaf. `u` and `v` are barycentric coordinates, and `t`
// is the way along the beam. All three are multiplied by `slant`, which saves dividing.
typedef struct Crossings {
    Lanes3 ab, ac, normal, direction;
    Lanes u, v, t, slant;
    Lanes size; // no edge is longer
} Crossings;

WY_INLINE Crossings cross_leaf(const Beams *beams, size_t i, const float *leaf) {
    Lanes3 corner = load3(leaf);
    Crossings at;
    at.ab = sub3(load3(leaf + 3 * LANES), corner);
    at.ac = sub3(load3(leaf + 6 * LANES), corner);
    at.direction = splat3(beams->direction, i);
    at.normal = cross3(at.ab, at.ac);
    Lanes3 to_corner = sub3(corner, splat3(beams->origin, i));
    Lanes3 sweep = cross3(to_corner, at.direction);
    Lanes sign = dot3(at.direction, at.normal);
    at.slant = magnitude(sign);
    at.u = lanes_flip(dot3(sweep, at.ac), sign);
    at.v = lanes_sub(lanes_splat(0), lanes_flip(dot3(sweep, at.ab), sign));
    at.t = lanes_flip(dot3(to_corner, at.normal), sign);
    at.size = lanes_load(leaf + ROW_EDGE_BOUND * LANES);
    return at;
}

// More than rounding can have changed those numbers, for triangles within `apart` metres of the beam.
WY_INLINE Lanes crossing_error(const Beams *beams, size_t i, Lanes size, float apart) {
    Lanes reach = lanes_add(size, lanes_splat(apart > 0 ? beams->length[i] + apart : beams->length[i]));
    Lanes drift = lanes_mul_add(reach, lanes_splat(0x1p-18F), lanes_splat(beams->drift[i]));
    return lanes_mul(drift, lanes_mul(size, reach));
}

// wy_meet_triangle() in floats. `room` is the least by which the hit clears the three edges and the two ends.
WY_INLINE LeafHits test_leaf(const Beams *beams, size_t i, const float *leaf) {
    Crossings at = cross_leaf(beams, i, leaf);
    Lanes inside = lanes_min(lanes_min(at.u, at.v), lanes_sub(at.slant, lanes_add(at.u, at.v)));
    Lanes within =
        lanes_sub(lanes_min(at.t, lanes_sub(at.slant, at.t)), lanes_mul(at.slant, lanes_splat(beams->trim[i])));
    Lanes room = lanes_min(inside, within);
    Lanes error = crossing_error(beams, i, at.size, 0);
    return (LeafHits){lanes_at_most(lanes_splat(0), lanes_add(room, error)), lanes_at_most(error, room)};
}

// The values of t from `first` to `last`.
typedef struct Stretch {
    Lanes first, last;
} Stretch;

WY_INLINE Stretch stretch_of(double first, double last) {
    return (Stretch){lanes_splat((float)first), lanes_splat((float)last)};
}

WY_INLINE Stretch clip_to_slab(Stretch stretch, const Beams *beams, size_t i, const NodeWord *node, int axis) {
    Lanes scale = lanes_splat(beams->scale[axis][i]);
    Lanes low =
        lanes_mul_sub(lanes_load(&node[(ROW_LOW + axis) * LANES].plane), scale, lanes_splat(beams->low_shift[axis][i]));
    Lanes high = lanes_mul_sub(lanes_load(&node[(ROW_HIGH + axis) * LANES].plane), scale,
                               lanes_splat(beams->high_shift[axis][i]));
    return (Stretch){lanes_max(stretch.first, lanes_min(low, high)), lanes_min(stretch.last, lanes_max(low, high))};
}

// Pushes each child whose box that stretch of the beam may touch, and returns how many.
WY_INLINE uint32_t push_children(uint32_t *stack, const Beams *beams, size_t i, const NodeWord *node, Stretch stretch) {
    stretch = clip_to_slab(stretch, beams, i, node, 0);
    stretch = clip_to_slab(stretch, beams, i, node, 1);
    stretch = clip_to_slab(stretch, beams, i, node, 2);
    return lanes_pack(stack, &node[ROW_CHILDREN * LANES].child, lanes_at_most(stretch.first, stretch.last));
}

// Where a search of the mesh starts: at its cell's node if the beam is short, else at the root.
WY_INLINE uint32_t first_node(const Mesh *mesh, const Beams *beams, size_t i, float widening) {
    const StartNodes *start_nodes = &mesh->start_nodes;
    Lanes origin = lanes_of(beams->origin[0][i], beams->origin[1][i], beams->origin[2][i]);
    Lanes way = lanes_of(beams->direction[0][i], beams->direction[1][i], beams->direction[2][i]);
    uint32_t node =
        start_nodes->first + cell_number(&start_nodes->lattice, lanes_mul_add(way, lanes_splat(0.5F), origin));
    return beams->trim[i] >= (float)RAY_END / (SHORT_RAY - 2 * widening) ? node : 0;
}

WY_INLINE const float *leaf_at(const Mesh *mesh, uint32_t leaf) {
    return mesh->leaves.items + (size_t)leaf * LEAF_ROWS * LANES;
}

#endif
