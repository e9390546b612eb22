// A form describes one kind of map that a file can hold, as rows like those of the core's field table. The reader, the
// schema and the reference page all work from forms.
//
// A form's id is the enum wary_def_kind of a profile or a part of one, FORM_FILE, or one that the scenario adds. A
// row's `child` is a form's id. Some forms have variants, chosen by one row: a sense's `type`, or an expectation's
// `event`. Each row's `sense_types` then has a bit for each variant that it applies to.
#ifndef WY_FILE_FORMS_H
#define WY_FILE_FORMS_H

#include "file/arena.h"
#include "wary/wary.h"

// The file's top level. The scenario's forms are numbered after it.
enum { FORM_FILE = WARY_DEF_PLACE_TEST + 1 };

// False for the ids before FORM_FILE that stand for other kinds of def. Those have no rows.
bool wy_is_form(int32_t id);

#define WY_MORE_TESTS "more_tests"

// Beyond enum wary_field_type. In a scenario, WARY_FIELD_ID is an actor's name, and is read into an ActorRef.
enum {
    FIELD_TARGET = 100, // ActorRef: an actor's name, or "?1" and the like
    FIELD_ACTORS,       // const ActorRef *, with a count: a list of names
    FIELD_PROFILE,      // wary_id, the asset's number: its name, or a profile written out
    FIELD_LONG_TEXT,    // const char *: text that may be longer than a name
    FIELD_SEED,         // uint64_t
    FIELD_POINTS,       // const double *, with a count: a list of vectors
    FIELD_NUMBERS,      // const double *, with a count
    FIELD_REASON,       // a word that wary_reason_name() gives
    FIELD_SCORES,       // a map from targets to numbers
    FIELD_VALUE,        // any blackboard value
    FIELD_FILE_PATHS,   // a path or a list of them
    FIELD_EXPECTATIONS  // a list of maps, each of the form `child` or one of its alternatives
};

// Beyond enum wary_field_flag: the row has no offset. The form reader accepts its key, and leaves the value to
// other code.
enum { FIELD_UNSTORED = 256 };

// A row with FIELD_UNSTORED, for an initializer.
#define WY_UNSTORED_ROW(kind, key, text, more_flags)                                                                   \
    .type = (kind), .name = (key), .unit = "", .help = (text), .flags = FIELD_UNSTORED | (more_flags)

// The rules of a form that its rows cannot express. The last three are for the schema; the scenario enforces them.
typedef struct FormRules {
    bool may_be_null;         // a null stands for an empty map
    bool has_one_child;       // exactly one of its WARY_FIELD_DEF rows must be given
    int32_t alternatives;     // how many of the forms numbered after it may stand in its place
    const char *dependencies; // which keys need which others, as in JSON Schema but with single quotes; may be NULL
} FormRules;

// What a form is built from: its own rows, then those rows of a core def that they do not replace.
typedef struct FormSpec {
    const char *noun;
    const wary_field *rows; // ends with a row that has no name; may be NULL
    uint32_t size;
    int32_t def_kind;
    uint32_t def_offset;
    const char *const *only; // the def's rows to take; NULL takes all
    FormRules rules;
} FormSpec;

// The forms that a scenario adds. FORM_FILE's spec holds only the scenario's own top-level keys.
typedef struct ScenarioForms {
    const FormSpec *specs; // by id, from FORM_FILE up
    int32_t form_count;    // the last id plus 1
} ScenarioForms;

// For a file that can hold only assets, as the presets do.
extern const ScenarioForms wy_no_scenario_forms;

typedef struct Form {
    const char *noun; // for messages, such as "a box"
    const wary_field *rows;
    uint32_t row_count;
    uint32_t size;       // of the struct that it is read into
    int32_t def_kind;    // the core def inside that struct, or -1
    uint32_t def_offset; // that def's offset
    int32_t variant_row; // the row that decides which others apply, or -1
    bool is_asset;       // a name may stand for it, and it may have `extends` and `description`
    FormRules rules;
} Form;

// Fills in `scenario->form_count` forms, with their rows in the arena. False if memory ran out.
bool wy_forms_build(Arena *arena, const ScenarioForms *scenario, Form *forms);

// The file's key for assets of a kind, such as "senses"; NULL if they cannot be assets.
const char *wy_asset_section(int32_t kind);

// Of the file's own rows, those of a scenario that a `recording` takes the place of: all but it and `expect`.
bool wy_row_builds_world(const wary_field *row);

static inline bool wy_row_applies(const wary_field *row, int32_t variant) {
    return row->sense_types == 0 || variant < 0 || (row->sense_types >> variant & 1);
}

static inline bool wy_row_holds_defs(const wary_field *row) {
    return row->type == WARY_FIELD_DEF || row->type == WARY_FIELD_DEF_LIST || row->type == WARY_FIELD_DEF_MAP;
}

#endif
