#include "grid.h"

#include "measure.h"

#include <stdlib.h>
#include <string.h>

static uint32_t count_starts(const Grid *grid) {
    return grid->layers * grid->columns * grid->columns + 2;
}

Grid grid_create(const Town *town, float cell_size, uint32_t layers) {
    Grid grid = {.cells_per_metre = 1 / cell_size, .columns = (uint32_t)(town->side / cell_size) + 6, .layers = layers};
    grid.starts = zeroed(count_starts(&grid), sizeof(uint32_t));
    grid.cells = zeroed(town->count, sizeof(uint32_t));
    grid.bodies = zeroed(town->count, sizeof(Body));
    return grid;
}

void grid_destroy(Grid *grid) {
    free(grid->starts);
    free(grid->cells);
    free(grid->bodies);
}

void grid_fill(Grid *grid, const Town *town) {
    const Grid own = *grid; // a copy, which the compiler knows that no store below can change
    uint32_t entries = count_starts(&own);
    memset(own.starts, 0, entries * sizeof(uint32_t));
    for (uint32_t i = 0; i < town->count; i++) {
        const double *position = town->walkers[i].pose.position;
        own.cells[i] = grid_cell(&own, (float)position[0], (float)position[2], i & (own.layers - 1));
        own.starts[own.cells[i] + 2]++;
    }
    for (uint32_t cell = 1; cell < entries; cell++) {
        own.starts[cell] += own.starts[cell - 1];
    }
    for (uint32_t i = 0; i < town->count; i++) {
        const wary_pose *pose = &town->walkers[i].pose;
        own.bodies[own.starts[own.cells[i] + 1]++] = (Body){(float)pose->position[0], (float)pose->position[2],
                                                            (float)pose->facing[0], (float)pose->facing[2], i};
    }
}
