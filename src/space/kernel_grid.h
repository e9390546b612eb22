// A grid query: the cells under the cone's bounding box, then a range and cone test on several points at once.
#ifndef WY_KERNEL_GRID_H
#define WY_KERNEL_GRID_H

#include "space/grid_parts.h"
#include "space/kernel_maths.h"

// The query, widened by more than rounding and the caller's tolerance can add up to.
typedef struct Sieve {
    Lanes3 center, facing;
    Lanes radius, cosine, slack;
} Sieve;

static void find_cells(const Grid *grid, const GridPoint *points, uint32_t count, uint32_t *cells) {
    const Lattice lattice = grid->lattice; // a copy, which the stores below cannot alias
    uint32_t mask = grid->cells - 1;
    for (uint32_t i = 0; i < count; i++) {
        if (points[i].layer < GRID_ABSENT) {
            Vec3f at = points[i].position;
            cells[i] = cell_number(&lattice, lanes_of(at.x, at.y, at.z)) & mask;
        }
    }
}

// How far the cone reaches along each axis, whose cosines with its facing are `toward`.
WY_INLINE Lanes cone_reach(const GridQuery *query, const Sieve *sieve, Lanes toward) {
    Lanes zero = lanes_splat(0);
    Lanes cosine = lanes_splat(query->cos_half_fov);
    toward = lanes_min(toward, cosine); // an axis inside the cone is as good as one on its rim
    Lanes aside = lanes_sqrt(magnitude(lanes_mul_sub(toward, toward, lanes_splat(1))));
    Lanes rim = lanes_mul_add(aside, lanes_splat(query->sin_half_fov), lanes_mul(toward, cosine));
    return lanes_mul_add(lanes_add(lanes_max(rim, zero), lanes_splat(0.005F)), sieve->radius, sieve->slack);
}

// Adds the points from place `first` up to `end` that pass the sieve.
WY_INLINE bool sift(const Grid *grid, const Sieve *sieve, uint32_t first, uint32_t end, Indices *found) {
    if (!WY_RESERVE_MORE(&grid->allocator, *found, end - first + LANES)) {
        return false;
    }
    uint32_t *next = found->items + found->count;
    uint32_t place = first;
    do {
        const float *x = grid->coordinates.items + place;
        Lanes3 point = {lanes_load(x), lanes_load(x + grid->pitch), lanes_load(x + 2 * (size_t)grid->pitch)};
        Lanes3 offset = sub3(point, sieve->center);
        Lanes distance = lanes_sqrt(dot3(offset, offset));
        uint32_t passed =
            lanes_at_most(distance, sieve->radius) &
            lanes_at_most(lanes_mul_sub(distance, sieve->cosine, sieve->slack), dot3(offset, sieve->facing));
        passed &= (1U << (end - place < LANES ? end - place : LANES)) - 1;
        next += lanes_pack(next, grid->sorted.items + place, passed);
        place += LANES;
    } while (place < end);
    found->count = (uint32_t)(next - found->items);
    return true;
}

// Sifts a run of cells, which may wrap around the end of the table.
WY_INLINE bool sift_cells(const Grid *grid, const Sieve *sieve, const uint32_t *starts, uint32_t first, uint32_t count,
                          Indices *found) {
    first &= grid->cells - 1;
    if (first + count <= grid->cells) {
        return sift(grid, sieve, starts[first], starts[first + count], found);
    }
    return sift(grid, sieve, starts[first], starts[grid->cells], found) &&
           sift(grid, sieve, starts[0], starts[first + count - grid->cells], found);
}

// The cells to search: a run of `length` from `first`, repeated over further rows and floors.
typedef struct CellBlock {
    uint32_t first, length, more_rows, more_floors;
} CellBlock;

// Where runs would overlap they are joined, so that no point is found twice.
WY_INLINE CellBlock block_of(const Grid *grid, const uint32_t *low, const uint32_t *high) {
    uint64_t row = grid->lattice.stride[grid->across];
    uint64_t storey = grid->lattice.stride[grid->upward];
    uint32_t first = (uint32_t)(low[0] + low[grid->across] * row + low[grid->upward] * storey);
    uint32_t more_rows = high[grid->across] - low[grid->across];
    uint32_t more_floors = high[grid->upward] - low[grid->upward];
    uint64_t run = high[0] - low[0] + 1;
    uint64_t over_rows = run + more_rows * row;
    uint64_t over_floors = over_rows + more_floors * storey;
    if (over_floors > grid->cells) {
        return (CellBlock){0, grid->cells, 0, 0};
    }
    if (more_floors > 0 && over_rows > storey) {
        return (CellBlock){first, (uint32_t)over_floors, 0, 0};
    }
    if (run > row) {
        return (CellBlock){first, (uint32_t)over_rows, 0, more_floors};
    }
    return (CellBlock){first, (uint32_t)run, more_rows, more_floors};
}

static bool query_grid(const Grid *grid, const GridQuery *query, Indices *found) {
    Vec3f center = wy_narrow(query->center);
    Vec3f facing = query->cos_half_fov > -1 ? query->facing : (Vec3f){0, 0, 0};
    float slack = (fabsf(center.x) + fabsf(center.y) + fabsf(center.z)) * 0x1p-21F + 1e-5F;
    float radius = (query->radius < 1e18F ? query->radius : 1e18F) * 1.00001F;
    Sieve sieve = {{lanes_splat(center.x), lanes_splat(center.y), lanes_splat(center.z)},
                   {lanes_splat(facing.x), lanes_splat(facing.y), lanes_splat(facing.z)},
                   lanes_splat(radius + slack),
                   lanes_splat(query->cos_half_fov - 1e-5F),
                   lanes_splat(slack)};

    Lanes apex = lanes_of(center.x, center.y, center.z);
    Lanes toward = lanes_of(facing.x, facing.y, facing.z);
    uint32_t low[LANES];
    uint32_t high[LANES];
    locate(low, &grid->lattice, lanes_sub(apex, cone_reach(query, &sieve, lanes_sub(lanes_splat(0), toward))));
    locate(high, &grid->lattice, lanes_add(apex, cone_reach(query, &sieve, toward)));
    CellBlock block = block_of(grid, low, high);

    for (uint32_t layers = query->layers & grid->layers; layers != 0; layers &= layers - 1) {
        const uint32_t *starts = grid->starts.items + grid->table[wy_lowest_bit(layers)];
        for (uint32_t storey = 0; storey <= block.more_floors; storey++) {
            uint32_t first = block.first + storey * grid->lattice.stride[grid->upward];
            for (uint32_t row = 0; row <= block.more_rows; row++, first += grid->lattice.stride[grid->across]) {
                if (!sift_cells(grid, &sieve, starts, first, block.length, found)) {
                    return false;
                }
            }
        }
    }
    return true;
}

#endif
