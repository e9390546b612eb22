// Compares profile defs through the field table, and finds their senses, selectors and places.
#ifndef WY_FILE_DEFS_H
#define WY_FILE_DEFS_H

#include "file/forms.h"

#include <string.h>

// Room for a profile's def, or any inside one.
typedef union AnyProfileDef {
    wary_profile_def profile;
    wary_sense_def sense;
    wary_cone_def cone;
    wary_curve_def curve;
    wary_awareness_def awareness;
    wary_relay_def relay;
    wary_selector_def selector;
    wary_test_def test;
    wary_wariness_def wariness;
    wary_search_def search;
    wary_place_def place;
    wary_place_test_def place_test;
} AnyProfileDef;

// A sense's type; -1 for any other def.
static inline int32_t wy_variant_of(int32_t kind, const void *def) {
    return kind == WARY_DEF_SENSE ? ((const wary_sense_def *)def)->type : -1;
}

// The target of a pointer field. `count` gets how many things are there.
const void *wy_items_of(const wary_field *row, const void *def, uint32_t *count);

// Whether a field, and all that it points at, is the same in two full-size defs.
bool wy_same_field(const wary_field *row, const void *a, const void *b);

// Whether two defs are the same in every field but their own names.
bool wy_same_def(int32_t kind, const void *a, const void *b);

// A profile's parts are its senses, selectors or places, as `kind` says. A profile without selectors has the default
// one, `focus`. wy_find_part() returns an index, or -1.
uint32_t wy_part_count(const wary_profile_def *profile, int32_t kind);
const char *wy_part_name(const wary_profile_def *profile, int32_t kind, uint32_t index);
int32_t wy_find_part(const wary_profile_def *profile, int32_t kind, const char *name);

#endif
