#include "call.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Scratch {
    struct Scratch *next;
    void *block;
    Variant value;
} Scratch;

wary_status wy_gd_refuse_call(Call *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(call->problem, sizeof call->problem, format, arguments); // NOLINT(clang-analyzer-valist.Uninitialized)
    va_end(arguments);
    return WARY_INVALID;
}

wary_status wy_gd_answer(Call *call, Variant result) {
    wy_gd_drop(call->result);
    call->result = result;
    return WARY_OK;
}

void wy_gd_print_problem(const char *where, const char *problem) {
    char text[PROBLEM_BYTES + 8];
    snprintf(text, sizeof text, "wary: %s", problem);
    wy_gd.print_error(text, where, "wary", 0, false);
}

static Scratch *keep(Call *call, void *block, Variant value) {
    Scratch *kept = wy_gd_must_allocate(sizeof *kept);
    *kept = (Scratch){.next = call->scratch, .block = block, .value = value};
    call->scratch = kept;
    return kept;
}

void *wy_gd_scratch(Call *call, size_t count, size_t size) {
    return keep(call, wy_gd_must_allocate(count * size), GD_NIL)->block;
}

const Variant *wy_gd_hold(Call *call, Variant value) {
    return &keep(call, NULL, value)->value;
}

const char *wy_gd_hold_text(Call *call, const Variant *value) {
    return keep(call, wy_gd_as_text(value), GD_NIL)->block;
}

void wy_gd_end_call(Call *call) {
    while (call->scratch) {
        Scratch *kept = call->scratch;
        call->scratch = kept->next;
        free(kept->block);
        wy_gd_drop(kept->value);
        free(kept);
    }
}

// A name that cannot be made, as inside a registered function, is 0, which wary refuses wherever it needs one.
wary_name wy_gd_name_of(Call *call, const char *text) {
    wary_name name = wary_name_find(call->world, text);
    if (!name && *text) {
        wary_name_intern(call->world, text, &name);
    }
    return name;
}

Variant wy_gd_node_of(const Native *native, wary_id id) {
    return wy_gd_get(&native->nodes, wy_gd_int((int64_t)id));
}

wary_id wy_gd_id_at(const Call *call, uint32_t index) {
    int64_t value = 0;
    wy_gd_as_int(call->arguments[index], &value);
    return (wary_id)value;
}

int32_t wy_gd_int_at(const Call *call, uint32_t index) {
    int64_t value = (int64_t)wy_gd_id_at(call, index);
    return value < INT32_MIN ? INT32_MIN : value > INT32_MAX ? INT32_MAX : (int32_t)value;
}

double wy_gd_number_at(const Call *call, uint32_t index) {
    double value = wy_gd_type(call->arguments[index]) == GD_TYPE(NIL) ? WARY_UNSET : NAN;
    wy_gd_as_number(call->arguments[index], &value);
    return value;
}

const char *wy_gd_text_at(Call *call, uint32_t index) {
    return wy_gd_hold_text(call, call->arguments[index]);
}

wary_name wy_gd_name_at(Call *call, uint32_t index) {
    return wy_gd_name_of(call, wy_gd_text_at(call, index));
}

void wy_gd_unstretch(const Native *native, const double position[3], double placed[3]) {
    for (int axis = 0; axis < 3; axis++) {
        placed[axis] = position[axis] / native->stretch[axis] + 0.0; // adding 0 turns -0 into 0
    }
}

Variant wy_gd_position(const Native *native, const double position[3]) {
    double placed[3];
    wy_gd_unstretch(native, position, placed);
    return wy_gd_vector(placed, native->flat);
}

bool wy_gd_as_position(const Call *call, const Variant *value, double position[3]) {
    if ((wy_gd_type(value) == GD_TYPE(VECTOR2)) != call->native->flat || !wy_gd_as_vector(value, position)) {
        return false;
    }
    for (int axis = 0; axis < 3; axis++) {
        position[axis] *= call->native->stretch[axis];
    }
    return true;
}

const char *wy_gd_position_type(const Call *call) {
    return call->native->flat ? "a Vector2" : "a Vector3";
}

wary_status wy_gd_position_at(Call *call, uint32_t index, const double **position) {
    double *given = wy_gd_type(call->arguments[index]) == GD_TYPE(NIL) ? NULL : wy_gd_scratch(call, 3, sizeof *given);
    *position = given;
    if (given && !wy_gd_as_position(call, call->arguments[index], given)) {
        return wy_gd_refuse_call(call, "position is %s, but must be %s", wy_gd_text_at(call, index),
                                 wy_gd_position_type(call));
    }
    return WARY_OK;
}

wary_status wy_gd_positions_at(Call *call, uint32_t index, const char *label, Places *places) {
    places->count = wy_gd_size(call->arguments[index]);
    places->positions = wy_gd_scratch(call, places->count, 3 * sizeof *places->positions);
    for (uint32_t i = 0; i < places->count; i++) {
        if (!wy_gd_as_position(call, wy_gd_hold(call, wy_gd_get(call->arguments[index], wy_gd_int(i))),
                               places->positions + (size_t)3 * i)) {
            return wy_gd_refuse_call(call, "%s[%u] must be %s", label, i, wy_gd_position_type(call));
        }
    }
    return WARY_OK;
}

wary_status wy_gd_places_at(Call *call, uint32_t index, Places *places) {
    TRY(wy_gd_positions_at(call, index, "positions", places));
    call->result = wy_gd_packed(GD_TYPE(PACKED_FLOAT64_ARRAY), places->count);
    places->results = wy_gd_packed_items(&call->result);
    return WARY_OK;
}
