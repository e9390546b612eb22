#include "file/read_value.h"

#include "file/read_scalar.h"
#include "file/read_tag_query.h"
#include "file/text.h"

// The bounds of an element of a list, whose row's own bounds are for the count.
#define FURTHEST_OFFSET 1e6
#define LARGEST_ATTRIBUTE 1e15

static bool read_numbers(Loader *loader, const wary_field *row, const Node *list, double *numbers) {
    for (uint32_t i = 0; i < list->count; i++) {
        if (!wy_read_number(loader, row, &list->items[i], &numbers[i])) {
            return false;
        }
    }
    return wy_count_values(loader, list, list->count);
}

static bool is_list_of(const Node *node, uint32_t count) {
    return node->kind == NODE_LIST && node->count == count;
}

static bool refuse_list(Loader *loader, const wary_field *row, const Node *node, const char *wanted, uint32_t most) {
    bool long_list = node->kind == NODE_LIST && node->count > most;
    return WY_REFUSE(loader, node, "%s is %s, but must be %s%s", row->name, wy_excerpt(node).text, wanted,
                     long_list ? "; write decimals with a point, not a comma" : "");
}

static bool read_pair(Loader *loader, const wary_field *row, const Node *node, double pair[2]) {
    return is_list_of(node, 2) ? read_numbers(loader, row, node, pair)
                               : refuse_list(loader, row, node, "a list of two numbers", 2);
}

static bool read_vector(Loader *loader, const wary_field *row, const Node *node, double vector[3]) {
    if (!is_list_of(node, 2) && !is_list_of(node, 3)) {
        return refuse_list(loader, row, node, "[x, y, z], or two numbers in the ground plane", 3);
    }
    // The core's bounds are in the host's units, but a file's are metres.
    wary_field bounded = *row;
    bounded.min = fmax(row->min, -WARY_MAX_COORDINATE);
    bounded.max = fmin(row->max, WARY_MAX_COORDINATE);
    vector[1] = vector[2] = 0;
    if (!read_numbers(loader, &bounded, node, vector)) {
        return false;
    }
    if (node->count == 2 && loader->up == WARY_UP_Y) {
        vector[2] = vector[1];
        vector[1] = 0;
    }
    return true;
}

static bool read_offset(Loader *loader, const wary_field *row, const Node *node, wary_offset *offset) {
    double numbers[3] = {0};
    bool read = node->kind == NODE_TEXT ? wy_read_number(loader, row, node, &numbers[1])
                : is_list_of(node, 3)   ? read_numbers(loader, row, node, numbers)
                                        : refuse_list(loader, row, node, "a height, or [forward, up, right]", 3);
    *offset = (wary_offset){numbers[0], numbers[1], numbers[2]};
    return read;
}

// A word on its own is a list of one.
static const Node *items_of(const Node *node, uint32_t *count) {
    *count = node->kind == NODE_LIST ? node->count : 1;
    return node->kind == NODE_LIST ? node->items : node;
}

static bool read_choices(Loader *loader, const wary_field *row, const Node *node, int32_t *bits) {
    uint32_t count;
    const Node *items = items_of(node, &count);
    *bits = 0;
    for (uint32_t i = 0; i < count; i++) {
        int32_t choice;
        if (!wy_read_choice(loader, row, &items[i], &choice)) {
            return false;
        }
        *bits |= 1 << choice;
    }
    return wy_count_values(loader, node, count);
}

bool wy_check_count(Loader *loader, const wary_field *row, const Node *node, uint32_t count) {
    if (count < row->min) {
        return WY_REFUSE(loader, node, "%s has %u entries, but needs at least %u", row->name, (unsigned)count,
                         (unsigned)row->min);
    }
    return count <= row->max || WY_OVER_LIMIT(loader, node, "%s has %u entries, but the limit is %u", row->name,
                                              (unsigned)count, (unsigned)row->max);
}

// What a list type is a list of.
typedef struct Element {
    int32_t list_type;
    int32_t type;
    size_t size;
    double min;
    double max;
    bool may_stand_alone;
} Element;

static const Element ELEMENTS[] = {
    {WARY_FIELD_TEXTS, WARY_FIELD_TEXT, sizeof(const char *), 0, 0, true},
    {FIELD_ACTORS, WARY_FIELD_ID, sizeof(wary_id), 0, 0, true},
    {WARY_FIELD_OFFSETS, WARY_FIELD_OFFSET, sizeof(wary_offset), -FURTHEST_OFFSET, FURTHEST_OFFSET, true},
    {FIELD_NUMBERS, WARY_FIELD_NUMBER, sizeof(double), 0, DBL_MAX, true},
    {WARY_FIELD_KEYS, WARY_FIELD_PAIR, 2 * sizeof(double), -DBL_MAX, DBL_MAX, false},
    {FIELD_POINTS, WARY_FIELD_VECTOR, 3 * sizeof(double), -DBL_MAX, DBL_MAX, false},
};

static bool read_list(Loader *loader, const wary_field *row, const Element *element, const Node *node, void *into) {
    if (node->kind == NODE_MAP || (node->kind == NODE_TEXT && !element->may_stand_alone)) {
        return wy_refuse_value(loader, row, node, "a list");
    }
    uint32_t count;
    const Node *items = items_of(node, &count);
    char *values =
        wy_check_count(loader, row, node, count) ? wy_loader_allocate(loader, node, count * element->size) : NULL;
    if (!values || !wy_count_values(loader, node, count)) {
        return false;
    }
    char name[80];
    TextBuffer buffer = WY_TEXT_BUFFER(name);
    wy_put(&buffer, "an item of ");
    wy_put(&buffer, row->name);
    wary_field item = {
        .type = element->type, .name = name, .unit = row->unit, .min = element->min, .max = element->max};
    for (uint32_t i = 0; i < count; i++) {
        if (!wy_read_value(loader, &item, &items[i], values + i * element->size)) {
            return false;
        }
    }
    wy_store_items(row, into, values, count);
    return true;
}

// An actor's attributes, or a sense's weights. A null removes one: a weight here, and an attribute when its WARY_UNSET
// reaches the world.
static bool read_attributes(Loader *loader, const wary_field *row, const Node *node, void *into) {
    if (node->kind != NODE_MAP) {
        return wy_refuse_value(loader, row, node, "a map from names to numbers");
    }
    bool are_weights = row->sense_types != 0;
    wary_attribute *attributes = wy_check_count(loader, row, node, node->count)
                                     ? wy_loader_allocate(loader, node, node->count * sizeof *attributes)
                                     : NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; attributes && i < node->count; i++) {
        wary_attribute *attribute = &attributes[count];
        const Node *value = wy_value_at(node, i);
        if (!wy_read_name(loader, are_weights ? "a tag" : "an attribute", wy_key_at(node, i), &attribute->name)) {
            return false;
        }
        wary_field item = {
            .name = attribute->name, .unit = "", .min = are_weights ? 0 : -LARGEST_ATTRIBUTE, .max = LARGEST_ATTRIBUTE};
        attribute->value = WARY_UNSET;
        if ((value->count == 0 || !wy_is_null(value)) && !wy_read_number(loader, &item, value, &attribute->value)) {
            return false;
        }
        count += !are_weights || attribute->value != WARY_UNSET;
    }
    wy_store_items(row, into, attributes, count);
    return attributes != NULL;
}

bool wy_read_value(Loader *loader, const wary_field *row, const Node *node, void *into) {
    void *value = (char *)into + row->offset;
    switch (row->type) {
    case WARY_FIELD_NUMBER:
        return wy_read_number(loader, row, node, value);
    case WARY_FIELD_INTEGER:
        return wy_read_integer(loader, row, node, value);
    case WARY_FIELD_FLAG:
        return wy_read_flag(loader, row, node, value);
    case WARY_FIELD_CHOICE:
        return wy_read_choice(loader, row, node, value);
    case WARY_FIELD_CHOICES:
        return read_choices(loader, row, node, value);
    case WARY_FIELD_PAIR:
        return read_pair(loader, row, node, value);
    case WARY_FIELD_VECTOR:
        return read_vector(loader, row, node, value);
    case WARY_FIELD_OFFSET:
        return read_offset(loader, row, node, value);
    case WARY_FIELD_TEXT:
        return wy_read_text(loader, row, node, value);
    case WARY_FIELD_TAG_QUERY:
        return wy_read_tag_query(loader, row, node, value);
    case WARY_FIELD_NAME:
    case WARY_FIELD_ID:
    case FIELD_TARGET:
        return loader->scenario_readers.read_reference(loader, row, node, value);
    case WARY_FIELD_ATTRIBUTES:
        return read_attributes(loader, row, node, into);
    case FIELD_LONG_TEXT:
        return wy_read_long_text(loader, row, node, value);
    case FIELD_SEED:
        return wy_read_seed(loader, row, node, value);
    default:
        break;
    }
    for (uint32_t i = 0; i < WY_COUNT(ELEMENTS); i++) {
        if (ELEMENTS[i].list_type == row->type) {
            return read_list(loader, row, &ELEMENTS[i], node, into);
        }
    }
    return WY_REFUSE(loader, node, "%s has a type that this release of the file library cannot read", row->name);
}

void wy_store_items(const wary_field *row, void *into, const void *items, uint32_t count) {
    memcpy((char *)into + row->offset, &items, sizeof items);
    if (row->count_offset) {
        memcpy((char *)into + row->count_offset, &count, sizeof count);
    }
}
