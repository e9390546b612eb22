// Defs of any kind, handled through the field table: defaults, older and shorter structs, and validation.
#ifndef WY_DEF_H
#define WY_DEF_H

#include "base/text.h"
#include "profile/fields.h"
#include "profile/sense_types.h"

#include <string.h>

// Room for any def that another holds.
typedef union AnyDef {
    wary_sense_def sense;
    wary_cone_def cone;
    wary_curve_def curve;
    wary_awareness_def awareness;
    wary_relay_def relay;
    wary_wariness_def wariness;
    wary_selector_def selector;
    wary_test_def test;
    wary_search_def search;
    wary_place_def place;
    wary_place_test_def place_test;
    wary_profile_def profile;
} AnyDef;

// The way from the outermost def to the one in hand, which becomes text only if there is a problem.
typedef struct DefPath {
    const struct DefPath *outer;
    const void *def;   // the caller's own struct
    const char *field; // of the outer def
    const char *key;   // in a map
    int32_t index;     // in a list, else -1
} DefPath;

static inline DefPath wy_root_path(const void *def) {
    return (DefPath){.def = def, .index = -1};
}

// Fills in `problem` and returns false.
bool wy_problem(wary_problem *problem, const DefPath *path, const char *field, const char *format, ...) WY_PRINTF(4, 5);

const wary_field *wy_def_fields(int32_t kind);

static inline bool wy_field_applies(const wary_field *field, const void *def) {
    return field->sense_types == 0 || (field->sense_types >> ((const wary_sense_def *)def)->type & 1);
}

// Whether its value is one int32_t.
static inline bool wy_field_is_integer(const wary_field *field) {
    return field->type >= WARY_FIELD_INTEGER && field->type <= WARY_FIELD_CHOICES;
}

static inline bool wy_field_holds_defs(const wary_field *field) {
    return field->type == WARY_FIELD_DEF || field->type == WARY_FIELD_DEF_LIST || field->type == WARY_FIELD_DEF_MAP;
}

static inline const void *wy_field_pointer(const wary_field *field, const void *def) {
    const void *pointer;
    memcpy(&pointer, (const char *)def + field->offset, sizeof pointer);
    return pointer;
}

// How many things a pointer field points at.
static inline uint32_t wy_field_count(const wary_field *field, const void *def) {
    uint32_t count = wy_field_pointer(field, def) != NULL;
    if (field->count_offset) {
        memcpy(&count, (const char *)def + field->count_offset, sizeof count);
    }
    return count;
}

// An element of the caller's array of defs.
static inline const void *wy_def_element(const void *defs, uint32_t index) {
    return (const char *)defs + (size_t)index * *(const uint32_t *)defs;
}

// Copies the caller's def, whose size is valid, into a full-size struct, with defaults for the fields it lacks.
void wy_def_widen(int32_t kind, const void *def, void *full);

// Widens the def at `path` and checks its own fields against the table; the defs that it holds are not visited.
bool wy_def_accept(int32_t kind, const DefPath *path, void *full, wary_problem *problem);

// Whether text can be a name. If not, `cause` gets why.
bool wy_name_is_valid(const char *text, const char **cause);

// Copies a result into the caller's struct of `size` bytes, which may be an older, shorter one.
static inline void wy_export(void *out, uint32_t size, const void *result, size_t result_size) {
    if (size == result_size) {
        memcpy(out, result, result_size);
        return;
    }
    memset(out, 0, size);
    memcpy(out, result, size < result_size ? size : result_size);
}

// The same for a def, which starts with its size.
void wy_export_def(void *out, uint32_t size, const void *def);

#endif
