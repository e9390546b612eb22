// Vectors whose every coordinate is a row of lanes.
#ifndef WY_KERNEL_MATHS_H
#define WY_KERNEL_MATHS_H

#include "space/kernels.h"

typedef struct Lanes3 {
    Lanes x, y, z;
} Lanes3;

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

WY_INLINE Lanes magnitude(Lanes a) {
    return lanes_flip(a, a);
}

// The cell on each axis, for a point whose lanes are x, y and z. It never falls as a coordinate rises.
WY_INLINE void locate(uint32_t cell[LANES], const Lattice *lattice, Lanes point) {
    Lanes cells = lanes_mul(lanes_sub(point, lanes_load(lattice->low)), lanes_load(lattice->cells_per_meter));
    lanes_truncate(cell, lanes_min(lanes_max(cells, lanes_splat(0)), lanes_load(lattice->last)));
}

WY_INLINE uint32_t cell_number(const Lattice *lattice, Lanes point) {
    uint32_t cell[LANES];
    locate(cell, lattice, point);
    return cell[0] * lattice->stride[0] + cell[1] * lattice->stride[1] + cell[2] * lattice->stride[2];
}

#endif
