// The blackboard, with its values as Godot's own types.
#include "results.h"

static Variant variant_of(const Call *call, const wary_value *value) {
    switch (value->type) {
    case WARY_VALUE_FLAG:
        return wy_gd_bool(value->number != 0);
    case WARY_VALUE_NUMBER:
        return wy_gd_float(value->number);
    case WARY_VALUE_ID:
        return wy_gd_node_of(call->native, value->id);
    case WARY_VALUE_VECTOR:
        return wy_gd_position(call->native, value->vector);
    case WARY_VALUE_NAME:
        return wy_gd_string(wary_name_text(call->world, value->name));
    case WARY_VALUE_STAGE:
    case WARY_VALUE_RELATION:
        return wy_gd_int((int64_t)value->number);
    default:
        return GD_NIL;
    }
}

// A key that nobody has named yet is one of the host's that is not set.
static wary_status get_fact(Call *call) {
    wary_name key = wary_name_find(call->world, wy_gd_text_at(call, 1));
    wary_value value = {0};
    TRY(key ? wary_blackboard_get(call->world, wy_gd_id_at(call, 0), key, &value, sizeof value) : WARY_OK);
    return wy_gd_answer(call, variant_of(call, &value));
}

// set_fact(observer, key, value, whether an int is an actor's id)
static wary_status set_fact(Call *call) {
    const Variant *given = call->arguments[2];
    wary_value value = {0};
    if (wy_gd_int_at(call, 3)) {
        value = (wary_value){.type = WARY_VALUE_ID, .id = wy_gd_id_at(call, 2)};
    } else if (wy_gd_is_text(given)) {
        value = (wary_value){.type = WARY_VALUE_NAME, .name = wy_gd_name_at(call, 2)};
    } else if (wy_gd_as_number(given, &value.number)) {
        value.type = wy_gd_type(given) == GD_TYPE(BOOL) ? WARY_VALUE_FLAG : WARY_VALUE_NUMBER;
    } else if (wy_gd_as_position(call, given, value.vector)) {
        value.type = WARY_VALUE_VECTOR;
    } else if (wy_gd_type(given) != GD_TYPE(NIL)) {
        return wy_gd_refuse_call(call, "a fact is %.200s, but must be null, a bool, a number, text, an actor or %s",
                                 wy_gd_text_at(call, 2), wy_gd_position_type(call));
    }
    return wary_blackboard_set(call->world, wy_gd_id_at(call, 0), wy_gd_name_at(call, 1), &value, sizeof value);
}

static wary_status list_keys(Call *call, void *items, uint32_t capacity, uint32_t *count) {
    return wary_blackboard_keys(call->world, wy_gd_id_at(call, 0), items, capacity, count);
}

static wary_status get_facts(Call *call) {
    void *keys;
    uint32_t count;
    TRY(wy_gd_list_all(call, list_keys, sizeof(wary_name), &keys, &count));
    call->result = wy_gd_empty(GD_TYPE(DICTIONARY));
    for (uint32_t i = 0; i < count; i++) {
        wary_name key = ((const wary_name *)keys)[i];
        wary_value value;
        TRY(wary_blackboard_get(call->world, wy_gd_id_at(call, 0), key, &value, sizeof value));
        wy_gd_put(&call->result, wary_name_text(call->world, key), variant_of(call, &value));
    }
    return WARY_OK;
}

const Method wy_gd_blackboard_methods[] = {
    {"get_fact", "v:is", get_fact}, {"set_fact", "b:isvb", set_fact}, {"get_facts", "d:i", get_facts}, {.name = NULL}};
