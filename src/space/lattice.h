// Equal cells over a box, numbered by a stride for each axis. The outermost cells take in everything beyond them.
#ifndef WY_LATTICE_H
#define WY_LATTICE_H

#include "base/maths.h"
#include "space/tree.h"

// Each array is by axis, and is padded with zeros so that it loads as SIMD lanes.
typedef struct Lattice {
    float low[TREE_MAX_LANES];
    float cells_per_meter[TREE_MAX_LANES];
    float last[TREE_MAX_LANES]; // cell
    uint32_t stride[3];
} Lattice;

// Lays cells of at least `size` along one axis.
static inline void wy_lattice_cover(Lattice *lattice, uint32_t axis, float low, float high, double size) {
    double span = (double)high - low;
    size = wy_max(size, span / 0x1p30);
    lattice->low[axis] = low;
    lattice->cells_per_meter[axis] = (float)(1 / size);
    lattice->last[axis] = (float)floor(span / size);
    lattice->stride[axis] = 1;
}

#endif
