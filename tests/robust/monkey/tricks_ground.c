// The ground's settings, its links and its questions.
#include "monkey.h"

#include <math.h>

static wary_status set_ground(Monkey *monkey) {
    wary_ground_def def = {0};
    wary_ground_def_init(&def, pick_size(monkey, sizeof def));
    return wary_ground_set(monkey->world, pick_fields(monkey, WARY_DEF_GROUND, &def));
}

static wary_status create_link(Monkey *monkey) {
    wary_link_def def = {0};
    wary_link_def_init(&def, pick_size(monkey, sizeof def));
    pick_vector(monkey, def.from);
    pick_vector(monkey, def.to);
    wary_id id;
    return monkey_keep(monkey, THING_LINK,
                       wary_link_create(monkey->world, pick_fields(monkey, WARY_DEF_LINK, &def), &id), &id);
}

static wary_status update_link(Monkey *monkey) {
    wary_link_def def;
    wary_id id = pick_id(monkey, THING_LINK);
    wary_status status = wary_link_get(monkey->world, id, &def, sizeof def);
    return status == WARY_OK ? wary_link_update(monkey->world, id, pick_fields(monkey, WARY_DEF_LINK, &def)) : status;
}

static wary_status enable_link(Monkey *monkey) {
    wary_id id = pick_id(monkey, THING_LINK);
    return wary_link_enable(monkey->world, id, pick_choice(monkey, 2));
}

static wary_status destroy_link(Monkey *monkey) {
    return wary_link_destroy(monkey->world, pick_id(monkey, THING_LINK));
}

static wary_status cap_ground(Monkey *monkey) {
    return wary_ground_set_memory(monkey->world, (uint64_t)1 << pick_below(monkey, 40));
}

static wary_status build_ground(Monkey *monkey) {
    double corner[3];
    const double *place = pick_vector(monkey, corner);
    return wary_ground_build(monkey->world, place, corner);
}

static wary_status find_floor(Monkey *monkey) {
    double position[3], floor[3] = {0};
    const double *place = pick_vector(monkey, position);
    wary_status status = wary_ground_floor(monkey->world, place, pick_pointer(monkey, floor));
    REQUIRE(isfinite(floor[0] + floor[1] + floor[2]), "a floor is at a height of %g", floor[1]);
    return status;
}

static wary_status find_route(Monkey *monkey) {
    double ends[2][3];
    const double *from = pick_vector(monkey, ends[0]), *to = pick_vector(monkey, ends[1]);
    wary_route route = {0};
    wary_waypoint points[3];
    uint32_t capacity = pick_below(monkey, 4), stride = pick_size(monkey, sizeof *points);
    wary_status status =
        wary_ground_route(monkey->world, from, to, fmin(pick_number(monkey, 0, 60), 100), &route, sizeof route, points,
                          stride < sizeof *points ? stride : sizeof *points, capacity, &monkey->count);
    REQUIRE(route.distance >= 0 && (route.distance < WARY_UNLIMITED) == (route.outcome == WARY_ROUTE_FOUND),
            "a route is %g long", route.distance);
    return status;
}

const Trick ground_tricks[] = {TRICK(set_ground, WRITES),     TRICK(create_link, WRITES),
                               TRICK(update_link, WRITES),    TRICK(enable_link, WRITES),
                               TRICK(destroy_link, WRITES),   TRICK(cap_ground, EXPLAINS),
                               TRICK(build_ground, EXPLAINS), TRICK(find_floor, ASKS),
                               TRICK(find_route, ASKS),       {.name = NULL}};
