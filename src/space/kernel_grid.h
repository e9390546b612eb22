// A grid query: the cells under the cone's bounding box, then a range and cone test on several points at once.
#ifndef WY_KERNEL_GRID_H
#define WY_KERNEL_GRID_H

#include "space/grid_parts.h"
#include "space/kernel_beam.h"

// The query, widened by more than rounding and the caller's tolerance can add up to.
typedef struct Sieve {
    Lanes3 center, facing;
    Lanes radius, cosine, slack;
} Sieve;

typedef struct CellSpan {
    uint32_t first, more;
} CellSpan;

// How far a cone of length 1 reaches along an axis whose cosine with its facing is `toward`.
WY_INLINE float cone_reach(const GridQuery *query, float toward, float aside) {
    float rim = toward * query->cos_half_fov + aside * query->sin_half_fov;
    float on_axis = (float)(toward >= query->cos_half_fov);
    return (rim > on_axis ? rim : on_axis) + 0.005F;
}

WY_INLINE CellSpan span_on(const GridAxis *axis, const GridQuery *query, float center, float toward, float radius,
                           float slack) {
    float aside = sqrtf(fabsf(1 - toward * toward));
    uint32_t first = wy_cell_on(axis, center - (radius * cone_reach(query, -toward, aside) + slack));
    uint32_t last = wy_cell_on(axis, center + (radius * cone_reach(query, toward, aside) + slack));
    return (CellSpan){first, last - first};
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
        const uint32_t *indices = grid->sorted.items + place;
        for (uint32_t lane = 0; lane < LANES; lane++) {
            *next = indices[lane];
            next += passed >> lane & 1;
        }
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
WY_INLINE CellBlock block_of(const Grid *grid, CellSpan along, CellSpan across, CellSpan upward) {
    uint64_t row = grid->axes[ACROSS].stride;
    uint64_t storey = grid->axes[UPWARD].stride;
    uint32_t first = (uint32_t)(along.first + across.first * row + upward.first * storey);
    uint64_t run = along.more + 1;
    uint64_t over_rows = run + across.more * row;
    uint64_t over_floors = over_rows + upward.more * storey;
    if (over_floors > grid->cells) {
        return (CellBlock){0, grid->cells, 0, 0};
    }
    if (upward.more > 0 && over_rows > storey) {
        return (CellBlock){first, (uint32_t)over_floors, 0, 0};
    }
    if (run > row) {
        return (CellBlock){first, (uint32_t)over_rows, 0, upward.more};
    }
    return (CellBlock){first, (uint32_t)run, across.more, upward.more};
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

    bool z_up = grid->z_up;
    CellSpan along = span_on(&grid->axes[ALONG], query, center.x, facing.x, radius, slack);
    CellSpan across =
        span_on(&grid->axes[ACROSS], query, z_up ? center.y : center.z, z_up ? facing.y : facing.z, radius, slack);
    CellSpan upward = {0, 0};
    if (grid->axes[UPWARD].last_cell > 0) {
        upward =
            span_on(&grid->axes[UPWARD], query, z_up ? center.z : center.y, z_up ? facing.z : facing.y, radius, slack);
    }
    CellBlock block = block_of(grid, along, across, upward);

    for (uint32_t layers = query->layers & grid->layers; layers != 0; layers &= layers - 1) {
        const uint32_t *starts = grid->starts.items + grid->table[wy_lowest_bit(layers)];
        for (uint32_t storey = 0; storey <= block.more_floors; storey++) {
            uint32_t first = block.first + storey * grid->axes[UPWARD].stride;
            for (uint32_t row = 0; row <= block.more_rows; row++, first += grid->axes[ACROSS].stride) {
                if (!sift_cells(grid, &sieve, starts, first, block.length, found)) {
                    return false;
                }
            }
        }
    }
    return true;
}

#endif
