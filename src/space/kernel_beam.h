// A segment in floats, tested against a node's boxes or a leaf's triangles all at once.
#ifndef WY_KERNEL_BEAM_H
#define WY_KERNEL_BEAM_H

#include "space/kernels.h"

typedef struct Lanes3 {
    Lanes x, y, z;
} Lanes3;

WY_INLINE Lanes3 splat3(const float xyz[3]) {
    return (Lanes3){lanes_splat(xyz[0]), lanes_splat(xyz[1]), lanes_splat(xyz[2])};
}

WY_INLINE Lanes3 load3(const float *rows) {
    return (Lanes3){lanes_load(rows), lanes_load(rows + LANES), lanes_load(rows + 2 * LANES)};
}

WY_INLINE Lanes3 sub3(Lanes3 a, Lanes3 b) {
    return (Lanes3){lanes_sub(a.x, b.x), lanes_sub(a.y, b.y), lanes_sub(a.z, b.z)};
}

WY_INLINE Lanes dot3(Lanes3 a, Lanes3 b) {
    return lanes_mul_add(a.x, b.x, lanes_mul_add(a.y, b.y, lanes_mul(a.z, b.z)));
}

WY_INLINE Lanes3 cross3(Lanes3 a, Lanes3 b) {
    return (Lanes3){lanes_mul_sub(a.y, b.z, lanes_mul(a.z, b.y)), lanes_mul_sub(a.z, b.x, lanes_mul(a.x, b.z)),
                    lanes_mul_sub(a.x, b.y, lanes_mul(a.y, b.x))};
}

// A segment rounded to floats, with the sizes that bound its rounding errors.
typedef struct Beam {
    float origin[3], direction[3];
    float distance; // of the origin from 0, summed over the axes
    float length;   // likewise
    float trim;     // as in Trimmed
} Beam;

WY_INLINE Beam beam_of(Segment segment) {
    Vec3f origin = wy_narrow(segment.origin);
    Vec3f way = wy_narrow(segment.direction);
    float length = sqrtf(way.x * way.x + way.y * way.y + way.z * way.z + 1e-12F);
    return (Beam){{origin.x, origin.y, origin.z},
                  {way.x, way.y, way.z},
                  fabsf(origin.x) + fabsf(origin.y) + fabsf(origin.z),
                  fabsf(way.x) + fabsf(way.y) + fabsf(way.z),
                  (float)RAY_END / length};
}

// A bit for each triangle that the beam may meet, and for each that it certainly does.
typedef struct Verdict {
    uint32_t maybe, surely;
} Verdict;

// wy_meet_triangle() in floats. `margin` is the least by which the hit clears the three edges and the two ends.
WY_INLINE Verdict test_leaf(const Beam *beam, const float *leaf) {
    Lanes3 corner = load3(leaf);
    Lanes3 ab = sub3(load3(leaf + 3 * LANES), corner);
    Lanes3 ac = sub3(load3(leaf + 6 * LANES), corner);
    Lanes3 direction = splat3(beam->direction);
    Lanes3 to_corner = sub3(corner, splat3(beam->origin));
    Lanes3 normal = cross3(ab, ac);
    Lanes3 sweep = cross3(to_corner, direction);
    Lanes sign = dot3(direction, normal);
    Lanes slant = lanes_flip(sign, sign);
    Lanes zero = lanes_splat(0);
    Lanes u = lanes_flip(dot3(sweep, ac), sign);
    Lanes v = lanes_sub(zero, lanes_flip(dot3(sweep, ab), sign));
    Lanes t = lanes_flip(dot3(to_corner, normal), sign);
    Lanes inside = lanes_min(lanes_min(u, v), lanes_sub(slant, lanes_add(u, v)));
    Lanes within = lanes_sub(lanes_min(t, lanes_sub(slant, t)), lanes_mul(slant, lanes_splat(beam->trim)));
    Lanes margin = lanes_min(inside, within);

    Lanes size = lanes_load(leaf + ROW_EDGE_BOUND * LANES);
    Lanes reach = lanes_add(size, lanes_splat(beam->length));
    Lanes drift = lanes_mul_add(reach, lanes_splat(0x1p-18F), lanes_splat(beam->distance * 0x1p-22F));
    Lanes error = lanes_mul(drift, lanes_mul(size, reach));
    return (Verdict){lanes_at_most(zero, lanes_add(margin, error)), lanes_at_most(error, margin)};
}

// The beam as box tests want it: t = plane * scale - shift, with the shifts widening each box by more than rounding.
typedef struct Slabs {
    Lanes scale[3], entry_shift[3], exit_shift[3];
    Lanes first, last;
    uint32_t entry_row[3], exit_row[3]; // in words
} Slabs;

WY_INLINE void aim_axis(Slabs *slabs, const Beam *beam, uint32_t axis) {
    float direction = beam->direction[axis];
    float scale = 1 / (fabsf(direction) > 1e-18F ? direction : 1e-18F);
    float shift = beam->origin[axis] * scale;
    float padding = (beam->distance + beam->length + 1e-6F) * 0x1p-20F * fabsf(scale);
    uint32_t backwards = scale < 0;
    slabs->scale[axis] = lanes_splat(scale);
    slabs->entry_shift[axis] = lanes_splat(shift + padding);
    slabs->exit_shift[axis] = lanes_splat(shift - padding);
    slabs->entry_row[axis] = (axis + ROW_HIGH * backwards) * LANES;
    slabs->exit_row[axis] = (axis + ROW_HIGH * (1 - backwards)) * LANES;
}

WY_INLINE void aim(Slabs *slabs, const Beam *beam) {
    aim_axis(slabs, beam, 0);
    aim_axis(slabs, beam, 1);
    aim_axis(slabs, beam, 2);
    slabs->first = lanes_splat(0);
    slabs->last = lanes_splat(1);
}

WY_INLINE Lanes entry_at(const Slabs *slabs, const NodeWord *node, int axis) {
    return lanes_mul_sub(lanes_load(&node[slabs->entry_row[axis]].plane), slabs->scale[axis], slabs->entry_shift[axis]);
}

WY_INLINE Lanes exit_at(const Slabs *slabs, const NodeWord *node, int axis) {
    return lanes_mul_sub(lanes_load(&node[slabs->exit_row[axis]].plane), slabs->scale[axis], slabs->exit_shift[axis]);
}

// A bit for each child whose box the beam may touch.
WY_INLINE uint32_t test_node(const Slabs *slabs, const NodeWord *node) {
    Lanes first = lanes_max(lanes_max(entry_at(slabs, node, 0), entry_at(slabs, node, 1)),
                            lanes_max(entry_at(slabs, node, 2), slabs->first));
    Lanes last = lanes_min(lanes_min(exit_at(slabs, node, 0), exit_at(slabs, node, 1)),
                           lanes_min(exit_at(slabs, node, 2), slabs->last));
    return lanes_at_most(first, last);
}

// A search of one tree, which gives its leaves one at a time.
typedef struct Walk {
    const NodeWord *root;
    uint32_t *top;
} Walk;

enum { WALK_STACK = TREE_MAX_DEPTH * LANES };

WY_INLINE Walk start_walk(const NodeWord *root, uint32_t stack[WALK_STACK]) {
    stack[0] = 0;
    return (Walk){root, stack + 1};
}

WY_INLINE bool next_leaf(Walk *walk, const uint32_t *stack, const Slabs *slabs, uint32_t *leaf) {
    while (walk->top != stack) {
        uint32_t child = *--walk->top;
        for (;;) {
            if (child & TREE_LEAF) {
                *leaf = child - TREE_LEAF;
                return true;
            }
            const NodeWord *node = walk->root + child;
            uint32_t touched = test_node(slabs, node);
            if (touched == 0) {
                break;
            }
            child = node[ROW_CHILDREN * LANES + wy_lowest_bit(touched)].child;
            while ((touched &= touched - 1) != 0) {
                *walk->top++ = node[ROW_CHILDREN * LANES + wy_lowest_bit(touched)].child;
            }
        }
    }
    return false;
}

#endif
