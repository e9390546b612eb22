// The field table: every def field's name, type, unit, range, default and help.
// Defaults, validation, the file reader, the schema, the reference page and editors' forms all come from it.
#ifndef WARY_FIELDS_H
#define WARY_FIELDS_H

#include "wary/base.h"

WARY_BEGIN

enum wary_def_kind {
    WARY_DEF_PROFILE = 0,
    WARY_DEF_SENSE = 1,
    WARY_DEF_CONE = 2,
    WARY_DEF_CURVE = 3,
    WARY_DEF_AWARENESS = 4,
    WARY_DEF_RELAY = 5,
    WARY_DEF_SELECTOR = 6,
    WARY_DEF_TEST = 7,
    WARY_DEF_ACTOR = 8,
    WARY_DEF_RELATION = 9,
    WARY_DEF_NOISE = 10,
    WARY_DEF_HIT = 11,
    WARY_DEF_SCENT = 12,
    WARY_DEF_STIMULUS = 13,
    WARY_DEF_MESSAGE = 14,
    WARY_DEF_OCCLUDER = 15,
    WARY_DEF_ZONE = 16,
    WARY_DEF_MESH = 17,
    WARY_DEF_WORLD = 18,
    WARY_DEF_DRAW = 19,
    WARY_DEF_LAMP = 20,
    WARY_DEF_WARINESS = 21,
    WARY_DEF_GROUND = 22,
    WARY_DEF_LINK = 23,
    WARY_DEF_SEARCH = 24,
    WARY_DEF_PLACE = 25,
    WARY_DEF_PLACE_TEST = 26,
    WARY_DEF_PLACE_QUERY = 27
};

enum wary_field_type {
    WARY_FIELD_NUMBER = 0,     // double
    WARY_FIELD_INTEGER = 1,    // int32_t
    WARY_FIELD_FLAG = 2,       // int32_t; -1 where it is optional and not given
    WARY_FIELD_CHOICE = 3,     // int32_t: an index into `choices`, from `min` on
    WARY_FIELD_CHOICES = 4,    // int32_t: bit i stands for choices[i]
    WARY_FIELD_PAIR = 5,       // double[2], by default {initial, initial_second}
    WARY_FIELD_VECTOR = 6,     // double[3], by default {initial, 0, 0}
    WARY_FIELD_OFFSET = 7,     // wary_offset, by default `initial` up
    WARY_FIELD_TEXT = 8,       // const char *; one of `choices`, if there are any and the field is not open
    WARY_FIELD_TEXTS = 9,      // const char *const *, with a count
    WARY_FIELD_TAG_QUERY = 10, // const char *
    WARY_FIELD_NAME = 11,      // wary_name
    WARY_FIELD_ID = 12,        // wary_id
    WARY_FIELD_DEF = 13,       // a pointer to one def of kind `child`
    WARY_FIELD_DEF_LIST = 14,  // a pointer to defs of kind `child`, with a count
    WARY_FIELD_DEF_MAP = 15,   // the same, which files write as a map keyed by each def's `name`
    WARY_FIELD_KEYS = 16,      // const double *: pairs, with a count
    WARY_FIELD_OFFSETS = 17,   // const wary_offset *, with a count
    WARY_FIELD_ATTRIBUTES = 18 // const wary_attribute *, with a count
};

enum wary_field_flag {
    WARY_FIELD_OPTIONAL = 1,  // may be WARY_UNSET
    WARY_FIELD_UNLIMITED = 2, // may be WARY_UNLIMITED
    WARY_FIELD_ABOVE_MIN = 4, // `min` itself is not allowed
    WARY_FIELD_OPEN = 8,      // besides `choices`, the name of a registered function
    WARY_FIELD_REQUIRED = 16, // has no default
    WARY_FIELD_KEY = 32,      // the def's name, which files write as its key in a map
    WARY_FIELD_ADDED = 64     // release 1.0 lacks it, and its default keeps that release's behaviour
};

// A dotted name is a nested map in files. Rows of one name either apply to different sense types or are different
// forms of one key: `normalize` is a pair or a word, `decay` a number or a map.
typedef struct wary_field {
    double min; // of a number, of each element of a pair or vector, or of a count
    double max;
    double initial;
    double initial_second;
    const char *name;
    const char *unit; // "m", "s", "deg", "1/s", "m/s" or ""
    const char *help;
    const char *const *choices; // ends with NULL; or is NULL
    int32_t type;               // enum wary_field_type
    int32_t flags;              // a sum of enum wary_field_flag
    int32_t sense_types;        // for a sense's field, bit i is set if it applies to enum wary_sense_type i; else 0
    int32_t child;              // enum wary_def_kind
    uint32_t offset;            // of the value in its def
    uint32_t count_offset;      // of its uint32_t count, if it has one
} wary_field;

// The rows of one kind of def, in the order a form shows them; NULL past the last. They are static, and these
// functions are safe on any thread.
WARY_API const wary_field *wary_field_at(int32_t kind, uint32_t index);

// The kind's word, such as "sense", or NULL past the last; and the size of its struct in this library.
WARY_API const char *wary_def_name(int32_t kind);
WARY_API uint32_t wary_def_size(int32_t kind);

// The word for an enum wary_sense_type, such as "sight", or NULL if there is no such type.
WARY_API const char *wary_sense_type_name(int32_t type);

// Fills any kind of def with its defaults. `sense_type` matters for a sense only.
WARY_API void wary_def_init(int32_t kind, void *def, uint32_t size, int32_t sense_type);

WARY_END

#endif
