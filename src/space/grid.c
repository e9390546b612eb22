// Builds the grid by counting sort. Queries are in kernel_grid.h.
#include "space/grid_parts.h"

#include <string.h>

enum {
    CELLS_PER_RADIUS = 4, // along a row, where finer cells cost a query nothing
    LEAST_TABLE = 256
};

Grid *wy_grid_create(const Allocator *allocator, int32_t up, int32_t simd) {
    Grid *grid = wy_allocate_zeroed(allocator, sizeof *grid);
    if (grid) {
        grid->allocator = *allocator;
        grid->kernels = wy_kernels(simd);
        grid->across = up == WARY_UP_Z ? 1 : 2;
        grid->upward = up == WARY_UP_Z ? 2 : 1;
    }
    return grid;
}

void wy_grid_clear(Grid *grid) {
    grid->layers = 0;
    WY_RELEASE(&grid->allocator, grid->starts);
    WY_RELEASE(&grid->allocator, grid->coordinates);
    WY_RELEASE(&grid->allocator, grid->sorted);
    WY_RELEASE(&grid->allocator, grid->keys);
}

void wy_grid_destroy(Grid *grid) {
    if (!grid) {
        return;
    }
    Allocator allocator = grid->allocator;
    wy_grid_clear(grid);
    wy_free(&allocator, grid);
}

// The points to sort, by slot.
typedef struct Crowd {
    const GridPoint *points;
    const SlotRun *runs, *runs_end;
} Crowd;

#define EACH_SLOT(slot, crowd)                                                                                         \
    for (const SlotRun *run = (crowd).runs; run < (crowd).runs_end; run++)                                             \
        for (uint32_t slot = run->first, end = run->end; (slot) < end; (slot)++)

typedef struct Survey {
    Vec3f low, high;
    uint32_t layers;
    uint32_t present;
} Survey;

static inline void stretch(float *low, float *high, float value) {
    *low = *low < value ? *low : value;
    *high = *high > value ? *high : value;
}

static Survey survey_of(Crowd crowd) {
    Survey survey = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}, 0, 0};
    EACH_SLOT(slot, crowd) {
        const GridPoint *point = &crowd.points[slot];
        if (point->layer < GRID_ABSENT) {
            stretch(&survey.low.x, &survey.high.x, point->position.x);
            stretch(&survey.low.y, &survey.high.y, point->position.y);
            stretch(&survey.low.z, &survey.high.z, point->position.z);
            survey.layers |= 1U << point->layer;
            survey.present++;
        }
    }
    return survey;
}

static uint32_t largest_table(uint32_t points) {
    uint32_t cells = LEAST_TABLE;
    while (cells < points + points / 2) {
        cells *= 2;
    }
    return cells;
}

// Folds the longest side until the cells fit the table.
static void choose_strides(Grid *grid, uint32_t most_cells) {
    Lattice *lattice = &grid->lattice;
    double along = lattice->last[0] + 1;
    double across = lattice->last[grid->across] + 1;
    double upward = lattice->last[grid->upward] + 1;
    grid->cells = 1;
    while (grid->cells < most_cells && grid->cells < (along + 1) * (across + 1) * upward) {
        grid->cells *= 2;
    }
    while (along * across * upward > grid->cells) {
        double *longest = across > upward ? &across : &upward;
        longest = along > *longest * CELLS_PER_RADIUS || *longest == 1 ? &along : longest;
        *longest = floor(*longest * 0.75);
    }
    // Odd strides take a line of points through the whole table, whichever way it runs.
    lattice->stride[grid->across] = (uint32_t)along | 1;
    lattice->stride[grid->upward] = (lattice->stride[grid->across] * (uint32_t)across) | 1;
}

static void choose_cells(Grid *grid, const Survey *survey, double radius) {
    radius = wy_clamp(radius, 0.1, 4 * WARY_MAX_COORDINATE);
    Lattice *lattice = &grid->lattice;
    wy_lattice_cover(lattice, 0, survey->low.x, survey->high.x, radius / CELLS_PER_RADIUS);
    wy_lattice_cover(lattice, 1, survey->low.y, survey->high.y, radius);
    wy_lattice_cover(lattice, 2, survey->low.z, survey->high.z, radius);
    if (lattice->last[grid->upward] < 2) {
        lattice->last[grid->upward] = 0; // a query would search both floors anyway
    }
    choose_strides(grid, largest_table(survey->present));
}

// Returns how many cells the layers have between them.
static uint32_t lay_out_tables(Grid *grid, uint32_t layers, uint32_t cells) {
    uint32_t total = 0;
    for (uint32_t layer = 0; layer < GRID_LAYERS; layer++) {
        grid->table[layer] = total;
        total += (layers >> layer & 1) * cells;
    }
    return total;
}

// It reserves the largest table that these points could need, so that their moving about never allocates.
static bool reserve(Grid *grid, const Survey *survey, uint32_t slots) {
    const Allocator *allocator = &grid->allocator;
    uint32_t count = survey->present;
    grid->pitch = survey->present + TREE_MAX_LANES; // a scan reads whole lanes
    return WY_RESERVE(allocator, grid->starts, lay_out_tables(grid, survey->layers, largest_table(count)) + 2) &&
           WY_RESERVE(allocator, grid->coordinates, 3 * (count + TREE_MAX_LANES)) &&
           WY_RESERVE(allocator, grid->sorted, count + TREE_MAX_LANES) && WY_RESERVE(allocator, grid->keys, slots);
}

// Leaves each cell's start one entry late, for scatter() to move up as it fills the cell.
static void count_cells(Grid *grid, Crowd crowd, uint32_t total) {
    for (const SlotRun *run = crowd.runs; run < crowd.runs_end; run++) {
        grid->kernels.find_cells(grid, crowd.points + run->first, run->end - run->first, grid->keys.items + run->first);
    }
    uint32_t *starts = grid->starts.items;
    memset(starts, 0, (total + 2) * sizeof *starts);
    EACH_SLOT(slot, crowd) {
        if (crowd.points[slot].layer < GRID_ABSENT) {
            grid->keys.items[slot] += grid->table[crowd.points[slot].layer];
            starts[grid->keys.items[slot] + 2]++;
        }
    }
    uint32_t sum = 0;
    for (uint32_t key = 2; key < total + 2; key++) {
        sum += starts[key];
        starts[key] = sum;
    }
}

static void scatter(Grid *grid, Crowd crowd, uint32_t present) {
    uint32_t *sorted = grid->sorted.items;
    EACH_SLOT(slot, crowd) {
        if (crowd.points[slot].layer < GRID_ABSENT) {
            sorted[grid->starts.items[grid->keys.items[slot] + 1]++] = slot;
        }
    }
    float *x = grid->coordinates.items;
    float *y = x + grid->pitch;
    float *z = y + grid->pitch;
    for (uint32_t place = 0; place < present; place++) {
        Vec3f at = crowd.points[sorted[place]].position;
        x[place] = at.x;
        y[place] = at.y;
        z[place] = at.z;
    }
    for (uint32_t place = present; place < grid->pitch; place++) {
        x[place] = y[place] = z[place] = 0;
        sorted[place] = 0;
    }
}

bool wy_grid_build(Grid *grid, const GridPoint *points, const SlotRun *runs, uint32_t run_count,
                   double typical_radius) {
    grid->layers = 0;
    if (run_count == 0) {
        return true;
    }
    Crowd crowd = {points, runs, runs + run_count};
    Survey survey = survey_of(crowd);
    if (!reserve(grid, &survey, runs[run_count - 1].end)) {
        return false;
    }
    if (survey.present > 0) {
        grid->layers = survey.layers;
        grid->low = survey.low;
        grid->high = survey.high;
        choose_cells(grid, &survey, typical_radius);
        count_cells(grid, crowd, lay_out_tables(grid, survey.layers, grid->cells));
        scatter(grid, crowd, survey.present);
    }
    return true;
}

uint32_t wy_grid_layers(const Grid *grid) {
    return grid->layers;
}

static Vec3 nearest_in_bounds(const Grid *grid, const float corner[3]) {
    return (Vec3){wy_clamp(corner[0], grid->low.x, grid->high.x), wy_clamp(corner[1], grid->low.y, grid->high.y),
                  wy_clamp(corner[2], grid->low.z, grid->high.z)};
}

// Squeezing the box into the points' bounds takes it further from none of them, and gives an endless one a size.
GridQuery wy_grid_near_box(const Grid *grid, const Box *box, double reach) {
    Vec3 low = nearest_in_bounds(grid, box->low);
    Vec3 high = nearest_in_bounds(grid, box->high);
    return wy_grid_ball(wy_scale(wy_add(low, high), 0.5), wy_distance(low, high) / 2 + reach);
}

bool wy_grid_query_batch(const Grid *grid, GridBatch *batch, Indices *found, Indices *askers) {
    found->count = 0;
    if (askers) {
        askers->count = 0;
    }
    return grid->layers == 0 || grid->kernels.query_grid(grid, batch, found, askers);
}

bool wy_grid_query(const Grid *grid, const GridQuery *query, Indices *found) {
    GridBatch batch;
    batch.count = 1;
    wy_grid_put(&batch, 0, query);
    return wy_grid_query_batch(grid, &batch, found, NULL);
}
