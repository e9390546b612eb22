// The ground: its settings and links, floors, routes, and the ways that noises took.
#include "defs.h"
#include "results.h"

#define RESULT wary_waypoint
static const Member WAYPOINT[] = {
    {MEMBER(VECTOR, position)}, {MEMBER(ACTOR, door)}, {MEMBER(ACTOR, link)}, {.name = NULL}};
#undef RESULT

#define RESULT wary_route
static const Member ROUTE[] = {
    {MEMBER(NUMBER, distance)}, {MEMBER(WORD, outcome), .word = wary_route_outcome_name}, {.name = NULL}};
#undef RESULT

#define RESULT wary_ground_usage
static const Member USAGE[] = {
    {MEMBER(INT64, tiles)},     {MEMBER(INT64, nodes)}, {MEMBER(INT64, patches)}, {MEMBER(INT64, bytes)},
    {MEMBER(INT64, max_bytes)}, {MEMBER(INT64, built)}, {MEMBER(INT64, evicted)}, {.name = NULL}};
#undef RESULT

static wary_status set_ground(Call *call) {
    wary_ground_def def;
    TRY(wy_gd_read_def(call, WARY_DEF_GROUND, call->arguments[0], &def));
    return wary_ground_set(call->world, &def);
}

static wary_status get_ground(Call *call) {
    wary_ground_def def;
    TRY(wary_ground_get(call->world, &def, sizeof def));
    return wy_gd_answer(call, wy_gd_def_to_dictionary(call, WARY_DEF_GROUND, &def));
}

static wary_status set_ground_megabytes(Call *call) {
    int32_t megabytes = wy_gd_int_at(call, 0);
    return megabytes < 0 ? wy_gd_refuse_call(call, "the ground's memory is %d MiB, but must be at least 0", megabytes)
                         : wary_ground_set_memory(call->world, (uint64_t)megabytes << 20);
}

// build_ground(min, max), both of which may be null
static wary_status build_ground(Call *call) {
    const double *min, *max;
    TRY(wy_gd_position_at(call, 0, &min));
    TRY(wy_gd_position_at(call, 1, &max));
    return wary_ground_build(call->world, min, max);
}

static wary_status ground_usage(Call *call) {
    wary_ground_usage usage;
    TRY(wary_ground_usage_get(call->world, &usage, sizeof usage));
    return wy_gd_answer(call, wy_gd_result(call, USAGE, &usage));
}

static wary_status find_floor(Call *call) {
    const double *position;
    double floor[3];
    TRY(wy_gd_position_at(call, 0, &position));
    wary_status status = wary_ground_floor(call->world, position, floor);
    TRY(status == WARY_NOT_FOUND ? WARY_OK : status);
    return wy_gd_answer(call, status == WARY_OK ? wy_gd_position(call->native, floor) : GD_NIL);
}

// find_route(from, to, max_distance)
static wary_status find_route(Call *call) {
    enum { USUAL_POINTS = 64 };
    const double *from, *to;
    TRY(wy_gd_position_at(call, 0, &from));
    TRY(wy_gd_position_at(call, 1, &to));
    wary_route route;
    wary_waypoint *points = NULL;
    uint32_t count = USUAL_POINTS;
    for (uint32_t capacity = 0; capacity < count;) {
        capacity = count;
        points = wy_gd_scratch(call, capacity, sizeof *points);
        TRY(wary_ground_route(call->world, from, to, wy_gd_number_at(call, 2), &route, sizeof route, points,
                              sizeof *points, capacity, &count));
    }
    Variant list = wy_gd_empty(GD_TYPE(ARRAY)), result = wy_gd_result(call, ROUTE, &route);
    for (uint32_t i = 0; i < count; i++) {
        wy_gd_append(&list, wy_gd_result(call, WAYPOINT, &points[i]));
    }
    wy_gd_put(&result, "points", list);
    return wy_gd_answer(call, result);
}

// explain_way(observer, sense, target)
static wary_status list_way(Call *call, void *items, uint32_t capacity, uint32_t *count) {
    return wary_explain_way(call->world, wy_gd_id_at(call, 0), wy_gd_name_at(call, 1), wy_gd_id_at(call, 2), items,
                            sizeof(wary_waypoint), capacity, count);
}

static wary_status explain_way(Call *call) {
    return wy_gd_answer_list(call, list_way, sizeof(wary_waypoint), WAYPOINT);
}

// put_link(id, fields) replaces a link or, for 0, makes one.
static wary_status put_link(Call *call) {
    wary_id id = wy_gd_id_at(call, 0);
    wary_link_def def;
    TRY(wy_gd_read_def(call, WARY_DEF_LINK, call->arguments[1], &def));
    TRY(id ? wary_link_update(call->world, id, &def) : wary_link_create(call->world, &def, &id));
    return wy_gd_answer(call, wy_gd_int((int64_t)id));
}

static wary_status get_link(Call *call) {
    wary_link_def def;
    TRY(wary_link_get(call->world, wy_gd_id_at(call, 0), &def, sizeof def));
    return wy_gd_answer(call, wy_gd_def_to_dictionary(call, WARY_DEF_LINK, &def));
}

static wary_status destroy_link(Call *call) {
    return wary_link_destroy(call->world, wy_gd_id_at(call, 0));
}

const Method wy_gd_ground_methods[] = {{"set_ground", "b:d", set_ground},
                                       {"get_ground", "d:", get_ground},
                                       {"set_ground_megabytes", "b:i", set_ground_megabytes},
                                       {"build_ground", "b:vv", build_ground},
                                       {"ground_usage", "d:", ground_usage},
                                       {"find_floor", "v:v", find_floor},
                                       {"find_route", "d:vvf", find_route},
                                       {"explain_way", "a:isi", explain_way},
                                       {"put_link", "i:id", put_link},
                                       {"get_link", "d:i", get_link},
                                       {"destroy_link", "b:i", destroy_link},
                                       {.name = NULL}};
