// What a Grid is made of, for the files of this folder.
//
// Cells are numbered along rows, then row by row, then floor by floor, and the numbers wrap around a table no larger
// than the points need. Distant cells then share an entry, which costs a few failed range tests and nothing else.
#ifndef WY_GRID_PARTS_H
#define WY_GRID_PARTS_H

#include "space/kernels.h"

// The grid's own axes. The first is always x.
enum { ALONG = 0, ACROSS = 1, UPWARD = 2 };

typedef struct GridAxis {
    double low;
    double cells_per_meter;
    double last_cell;
    uint32_t stride;
} GridAxis;

struct Grid {
    Allocator allocator;
    Kernels kernels;
    bool z_up;
    GridAxis axes[3];
    uint32_t cells;              // in the table; a power of two
    uint32_t layers;             // a bit for each that has points
    uint32_t table[GRID_LAYERS]; // where each layer's cells begin in `starts`
    Indices starts;              // each cell's first place in the sorted arrays, which is also the previous one's end
    WY_ARRAY(float) coordinates; // sorted: every x, then every y, then every z, `pitch` apart
    uint32_t pitch;
    Indices sorted;
    Indices order;
    Indices keys;
};

// It never falls as the coordinate rises, which is all that a query relies on.
static inline uint32_t wy_cell_on(const GridAxis *axis, float coordinate) {
    return (uint32_t)(int32_t)wy_clamp((coordinate - axis->low) * axis->cells_per_meter, 0, axis->last_cell);
}

#endif
