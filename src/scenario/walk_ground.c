#include "scenario/walk_ground.h"

#include <string.h>

// A goal that has moved less than this keeps its route.
static const double GOAL_SLACK = 0.4;

static const double SECONDS_BETWEEN_TRIES = 1;

// Routes pass within centimetres of corners, and a body does not. It wants this much more room on its other side.
static const double CORNER_ROOM = 0.4, OTHER_SIDE = 0.3;

// A goal without a floor, such as a noise placed in a wall, is tried this many times, each this much nearer.
enum { NEARER_TRIES = 4 };
static const double NEARER = 0.5;

typedef struct Route {
    wary_waypoint points[WALK_POINTS + 2]; // the start, the legs' ends, and the one after
    uint32_t count;                        // which may be more
    int32_t outcome;
} Route;

// The share of the way between two places at which something solid first lies, just above the highest step; else 1.
static double clear_share(const Terrain *terrain, Vec3 from, Vec3 to) {
    wary_ground_def ground = {0};
    wary_ground_get(terrain->world, &ground, sizeof ground);
    Vec3 lift = wy_scale(terrain->up, ground.step_height + 0.05);
    wary_ray ray = {.purpose = WARY_RAY_SOLID};
    wy_store(ray.from, wy_add(from, lift));
    wy_store(ray.to, wy_add(to, lift));
    return wary_rays_cast(terrain->world, &ray, sizeof ray, 1, 1) != WARY_OK ? 0
           : ray.transmission > 0                                            ? 1
                                                                             : ray.fraction;
}

static bool is_clear(const Terrain *terrain, Vec3 from, Vec3 to) {
    return clear_share(terrain, from, to) >= 1;
}

static bool is_on_floor(const Terrain *terrain, Vec3 place) {
    double floor[3];
    return wary_ground_floor(terrain->world, (double[]){place.x, place.y, place.z}, floor) == WARY_OK &&
           wy_distance(wy_vec(floor), place) < 0.2;
}

static bool is_walkable(const Terrain *terrain, Vec3 from, Vec3 to) {
    return is_clear(terrain, from, to) && is_on_floor(terrain, wy_scale(wy_add(from, to), 0.5));
}

static Vec3 unit(Vec3 way) {
    return wy_scale(way, 1 / wy_max(wy_length(way), WY_TOLERANCE));
}

// Moves a point on the way from `before` to `after` aside, if there is room.
static bool step_aside(const Terrain *terrain, Vec3 before, Vec3 *point, Vec3 after, Vec3 side) {
    for (int halves = 2; halves > 0; halves--) {
        Vec3 wide = wy_add(*point, wy_scale(side, CORNER_ROOM * halves / 2));
        if (is_clear(terrain, *point, wy_add(wide, wy_scale(side, OTHER_SIDE))) && is_on_floor(terrain, wide) &&
            is_walkable(terrain, before, wide) && is_walkable(terrain, wide, after)) {
            *point = wide;
            return true;
        }
    }
    return false;
}

static Vec3 widened(const Terrain *terrain, Vec3 before, Vec3 corner, Vec3 after) {
    Vec3 outside =
        wy_add(unit(wy_levelled(terrain, wy_sub(corner, before))), unit(wy_levelled(terrain, wy_sub(corner, after))));
    if (wy_length(outside) > 0.01) {
        step_aside(terrain, before, &corner, after, unit(outside));
    }
    return corner;
}

// A straight leg may brush past a corner too. If so, this finds a point that takes it clear.
static bool find_swerve(const Terrain *terrain, Vec3 from, Vec3 to, Vec3 *swerve) {
    Vec3 way = wy_sub(to, from), side = unit(wy_cross(terrain->up, way));
    for (int i = 0; i < 2; i++, side = wy_scale(side, -1)) {
        Vec3 shoulder = wy_scale(side, -OTHER_SIDE);
        double share = clear_share(terrain, wy_add(from, shoulder), wy_add(to, shoulder));
        *swerve = wy_add(from, wy_scale(way, share));
        if (wy_min(share, 1 - share) * wy_length(way) > 2 * CORNER_ROOM &&
            step_aside(terrain, from, swerve, to, side)) {
            return true;
        }
    }
    return false;
}

// The bound keeps a goal that cannot be reached from building the ground for miles.
static wary_status find_route(const Terrain *terrain, Vec3 from, Vec3 to, Route *route) {
    wary_route found = {.outcome = WARY_ROUTE_NO_END};
    wary_status status = WARY_OK;
    double distance = wy_distance(from, to);
    for (int i = 0; status == WARY_OK && found.outcome == WARY_ROUTE_NO_END && i <= NEARER_TRIES; i++) {
        Vec3 end = wy_add(to, wy_scale(unit(wy_sub(from, to)), wy_min(i * NEARER, distance)));
        status = wary_ground_route(terrain->world, (double[]){from.x, from.y, from.z}, (double[]){end.x, end.y, end.z},
                                   3 * distance + 100, &found, sizeof found, route->points, sizeof *route->points,
                                   WY_COUNT(route->points), &route->count);
    }
    route->outcome = found.outcome;
    return status;
}

static void take_route(const Terrain *terrain, Walk *walk, const Route *route) {
    Vec3 before = wy_vec(route->points[0].position), swerve;
    uint32_t next = 1;
    for (; next < route->count && walk->leg_count + 2 <= WALK_POINTS; next++) {
        const wary_waypoint *start = &route->points[next - 1], *end = &route->points[next];
        Vec3 point = wy_vec(end->position);
        bool is_open = !start->door && !start->link;
        if (is_open && next + 1 < route->count && !end->door && !end->link) {
            point = widened(terrain, before, point, wy_vec(end[1].position));
        }
        if (is_open && find_swerve(terrain, before, point, &swerve)) {
            walk->legs[walk->leg_count++] = (Leg){.point = swerve};
        }
        walk->legs[walk->leg_count++] = (Leg){point, start->door, start->link};
        before = point;
    }
    walk->flags |= next >= route->count ? WALK_WHOLE : 0;
}

static bool needs_route(const Terrain *terrain, const Walk *walk, Vec3 from, Vec3 goal, double now) {
    if (!(walk->flags & WALK_PLANNED) || (walk->flags & WALK_STALE) || wy_distance(goal, walk->goal) > GOAL_SLACK) {
        return true;
    }
    if (walk->leg_count == 0) {
        return !wy_has_arrived(walk) && wy_reached(walk->planned_at + SECONDS_BETWEEN_TRIES, now);
    }
    // The level may have changed.
    return (walk->leg_count <= 2 && !(walk->flags & WALK_WHOLE)) ||
           (!walk->legs[0].door && !is_clear(terrain, from, walk->legs[0].point));
}

wary_status wy_head_for(const Terrain *terrain, Walk *walk, Vec3 from, Vec3 goal, double now) {
    if (wy_is_on_link(walk) || !needs_route(terrain, walk, from, goal, now)) {
        return WARY_OK;
    }
    Route route = {0};
    wary_status status = find_route(terrain, from, goal, &route);
    // A walker that is cutting a corner may be over no floor for a moment.
    if (status != WARY_OK ||
        (route.outcome == WARY_ROUTE_NO_START && walk->leg_count > 0 && is_clear(terrain, from, walk->legs[0].point))) {
        return status;
    }
    *walk = (Walk){.goal = goal, .planned_at = now, .flags = WALK_PLANNED};
    if (route.outcome == WARY_ROUTE_FOUND) {
        take_route(terrain, walk, &route);
    }
    return WARY_OK;
}

wary_status wy_open_door(wary_world *world, wary_id door) {
    wary_occluder_def def;
    bool is_shut = wary_occluder_get(world, door, &def, sizeof def) == WARY_OK && def.enabled;
    return is_shut ? wary_occluder_enable(world, door, 0) : WARY_OK;
}

static wary_status open_door(const Terrain *terrain, Walk *walk) {
    wary_id door = walk->legs[0].door;
    walk->legs[0].door = 0;
    walk->flags |= WALK_STALE; // the doorway's corners can now be kept off
    return wy_open_door(terrain->world, door);
}

wary_status wy_walk_on(const Terrain *terrain, Walk *walk, Vec3 *position, double distance, double short_by) {
    while (walk->leg_count > 0 && distance > 0) {
        wary_status status = walk->legs[0].door ? open_door(terrain, walk) : WARY_OK;
        if (status != WARY_OK) {
            return status;
        }
        Vec3 way = wy_sub(walk->legs[0].point, *position);
        double length = wy_length(way);
        bool is_last = walk->leg_count == 1 && (walk->flags & WALK_WHOLE) && !walk->legs[0].link;
        distance = is_last ? wy_clamp(length - short_by, 0, distance) : distance;
        if (distance + WY_INSTANT < length) {
            *position = wy_add(*position, wy_scale(way, distance / length));
            return WARY_OK;
        }
        *position = walk->legs[0].point;
        distance -= length;
        memmove(walk->legs, walk->legs + 1, --walk->leg_count * sizeof *walk->legs);
        walk->legs[walk->leg_count] = (Leg){0};
    }
    return WARY_OK;
}
