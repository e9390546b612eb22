#include "results.h"

#include <math.h>
#include <stdio.h>

enum { FIRST_CAPACITY = 16 };

static Variant number_or_null(double number) {
    return number == WARY_UNSET ? GD_NIL : wy_gd_float(number);
}

static Variant numbers_of(const double *numbers, uint32_t count) {
    Variant list = wy_gd_empty(GD_TYPE(ARRAY));
    for (uint32_t i = 0; i < count; i++) {
        wy_gd_append(&list, number_or_null(numbers[i]));
    }
    return list;
}

static Variant value_of(const Call *call, const Member *member, const char *result) {
    const void *value = result + member->offset;
    const uint32_t *detail = (const uint32_t *)(result + member->detail);
    switch (member->type) {
    case MEMBER_NUMBER:
        return number_or_null(*(const double *)value);
    case MEMBER_FACTOR:
        return wy_gd_float(*(const double *)value == WARY_UNSET ? (double)NAN : *(const double *)value);
    case MEMBER_INT:
        return wy_gd_int(*(const int32_t *)value);
    case MEMBER_INT64:
        return wy_gd_int(*(const int64_t *)value);
    case MEMBER_FLAG:
        return wy_gd_bool(*(const int32_t *)value);
    case MEMBER_VECTOR:
        return wy_gd_position(call->native, value);
    case MEMBER_POSITION:
        return *detail ? wy_gd_position(call->native, value) : GD_NIL;
    case MEMBER_NUMBERS:
        return numbers_of(value, *detail);
    case MEMBER_ACTOR:
        return wy_gd_node_of(call->native, *(const wary_id *)value);
    case MEMBER_NAME:
        return wy_gd_string(wary_name_text(call->world, *(const wary_name *)value));
    case MEMBER_TEXT:
        return wy_gd_string(value);
    default:
        return wy_gd_string(member->word(*(const int32_t *)value));
    }
}

Variant wy_gd_result(const Call *call, const Member *members, const void *result) {
    Variant dictionary = wy_gd_empty(GD_TYPE(DICTIONARY));
    for (const Member *member = members; member->name; member++) {
        wy_gd_put(&dictionary, member->name, value_of(call, member, result));
        if (member->type == MEMBER_ACTOR) {
            char key[64];
            snprintf(key, sizeof key, "%s_id", member->name);
            wy_gd_put(&dictionary, key, wy_gd_int(*(const int64_t *)((const char *)result + member->offset)));
        }
    }
    return dictionary;
}

wary_status wy_gd_list_all(Call *call, Lister *list, size_t size, void **items, uint32_t *count) {
    uint32_t capacity;
    *count = FIRST_CAPACITY;
    do {
        capacity = *count;
        *items = wy_gd_scratch(call, capacity, size);
        TRY(list(call, *items, capacity, count));
    } while (*count > capacity);
    return WARY_OK;
}

wary_status wy_gd_answer_list(Call *call, Lister *list, size_t size, const Member *members) {
    void *items;
    uint32_t count;
    TRY(wy_gd_list_all(call, list, size, &items, &count));
    call->result = wy_gd_empty(GD_TYPE(ARRAY));
    for (uint32_t i = 0; i < count; i++) {
        wy_gd_append(&call->result, wy_gd_result(call, members, (const char *)items + i * size));
    }
    return WARY_OK;
}
