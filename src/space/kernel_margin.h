// How far a segment is from a mesh, or how deeply it pierces it, by the separating axis test. A segment and a triangle
// have four axes: the triangle's normal, and one across the segment and each edge.
#ifndef WY_KERNEL_MARGIN_H
#define WY_KERNEL_MARGIN_H

#include "space/kernel_walk.h"

// Along one axis, where they overlap if `value` is from 0 to `slant`. `bias` covers its rounding.
WY_INLINE Lanes gap_along(Lanes3 axis, Lanes axis_error, Lanes value, Lanes slant, Lanes bias) {
    Lanes outside = lanes_max(lanes_sub(lanes_splat(0), value), lanes_sub(value, slant));
    return lanes_div(lanes_add(outside, bias), lanes_add(lanes_sqrt(dot3(axis, axis)), axis_error));
}

// For each triangle, the metres between it and the beam along the axis that separates them best. If they overlap along
// all four it is negative: how far the beam must move to come free. `side` is the sign that the caller will rely on,
// 1 or -1, and rounding is counted against it. An unused lane gives NaN.
WY_INLINE Lanes leaf_gaps(const Beams *beams, const float *leaf, float side) {
    Crossings at = cross_leaf(beams, 0, leaf);
    Lanes bias = lanes_mul(crossing_error(beams, 0, at.size, CLEAR_MARGIN), lanes_splat(-2 * side));
    Lanes rounding = lanes_mul(at.size, lanes_splat(0x1p-18F));
    Lanes edge_error = lanes_mul(rounding, lanes_splat(beams->length[0] + 1));
    Lanes3 across_ab = cross3(at.direction, at.ab);
    Lanes3 across_ac = cross3(at.direction, at.ac);
    Lanes gap = gap_along(at.normal, lanes_mul(rounding, at.size), at.t, at.slant, bias);
    gap = lanes_max(gap, gap_along(across_ac, edge_error, at.u, at.slant, bias));
    gap = lanes_max(gap, gap_along(across_ab, edge_error, at.v, at.slant, bias));
    return lanes_max(gap, gap_along(sub3(across_ac, across_ab), edge_error, lanes_add(at.u, at.v), at.slant, bias));
}

// The least of `limit` and the lanes that are not NaN.
WY_INLINE float least_lane(Lanes lanes, float limit) {
    float values[LANES];
    lanes_store(values, lanes);
    for (int lane = 0; lane < LANES; lane++) {
        limit = values[lane] < limit ? values[lane] : limit;
    }
    return limit;
}

static float clearance(const Mesh *mesh, const Segment *segment, float most) {
    Beams beams;
    set_beam(&beams, 0, *segment);
    aim_beams(&beams, 1, most);
    Walk walk;
    start_walk(&walk, mesh->tree.items, first_node(mesh, &beams, 0, most));
    for (uint32_t leaf; most > 0 && next_leaf(&walk, &beams, 0, stretch_of(0, 1), &leaf);) {
        most = least_lane(leaf_gaps(&beams, leaf_at(mesh, leaf), 1), most);
    }
    return most;
}

static float piercing_depth(const Mesh *mesh, const Segment *segment, uint32_t leaf) {
    Beams beams;
    set_beam(&beams, 0, *segment);
    measure_beams(&beams, 1);
    return -least_lane(leaf_gaps(&beams, leaf_at(mesh, leaf), -1), 0);
}

#endif
