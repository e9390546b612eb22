// Defs to Dictionaries.
#include "defs.h"

#include <string.h>

static Variant pair_of(const double pair[2]) {
    Variant list = wy_gd_empty(GD_TYPE(ARRAY));
    wy_gd_append(&list, wy_gd_float(pair[0]));
    wy_gd_append(&list, wy_gd_float(pair[1]));
    return list;
}

static Variant offset_of(const wary_offset *offset) {
    return wy_gd_vector((double[]){offset->forward, offset->up, offset->right}, false);
}

static Variant item_of(const Call *call, const wary_field *row, const void *items, size_t index) {
    switch (row->type) {
    case WARY_FIELD_TEXTS:
        return wy_gd_string(((const char *const *)items)[index]);
    case WARY_FIELD_KEYS:
        return pair_of((const double *)items + 2 * index);
    case WARY_FIELD_OFFSETS:
        return offset_of((const wary_offset *)items + index);
    default:
        return wy_gd_def_to_dictionary(call, row->child, (const char *)items + index * *(const uint32_t *)items);
    }
}

static Variant list_of(const Call *call, const wary_field *row, const void *items, uint32_t count) {
    bool named = row->type == WARY_FIELD_ATTRIBUTES;
    Variant list = wy_gd_empty(named ? GD_TYPE(DICTIONARY) : GD_TYPE(ARRAY));
    for (uint32_t i = 0; i < count; i++) {
        if (named) {
            const wary_attribute *attribute = (const wary_attribute *)items + i;
            wy_gd_put(&list, attribute->name, wy_gd_float(attribute->value));
        } else {
            wy_gd_append(&list, item_of(call, row, items, i));
        }
    }
    return list;
}

static Variant value_of(const Call *call, const wary_field *row, const char *def) {
    const void *field = def + row->offset;
    const double *numbers = field;
    const int32_t *integer = field;
    const void *const *pointer = field;
    switch (row->type) {
    case WARY_FIELD_NUMBER:
        return *numbers == WARY_UNSET ? GD_NIL : wy_gd_float(*numbers);
    case WARY_FIELD_PAIR:
        return *numbers == WARY_UNSET ? GD_NIL : pair_of(numbers);
    case WARY_FIELD_VECTOR:
        return *numbers == WARY_UNSET                  ? GD_NIL
               : call->native && !wy_gd_is_extent(row) ? wy_gd_position(call->native, numbers)
                                                       : wy_gd_vector(numbers, false);
    case WARY_FIELD_FLAG:
        return *integer < 0 ? GD_NIL : wy_gd_bool(*integer);
    case WARY_FIELD_INTEGER:
    case WARY_FIELD_CHOICE:
    case WARY_FIELD_CHOICES:
        return wy_gd_int(*integer);
    case WARY_FIELD_ID:
        return wy_gd_int(*(const int64_t *)field);
    case WARY_FIELD_OFFSET:
        return offset_of(field);
    case WARY_FIELD_TEXT:
    case WARY_FIELD_TAG_QUERY:
        return wy_gd_string(*pointer);
    case WARY_FIELD_NAME:
        return wy_gd_string(wary_name_text(call->world, *(const wary_name *)field));
    case WARY_FIELD_DEF:
        return *pointer ? item_of(call, row, *pointer, 0) : GD_NIL;
    default:
        return list_of(call, row, *pointer, *(const uint32_t *)(def + row->count_offset));
    }
}

Variant wy_gd_def_to_dictionary(const Call *call, int32_t kind, const void *def) {
    Variant fields = wy_gd_empty(GD_TYPE(DICTIONARY));
    const wary_field *row;
    for (uint32_t i = 0; (row = wy_gd_next_row(kind, def, &i)) != NULL;) {
        wy_gd_put(&fields, wy_gd_key_of(kind, row).text, value_of(call, row, def));
    }
    return fields;
}
