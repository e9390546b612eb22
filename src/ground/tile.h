// One tile of the ground: rectangles of open air, and the portals by which they join.
//
// The ground has a frame of its own, in metres: x and y lie along it, with the centres of cells at whole multiples of
// the cell size, and z is the height above the plane.
#ifndef WY_TILE_H
#define WY_TILE_H

#include "space/level.h"

// The way out of a cell or patch. The first two go up an axis, and the other two down.
enum { SIDES = 4 };

static inline uint32_t wy_side_axis(uint32_t side) {
    return side % 2;
}

static inline bool wy_side_goes_up(uint32_t side) {
    return side < 2;
}

static inline uint32_t wy_opposite_side(uint32_t side) {
    return side ^ 2U;
}

enum PatchFlag {
    PATCH_STANDS = 1,   // its floor is level enough, with headroom
    PATCH_ON_PLANE = 2, // the level has no floor here
    PATCH_IN_DOOR = 4,  // a door or screen goes through the centre of its cell
    PATCH_IS_NICHE = 8  // it opens onto one other patch alone
};

// A rectangle of cells over a nearly flat floor. Nothing lies between their centres.
typedef struct Patch {
    uint8_t low[2], high[2]; // cells of the tile, both included
    float floor;             // in its lowest cell
    float rise[2];           // from one cell to the next
    float clear;             // the least height of air above the floor
    uint32_t first_portal;   // its portals end where the next patch's begin
    uint32_t flags;
} Patch;

enum PortalFlag {
    PORTAL_WALKS = 1,
    PORTAL_LEAVES_TILE = 2,
    // There is open floor beyond this end, so a way may pass right at the cell's corner and not only at its centre.
    PORTAL_OPEN_AT_FIRST = 4,
    PORTAL_OPEN_AT_LAST = 8,
    PORTAL_IS_HIGH = 16 // its sill is more than `max_sill` above one of the floors beside it
};

// A portal's heights are in these parts of a metre.
#define PORTAL_HEIGHT_PARTS 64.0

// A run of cells along one side of a patch, which all open the same way.
typedef struct Portal {
    // A patch of this tile. At the tile's edge it is the opening's number among those between the same two cells, which
    // is the same in both tiles.
    uint32_t to;
    uint32_t panel;    // 1 more than the slot of the door or screen in it, or 0
    int16_t low, high; // above the patch's floor
    uint8_t side, first, last, flags;
} Portal;

// A portal at the tile's edge, as the next tile looks for it.
typedef struct Entrance {
    uint32_t patch, portal;
} Entrance;

// It is one block of memory, with its arrays at the end.
typedef struct Tile {
    int32_t at[2];
    struct Tile *next_in_bucket, *newer, *older;
    uint64_t bytes;
    uint64_t search;     // the latest to use it
    uint32_t first_mark; // where that search keeps its best crossing of each portal and link
    uint32_t node_count, patch_count, portal_count, link_end_count;
    uint32_t first_entrance[SIDES + 1];
    Patch *patches; // and one more, for its `first_portal`
    Portal *portals;
    Entrance *entrances;
    uint32_t *link_ends;     // twice the slot of each link that ends in or near it, plus which end
    struct TileAreas *areas; // NULL until they are needed
} Tile;

// At a position counted in cells from the tile's first.
static inline double wy_patch_floor(const Patch *patch, double x, double y) {
    return patch->floor + patch->rise[0] * (x - patch->low[0]) + patch->rise[1] * (y - patch->low[1]);
}

// The row of cells along one side of a patch.
static inline uint32_t wy_patch_edge(const Patch *patch, uint32_t side) {
    return wy_side_goes_up(side) ? patch->high[wy_side_axis(side)] : patch->low[wy_side_axis(side)];
}

// The line half a cell beyond that row, where the patch ends.
static inline double wy_patch_boundary(const Patch *patch, uint32_t side) {
    return wy_patch_edge(patch, side) + (wy_side_goes_up(side) ? 0.5 : -0.5);
}

#endif
