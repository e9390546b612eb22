// Lamps, the ambient light, and how well lit a place or an actor is.
#include "defs.h"
#include "results.h"

#include <string.h>

static const char HEIGHT_ROLE[] = "height of lamps";

#define RESULT wary_lamp_report
static const Member LAMP_REPORT[] = {{MEMBER(ACTOR, lamp)},
                                     {MEMBER(NUMBER, light)},
                                     {MEMBER(NUMBER, unshadowed)},
                                     {MEMBER(INT64, blocker)},
                                     {.name = NULL}};
#undef RESULT

// put_lamp(id, fields, height) replaces a lamp or, for 0, makes one. The height is 0 except in 2D from above.
static wary_status put_lamp(Call *call) {
    wary_id id = wy_gd_id_at(call, 0);
    wary_lamp_def def;
    TRY(wy_gd_read_def(call, WARY_DEF_LAMP, call->arguments[1], &def));
    if (def.position[0] != WARY_UNSET) {
        def.position[2] += wy_gd_number_at(call, 2);
    }
    TRY(id ? wary_lamp_update(call->world, id, &def) : wary_lamp_create(call->world, &def, &id));
    return wy_gd_answer(call, wy_gd_int((int64_t)id));
}

static wary_status get_lamp(Call *call) {
    wary_lamp_def def;
    TRY(wary_lamp_get(call->world, wy_gd_id_at(call, 0), &def, sizeof def));
    return wy_gd_answer(call, wy_gd_def_to_dictionary(call, WARY_DEF_LAMP, &def));
}

// place_lamp(id, position, direction, height)
static wary_status place_lamp(Call *call) {
    const double *position, *direction;
    TRY(wy_gd_position_at(call, 1, &position));
    TRY(wy_gd_position_at(call, 2, &direction));
    if (position) {
        double *lifted = wy_gd_scratch(call, 3, sizeof *lifted);
        memcpy(lifted, position, 3 * sizeof *lifted);
        lifted[2] += wy_gd_number_at(call, 3);
        position = lifted;
    }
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

// set_light_height(function): it gives the height at which lamps hang, and so at which light_at() reads.
static wary_status set_light_height(Call *call) {
    return wy_gd_keep_function(wy_gd_make_function(call->native, HEIGHT_ROLE, "", call->arguments[0]), WARY_OK);
}

static double light_height(const Native *native) {
    double height = 0;
    for (Function *function = native->functions; function; function = function->next) {
        if (strncmp(function->role, HEIGHT_ROLE, sizeof HEIGHT_ROLE - 1) == 0) {
            Variant answer = wy_gd_run_function(function, NULL, 0);
            wy_gd_as_number(&answer, &height);
            wy_gd_drop(answer);
        }
    }
    return height;
}

static wary_status light_at(Call *call) {
    Places places;
    TRY(wy_gd_places_at(call, 0, &places));
    double height = light_height(call->native);
    for (size_t i = 0; i < places.count; i++) {
        places.positions[3 * i + 2] += height;
    }
    return wary_light_at(call->world, places.positions, places.results, places.count);
}

static wary_status list_lamps(Call *call, void *items, uint32_t capacity, uint32_t *count) {
    return wary_explain_lamps(call->world, wy_gd_id_at(call, 0), items, sizeof(wary_lamp_report), capacity, count);
}

static wary_status explain_lamps(Call *call) {
    return wy_gd_answer_list(call, list_lamps, sizeof(wary_lamp_report), LAMP_REPORT);
}

const Method wy_gd_light_methods[] = {{"put_lamp", "i:idf", put_lamp},
                                      {"get_lamp", "d:i", get_lamp},
                                      {"place_lamp", "b:ivvf", place_lamp},
                                      {"destroy_lamp", "b:i", destroy_lamp},
                                      {"get_ambient", "f:", get_ambient},
                                      {"set_ambient", "b:f", set_ambient},
                                      {"actor_light", "f:i", actor_light},
                                      {"light_at", "F:a", light_at},
                                      {"explain_lamps", "a:i", explain_lamps},
                                      {"set_light_height", "b:c", set_light_height},
                                      {.name = NULL}};
