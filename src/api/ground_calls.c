// The ground's settings, its cache, and the questions that it answers.
#include "api/api.h"

static wary_status set_ground(wary_world *world, const Argument *arguments) {
    wary_ground_def def;
    WY_TRY(wy_accept(world, WARY_DEF_GROUND, arguments[0].data, &def));
    double plane = def.plane / world->scene.units_per_meter;
    WY_TRY(wy_check_number(world, "ground.plane, in metres,", plane, -WARY_MAX_COORDINATE, WARY_MAX_COORDINATE));
    wy_take_ground_def(world, &def);
    return WARY_OK;
}

void wy_take_ground_def(wary_world *world, const wary_ground_def *def) {
    Vec3 origin = wy_level_state(world->scene.level)->ground_rules.origin;
    *(world->def.up == WARY_UP_Z ? &origin.z : &origin.y) = def->plane / world->scene.units_per_meter;
    wy_level_set_ground_rules(world->scene.level, &(GroundRules){def->cell_size, def->step_height, def->max_slope,
                                                                 def->headroom, def->max_sill, def->budget, origin});
}

const Command wy_command_ground_set = {
    "wary_ground_set", ACCESS_WRITE, set_ground, {{"def", PARAMETER_DEF, WARY_DEF_GROUND}}};

wary_status wary_ground_set(wary_world *world, const wary_ground_def *def) {
    return wy_perform(world, &wy_command_ground_set, (Argument[]){{.data = def}});
}

wary_status wary_ground_get(const wary_world *world, wary_ground_def *def, uint32_t size) {
    WY_TRY(wy_enter(world, ACCESS_READ));
    WY_TRY(wy_need_items(world, def, size, 1, "def"));
    const GroundRules *rules = &wy_level_state(world->scene.level)->ground_rules;
    wary_ground_def full = {.size = sizeof full,
                            .cell_size = rules->cell_size,
                            .step_height = rules->step_height,
                            .max_slope = rules->max_slope,
                            .headroom = rules->headroom,
                            .max_sill = rules->max_sill,
                            .budget = rules->budget,
                            .plane = wy_dot(rules->origin, world->scene.up) * world->scene.units_per_meter};
    wy_export_def(def, size, &full);
    return WARY_OK;
}

wary_status wary_ground_set_memory(wary_world *world, uint64_t bytes) {
    WY_TRY(wy_enter(world, ACCESS_WRITE));
    wy_ground_set_memory(world->scene.ground, bytes);
    return WARY_OK;
}

wary_status wy_check_tile_count(const wary_world *world, TileRange range, const char *advice) {
    enum { MOST_TILES = 1 << 16 };
    return wy_tile_count(range) <= MOST_TILES
               ? WARY_OK
               : WY_REFUSE(world, WARY_LIMIT, "that is %.0f tiles of ground, but one call takes at most %d; %s",
                           wy_tile_count(range), MOST_TILES, advice);
}

wary_status wary_ground_build(wary_world *world, const double min[3], const double max[3]) {
    WY_TRY(wy_enter(world, ACCESS_WRITE));
    Ground *ground = world->scene.ground;
    TileRange range;
    if (min || max) {
        Vec3 low, high;
        WY_TRY(wy_check_place(world, "min", min, &low));
        WY_TRY(wy_check_place(world, "max", max, &high));
        range = wy_tiles_between(ground, low, high);
    } else {
        range = wy_tiles_of_level(ground);
    }
    WY_TRY(wy_check_tile_count(world, range, "give `min` and `max` round the part that is played in"));
    WY_TRY(wy_commit_level(world));
    wary_status status = wy_ground_build(ground, range);
    return status == WARY_LIMIT
               ? WY_REFUSE(
                     world, WARY_LIMIT,
                     "the ground there needs more than its cap of %llu bytes; the rest is built when it is needed",
                     (unsigned long long)wy_ground_usage(ground).max_bytes)
               : wy_fits(world, status == WARY_OK);
}

wary_status wary_ground_usage_get(const wary_world *world, wary_ground_usage *usage, uint32_t size) {
    WY_TRY(wy_enter(world, ACCESS_READ));
    WY_TRY(wy_need_items(world, usage, size, 1, "usage"));
    wary_ground_usage result = wy_ground_usage(world->scene.ground);
    wy_export(usage, size, &result, sizeof result);
    return WARY_OK;
}

wary_status wary_ground_floor(wary_world *world, const double position[3], double floor[3]) {
    WY_TRY(wy_enter(world, ACCESS_REPORT));
    Vec3 place;
    Floor found;
    WY_TRY(wy_check_place(world, "position", position, &place));
    WY_TRY(wy_need(world, floor, "floor"));
    WY_TRY(wy_commit_level(world));
    wary_status status = wy_ground_floor(world->scene.ground, place, &found);
    if (status == WARY_NOT_FOUND) {
        return WY_REFUSE(world, status, "there is no floor to stand on under (%g, %g, %g)", position[0], position[1],
                         position[2]);
    }
    WY_TRY(wy_fits(world, status == WARY_OK));
    wy_store(floor, wy_to_host(&world->scene, found.position));
    return WARY_OK;
}

const char *wary_route_outcome_name(int32_t outcome) {
    static const char *const NAMES[] = {"found", "no_start", "no_end", "unreachable", "too_far", NULL};
    return wy_word_at(NAMES, outcome);
}

void wy_list_waypoints(const wary_world *world, const Way *way, bool backwards, const Listing *listing) {
    const LevelState *level = wy_level_state(world->scene.level);
    const Waypoint *points = wy_way_points(world->scene.ground, way);
    for (uint32_t i = 0; i < way->point_count; i++) {
        uint32_t at = backwards ? way->point_count - 1 - i : i;
        Waypoint leg = i + 1 < way->point_count ? points[at - backwards] : (Waypoint){0};
        wary_waypoint point = {.door = leg.door ? wy_ids_at(&level->occluder_ids, leg.door - 1) : 0,
                               .link = leg.link ? wy_ids_at(&level->link_ids, leg.link - 1) : 0};
        wy_store(point.position, wy_to_host(&world->scene, points[at].position));
        wy_listing_add(listing, &point, sizeof point);
    }
}

wary_status wary_ground_route(wary_world *world, const double from[3], const double to[3], double max_distance,
                              wary_route *route, uint32_t size, wary_waypoint *points, uint32_t stride,
                              uint32_t capacity, uint32_t *count) {
    WY_TRY(wy_enter(world, ACCESS_REPORT));
    Way way = {.kind = WAY_WALK, .radius = max_distance};
    Listing listing = {points, stride, capacity, count};
    WY_TRY(wy_check_place(world, "from", from, &way.from));
    WY_TRY(wy_check_place(world, "to", to, &way.to));
    WY_TRY(wy_check_number(world, "max_distance", max_distance, 0, WARY_UNLIMITED));
    WY_TRY(wy_need_items(world, route, size, 1, "route"));
    WY_TRY(wy_listing_begin(world, &listing));
    WY_TRY(wy_commit_level(world));
    WY_TRY(wy_fits(world, wy_find_ways(world->scene.ground, &way, 1)));
    wary_route result = {.distance = way.outcome == WARY_ROUTE_FOUND ? way.length : WARY_UNLIMITED,
                         .outcome = way.outcome};
    wy_export(route, size, &result, sizeof result);
    if (way.outcome == WARY_ROUTE_FOUND) {
        wy_list_waypoints(world, &way, false, &listing);
    }
    return WARY_OK;
}
