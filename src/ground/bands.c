// Cutting triangles by the rows and columns of samples, and noting the heights that they take up in each. The cuts are
// exact, so a wall is met whatever its thickness and angle, and an opening is found at whatever height it is.
#include "ground/building.h"

// Bands of one label that come this close are one.
static const float SAME_BAND = 0.02F;

// A row is divided into squares and strips in turn. The first and last stretches are all that lies outside the tile.
enum { FIRST_SQUARE = 1, LAST_STRETCH = 2 * COLUMNS_ACROSS, STRETCHES };

// A triangle with two corners cut off.
enum { MOST_CORNERS = 5 };

// `along` and `across` a row, in columns.
typedef struct Corner {
    double along, across, height;
} Corner;

typedef struct Cutter {
    Builder *builder;
    double level_enough; // the square of the cosine of the steepest slope
    uint32_t label;      // of the triangle in hand
    bool is_panel;
} Cutter;

// The union of intervals is the same in any order.
static void add_band(Builder *builder, uint32_t *list, float low, float high, uint32_t label) {
    Band *bands = builder->bands.items, *kept = NULL;
    for (uint32_t *link = list; *link != 0;) {
        Band *band = &bands[*link];
        if (band->label == label && band->low <= high + SAME_BAND && low <= band->high + SAME_BAND) {
            low = band->low < low ? band->low : low;
            high = band->high > high ? band->high : high;
            if (kept) {
                *link = band->next;
                continue;
            }
            kept = band;
        }
        link = &band->next;
    }
    if (kept) {
        kept->low = low;
        kept->high = high;
    } else {
        bands[builder->bands.count] = (Band){low, high, label, *list};
        *list = builder->bands.count++;
    }
}

static void add_to_stretch(const Cutter *cutter, uint32_t axis, uint32_t row, uint32_t stretch, float low, float high) {
    Builder *builder = cutter->builder;
    uint32_t along = (stretch - FIRST_SQUARE) / 2, step = wy_column_step(axis);
    uint32_t column = along * step + row * wy_column_step(1 - axis);
    uint32_t *strips = builder->first_band[SAMPLE_STRIP + axis];
    bool is_square = (stretch - FIRST_SQUARE) % 2 == 0;
    if (is_square && axis == 0) {
        add_band(builder, &builder->first_band[SAMPLE_SQUARE][column], low, high, cutter->label);
    }
    // A panel does not cut a cell's air, so one that lies in the square must be met on the way in and out.
    if (!is_square || cutter->is_panel) {
        add_band(builder, &strips[column], low, high, cutter->label);
    }
    if (is_square && cutter->is_panel && along > 0) {
        add_band(builder, &strips[column - step], low, high, cutter->label);
    }
}

static uint32_t stretch_at(double along) {
    double shifted = wy_clamp(along + SAMPLE_REACH + 1, 0.5, COLUMNS_ACROSS + 0.5);
    uint32_t whole = (uint32_t)shifted;
    return 2 * whole + (shifted - whole > 2 * SAMPLE_REACH) - 1;
}

static double start_of_stretch(uint32_t stretch) {
    uint32_t along = (stretch - FIRST_SQUARE) / 2;
    return along + ((stretch - FIRST_SQUARE) % 2 ? SAMPLE_REACH : -SAMPLE_REACH);
}

typedef struct Heights {
    double low, high;
} Heights;

static void include(Heights *heights, double height) {
    heights->low = wy_min(heights->low, height);
    heights->high = wy_max(heights->high, height);
}

// A convex polygon is highest and lowest, within a stretch, at a corner or where an edge enters or leaves it.
static void add_polygon(const Cutter *cutter, uint32_t axis, uint32_t row, const Corner *corners, uint32_t count) {
    uint32_t stretches[MOST_CORNERS], first = LAST_STRETCH, last = 0;
    Heights all = {WY_NEVER, -WY_NEVER};
    for (uint32_t i = 0; i < count; i++) {
        stretches[i] = stretch_at(corners[i].along);
        first = stretches[i] < first ? stretches[i] : first;
        last = stretches[i] > last ? stretches[i] : last;
        include(&all, corners[i].height);
    }
    Heights heights[STRETCHES];
    bool varies = first < last && all.low < all.high;
    for (uint32_t stretch = first; stretch <= last; stretch++) {
        heights[stretch] = varies ? (Heights){all.high, all.low} : all;
    }
    for (uint32_t i = 0, before = count - 1; varies && i < count; before = i++) {
        include(&heights[stretches[i]], corners[i].height);
        if (stretches[i] == stretches[before]) {
            continue;
        }
        uint32_t near = stretches[i] < stretches[before] ? i : before, far = i + before - near;
        double slope = (corners[far].height - corners[near].height) / (corners[far].along - corners[near].along);
        for (uint32_t stretch = stretches[near] + 1; stretch <= stretches[far]; stretch++) {
            double height = corners[near].height + slope * (start_of_stretch(stretch) - corners[near].along);
            height = wy_clamp(height, all.low, all.high);
            include(&heights[stretch - 1], height);
            include(&heights[stretch], height);
        }
    }
    for (uint32_t stretch = first > 0 ? first : 1; stretch <= last && stretch < LAST_STRETCH; stretch++) {
        add_to_stretch(cutter, axis, row, stretch, (float)heights[stretch].low, (float)heights[stretch].high);
    }
}

// Keeps the part whose `across`, times `sign`, is at least `limit`.
static uint32_t clip(const Corner *corners, uint32_t count, double sign, double limit, Corner *kept) {
    uint32_t kept_count = 0;
    for (uint32_t i = 0, before = count - 1; i < count; before = i++) {
        const Corner *a = &corners[before], *b = &corners[i];
        double a_inside = sign * a->across - limit, b_inside = sign * b->across - limit;
        if ((a_inside >= 0) != (b_inside >= 0)) {
            double t = a_inside / (a_inside - b_inside);
            kept[kept_count++] =
                (Corner){a->along + t * (b->along - a->along), sign * limit, a->height + t * (b->height - a->height)};
        }
        if (b_inside >= 0) {
            kept[kept_count++] = *b;
        }
    }
    return kept_count;
}

static void cut_by_rows(const Cutter *cutter, uint32_t axis, const Corner triangle[3]) {
    Builder *builder = cutter->builder;
    double low = wy_min(triangle[0].across, wy_min(triangle[1].across, triangle[2].across));
    double high = wy_max(triangle[0].across, wy_max(triangle[1].across, triangle[2].across));
    uint32_t end = (stretch_at(high) + 1) / 2;
    for (uint32_t row = stretch_at(low) / 2; row < end; row++) {
        // A panel adds three bands for each square.
        if (!WY_RESERVE_MORE(builder->allocator, builder->bands, 2 * STRETCHES)) {
            builder->is_out_of_memory = true;
            return;
        }
        Corner above[MOST_CORNERS], within[MOST_CORNERS];
        uint32_t count = clip(triangle, 3, 1, row - SAMPLE_REACH, above);
        count = clip(above, count, -1, -(row + SAMPLE_REACH), within);
        if (count > 0) {
            add_polygon(cutter, axis, row, within, count);
        }
    }
}

static BandKind kind_of(const Cutter *cutter, const Surface *surface) {
    Vec3 normal =
        wy_cross(wy_sub(surface->corners[1], surface->corners[0]), wy_sub(surface->corners[2], surface->corners[0]));
    double upward = cutter->builder->ground->up == WARY_UP_Z ? normal.z : normal.y;
    double size = wy_dot(normal, normal);
    // Engines differ on which way a triangle faces, so a mesh's floors are known by their slope alone.
    bool is_tread = upward * upward > cutter->level_enough * size;
    switch (surface->role) {
    case ROLE_DOOR:
        return BAND_DOOR;
    case ROLE_HATCH:
        return BAND_HATCH;
    case ROLE_SCREEN:
        return is_tread ? BAND_HATCH : BAND_SCREEN;
    default:
        return surface->has_inside && upward < 0 && upward * upward > WY_TOLERANCE * size ? BAND_UNDERSIDE
               : is_tread                                                                 ? BAND_TREAD
                                                                                          : BAND_WALL;
    }
}

static void cut_surface(void *context, const Surface *surface) {
    Cutter *cutter = context;
    const Builder *builder = cutter->builder;
    BandKind kind = kind_of(cutter, surface);
    cutter->label = kind >= BAND_HATCH ? (surface->slot + 1) << BAND_KIND_BITS | kind : kind;
    cutter->is_panel = kind >= BAND_DOOR;
    Corner along_x[3], along_y[3];
    for (int i = 0; i < 3; i++) {
        Vec3 point = wy_to_ground(builder->ground, surface->corners[i]);
        Vec2 cells = wy_to_cells(builder->ground, builder->at, wy_flat(point));
        along_x[i] = (Corner){cells.x + 1, cells.y + 1, point.z};
        along_y[i] = (Corner){cells.y + 1, cells.x + 1, point.z};
    }
    cut_by_rows(cutter, 0, along_x);
    cut_by_rows(cutter, 1, along_y);
}

bool wy_gather_bands(Builder *builder) {
    const Ground *ground = builder->ground;
    if (!WY_RESERVE(builder->allocator, builder->bands, 1)) {
        return false;
    }
    builder->bands.count = 1;
    memset(builder->first_band, 0, sizeof builder->first_band);
    double cell = wy_rules(ground)->cell_size, middle = (TILE_CELLS - 1) / 2.0, reach = (middle + TILE_BORDER) * cell;
    Vec3 center = {((double)builder->at[0] * TILE_CELLS + middle) * cell,
                   ((double)builder->at[1] * TILE_CELLS + middle) * cell, 0};
    Box region = wy_box_around(wy_from_ground(ground, center), (Vec3){reach, reach, reach}, true, ground->up);
    double cosine = wy_least_equal(wy_cos_degrees(wy_rules(ground)->max_slope));
    Cutter cutter = {.builder = builder, .level_enough = cosine * cosine};
    wy_level_visit_surfaces(ground->level, &region, cut_surface, &cutter);
    return !builder->is_out_of_memory;
}
