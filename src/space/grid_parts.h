// What a Grid is made of, for the files of this folder.
//
// Cells are numbered along rows, then row by row, then floor by floor, and the numbers wrap around a table no larger
// than the points need. Distant cells then share an entry, which costs a few failed range tests and nothing else.
#ifndef WY_GRID_PARTS_H
#define WY_GRID_PARTS_H

#include "space/kernels.h"

struct Grid {
    Allocator allocator;
    Kernels kernels;
    Lattice lattice;
    Vec3f low, high;             // of all the points
    uint32_t across, upward;     // the axes of rows and of floors; a row runs along x
    uint32_t cells;              // in the table; a power of two
    uint32_t layers;             // a bit for each that has points
    uint32_t table[GRID_LAYERS]; // where each layer's cells begin in `starts`
    Indices starts;              // each cell's first place in the sorted arrays, which is also the previous one's end
    WY_ARRAY(float) coordinates; // sorted: every x, then every y, then every z, `pitch` apart
    uint32_t pitch;
    Indices sorted;
    Indices keys;
};

#endif
