// Merging nodes into rectangles, each as large as it can greedily be, and their openings into portals. A search then
// costs by the walls that it passes, not by the ground that it covers.
#include "ground/building.h"

// How far a cell's floor may be from its patch's: where one can stand, and elsewhere.
static const double STANDING_TOLERANCE = 0.15, ROUGH_TOLERANCE = 0.6;

// Air this tall is all alike. Below that, a patch's or portal's lowest part is at least a share of its tallest.
static const float TALL = 8, LEAST_SHARE = 0.6F;

// A portal's sills differ by no more than this, in its own units.
static const int SILL_SPREAD = (int)(0.3 * PORTAL_HEIGHT_PARTS);

static bool is_about_as_tall(float a, float b) {
    a = a < TALL ? a : TALL;
    b = b < TALL ? b : TALL;
    return a >= LEAST_SHARE * b && b >= LEAST_SHARE * a;
}

// A patch as it grows.
typedef struct Growth {
    const Node *nodes;
    const Node *seed;
    double tolerance;
    double least_rise, most_rise; // along the axis that it is growing on
    float clear;
} Growth;

// The next node along an axis, if it may be in the patch; else 0.
static uint32_t next_node(Growth *growth, uint32_t from, uint32_t axis) {
    const Node *node = &growth->nodes[from];
    bool may_join = node->joins[axis] && !growth->nodes[node->joins[axis]].patch &&
                    is_about_as_tall(node->join_clear[axis], growth->seed->ceiling - growth->seed->floor);
    growth->clear = may_join && node->join_clear[axis] < growth->clear ? node->join_clear[axis] : growth->clear;
    return may_join ? node->joins[axis] : 0;
}

// Narrows the rises that fit, for a floor that is `height` above the first row's and `cells` from it.
static bool fits_slope(Growth *growth, double height, uint32_t cells) {
    growth->least_rise = wy_max(growth->least_rise, (height - growth->tolerance) / cells);
    growth->most_rise = wy_min(growth->most_rise, (height + growth->tolerance) / cells);
    return growth->least_rise <= growth->most_rise;
}

static float chosen_rise(const Growth *growth, double height, uint32_t cells) {
    return cells > 0 ? (float)wy_clamp(height / cells, growth->least_rise, growth->most_rise) : 0;
}

static uint32_t grow_first_row(Growth *growth, Patch *patch, uint32_t row[TILE_CELLS]) {
    uint32_t width = 1;
    for (; patch->low[0] + width < TILE_CELLS; width++) {
        Growth trial = *growth;
        row[width] = next_node(&trial, row[width - 1], 0);
        if (!row[width] || !fits_slope(&trial, (double)growth->nodes[row[width]].floor - patch->floor, width)) {
            break;
        }
        *growth = trial;
    }
    patch->rise[0] = chosen_rise(growth, (double)growth->nodes[row[width - 1]].floor - patch->floor, width - 1);
    patch->high[0] = (uint8_t)(patch->low[0] + width - 1);
    return width;
}

// Replaces `row` with the next, if all of that can join the patch.
static bool add_row(Growth *growth, const Patch *patch, uint32_t row[TILE_CELLS], uint32_t width) {
    Growth trial = *growth;
    uint32_t next[TILE_CELLS], rows = patch->high[1] - patch->low[1] + 1U;
    double lowest = WY_NEVER, highest = -WY_NEVER;
    for (uint32_t i = 0; i < width; i++) {
        next[i] = next_node(&trial, row[i], 1);
        if (!next[i] || (i > 0 && next_node(&trial, next[i - 1], 0) != next[i])) {
            return false;
        }
        double height = growth->nodes[next[i]].floor - wy_patch_floor(patch, patch->low[0] + i, patch->low[1]);
        lowest = wy_min(lowest, height);
        highest = wy_max(highest, height);
    }
    if (!fits_slope(&trial, lowest, rows) || !fits_slope(&trial, highest, rows)) {
        return false;
    }
    *growth = trial;
    memcpy(row, next, width * sizeof *row);
    return true;
}

static Patch grow_patch(Builder *builder, uint32_t seed, uint8_t x, uint8_t y) {
    Node *nodes = builder->nodes.items;
    Patch patch = {.low = {x, y}, .high = {x, y}, .floor = nodes[seed].floor, .flags = nodes[seed].flags};
    Growth growth = {nodes,     &nodes[seed], patch.flags & PATCH_STANDS ? STANDING_TOLERANCE : ROUGH_TOLERANCE,
                     -WY_NEVER, WY_NEVER,     nodes[seed].ceiling - nodes[seed].floor};
    uint32_t row[TILE_CELLS] = {seed};
    uint32_t width = grow_first_row(&growth, &patch, row);
    growth.least_rise = -WY_NEVER;
    growth.most_rise = WY_NEVER;
    for (;; patch.high[1]++) {
        for (uint32_t i = 0; i < width; i++) {
            nodes[row[i]].patch = builder->patches.count + 1;
        }
        if (patch.high[1] + 1 == TILE_CELLS || !add_row(&growth, &patch, row, width)) {
            break;
        }
    }
    patch.rise[1] = chosen_rise(&growth, (double)nodes[row[0]].floor - patch.floor, (uint32_t)(patch.high[1] - y));
    patch.clear = growth.clear;
    return patch;
}

static int16_t portal_height(double meters) {
    return (int16_t)wy_clamp(meters * PORTAL_HEIGHT_PARTS, -INT16_MAX, INT16_MAX);
}

// Whether the four cells round the corner at one end of an opening can all be walked between.
static bool is_open_toward(const Node *nodes, const Opening *opening, uint32_t axis, uint32_t side) {
    uint32_t a = nodes[opening->nodes[0]].walks_to[side], b = nodes[opening->nodes[1]].walks_to[side];
    return opening->walks && a && b && nodes[a].walks_to[axis] == b;
}

static bool is_high(const Builder *builder, const Opening *opening) {
    const Node *nodes = builder->nodes.items;
    double sill = opening->low - wy_min(nodes[opening->nodes[0]].floor, nodes[opening->nodes[1]].floor);
    return !opening->walks && sill > wy_rules(builder->ground)->max_sill + HEIGHT_SLACK;
}

static bool continues(const Portal *run, const Portal *cell) {
    int low = run->low > cell->low ? run->low : cell->low, high = run->high < cell->high ? run->high : cell->high;
    return run->last + 1 == cell->first && run->to == cell->to && run->panel == cell->panel &&
           !((run->flags ^ cell->flags) & (PORTAL_WALKS | PORTAL_IS_HIGH)) &&
           2 * low - run->low - cell->low <= SILL_SPREAD &&
           is_about_as_tall((float)((high - low) / PORTAL_HEIGHT_PARTS),
                            (float)((cell->high - cell->low) / PORTAL_HEIGHT_PARTS)) &&
           is_about_as_tall((float)((high - low) / PORTAL_HEIGHT_PARTS),
                            (float)((run->high - run->low) / PORTAL_HEIGHT_PARTS));
}

// Adds one cell's portal to a run from `first` on, or else starts one.
static bool add_to_runs(Builder *builder, uint32_t first, Portal cell) {
    for (uint32_t i = builder->portals.count; i-- > first;) {
        Portal *run = &builder->portals.items[i];
        if (continues(run, &cell)) {
            run->last = cell.last;
            run->low = (int16_t)(run->low > cell.low ? run->low : cell.low);
            run->high = (int16_t)(run->high < cell.high ? run->high : cell.high);
            run->flags = (uint8_t)((run->flags & ~PORTAL_OPEN_AT_LAST) | (cell.flags & PORTAL_OPEN_AT_LAST));
            return true;
        }
    }
    Portal *added = WY_PUSH(builder->allocator, builder->portals);
    if (added) {
        *added = cell;
    }
    return added != NULL;
}

static bool add_portals(Builder *builder, uint32_t number, uint32_t side) {
    const Patch *patch = &builder->patches.items[number];
    const Node *nodes = builder->nodes.items;
    uint32_t axis = wy_side_axis(side), across = 1 - axis, own = !wy_side_goes_up(side), first = builder->portals.count;
    int32_t cell[2];
    cell[axis] = (int32_t)wy_patch_edge(patch, side);
    bool leaves_tile = cell[axis] == (wy_side_goes_up(side) ? TILE_CELLS - 1 : 0), fits = true;
    for (cell[across] = patch->low[across]; cell[across] <= patch->high[across]; cell[across]++) {
        const uint32_t *range =
            &builder->first_opening[axis][wy_column_at(cell[0], cell[1]) - own * wy_column_step(axis)];
        for (uint32_t i = range[0]; fits && i < range[1]; i++) {
            const Opening *opening = &builder->openings.items[i];
            if (nodes[opening->nodes[own]].patch != number + 1) {
                continue;
            }
            double floor = wy_patch_floor(patch, cell[0], cell[1]);
            int flags = (is_high(builder, opening) ? PORTAL_IS_HIGH : 0) | (opening->walks ? PORTAL_WALKS : 0) |
                        (leaves_tile ? PORTAL_LEAVES_TILE : 0) |
                        (is_open_toward(nodes, opening, axis, wy_opposite_side(across)) ? PORTAL_OPEN_AT_FIRST : 0) |
                        (is_open_toward(nodes, opening, axis, across) ? PORTAL_OPEN_AT_LAST : 0);
            fits = add_to_runs(builder, first,
                               (Portal){leaves_tile ? i - range[0] : nodes[opening->nodes[1 - own]].patch - 1,
                                        opening->panel, portal_height(opening->low - floor),
                                        portal_height(opening->high - floor), (uint8_t)side, (uint8_t)cell[across],
                                        (uint8_t)cell[across], (uint8_t)flags});
        }
    }
    return fits;
}

static bool add_patches_from(Builder *builder, uint8_t x, uint8_t y) {
    const uint32_t *range = &builder->first_node[wy_column_at(x, y)];
    for (uint32_t node = range[0]; node < range[1]; node++) {
        if (builder->nodes.items[node].has_opening && !builder->nodes.items[node].patch) {
            if (!WY_RESERVE_MORE(builder->allocator, builder->patches, 1)) {
                return false;
            }
            Patch patch = grow_patch(builder, node, x, y);
            builder->patches.items[builder->patches.count++] = patch;
        }
    }
    return true;
}

static bool is_niche(const Builder *builder, uint32_t first_portal) {
    const Portal *portals = builder->portals.items;
    for (uint32_t i = first_portal; i < builder->portals.count; i++) {
        if ((portals[i].flags & PORTAL_LEAVES_TILE) || portals[i].to != portals[first_portal].to) {
            return false;
        }
    }
    return true;
}

bool wy_find_patches(Builder *builder) {
    builder->patches.count = builder->portals.count = 0;
    bool fits = true;
    for (uint32_t cell = 0; fits && cell < TILE_CELLS * TILE_CELLS; cell++) {
        fits = add_patches_from(builder, cell % TILE_CELLS, (uint8_t)(cell / TILE_CELLS));
    }
    for (uint32_t patch = 0; patch < builder->patches.count; patch++) {
        builder->patches.items[patch].first_portal = builder->portals.count;
        for (uint32_t side = 0; fits && side < SIDES; side++) {
            fits = add_portals(builder, patch, side);
        }
        builder->patches.items[patch].flags |=
            is_niche(builder, builder->patches.items[patch].first_portal) ? PATCH_IS_NICHE : 0U;
    }
    return fits;
}
