// Grid queries: the cells under each cone's bounding box become runs of points, which one flat loop then tests for
// range and angle, several points at once.
#ifndef WY_KERNEL_GRID_H
#define WY_KERNEL_GRID_H

#include "space/grid_parts.h"
#include "space/kernel_maths.h"

enum {
    RUNS = 256,
    CACHED_POINTS = 4096, // in a larger grid, memory is fetched this many runs, and queries, ahead
    RUNS_AHEAD = 16,
    QUERIES_AHEAD = 8,
    USUAL_ROWS = 3 // that a query of the typical radius spans, at most
};

// Points from place `first` up to `end`, for one query.
typedef struct Run {
    uint32_t first, end, query;
    uint32_t unused; // counting runs is then a shift
} Run;

typedef struct Sieve {
    const Grid *grid;
    const GridBatch *batch;
    // The queries, widened by more than rounding and the caller's tolerance can add up to.
    float radius_squared[GRID_BATCH], all_round_squared[GRID_BATCH], cosine_squared[GRID_BATCH], slack[GRID_BATCH];
    uint32_t low[3][GRID_BATCH], high[3][GRID_BATCH]; // cells
    // A usual block is a few rows on one floor that do not wrap. For any other, the rows' lengths are 0.
    uint32_t first[GRID_BATCH], lengths[USUAL_ROWS][GRID_BATCH];
    Run runs[RUNS + 1];
    uint32_t run_count;
    Indices *found, *askers;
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

// How far cones reach along an axis whose cosines with their facings are `toward`, as a share of their radii.
WY_INLINE Lanes cone_reach(const GridBatch *batch, size_t i, Lanes toward) {
    Lanes cosine = lanes_load(&batch->cos_half_fov[i]);
    toward = lanes_min(toward, cosine); // an axis inside the cone is as good as one on its rim
    Lanes aside = lanes_sqrt(magnitude(lanes_mul_sub(toward, toward, lanes_splat(1))));
    Lanes rim = lanes_mul_add(aside, lanes_load(&batch->sin_half_fov[i]), lanes_mul(toward, cosine));
    return lanes_add(lanes_max(rim, lanes_splat(0)), lanes_splat(0.005F));
}

// locate() along one axis, for a lane of coordinates.
WY_INLINE void locate_along(uint32_t *cells, const Lattice *lattice, int axis, Lanes coordinates) {
    Lanes cell =
        lanes_mul(lanes_sub(coordinates, lanes_splat(lattice->low[axis])), lanes_splat(lattice->cells_per_meter[axis]));
    lanes_truncate(cells, lanes_min(lanes_max(cell, lanes_splat(0)), lanes_splat(lattice->last[axis])));
}

// It keeps the order of any two numbers, so angles compare without a square root.
WY_INLINE Lanes signed_square(Lanes a) {
    return lanes_mul(a, magnitude(a));
}

static void bound_queries(Sieve *sieve) {
    const GridBatch *batch = sieve->batch;
    for (size_t i = 0; i < batch->count; i += LANES) {
        Lanes size = lanes_splat(0);
        for (int axis = 0; axis < 3; axis++) {
            size = lanes_add(size, magnitude(lanes_load(&batch->center[axis][i])));
        }
        Lanes slack = lanes_mul_add(size, lanes_splat(0x1p-21F), lanes_splat(1e-5F));
        Lanes radius =
            lanes_mul_add(lanes_min(lanes_load(&batch->radius[i]), lanes_splat(1e18F)), lanes_splat(1.00001F), slack);
        Lanes all_round = lanes_mul_add(lanes_min(lanes_load(&batch->all_round[i]), lanes_splat(1e18F)),
                                        lanes_splat(1.00001F), slack);
        lanes_store(&sieve->all_round_squared[i], lanes_mul(all_round, all_round));
        lanes_store(&sieve->slack[i], slack);
        lanes_store(&sieve->radius_squared[i], lanes_mul(radius, radius));
        Lanes cosine = lanes_sub(lanes_load(&batch->cos_half_fov[i]), lanes_splat(1e-5F));
        lanes_store(&sieve->cosine_squared[i], signed_square(cosine));
        for (int axis = 0; axis < 3; axis++) {
            Lanes apex = lanes_load(&batch->center[axis][i]);
            Lanes toward = lanes_load(&batch->facing[axis][i]);
            Lanes back = lanes_mul_add(cone_reach(batch, i, lanes_sub(lanes_splat(0), toward)), radius, slack);
            Lanes ahead = lanes_mul_add(cone_reach(batch, i, toward), radius, slack);
            back = lanes_max(back, all_round);
            ahead = lanes_max(ahead, all_round);
            locate_along(&sieve->low[axis][i], &sieve->grid->lattice, axis, lanes_sub(apex, back));
            locate_along(&sieve->high[axis][i], &sieve->grid->lattice, axis, lanes_add(apex, ahead));
        }
    }
}

// A bit for each of the points at `x` that may lie in query `i`.
WY_INLINE uint32_t sift(const Sieve *sieve, const float *x, size_t pitch, size_t i) {
    const GridBatch *batch = sieve->batch;
    Lanes3 center = {lanes_splat(batch->center[0][i]), lanes_splat(batch->center[1][i]),
                     lanes_splat(batch->center[2][i])};
    Lanes3 facing = {lanes_splat(batch->facing[0][i]), lanes_splat(batch->facing[1][i]),
                     lanes_splat(batch->facing[2][i])};
    Lanes3 offset = sub3((Lanes3){lanes_load(x), lanes_load(x + pitch), lanes_load(x + 2 * pitch)}, center);
    Lanes squared = dot3(offset, offset);
    Lanes ahead = lanes_add(dot3(offset, facing), lanes_splat(sieve->slack[i]));
    uint32_t in_cone = lanes_at_most(squared, lanes_splat(sieve->radius_squared[i])) &
                       lanes_at_most(lanes_mul(squared, lanes_splat(sieve->cosine_squared[i])), signed_square(ahead));
    return in_cone | lanes_at_most(squared, lanes_splat(sieve->all_round_squared[i]));
}

WY_INLINE void prefetch_run(const Grid *grid, const Run *run) {
    for (size_t axis = 0; axis < 3; axis++) {
        WY_PREFETCH(grid->coordinates.items + axis * grid->pitch + run->first);
    }
    WY_PREFETCH(grid->sorted.items + run->first);
}

// Adds what passes of the runs to what was found, and empties the list of runs.
static bool sift_runs(Sieve *sieve) {
    const Grid *grid = sieve->grid;
    const Run *end = sieve->runs + sieve->run_count;
    uint64_t most = LANES;
    for (const Run *run = sieve->runs; run < end; run++) {
        most += run->end - run->first;
    }
    if (!WY_RESERVE_MORE(&grid->allocator, *sieve->found, most) ||
        (sieve->askers && !WY_RESERVE_MORE(&grid->allocator, *sieve->askers, most))) {
        return false;
    }
    const float *coordinates = grid->coordinates.items;
    const uint32_t *sorted = grid->sorted.items;
    size_t pitch = grid->pitch;
    bool is_large = pitch > CACHED_POINTS;
    uint32_t *found = sieve->found->items;
    uint32_t *askers = sieve->askers ? sieve->askers->items : NULL;
    uint32_t count = sieve->found->count;
    for (const Run *run = sieve->runs; run < end; run++) {
        if (is_large && run + RUNS_AHEAD < end) {
            prefetch_run(grid, run + RUNS_AHEAD);
        }
        uint32_t place = run->first;
        do {
            uint32_t left = run->end - place;
            uint32_t passed =
                sift(sieve, coordinates + place, pitch, run->query) & ((1U << (left < LANES ? left : LANES)) - 1);
            if (askers) {
                lanes_truncate(askers + count, lanes_splat((float)run->query));
            }
            count += lanes_pack(found + count, sorted + place, passed);
            place += LANES;
        } while (place < run->end);
    }
    sieve->found->count = count;
    if (sieve->askers) {
        sieve->askers->count = count;
    }
    sieve->run_count = 0;
    return true;
}

// The cells to search: a run of `length` from `first`, repeated over further rows and floors.
typedef struct CellBlock {
    uint32_t first, length, more_rows, more_floors;
} CellBlock;

// Where runs would overlap they are joined, so that no point is found twice.
WY_INLINE CellBlock block_of(const Grid *grid, const Sieve *sieve, size_t i) {
    uint64_t row = grid->lattice.stride[grid->across];
    uint64_t storey = grid->lattice.stride[grid->upward];
    uint32_t first =
        (uint32_t)(sieve->low[0][i] + sieve->low[grid->across][i] * row + sieve->low[grid->upward][i] * storey);
    uint32_t more_rows = sieve->high[grid->across][i] - sieve->low[grid->across][i];
    uint32_t more_floors = sieve->high[grid->upward][i] - sieve->low[grid->upward][i];
    uint64_t run = sieve->high[0][i] - sieve->low[0][i] + 1;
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

// Lists a run if it has any points; the caller has room for it either way.
WY_INLINE Run *add_run(Run *next, uint32_t first, uint32_t end, uint32_t query) {
    *next = (Run){first, end, query, 0};
    return next + (first < end);
}

// Lists any block's rows, which may wrap around the end of the table.
WY_OUT_OF_LINE bool add_block(Sieve *sieve, const uint32_t *starts, CellBlock block, uint32_t query) {
    const Grid *grid = sieve->grid;
    for (uint32_t storey = 0; storey <= block.more_floors; storey++) {
        uint32_t first = block.first + storey * grid->lattice.stride[grid->upward];
        for (uint32_t row = 0; row <= block.more_rows; row++, first += grid->lattice.stride[grid->across]) {
            if (sieve->run_count + 2 > RUNS && !sift_runs(sieve)) {
                return false;
            }
            uint32_t from = first & (grid->cells - 1);
            uint32_t to = from + block.length < grid->cells ? from + block.length : grid->cells;
            Run *next = add_run(sieve->runs + sieve->run_count, starts[from], starts[to], query);
            next = add_run(next, starts[0], starts[from + block.length - to], query);
            sieve->run_count = (uint32_t)(next - sieve->runs);
        }
    }
    return true;
}

// It has no branch, so that compilers give it SIMD lanes too.
static void find_usual_blocks(Sieve *sieve) {
    const Grid *grid = sieve->grid;
    const uint32_t *stride = grid->lattice.stride;
    uint32_t row = stride[grid->across];
    uint32_t cells = grid->cells;
    uint32_t last_start = cells / USUAL_ROWS >= row ? cells - USUAL_ROWS * row : 0;
    bool rows_along_y = grid->across == 1;
    for (size_t i = 0, count = sieve->batch->count; i < count; i++) {
        uint32_t first = (sieve->low[0][i] + sieve->low[1][i] * stride[1] + sieve->low[2][i] * stride[2]) & (cells - 1);
        uint32_t length = sieve->high[0][i] - sieve->low[0][i] + 1;
        uint32_t more_y = sieve->high[1][i] - sieve->low[1][i];
        uint32_t more_z = sieve->high[2][i] - sieve->low[2][i];
        uint32_t more_rows = rows_along_y ? more_y : more_z;
        bool usual = (more_rows < USUAL_ROWS) & (more_rows == more_y + more_z) & (length <= row) & (first < last_start);
        sieve->first[i] = first;
        for (uint32_t r = 0; r < USUAL_ROWS; r++) {
            sieve->lengths[r][i] = (usual & (r <= more_rows)) ? length : 0;
        }
    }
}

WY_INLINE Run *add_usual_block(Run *next, const Sieve *sieve, const uint32_t *starts, size_t row, uint32_t i) {
    for (uint32_t r = 0; r < USUAL_ROWS; r++) {
        const uint32_t *cells = starts + sieve->first[i] + r * row;
        next = add_run(next, cells[0], cells[sieve->lengths[r][i]], i);
    }
    return next;
}

// Those of the query's first layer.
WY_INLINE void prefetch_cells(const Sieve *sieve, size_t row, uint32_t i) {
    const Grid *grid = sieve->grid;
    uint32_t layers = sieve->batch->layers[i] & grid->layers;
    for (uint32_t r = 0; layers && sieve->lengths[0][i] > 0 && r < USUAL_ROWS; r++) {
        WY_PREFETCH(grid->starts.items + grid->table[wy_lowest_bit(layers)] + sieve->first[i] + r * row);
    }
}

static bool query_grid(const Grid *grid, GridBatch *batch, Indices *found, Indices *askers) {
    for (uint32_t i = batch->count; i % LANES != 0; i++) {
        wy_grid_put(batch, i, &(GridQuery){.layers = 0});
    }
    Sieve sieve;
    sieve.grid = grid;
    sieve.batch = batch;
    sieve.run_count = 0;
    sieve.found = found;
    sieve.askers = askers;
    bound_queries(&sieve);
    find_usual_blocks(&sieve);
    size_t row = grid->lattice.stride[grid->across];
    bool is_large = grid->pitch > CACHED_POINTS;
    for (uint32_t i = 0; i < batch->count; i++) {
        if (is_large && i + QUERIES_AHEAD < batch->count) {
            prefetch_cells(&sieve, row, i + QUERIES_AHEAD);
        }
        for (uint32_t layers = batch->layers[i] & grid->layers; layers != 0; layers &= layers - 1) {
            const uint32_t *starts = grid->starts.items + grid->table[wy_lowest_bit(layers)];
            if (sieve.lengths[0][i] > 0 && sieve.run_count + USUAL_ROWS <= RUNS) {
                Run *next = add_usual_block(sieve.runs + sieve.run_count, &sieve, starts, row, i);
                sieve.run_count = (uint32_t)(next - sieve.runs);
            } else if (!add_block(&sieve, starts, block_of(grid, &sieve, i), i)) {
                return false;
            }
        }
    }
    return sift_runs(&sieve);
}

#endif
