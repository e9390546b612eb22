// Lamps, the ambient light, and how well lit a place or an actor is.
#include "defs.h"
#include "results.h"

#define RESULT wary_lamp_report
static const Member LAMP_REPORT[] = {{MEMBER(ACTOR, lamp)},
                                     {MEMBER(NUMBER, light)},
                                     {MEMBER(NUMBER, unshadowed)},
                                     {MEMBER(INT64, blocker)},
                                     {.name = NULL}};
#undef RESULT

// put_lamp(id, fields) replaces a lamp or, for 0, makes one.
static wary_status put_lamp(Call *call) {
    wary_id id = wy_gd_id_at(call, 0);
    wary_lamp_def def;
    TRY(wy_gd_read_def(call, WARY_DEF_LAMP, call->arguments[1], &def));
    TRY(id ? wary_lamp_update(call->world, id, &def) : wary_lamp_create(call->world, &def, &id));
    return wy_gd_answer(call, wy_gd_int((int64_t)id));
}

static wary_status get_lamp(Call *call) {
    wary_lamp_def def;
    TRY(wary_lamp_get(call->world, wy_gd_id_at(call, 0), &def, sizeof def));
    return wy_gd_answer(call, wy_gd_def_to_dictionary(call, WARY_DEF_LAMP, &def));
}

// place_lamp(id, position, direction)
static wary_status place_lamp(Call *call) {
    const double *position, *direction;
    TRY(wy_gd_position_at(call, 1, &position));
    TRY(wy_gd_position_at(call, 2, &direction));
    return wary_lamp_place(call->world, wy_gd_id_at(call, 0), position, direction);
}

static wary_status destroy_lamp(Call *call) {
    return wary_lamp_destroy(call->world, wy_gd_id_at(call, 0));
}

static wary_status get_ambient(Call *call) {
    return wy_gd_answer(call, wy_gd_float(wary_world_ambient(call->world)));
}

static wary_status set_ambient(Call *call) {
    return wary_world_set_ambient(call->world, wy_gd_number_at(call, 0));
}

static wary_status actor_light(Call *call) {
    double light;
    TRY(wary_actor_light(call->world, wy_gd_id_at(call, 0), &light));
    return wy_gd_answer(call, wy_gd_float(light));
}

static wary_status light_at(Call *call) {
    Places places;
    TRY(wy_gd_places_at(call, 0, &places));
    return wary_light_at(call->world, places.positions, places.results, places.count);
}

static wary_status list_lamps(Call *call, void *items, uint32_t capacity, uint32_t *count) {
    return wary_explain_lamps(call->world, wy_gd_id_at(call, 0), items, sizeof(wary_lamp_report), capacity, count);
}

static wary_status explain_lamps(Call *call) {
    return wy_gd_answer_list(call, list_lamps, sizeof(wary_lamp_report), LAMP_REPORT);
}

const Method wy_gd_light_methods[] = {{"put_lamp", "i:id", put_lamp},          {"get_lamp", "d:i", get_lamp},
                                      {"place_lamp", "b:ivv", place_lamp},     {"destroy_lamp", "b:i", destroy_lamp},
                                      {"get_ambient", "f:", get_ambient},      {"set_ambient", "b:f", set_ambient},
                                      {"actor_light", "f:i", actor_light},     {"light_at", "F:a", light_at},
                                      {"explain_lamps", "a:i", explain_lamps}, {.name = NULL}};
