// The air between a cell's bands, and the openings that join it to the next cell's.
#include "ground/building.h"

// Above this there are only the tops of endless shapes.
static const float SKY = (float)(ENDLESS_HEIGHT / 2);

typedef struct Limits {
    float step, headroom, rise;
} Limits;

static bool comes_before(const Band *a, const Band *b) {
    return a->low != b->low ? a->low < b->low : a->label < b->label;
}

static void insert_sorted(Bands *sorted, Band band) {
    uint32_t at = sorted->count++;
    for (; at > 0 && comes_before(&band, &sorted->items[at - 1]); at--) {
        sorted->items[at] = sorted->items[at - 1];
    }
    sorted->items[at] = band;
}

static void sort_sample(Builder *builder, uint32_t sample, uint32_t column) {
    builder->sorted.count = 0;
    for (uint32_t i = builder->first_band[sample][column]; i != 0; i = builder->bands.items[i].next) {
        insert_sorted(&builder->sorted, builder->bands.items[i]);
    }
}

static bool is_panel(const Band *band) {
    return wy_band_kind(band) >= BAND_DOOR;
}

static bool is_tread(const Band *band) {
    return wy_band_kind(band) == BAND_TREAD || wy_band_kind(band) == BAND_HATCH;
}

static bool overlaps(const Band *band, float low, float high) {
    return band->high > low && band->low < high;
}

// The plane is a floor wherever the level has nothing below it.
static void add_plane(Bands *sorted) {
    for (uint32_t i = 0; i < sorted->count && sorted->items[i].low < -LEAST_GAP; i++) {
        if (!is_panel(&sorted->items[i]) && sorted->items[i].high < -LEAST_GAP) {
            return;
        }
    }
    insert_sorted(sorted, (Band){.label = BAND_PLANE});
}

// Bands with no gap between them.
typedef struct Stack {
    float top, tread, underside;
    bool has_plane, is_all_hatch;
    uint32_t hatch;
} Stack;

static void pile(Stack *stack, const Band *band) {
    BandKind kind = wy_band_kind(band);
    stack->top = band->high > stack->top ? band->high : stack->top;
    stack->tread = is_tread(band) && band->high > stack->tread ? band->high : stack->tread;
    stack->underside = kind == BAND_UNDERSIDE && band->high > stack->underside ? band->high : stack->underside;
    stack->has_plane |= kind == BAND_PLANE;
    stack->is_all_hatch &= kind == BAND_HATCH || kind == BAND_PLANE;
    stack->hatch = kind == BAND_HATCH ? wy_band_panel(band) : stack->hatch;
}

static void add_node(Builder *builder, const Limits *limits, const Stack *stack, float ceiling) {
    // The level's own floor may lie a little under the plane.
    float floor = stack->top == 0 && stack->has_plane && stack->tread > -LEAST_GAP ? stack->tread : stack->top;
    if (floor > SKY || stack->underside >= floor - HEIGHT_SLACK) {
        return;
    }
    bool has_tread = stack->tread >= floor - limits->step;
    bool is_on_plane = !has_tread && stack->has_plane && floor <= limits->step;
    Node node = {.floor = floor, .ceiling = ceiling, .hatch = stack->is_all_hatch ? stack->hatch : 0};
    node.flags |= (has_tread || is_on_plane) && ceiling - floor >= limits->headroom ? PATCH_STANDS : 0U;
    node.flags |= is_on_plane ? PATCH_ON_PLANE : 0U;
    for (const Band *band = builder->sorted.items; band < builder->sorted.items + builder->sorted.count; band++) {
        node.flags |= is_panel(band) && overlaps(band, floor, ceiling) ? PATCH_IN_DOOR : 0U;
    }
    builder->nodes.items[builder->nodes.count++] = node;
}

static bool add_column(Builder *builder, const Limits *limits, uint32_t column) {
    static const Stack EMPTY = {-INFINITY, -INFINITY, -INFINITY, false, true, 0};
    sort_sample(builder, SAMPLE_SQUARE, column);
    add_plane(&builder->sorted);
    if (!WY_RESERVE_MORE(builder->allocator, builder->nodes, builder->sorted.count)) {
        return false;
    }
    Stack stack = EMPTY;
    for (const Band *band = builder->sorted.items; band < builder->sorted.items + builder->sorted.count; band++) {
        if (is_panel(band)) {
            continue;
        }
        if (stack.top > -INFINITY && band->low - stack.top >= LEAST_GAP) {
            add_node(builder, limits, &stack, band->low);
            stack = EMPTY;
        }
        pile(&stack, band);
    }
    add_node(builder, limits, &stack, INFINITY);
    return true;
}

// Whether the treads between two cells lead from one height up to another, a step at a time.
static bool has_stairs(const Bands *strip, const Limits *limits, float from, float to) {
    float reached = from;
    for (const Band *band = strip->items; band < strip->items + strip->count && reached + limits->step < to; band++) {
        if (is_tread(band) && band->low <= reached + limits->step && band->high > reached) {
            reached = band->high;
        }
    }
    return to - from <= limits->rise && reached + limits->step >= to;
}

static bool can_walk(const Builder *builder, const Limits *limits, const Opening *opening) {
    const Node *a = &builder->nodes.items[opening->nodes[0]], *b = &builder->nodes.items[opening->nodes[1]];
    float lower = a->floor < b->floor ? a->floor : b->floor, higher = a->floor < b->floor ? b->floor : a->floor;
    return (a->flags & b->flags & PATCH_STANDS) && opening->high - opening->low >= limits->headroom &&
           opening->low - higher <= limits->step &&
           (opening->low - lower <= limits->step || has_stairs(&builder->sorted, limits, lower, opening->low));
}

static void add_opening(Builder *builder, Opening opening) {
    if (WY_RESERVE_MORE(builder->allocator, builder->openings, 1)) {
        builder->openings.items[builder->openings.count++] = opening;
    } else {
        builder->is_out_of_memory = true;
    }
}

// `so_far` is 0 before the first.
static uint32_t quieter_panel(const Ground *ground, uint32_t so_far, uint32_t panel) {
    return so_far && wy_panel_passes(ground, so_far) <= wy_panel_passes(ground, panel) ? so_far : panel;
}

// Doors and screens make an opening into several: one for each stretch of free air, and one through them.
static void add_with_panels(Builder *builder, const Limits *limits, Opening whole) {
    Opening free = whole;
    free.walks = false;
    uint32_t in_the_way = 0, quietest = 0;
    for (const Band *band = builder->sorted.items; band < builder->sorted.items + builder->sorted.count; band++) {
        if (!is_panel(band) || !overlaps(band, whole.low + HEIGHT_SLACK, whole.high - HEIGHT_SLACK)) {
            continue;
        }
        uint32_t panel = wy_band_panel(band);
        if (overlaps(band, whole.low + limits->step, whole.low + limits->headroom)) {
            whole.walks &= wy_band_kind(band) == BAND_DOOR;
            in_the_way = quieter_panel(builder->ground, in_the_way, panel);
        }
        quietest = quieter_panel(builder->ground, quietest, panel);
        free.high = band->low;
        if (free.high - free.low >= LEAST_GAP) {
            add_opening(builder, free);
        }
        free.low = band->high > free.low ? band->high : free.low;
    }
    free.high = whole.high;
    if (quietest && free.high - free.low >= LEAST_GAP) {
        add_opening(builder, free);
    }
    whole.panel = in_the_way ? in_the_way : quietest;
    add_opening(builder, whole);
}

static void add_openings_between(Builder *builder, const Limits *limits, uint32_t first, uint32_t second) {
    const Node *a = &builder->nodes.items[first], *b = &builder->nodes.items[second];
    float ceiling = a->ceiling < b->ceiling ? a->ceiling : b->ceiling;
    Opening opening = {.nodes = {first, second}, .low = a->floor > b->floor ? a->floor : b->floor};
    const Band *band = builder->sorted.items, *end = band + builder->sorted.count;
    for (; ceiling - opening.low >= LEAST_GAP && opening.low < SKY; band++) {
        if (band < end && is_panel(band)) {
            continue;
        }
        opening.high = band < end && band->low < ceiling ? band->low : ceiling;
        if (opening.high - opening.low >= LEAST_GAP) {
            opening.walks = can_walk(builder, limits, &opening);
            add_with_panels(builder, limits, opening);
        }
        if (band == end) {
            return;
        }
        opening.low = band->high > opening.low ? band->high : opening.low;
    }
}

// Sound from under a hatch comes up through it, and then takes the openings of the air above.
static void add_hatch_openings(Builder *builder, const uint32_t columns[2], uint32_t first) {
    for (uint32_t i = first, end = builder->openings.count; i < end; i++) {
        for (uint32_t side = 0; side < 2; side++) {
            Opening opening = builder->openings.items[i];
            const Node *above = &builder->nodes.items[opening.nodes[side]];
            if (above->hatch && !opening.panel && opening.nodes[side] > builder->first_node[columns[side]] &&
                above->floor - above[-1].ceiling < 2 * LEAST_GAP) {
                opening.nodes[side]--;
                opening.panel = above->hatch;
                opening.walks = false;
                add_opening(builder, opening);
            }
        }
    }
}

// Whether two nodes have this opening and no other between their cells, so that a patch can hide it inside itself.
static bool is_only_opening(const Opening *opening, const Opening *first, const Opening *end) {
    for (const Opening *other = first; other < end; other++) {
        if (other != opening && (other->nodes[0] == opening->nodes[0] || other->nodes[1] == opening->nodes[1])) {
            return false;
        }
    }
    return true;
}

static void note_openings(Builder *builder, uint32_t axis, uint32_t first) {
    const Opening *begin = builder->openings.items + first, *end = builder->openings.items + builder->openings.count;
    for (const Opening *opening = begin; opening < end; opening++) {
        Node *a = &builder->nodes.items[opening->nodes[0]], *b = &builder->nodes.items[opening->nodes[1]];
        a->has_opening = b->has_opening = true;
        if (opening->walks) {
            a->walks_to[axis] = opening->nodes[1];
            b->walks_to[wy_opposite_side(axis)] = opening->nodes[0];
        }
        bool is_plain =
            a->flags & PATCH_STANDS ? opening->walks : opening->low - wy_max(a->floor, b->floor) < LEAST_GAP;
        if (is_plain && !opening->panel && a->flags == b->flags && is_only_opening(opening, begin, end)) {
            a->joins[axis] = opening->nodes[1];
            a->join_clear[axis] = opening->high - opening->low;
        }
    }
}

static void join_columns(Builder *builder, const Limits *limits, uint32_t axis, uint32_t column) {
    uint32_t columns[2] = {column, column + wy_column_step(axis)}, first = builder->openings.count;
    sort_sample(builder, SAMPLE_STRIP + axis, column);
    uint32_t a = builder->first_node[columns[0]], b = builder->first_node[columns[1]];
    while (a < builder->first_node[columns[0] + 1] && b < builder->first_node[columns[1] + 1]) {
        add_openings_between(builder, limits, a, b);
        float a_ceiling = builder->nodes.items[a].ceiling, b_ceiling = builder->nodes.items[b].ceiling;
        a += a_ceiling <= b_ceiling;
        b += b_ceiling <= a_ceiling;
    }
    add_hatch_openings(builder, columns, first);
    note_openings(builder, axis, first);
}

bool wy_find_nodes(Builder *builder) {
    const GroundRules *rules = wy_rules(builder->ground);
    Limits limits = {(float)rules->step_height + HEIGHT_SLACK, (float)rules->headroom - HEIGHT_SLACK,
                     (float)wy_greatest_rise(rules) + HEIGHT_SLACK};
    builder->sorted.count = builder->nodes.count = builder->openings.count = 0;
    if (!WY_RESERVE(builder->allocator, builder->sorted, builder->bands.count) ||
        !WY_RESERVE(builder->allocator, builder->nodes, 1) || !WY_RESERVE(builder->allocator, builder->openings, 1)) {
        return false;
    }
    builder->nodes.items[builder->nodes.count++] = (Node){0};
    for (uint32_t column = 0; column < COLUMNS; column++) {
        builder->first_node[column] = builder->nodes.count;
        if (!add_column(builder, &limits, column)) {
            return false;
        }
    }
    builder->first_node[COLUMNS] = builder->nodes.count;
    for (uint32_t axis = 0; axis < 2; axis++) {
        for (uint32_t column = 0; column < COLUMNS; column++) {
            builder->first_opening[axis][column] = builder->openings.count;
            if ((axis ? column / COLUMNS_ACROSS : column % COLUMNS_ACROSS) + 1 < COLUMNS_ACROSS) {
                join_columns(builder, &limits, axis, column);
            }
        }
        builder->first_opening[axis][COLUMNS] = builder->openings.count;
    }
    return !builder->is_out_of_memory;
}
