// Dictionaries to defs. Only types are checked here; wary checks the values.
#include "defs.h"

#include <stdio.h>
#include <string.h>

Key wy_gd_key_of(int32_t kind, const wary_field *row) {
    const char *suffix = "";
    const wary_field *other;
    for (uint32_t i = 0; (other = wary_field_at(kind, i)) != NULL; i++) {
        if (other->type != row->type && strcmp(other->name, row->name) == 0) {
            suffix = row->type == WARY_FIELD_PAIR ? "_range" : row->type == WARY_FIELD_DEF ? "_curve" : "";
        }
    }
    Key key;
    snprintf(key.text, sizeof key.text, "%s%s", row->name, suffix);
    for (char *dot = strchr(key.text, '.'); dot; dot = strchr(dot, '.')) {
        *dot = '_';
    }
    return key;
}

const wary_field *wy_gd_next_row(int32_t kind, const void *def, uint32_t *index) {
    const wary_field *row = wary_field_at(kind, (*index)++);
    while (row && kind == WARY_DEF_SENSE && !(row->sense_types >> ((const wary_sense_def *)def)->type & 1)) {
        row = wary_field_at(kind, (*index)++);
    }
    return row;
}

bool wy_gd_is_extent(const wary_field *row) {
    return strcmp(row->name, "half_extents") == 0;
}

static const Variant *item_of(Call *call, const Variant *list, uint32_t index) {
    return wy_gd_hold(call, wy_gd_get(list, wy_gd_int(index)));
}

static const Variant *keys_of(Call *call, const Variant *dictionary) {
    return wy_gd_hold(call, wy_gd_invoke(dictionary, "keys", NULL, 0, NULL));
}

static bool read_text(Call *call, const Variant *value, const char **text) {
    *text = wy_gd_hold_text(call, value);
    return wy_gd_is_text(value);
}

static bool read_offset(const Variant *value, wary_offset *offset) {
    double parts[3] = {0};
    bool read =
        wy_gd_as_number(value, &parts[1]) || (wy_gd_type(value) == GD_TYPE(VECTOR3) && wy_gd_as_vector(value, parts));
    *offset = (wary_offset){.forward = parts[0], .up = parts[1], .right = parts[2]};
    return read;
}

static bool read_pair(Call *call, const Variant *value, double pair[2]) {
    return wy_gd_is_list(value) && wy_gd_size(value) == 2 && wy_gd_as_number(item_of(call, value, 0), &pair[0]) &&
           wy_gd_as_number(item_of(call, value, 1), &pair[1]);
}

static bool read_integer(const Variant *value, int32_t *result) {
    int64_t wide;
    if (!wy_gd_as_int(value, &wide) || wide < INT32_MIN || wide > INT32_MAX) {
        return false;
    }
    *result = (int32_t)wide;
    return true;
}

static bool read_item(Call *call, const wary_field *row, const Variant *value, void *item) {
    switch (row->type) {
    case WARY_FIELD_TEXTS:
        return read_text(call, value, item);
    case WARY_FIELD_KEYS:
        return read_pair(call, value, item);
    case WARY_FIELD_OFFSETS:
        return read_offset(value, item);
    default:
        return wy_gd_type(value) == GD_TYPE(DICTIONARY) && wy_gd_read_def(call, row->child, value, item) == WARY_OK;
    }
}

static size_t item_size(const wary_field *row) {
    switch (row->type) {
    case WARY_FIELD_TEXTS:
        return sizeof(const char *);
    case WARY_FIELD_KEYS:
        return 2 * sizeof(double);
    case WARY_FIELD_OFFSETS:
        return sizeof(wary_offset);
    default:
        return wary_def_size(row->child);
    }
}

static void *make_items(Call *call, const wary_field *row, char *def, uint32_t count, size_t size) {
    void *items = count ? wy_gd_scratch(call, count, size) : NULL;
    memcpy(def + row->offset, &items, sizeof items);
    if (row->count_offset) {
        memcpy(def + row->count_offset, &count, sizeof count);
    }
    return items;
}

static bool read_list(Call *call, const wary_field *row, const Variant *list, char *def) {
    bool read = wy_gd_is_list(list);
    uint32_t count = read ? wy_gd_size(list) : 0;
    char *items = make_items(call, row, def, count, item_size(row));
    for (uint32_t i = 0; read && i < count; i++) {
        read = read_item(call, row, item_of(call, list, i), items + i * item_size(row));
    }
    return read;
}

static bool read_attributes(Call *call, const wary_field *row, const Variant *dictionary, char *def) {
    bool read = wy_gd_type(dictionary) == GD_TYPE(DICTIONARY);
    uint32_t count = read ? wy_gd_size(dictionary) : 0;
    const Variant *names = keys_of(call, dictionary);
    wary_attribute *attributes = make_items(call, row, def, count, sizeof *attributes);
    for (uint32_t i = 0; read && i < count; i++) {
        const Variant *name = item_of(call, names, i);
        read = read_text(call, name, &attributes[i].name) &&
               wy_gd_as_number(wy_gd_hold(call, wy_gd_get(dictionary, wy_gd_copy(name))), &attributes[i].value);
    }
    return read;
}

// Returns NULL, or what the value should have been.
static const char *read_field(Call *call, const wary_field *row, const Variant *value, char *def) {
    void *field = def + row->offset;
    switch (row->type) {
    case WARY_FIELD_NUMBER:
        return wy_gd_as_number(value, field) ? NULL : "a number";
    case WARY_FIELD_INTEGER:
    case WARY_FIELD_FLAG:
    case WARY_FIELD_CHOICE:
    case WARY_FIELD_CHOICES:
        return read_integer(value, field) ? NULL : row->type == WARY_FIELD_FLAG ? "a bool" : "a 32-bit int";
    case WARY_FIELD_ID:
        return wy_gd_as_int(value, field) ? NULL : "an id";
    case WARY_FIELD_PAIR:
        return read_pair(call, value, field) ? NULL : "two numbers";
    case WARY_FIELD_VECTOR:
        if (wy_gd_is_extent(row)) {
            return wy_gd_as_vector(value, field) ? NULL : "a vector";
        }
        return wy_gd_as_position(call, value, field) ? NULL : wy_gd_position_type(call);
    case WARY_FIELD_OFFSET:
        return read_offset(value, field) ? NULL : "a height or a Vector3";
    case WARY_FIELD_TEXT:
    case WARY_FIELD_TAG_QUERY: {
        const char *text = wy_gd_hold_text(call, value);
        *(const char **)field = *text ? text : NULL;
        return wy_gd_is_text(value) ? NULL : "text";
    }
    case WARY_FIELD_NAME: {
        const char *text = wy_gd_hold_text(call, value);
        *(wary_name *)field = wy_gd_name_of(call, text);
        return wy_gd_is_text(value) && (*(wary_name *)field || !*text) ? NULL : "a name of at most 255 bytes";
    }
    case WARY_FIELD_DEF:
        return read_item(call, row, value, make_items(call, row, def, 1, item_size(row))) ? NULL : "a Dictionary";
    case WARY_FIELD_ATTRIBUTES:
        return read_attributes(call, row, value, def) ? NULL : "a Dictionary of numbers by name";
    default:
        return read_list(call, row, value, def) ? NULL : "a list of the right items, none of them empty";
    }
}

static const wary_field *find_row(int32_t kind, const void *def, const char *key) {
    const wary_field *row;
    for (uint32_t i = 0; (row = wy_gd_next_row(kind, def, &i)) != NULL;) {
        if (row->name[0] == key[0] && strcmp(wy_gd_key_of(kind, row).text, key) == 0) {
            break;
        }
    }
    return row;
}

static wary_status refuse_key(Call *call, int32_t kind, const void *def, const char *key) {
    wy_gd_refuse_call(call, "%s has no field \"%.255s\"; it has", wary_def_name(kind), key);
    const wary_field *row;
    for (uint32_t i = 0, listed = 0; (row = wy_gd_next_row(kind, def, &i)) != NULL; listed++) {
        size_t used = strlen(call->problem);
        snprintf(call->problem + used, sizeof call->problem - used, "%s %s", listed ? "," : "",
                 wy_gd_key_of(kind, row).text);
    }
    return WARY_INVALID;
}

wary_status wy_gd_read_fields(Call *call, int32_t kind, const Variant *fields, void *def) {
    const Variant *keys = keys_of(call, fields);
    for (uint32_t i = 0, count = wy_gd_size(keys); i < count; i++) {
        const char *key = wy_gd_hold_text(call, item_of(call, keys, i));
        const wary_field *row = find_row(kind, def, key);
        if (!row) {
            return refuse_key(call, kind, def, key);
        }
        const Variant *value = wy_gd_hold(call, wy_gd_get(fields, wy_gd_string(key)));
        if (wy_gd_type(value) == GD_TYPE(NIL)) {
            if (row->type == WARY_FIELD_NUMBER) {
                memcpy((char *)def + row->offset, &row->initial, sizeof row->initial);
            } else if (row->type == WARY_FIELD_FLAG && (row->flags & WARY_FIELD_OPTIONAL)) {
                *(int32_t *)((char *)def + row->offset) = (int32_t)row->initial;
            }
            continue;
        }
        const char *expected = read_field(call, row, value, def);
        if (expected) {
            return *call->problem ? WARY_INVALID
                                  : wy_gd_refuse_call(call, "%s.%s is %.200s, but must be %s", wary_def_name(kind), key,
                                                      wy_gd_hold_text(call, value), expected);
        }
    }
    return WARY_OK;
}

wary_status wy_gd_read_def(Call *call, int32_t kind, const Variant *fields, void *def) {
    int32_t type = WARY_SENSE_SIGHT;
    if (kind == WARY_DEF_SENSE && (!read_integer(wy_gd_hold(call, wy_gd_get(fields, wy_gd_string("type"))), &type) ||
                                   !wary_sense_type_name(type))) {
        return wy_gd_refuse_call(call, "a sense needs a type");
    }
    wary_def_init(kind, def, wary_def_size(kind), type);
    return wy_gd_read_fields(call, kind, fields, def);
}
