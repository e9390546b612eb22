// Actors, their relations, and the stimuli that they cause.
#include "defs.h"
#include "results.h"

static wary_status create_actor(Call *call) {
    wary_actor_def def;
    wary_id actor;
    TRY(wy_gd_read_def(call, WARY_DEF_ACTOR, call->arguments[0], &def));
    TRY(wary_actor_create(call->world, &def, &actor));
    return wy_gd_answer(call, wy_gd_int((int64_t)actor));
}

static wary_status destroy_actor(Call *call) {
    return wary_actor_destroy(call->world, wy_gd_id_at(call, 0));
}

static wary_status get_actor(Call *call) {
    wary_actor_def def;
    TRY(wary_actor_get(call->world, wy_gd_id_at(call, 0), &def, sizeof def));
    return wy_gd_answer(call, wy_gd_def_to_dictionary(call, WARY_DEF_ACTOR, &def));
}

// update_actor(id, fields) changes only the fields given.
static wary_status update_actor(Call *call) {
    wary_actor_def def;
    TRY(wary_actor_get(call->world, wy_gd_id_at(call, 0), &def, sizeof def));
    TRY(wy_gd_read_fields(call, WARY_DEF_ACTOR, call->arguments[1], &def));
    return wary_actor_update(call->world, wy_gd_id_at(call, 0), &def);
}

static wary_status set_actor_property(Call *call) {
    return wary_actor_set(call->world, wy_gd_id_at(call, 0), wy_gd_int_at(call, 1), wy_gd_number_at(call, 2));
}

static wary_status set_actor_profile(Call *call) {
    return wary_actor_set_profile(call->world, wy_gd_id_at(call, 0), wy_gd_id_at(call, 1));
}

static wary_status enable_sense(Call *call) {
    return wary_actor_enable_sense(call->world, wy_gd_id_at(call, 0), wy_gd_name_at(call, 1), wy_gd_int_at(call, 2));
}

static wary_status set_attribute(Call *call) {
    return wary_actor_set_attribute(call->world, wy_gd_id_at(call, 0), wy_gd_name_at(call, 1),
                                    wy_gd_number_at(call, 2));
}

static wary_status has_tag(Call *call) {
    return wy_gd_answer(call,
                        wy_gd_bool(wary_actor_has_tag(call->world, wy_gd_id_at(call, 0), wy_gd_name_at(call, 1))));
}

static wary_status list_near(Call *call, void *items, uint32_t capacity, uint32_t *count) {
    const double *position;
    TRY(wy_gd_position_at(call, 0, &position));
    return wary_actors_near(call->world, position, wy_gd_number_at(call, 1), items, capacity, count);
}

static wary_status list_actors(Call *call, void *items, uint32_t capacity, uint32_t *count) {
    return wary_actors(call->world, items, capacity, count);
}

static wary_status answer_nodes(Call *call, Lister *list) {
    void *actors;
    uint32_t count;
    TRY(wy_gd_list_all(call, list, sizeof(wary_id), &actors, &count));
    call->result = wy_gd_empty(GD_TYPE(ARRAY));
    for (uint32_t i = 0; i < count; i++) {
        wy_gd_append(&call->result, wy_gd_node_of(call->native, ((const wary_id *)actors)[i]));
    }
    return WARY_OK;
}

static wary_status all_actors(Call *call) {
    return answer_nodes(call, list_actors);
}

static wary_status actors_near(Call *call) {
    return answer_nodes(call, list_near);
}

static wary_status get_relation(Call *call) {
    int32_t relation;
    double gain;
    TRY(wary_relation_get(call->world, wy_gd_id_at(call, 0), wy_gd_id_at(call, 1), &relation, &gain));
    call->result = wy_gd_empty(GD_TYPE(DICTIONARY));
    wy_gd_put(&call->result, "relation", wy_gd_int(relation));
    wy_gd_put(&call->result, "gain", wy_gd_float(gain));
    return WARY_OK;
}

// A method that hands its one Dictionary to wary as a def.
#define PASS_DEF(method, type, kind, function)                                                                         \
    static wary_status method(Call *call) {                                                                            \
        type def;                                                                                                      \
        TRY(wy_gd_read_def(call, kind, call->arguments[0], &def));                                                     \
        return function(call->world, &def);                                                                            \
    }

PASS_DEF(set_relation, wary_relation_def, WARY_DEF_RELATION, wary_relation_set)
PASS_DEF(report_noise, wary_noise_def, WARY_DEF_NOISE, wary_report_noise)
PASS_DEF(report_hit, wary_hit_def, WARY_DEF_HIT, wary_report_hit)
PASS_DEF(report_scent, wary_scent_def, WARY_DEF_SCENT, wary_report_scent)
PASS_DEF(report_stimulus, wary_stimulus_def, WARY_DEF_STIMULUS, wary_report_stimulus)

const Method wy_gd_actor_methods[] = {{"create_actor", "i:d", create_actor},
                                      {"destroy_actor", "b:i", destroy_actor},
                                      {"get_actor", "d:i", get_actor},
                                      {"update_actor", "b:id", update_actor},
                                      {"follow_nodes", "I:If", wy_gd_follow_nodes},
                                      {"read_facing", "v:I", wy_gd_read_facing},
                                      {"set_actor_property", "b:iiv", set_actor_property},
                                      {"set_actor_profile", "b:ii", set_actor_profile},
                                      {"enable_sense", "b:isb", enable_sense},
                                      {"set_attribute", "b:isv", set_attribute},
                                      {"has_tag", "b:is", has_tag},
                                      {"actors", "a:", all_actors},
                                      {"actors_near", "a:vf", actors_near},
                                      {"get_relation", "d:ii", get_relation},
                                      {"set_relation", "b:d", set_relation},
                                      {"report_noise", "b:d", report_noise},
                                      {"report_hit", "b:d", report_hit},
                                      {"report_scent", "b:d", report_scent},
                                      {"report_stimulus", "b:d", report_stimulus},
                                      {.name = NULL}};
