// Defs to and from Dictionaries, by the field table. Null, like empty text, stands for a value that is not given.
#ifndef WY_DEFS_H
#define WY_DEFS_H

#include "call.h"

typedef struct Key {
    char text[64];
} Key;

// A row's name as a property: `switch.delta` is `switch_delta`, and the second form of a field is named for its type,
// as in `normalize_range` and `shape_curve`.
Key wy_gd_key_of(int32_t kind, const wary_field *row);

// The next row, from `*index` on, that a def has; NULL past the last.
const wary_field *wy_gd_next_row(int32_t kind, const void *def, uint32_t *index);

// Whether a vector is a size, which is along wary's own axes in any view, and not a position or a direction.
bool wy_gd_is_extent(const wary_field *row);

// Sets the fields that the Dictionary names. What they point to lasts until the call ends.
wary_status wy_gd_read_fields(Call *call, int32_t kind, const Variant *fields, void *def);

// The same over the defaults.
wary_status wy_gd_read_def(Call *call, int32_t kind, const Variant *fields, void *def);

Variant wy_gd_def_to_dictionary(const Call *call, int32_t kind, const void *def);

#endif
