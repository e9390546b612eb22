#include "file/defs.h"

#include "file/file.h"

const void *wy_items_of(const wary_field *row, const void *def, uint32_t *count) {
    const void *items;
    memcpy(&items, (const char *)def + row->offset, sizeof items);
    *count = items != NULL;
    if (items && row->count_offset) {
        memcpy(count, (const char *)def + row->count_offset, sizeof *count);
    }
    return items;
}

static bool same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool same_numbers(const double *a, const double *b, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (a[i] != b[i]) {
            return false;
        }
    }
    return true;
}

static bool same_item(const wary_field *row, const void *a, const void *b, uint32_t index) {
    if (row->type == WARY_FIELD_TEXTS) {
        return same_text(((const char *const *)a)[index], ((const char *const *)b)[index]);
    }
    if (row->type == WARY_FIELD_KEYS) {
        return same_numbers((const double *)a + 2 * index, (const double *)b + 2 * index, 2);
    }
    if (row->type == WARY_FIELD_ATTRIBUTES) {
        const wary_attribute *first = (const wary_attribute *)a + index, *second = (const wary_attribute *)b + index;
        return same_text(first->name, second->name) && first->value == second->value;
    }
    size_t offset = (size_t)index * wary_def_size(row->child);
    a = (const char *)a + offset;
    b = (const char *)b + offset;
    return wy_same_def(row->child, a, b) &&
           (row->type != WARY_FIELD_DEF_MAP || wy_same_field(wary_field_at(row->child, 0), a, b));
}

static bool same_items(const wary_field *row, const void *a, const void *b) {
    uint32_t count;
    uint32_t other_count;
    a = wy_items_of(row, a, &count);
    b = wy_items_of(row, b, &other_count);
    bool same = count == other_count;
    for (uint32_t i = 0; same && i < count; i++) {
        same = same_item(row, a, b, i);
    }
    return same;
}

bool wy_same_field(const wary_field *row, const void *a, const void *b) {
    const void *first = (const char *)a + row->offset;
    const void *second = (const char *)b + row->offset;
    switch (row->type) {
    case WARY_FIELD_NUMBER:
        return same_numbers(first, second, 1);
    case WARY_FIELD_PAIR:
        return same_numbers(first, second, 2);
    case WARY_FIELD_INTEGER:
    case WARY_FIELD_FLAG:
    case WARY_FIELD_CHOICE:
    case WARY_FIELD_CHOICES:
        return *(const int32_t *)first == *(const int32_t *)second;
    case WARY_FIELD_TEXT:
    case WARY_FIELD_TAG_QUERY:
        return same_text(*(const char *const *)first, *(const char *const *)second);
    default:
        return same_items(row, a, b);
    }
}

bool wy_same_def(int32_t kind, const void *a, const void *b) {
    const wary_field *row;
    for (uint32_t i = 0; (row = wary_field_at(kind, i)) != NULL; i++) {
        if (!(row->flags & WARY_FIELD_KEY) && wy_row_applies(row, wy_variant_of(kind, a)) &&
            !wy_same_field(row, a, b)) {
            return false;
        }
    }
    return true;
}

uint32_t wy_part_count(const wary_profile_def *profile, int32_t kind) {
    return kind == WARY_DEF_SENSE   ? profile->sense_count
           : kind == WARY_DEF_PLACE ? profile->place_count
                                    : profile->selector_count + (profile->selector_count == 0);
}

const char *wy_part_name(const wary_profile_def *profile, int32_t kind, uint32_t index) {
    if (kind == WARY_DEF_SENSE) {
        return profile->senses[index].name;
    }
    if (kind == WARY_DEF_PLACE) {
        return profile->places[index].name;
    }
    return profile->selector_count > 0 ? profile->selectors[index].name : "focus";
}

int32_t wy_find_part(const wary_profile_def *profile, int32_t kind, const char *name) {
    for (uint32_t i = 0; i < wy_part_count(profile, kind); i++) {
        if (strcmp(wy_part_name(profile, kind, i), name) == 0) {
            return (int32_t)i;
        }
    }
    return -1;
}
