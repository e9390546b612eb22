// The uniform grid in which the careful C programs find neighbours.
#ifndef BENCH_GRID_H
#define BENCH_GRID_H

#include "town.h"

// An agent's place in the grid. Its team is the low bit of its index.
typedef struct Body {
    float x, z;
    float east, south;
    uint32_t agent;
} Body;

// Cell c holds bodies[starts[c]] up to bodies[starts[c + 1]].
typedef struct Grid {
    float cells_per_metre;
    uint32_t columns; // with an empty border two cells wide, so that neighbours need no bounds test
    uint32_t layers;  // 1, or 2 to keep the teams apart
    uint32_t *starts;
    uint32_t *cells; // by agent
    Body *bodies;
} Grid;

Grid grid_create(const Town *town, float cell_size, uint32_t layers);
void grid_destroy(Grid *grid);

// Counting-sorts the walkers into their cells.
void grid_fill(Grid *grid, const Town *town);

// The position may be up to two cells outside the town.
static inline uint32_t grid_cell(const Grid *grid, float x, float z, uint32_t layer) {
    uint32_t row = (uint32_t)(z * grid->cells_per_metre + 2);
    return (layer * grid->columns + row) * grid->columns + (uint32_t)(x * grid->cells_per_metre + 2);
}

#endif
