// All the kernels, for whichever SIMD wrapper was included first.
#ifndef WY_KERNEL_TABLE_H
#define WY_KERNEL_TABLE_H

#include "space/kernel_cast.h"
#include "space/kernel_grid.h"
#include "space/kernel_margin.h"
#include "space/kernel_walk.h"

static Kernels kernel_table(void) {
    return (Kernels){LANES, find_cells, query_grid, cast, visit_slots, visit_surfaces, clearance, piercing_depth};
}

#endif
