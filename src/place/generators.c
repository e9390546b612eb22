// Making candidates. Each lies on the floor, within a walk of the actor, and clear of its allies' places.
#include "place/inquiry.h"
#include "squad/slots.h"

// A ring or a grid looks for floors from this far above its centre, so that it follows a slope.
static const double RISE_PER_METER = 0.5, LEAST_RISE = 0.5;

// What finding the floor under a point is counted as.
enum { FOOTING_WORK = 4 };

static void list_allies(const Inquiry *inquiry) {
    const Scene *scene = inquiry->scene;
    Siting *siting = inquiry->siting;
    const double reach = inquiry->def->radius + inquiry->def->spacing + wy_max(inquiry->def->apart, FARTHEST_ALLY);
    siting->allies.count = siting->claims.count = 0;
    siting->work += scene->actors->ids.used_count / 16;
    WY_EACH_USED(slot, &scene->actors->ids) {
        const Body *body = wy_body(scene, slot);
        uint32_t count;
        const Hold *holds = wy_actor_list(scene->actors, slot, LIST_HOLDS, &count);
        Vec3 way = wy_sub(body->position, inquiry->situation->center);
        bool is_near = !(body->flags & BODY_ITEM) && wy_dot(way, way) <= reach * reach;
        if ((count == 0 && !is_near) || slot == inquiry->situation->slot ||
            !wy_are_allies(scene, inquiry->situation->slot, slot) ||
            !wy_inquiry_fits(inquiry, WY_RESERVE_MORE(wy_allocator(scene), siting->allies, count + 1) &&
                                          WY_RESERVE_MORE(wy_allocator(scene), siting->claims, count))) {
            continue;
        }
        siting->allies.items[siting->allies.count] = body->position;
        siting->allies.count += is_near;
        for (const Hold *hold = holds; hold < holds + count; hold++) {
            if ((hold->flags & HOLD_PLACED) &&
                (inquiry->situation->point_count > 0 ||
                 wy_level_distance(scene->up, hold->position, inquiry->situation->center) <= reach)) {
                siting->allies.items[siting->allies.count++] = siting->claims.items[siting->claims.count++] =
                    hold->position;
            }
        }
    }
}

void wy_survey_ground(Inquiry *inquiry) {
    const wary_place_def *def = inquiry->def;
    Flood *flood = &inquiry->siting->flood;
    inquiry->from = wy_body(inquiry->scene, inquiry->situation->slot)->position;
    AreaId own = wy_area_under(inquiry->atlas, inquiry->from, &inquiry->from);
    inquiry->atlas->uses_plane = own != NO_AREA && wy_is_plane_area(inquiry->atlas, own);
    inquiry->max_walk = def->max_walk != WARY_UNSET
                            ? def->max_walk
                            : 2 * (def->radius + wy_distance(inquiry->from, inquiry->situation->center));
    wy_flood_begin(flood, inquiry->atlas, own, inquiry->from,
                   inquiry->max_walk + BLOCK_CELLS * inquiry->atlas->frame.cell_size);
    while (wy_flood_next(flood) != NO_AREA) {
        inquiry->siting->work += 2;
    }
    list_allies(inquiry);
}

static bool is_taken(const Inquiry *inquiry, Vec3 position) {
    bool taken = false;
    for (uint32_t i = 0; i < inquiry->siting->claims.count; i++) {
        Vec3 way = wy_sub(inquiry->siting->claims.items[i], position);
        taken |= wy_dot(way, way) < inquiry->def->apart * inquiry->def->apart;
    }
    return taken;
}

// `area` may be NO_AREA. Returns the site, if it is listed.
static Site *add_site(const Inquiry *inquiry, AreaId area, Vec3 position) {
    Site site = {position, area == NO_AREA ? WY_NEVER : wy_flood_walk(&inquiry->siting->flood, area, position),
                 .area = area, .failed_test = -1};
    site.rejection = (uint8_t)(site.walk > inquiry->max_walk ? WARY_PLACE_UNREACHABLE
                               : is_taken(inquiry, position) ? WARY_PLACE_TAKEN
                                                             : WARY_PLACE_ACCEPTED);
    if ((site.rejection && !inquiry->lists_rejected) ||
        !wy_inquiry_fits(inquiry, WY_RESERVE_MORE(inquiry->atlas->allocator, inquiry->siting->sites, 1))) {
        return NULL;
    }
    inquiry->siting->sites.items[inquiry->siting->sites.count] = site;
    return &inquiry->siting->sites.items[inquiry->siting->sites.count++];
}

static bool is_in_range(const Inquiry *inquiry, Vec3 position, double slack) {
    double distance = wy_level_distance(inquiry->scene->up, position, inquiry->situation->center);
    return !wy_above(distance, inquiry->def->radius + slack) && wy_at_least(distance, inquiry->def->min_radius - slack);
}

static bool is_held(const Inquiry *inquiry, Vec3 position) {
    return inquiry->situation->held && wy_distance(position, inquiry->situation->held->position) < 0.01;
}

// It stays where it is given, and is not moved to the floor under that.
static Site *add_point(const Inquiry *inquiry, Vec3 point) {
    AreaId area = wy_area_under(inquiry->atlas, point, &(Vec3){0});
    inquiry->siting->work += FOOTING_WORK;
    return add_site(inquiry, area, point);
}

// On a slope or a stair the floor is higher than the centre. But that is tried second, or it would be the next storey.
static void add_laid_point(const Inquiry *inquiry, double x, double y) {
    const GroundFrame *frame = &inquiry->atlas->frame;
    Vec3 point =
        wy_point_in_tile(frame, inquiry->situation->center, 2 * x / frame->cell_size, 2 * y / frame->cell_size, 0);
    Vec3 floor = point, upper = point;
    AreaId area = wy_area_under(inquiry->atlas, point, &floor);
    inquiry->siting->work += FOOTING_WORK;
    if (area == NO_AREA || !wy_reach_of(&inquiry->siting->flood, area)) {
        double rise = LEAST_RISE + RISE_PER_METER * sqrt(x * x + y * y);
        AreaId above = wy_area_under(inquiry->atlas, wy_add(point, wy_scale(frame->up, rise)), &upper);
        inquiry->siting->work += FOOTING_WORK;
        if (above != NO_AREA && wy_reach_of(&inquiry->siting->flood, above)) {
            floor = upper;
            area = above;
        }
    }
    if (!is_held(inquiry, floor)) {
        add_site(inquiry, area, floor);
    }
}

static void add_ring(const Inquiry *inquiry) {
    double radius = inquiry->def->radius;
    uint32_t count = (uint32_t)wy_max(floor(6.283185307179586 * radius / inquiry->def->spacing), 1);
    for (uint32_t i = 0; i < count; i++) {
        add_laid_point(inquiry, radius * wy_cos_degrees(360.0 * i / count), radius * wy_sin_degrees(360.0 * i / count));
    }
}

static void add_grid(const Inquiry *inquiry) {
    const wary_place_def *def = inquiry->def;
    int32_t steps = (int32_t)floor(wy_greatest_equal(def->radius / def->spacing));
    for (int32_t y = -steps; y <= steps; y++) {
        for (int32_t x = -steps; x <= steps; x++) {
            double distance = def->spacing * sqrt(x * x + y * y);
            if (!wy_above(distance, def->radius) && wy_at_least(distance, def->min_radius)) {
                add_laid_point(inquiry, x * def->spacing, y * def->spacing);
            }
        }
    }
}

typedef enum FloorPoints { AREA_MIDDLES, EDGE_CELLS, ALL_CELLS } FloorPoints;

static void add_floor(const Inquiry *inquiry, FloorPoints points) {
    const Atlas *atlas = inquiry->atlas;
    const Indices *reached = &inquiry->siting->flood.reached;
    for (const AreaId *id = reached->items; id && id < reached->items + reached->count; id++) {
        const Area *area = wy_area(atlas, *id);
        uint32_t cells = points == AREA_MIDDLES ? 1
                         : points == EDGE_CELLS ? wy_edge_cells(area)
                                                : area->footprint.cells;
        Vec3 middle = wy_area_middle(atlas, *id);
        // Nobody should stop in a doorway that can be shut.
        if (!cells || (area->patch_flags & PATCH_IN_DOOR) ||
            !is_in_range(inquiry, middle, BLOCK_CELLS * atlas->frame.cell_size)) {
            continue;
        }
        for (; cells; cells &= cells - 1) {
            Vec3 position = points == AREA_MIDDLES
                                ? middle
                                : wy_cell_position(atlas, *id, wy_lowest_bit(cells), points == EDGE_CELLS);
            if (is_in_range(inquiry, position, 0) && !is_held(inquiry, position)) {
                add_site(inquiry, *id, position);
            }
        }
    }
}

// Adds the held one among the items, or else all the others.
static void add_items(const Inquiry *inquiry, bool held) {
    const Scene *scene = inquiry->scene;
    const TagNode *query = inquiry->situation->place->items;
    inquiry->siting->work += scene->actors->ids.used_count / 16;
    WY_EACH_USED(slot, &scene->actors->ids) {
        const Body *body = wy_body(scene, slot);
        if (query && (body->flags & BODY_ITEM) && is_in_range(inquiry, body->position, 0) &&
            is_held(inquiry, body->position) == held && wy_actor_matches(scene, slot, query) &&
            add_point(inquiry, body->position) && held) {
            return;
        }
    }
}

// A place that has been chosen stays a candidate while the centre moves a little, though no generator would make it.
void wy_add_held_site(const Inquiry *inquiry) {
    const Hold *held = inquiry->situation->held;
    if (held && inquiry->def->generator == WARY_GENERATOR_POINTS) {
        add_items(inquiry, true);
    } else if (held && is_in_range(inquiry, held->position, inquiry->def->spacing)) {
        double distance = wy_level_distance(inquiry->scene->up, held->position, inquiry->situation->center);
        if (inquiry->def->generator != WARY_GENERATOR_RING ||
            distance >= inquiry->def->radius - inquiry->def->spacing) {
            add_point(inquiry, held->position);
        }
    }
    for (uint32_t i = 0; i < inquiry->siting->sites.count; i++) {
        inquiry->siting->sites.items[i].is_held = true;
    }
}

void wy_generate_sites(const Inquiry *inquiry) {
    switch (inquiry->def->generator) {
    case WARY_GENERATOR_RING:
        add_ring(inquiry);
        break;
    case WARY_GENERATOR_GRID:
        add_grid(inquiry);
        break;
    case WARY_GENERATOR_POINTS:
        add_items(inquiry, false);
        break;
    default:
        add_floor(inquiry, inquiry->def->generator == WARY_GENERATOR_COVER ? EDGE_CELLS : AREA_MIDDLES);
    }
    for (uint32_t i = 0; i < inquiry->situation->point_count; i++) {
        add_point(inquiry, wy_to_meters(inquiry->scene, inquiry->situation->points + 3 * (size_t)i));
    }
}

void wy_add_open_floor(const Inquiry *inquiry) {
    add_floor(inquiry, ALL_CELLS);
}
