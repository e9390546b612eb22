// Cutting a tile's walkable patches back into cells, and grouping those into areas.
#include "ground/areas.h"
#include "ground/ground_parts.h"

// A cell's floor is within this of its area's.
static const double FLOOR_TOLERANCE = 0.2;

// In a cell's `next`: the rest is the number of an opening out of the tile.
#define LEAVES 0x80000000U

enum { MOST_AREAS = NO_ENTRANCE - 1, MOST_EDGES = MOST_NEIGHBOURS / 2 + 8 };

// Cells are numbered from 1, so that 0 is none.
typedef struct FloorCell {
    const Patch *patch;
    uint32_t next[SIDES];
    uint32_t next_in_column;
    uint32_t area; // plus 1
    uint8_t at[2];
    uint8_t doors; // a bit for each side that has one
} FloorCell;

typedef struct Grouping {
    const Allocator *allocator;
    const Tile *tile;
    double cell_size;
    FloorCell *cells;
    uint32_t *first_of_patch;
    uint32_t *members; // cells, by area
    uint32_t member_count;
    uint32_t columns[TILE_CELLS][TILE_CELLS]; // the first cell in each
    TileAreas head;
    WY_ARRAY(Area) areas; // until the edges are found, `first_edge` is the first member
    WY_ARRAY(AreaEdge) edges;
} Grouping;

static uint32_t cell_of(const Grouping *grouping, uint32_t number, const int32_t at[2]) {
    const Patch *patch = &grouping->tile->patches[number];
    return grouping->first_of_patch[number] +
           (uint32_t)((at[1] - patch->low[1]) * (patch->high[0] - patch->low[0] + 1) + at[0] - patch->low[0]);
}

static void list_cells(Grouping *grouping) {
    const Tile *tile = grouping->tile;
    uint32_t count = 1;
    for (const Patch *patch = tile->patches; patch < tile->patches + tile->patch_count; patch++) {
        uint32_t width = patch->high[0] - patch->low[0] + 1U;
        grouping->first_of_patch[patch - tile->patches] = count;
        for (uint8_t y = patch->low[1]; (patch->flags & PATCH_STANDS) && y <= patch->high[1]; y++) {
            for (uint8_t x = patch->low[0]; x <= patch->high[0]; x++, count++) {
                grouping->cells[count] =
                    (FloorCell){.patch = patch,
                                .next = {x < patch->high[0] ? count + 1 : 0, y < patch->high[1] ? count + width : 0,
                                         x > patch->low[0] ? count - 1 : 0, y > patch->low[1] ? count - width : 0},
                                .next_in_column = grouping->columns[y][x],
                                .at = {x, y}};
                grouping->columns[y][x] = count;
            }
        }
    }
}

static void join_through(Grouping *grouping, uint32_t patch, const Portal *portal) {
    uint32_t axis = wy_side_axis(portal->side);
    int32_t at[2];
    for (at[1 - axis] = portal->first; at[1 - axis] <= portal->last; at[1 - axis]++) {
        at[axis] = (int32_t)wy_patch_edge(&grouping->tile->patches[patch], portal->side);
        FloorCell *cell = &grouping->cells[cell_of(grouping, patch, at)];
        at[axis] += wy_side_goes_up(portal->side) ? 1 : -1;
        cell->next[portal->side] =
            portal->flags & PORTAL_LEAVES_TILE ? LEAVES | portal->to : cell_of(grouping, portal->to, at);
        cell->doors |= (uint8_t)((portal->panel != 0) << portal->side);
    }
}

static void join_patches(Grouping *grouping) {
    const Tile *tile = grouping->tile;
    for (uint32_t patch = 0; patch < tile->patch_count; patch++) {
        for (uint32_t i = tile->patches[patch].first_portal; i < tile->patches[patch + 1].first_portal; i++) {
            if (tile->portals[i].flags & PORTAL_WALKS) {
                join_through(grouping, patch, &tile->portals[i]);
            }
        }
    }
}

// The next cell of this tile on that side, with no door between; else 0.
static uint32_t open_next(const Grouping *grouping, uint32_t number, uint32_t side) {
    const FloorCell *cell = &grouping->cells[number];
    return !number || (cell->next[side] & LEAVES) || (cell->doors >> side & 1) ? 0 : cell->next[side];
}

static bool may_join(const Grouping *grouping, const FloorCell *seed, uint32_t number) {
    const FloorCell *cell = &grouping->cells[number];
    return number && !cell->area &&
           (cell->patch == seed->patch ||
            (!((cell->patch->flags ^ seed->patch->flags) & (PATCH_ON_PLANE | PATCH_IN_DOOR)) &&
             fabs(wy_patch_floor(cell->patch, cell->at[0], cell->at[1]) -
                  wy_patch_floor(seed->patch, cell->at[0], cell->at[1])) <= FLOOR_TOLERANCE));
}

// These two write an area's cells from its first on, and return how many there are.

static uint32_t gather_block(const Grouping *grouping, uint32_t *members) {
    const FloorCell *seed = &grouping->cells[members[0]];
    if (seed->at[0] % BLOCK_CELLS || seed->at[1] % BLOCK_CELLS) {
        return 0;
    }
    for (uint32_t i = 1; i < BLOCK_CELLS * BLOCK_CELLS; i++) {
        bool starts_row = i % BLOCK_CELLS == 0;
        uint32_t next = open_next(grouping, members[i - (starts_row ? BLOCK_CELLS : 1)], starts_row);
        if (!may_join(grouping, seed, next) ||
            (i >= BLOCK_CELLS && open_next(grouping, members[i - BLOCK_CELLS], 1) != next)) {
            return 0;
        }
        members[i] = next;
    }
    return BLOCK_CELLS * BLOCK_CELLS;
}

static uint32_t bit_of(const FloorCell *cell) {
    return 1U << (cell->at[1] % BLOCK_CELLS * BLOCK_CELLS + cell->at[0] % BLOCK_CELLS);
}

static uint32_t gather_quarter(const Grouping *grouping, uint32_t *members) {
    const FloorCell *seed = &grouping->cells[members[0]];
    uint32_t count = 1, taken = bit_of(seed);
    for (uint32_t i = 0; i < count * SIDES; i++) {
        uint32_t next = open_next(grouping, members[i / SIDES], i % SIDES);
        const FloorCell *cell = &grouping->cells[next];
        if (may_join(grouping, seed, next) && cell->at[0] / 2 == seed->at[0] / 2 &&
            cell->at[1] / 2 == seed->at[1] / 2 && !(taken & bit_of(cell))) {
            taken |= bit_of(cell);
            members[count++] = next;
        }
    }
    return count;
}

static void add_area(Grouping *grouping, uint32_t first) {
    uint32_t *members = &grouping->members[grouping->member_count];
    members[0] = first;
    uint32_t count = gather_block(grouping, members);
    count = count > 0 ? count : gather_quarter(grouping, members);
    const FloorCell *seed = &grouping->cells[first];
    Area area = {.rise = {seed->patch->rise[0], seed->patch->rise[1]},
                 .first_edge = grouping->member_count,
                 .patch_flags = (uint8_t)seed->patch->flags};
    uint32_t sums[2] = {0}, open_sides = 0;
    for (uint32_t i = 0; i < count; i++) {
        FloorCell *cell = &grouping->cells[members[i]];
        cell->area = grouping->areas.count + 1;
        area.footprint.cells |= (uint16_t)bit_of(cell);
        sums[0] += cell->at[0];
        sums[1] += cell->at[1];
        for (uint32_t side = 0; side < SIDES; side++) {
            area.closed[side] |= (uint16_t)(cell->next[side] ? 0 : bit_of(cell));
            open_sides += grouping->cells[open_next(grouping, members[i], side)].area == cell->area;
        }
    }
    // The middle of an L or a U may be in a wall, so a cell stands for it.
    bool is_convex = count != 3 && (count != 4 || open_sides == 4);
    area.footprint.x = (uint8_t)(is_convex ? 2 * sums[0] / count : 2U * seed->at[0]);
    area.footprint.y = (uint8_t)(is_convex ? 2 * sums[1] / count : 2U * seed->at[1]);
    area.footprint.floor = (float)wy_patch_floor(seed->patch, area.footprint.x / 2.0, area.footprint.y / 2.0);
    grouping->areas.items[grouping->areas.count++] = area;
    grouping->member_count += count;
}

static void group_cells(Grouping *grouping) {
    for (uint32_t block = 0; block < TILE_BLOCKS * TILE_BLOCKS; block++) {
        for (uint32_t i = 0; i < BLOCK_CELLS * BLOCK_CELLS; i++) {
            uint32_t x = block % TILE_BLOCKS * BLOCK_CELLS + i % BLOCK_CELLS,
                     y = block / TILE_BLOCKS * BLOCK_CELLS + i / BLOCK_CELLS;
            for (uint32_t cell = grouping->columns[y][x]; cell; cell = grouping->cells[cell].next_in_column) {
                if (!grouping->cells[cell].area && grouping->areas.count < MOST_AREAS) {
                    add_area(grouping, cell);
                }
            }
        }
        grouping->head.first_in_block[block + 1] = (uint16_t)grouping->areas.count;
    }
    grouping->areas.items[grouping->areas.count].first_edge = grouping->member_count;
}

static void add_inner_edge(Grouping *grouping, uint32_t from, uint32_t first, uint32_t cell) {
    uint32_t area = grouping->cells[cell].area;
    bool is_new = area && area - 1 != from && grouping->edges.count - first < MOST_EDGES;
    for (uint32_t i = first; is_new && i < grouping->edges.count; i++) {
        is_new = grouping->edges.items[i].to != area - 1;
    }
    if (is_new) {
        Footprint a = grouping->areas.items[from].footprint, b = grouping->areas.items[area - 1].footprint;
        double along = wy_hypotenuse(a.x - b.x, a.y - b.y) * grouping->cell_size / 2;
        grouping->edges.items[grouping->edges.count++] =
            (AreaEdge){(float)wy_hypotenuse(along, (double)a.floor - b.floor), (uint16_t)(area - 1), SIDES,
                       grouping->areas.items[area - 1].patch_flags};
    }
}

static void add_inner_edges(Grouping *grouping, uint32_t area, uint32_t first, uint32_t number) {
    const FloorCell *cell = &grouping->cells[number];
    for (uint32_t side = 0; side < SIDES; side++) {
        // Most cells lie within their area, and what is across their corners is beside another of its cells.
        if ((cell->next[side] & LEAVES) || grouping->cells[cell->next[side]].area == cell->area) {
            continue;
        }
        uint32_t turn = (side + 1) % SIDES, corner = open_next(grouping, open_next(grouping, number, side), turn);
        add_inner_edge(grouping, area, first, cell->next[side]);
        add_inner_edge(grouping, area, first,
                       corner == open_next(grouping, open_next(grouping, number, turn), side) ? corner : 0);
    }
}

// Those on one side are kept together, since they mostly lead to the same area.
static void add_outer_edges(Grouping *grouping, uint32_t first, const uint32_t *members, uint32_t count) {
    for (uint32_t i = 0; i < SIDES * count && grouping->edges.count - first < MOST_EDGES; i++) {
        const FloorCell *cell = &grouping->cells[members[i % count]];
        uint32_t side = i / count;
        if (cell->next[side] & LEAVES) {
            grouping->edges.items[grouping->edges.count++] =
                (AreaEdge){0, (uint16_t)cell->next[side], (uint8_t)side, cell->at[1 - wy_side_axis(side)]};
        }
    }
}

static bool find_edges(Grouping *grouping) {
    Area *areas = grouping->areas.items;
    for (uint32_t area = 0; area < grouping->areas.count; area++) {
        if (!WY_RESERVE_MORE(grouping->allocator, grouping->edges, MOST_EDGES)) {
            return false;
        }
        uint32_t first = grouping->edges.count;
        for (uint32_t member = areas[area].first_edge; member < areas[area + 1].first_edge; member++) {
            add_inner_edges(grouping, area, first, grouping->members[member]);
        }
        areas[area].inner_edges = (uint8_t)(grouping->edges.count - first);
        add_outer_edges(grouping, first, grouping->members + areas[area].first_edge,
                        areas[area + 1].first_edge - areas[area].first_edge);
        areas[area].first_edge = first;
    }
    areas[grouping->areas.count] = (Area){.first_edge = grouping->edges.count};
    return true;
}

static void index_areas(TileAreas *made) {
    memset(made->entrances, 0xff, sizeof made->entrances);
    for (uint32_t area = 0; area < made->count; area++) {
        Footprint footprint = made->areas[area].footprint;
        made->fingerprint = wy_hash(made->fingerprint, wy_sort_bits(footprint.floor) ^
                                                           ((uint32_t)footprint.cells << 8 | wy_block_of(footprint)));
        for (uint32_t i = made->areas[area].first_edge; i < made->areas[area + 1].first_edge; i++) {
            const AreaEdge *edge = &made->edges[i];
            made->fingerprint = made->fingerprint * 31 + edge->to + edge->cell;
            if (edge->side < SIDES && edge->to < LISTED_OPENINGS) {
                made->entrances[edge->side][edge->cell][edge->to] = (uint16_t)area;
            }
        }
    }
}

static bool pack(Ground *ground, Tile *tile, const Grouping *grouping) {
    uint32_t count = grouping->areas.count;
    uint64_t bytes =
        sizeof(TileAreas) + (count + (uint64_t)1) * sizeof(Area) + (uint64_t)grouping->edges.count * sizeof(AreaEdge);
    TileAreas *made = tile->areas = wy_allocate(ground->allocator, bytes);
    if (made) {
        *made = grouping->head;
        made->count = count;
        made->areas = (Area *)(made + 1);
        made->edges = (AreaEdge *)(made->areas + count + 1);
        wy_copy_items(made->areas, grouping->areas.items, count + 1, sizeof(Area));
        wy_copy_items(made->edges, grouping->edges.items, grouping->edges.count, sizeof(AreaEdge));
        index_areas(made);
        made->bytes = bytes + BLOCK_OVERHEAD;
        ground->area_bytes += made->bytes;
        ground->usage.bytes += made->bytes;
    }
    return made != NULL;
}

bool wy_build_areas(Ground *ground, Tile *tile) {
    uint64_t cells = tile->node_count + (uint64_t)1, numbers = cells + BLOCK_CELLS * BLOCK_CELLS + tile->patch_count;
    Grouping grouping = {.allocator = ground->allocator, .tile = tile, .cell_size = wy_rules(ground)->cell_size};
    grouping.cells = wy_allocate(ground->allocator, cells * sizeof(FloorCell) + numbers * sizeof(uint32_t));
    bool fits = grouping.cells && WY_RESERVE(ground->allocator, grouping.areas, cells);
    if (fits) {
        grouping.cells[0] = (FloorCell){0};
        grouping.first_of_patch = (uint32_t *)(grouping.cells + cells);
        grouping.members = grouping.first_of_patch + tile->patch_count;
        list_cells(&grouping);
        join_patches(&grouping);
        group_cells(&grouping);
        fits = find_edges(&grouping) && pack(ground, tile, &grouping);
    }
    wy_free(ground->allocator, grouping.cells);
    WY_RELEASE(ground->allocator, grouping.areas);
    WY_RELEASE(ground->allocator, grouping.edges);
    return fits;
}
