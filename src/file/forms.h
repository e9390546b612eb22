// Every map that a file can hold, as rows like the field table's. The reader and the schema both walk them.
//
// A form is an enum wary_def_kind up to WARY_DEF_TEST, or a FormId. A row's `child` is a form, and its `sense_types`
// are the values of the form's variant row that it applies to: a sense's `type`, or an expectation's `event`.
#ifndef WY_FORMS_H
#define WY_FORMS_H

#include "file/arena.h"
#include "wary/wary.h"

typedef enum FormId {
    FORM_FILE = WARY_DEF_TEST + 1,
    FORM_LEVEL,
    FORM_MESH,
    FORM_BOX,
    FORM_SPHERE,
    FORM_WALL,
    FORM_LIGHT,
    FORM_DIN_ZONE,
    FORM_ACTOR,
    FORM_PATH,
    FORM_RELATION,
    FORM_ENTRY,
    FORM_SET, // the script's actions, from here to FORM_SWITCH
    FORM_SPAWN,
    FORM_REMOVE,
    FORM_NOISE,
    FORM_DAMAGE,
    FORM_SCENT,
    FORM_STIMULUS,
    FORM_INCREASE,
    FORM_DECREASE,
    FORM_SET_AWARENESS,
    FORM_FORGET,
    FORM_TRACK,
    FORM_UNTRACK,
    FORM_RELAY,
    FORM_SELECT,
    FORM_DIN,
    FORM_OCCLUDER,
    FORM_SWITCH,
    FORM_EXPECT_RECORD, // an item of `expect` has one of these four
    FORM_EXPECT_FACT,
    FORM_EXPECT_SCORES,
    FORM_EXPECT_EVENT,
    FORM_COUNT
} FormId;

// Beyond enum wary_field_type. In a scenario, WARY_FIELD_ID is an actor's name, and is read into a Role.
enum {
    FIELD_TARGET = 100, // Role: an actor's name, or "?1" and the like
    FIELD_ACTORS,       // const Role *, with a count: a list of names
    FIELD_PROFILE,      // wary_id, the asset's number: its name, or a profile written out
    FIELD_PROSE,        // const char *: text of any length
    FIELD_SEED,         // uint64_t
    FIELD_POINTS,       // const double *, with a count: a list of vectors
    FIELD_NUMBERS,      // const double *, with a count
    FIELD_REASON,       // a word that wary_reason_name() gives
    FIELD_SCORES,       // a map from targets to numbers
    FIELD_VALUE,        // any blackboard value
    FIELD_PATHS,        // a path or a list of them
    FIELD_EXPECTATIONS  // a list of the four FORM_EXPECT forms
};

// Beyond enum wary_field_flag: the row has no offset, and the form's own code reads it.
enum { FIELD_APART = 256 };

typedef struct Form {
    const char *word; // such as "a box"
    const wary_field *rows;
    uint32_t row_count;
    uint32_t size;   // of the struct that it is read into
    int32_t kind;    // the def inside that struct, or -1
    uint32_t start;  // that def's offset
    int32_t variant; // the row that decides which others apply, or -1
    bool is_asset;   // a name may stand for it, and it may have `extends` and `description`
} Form;

// Fills in `forms`, with rows in the arena. False if memory ran out.
bool wy_forms_build(Arena *arena, Form forms[FORM_COUNT]);

extern const char *const wy_file_stages[];
extern const char *const wy_file_relations[]; // by bit

// The file's key for assets of a kind, such as "senses"; NULL if they cannot be assets.
const char *wy_asset_section(int32_t kind);

static inline bool wy_row_applies(const wary_field *row, int32_t variant) {
    return row->sense_types == 0 || variant < 0 || (row->sense_types >> variant & 1);
}

static inline bool wy_row_holds_defs(const wary_field *row) {
    return row->type == WARY_FIELD_DEF || row->type == WARY_FIELD_DEF_LIST || row->type == WARY_FIELD_DEF_MAP;
}

// How the forms of a scenario are put together: their own rows, then those of a def that they do not replace.
typedef struct Recipe {
    const char *word;
    const wary_field *rows; // ends with a row that has no name; may be NULL
    uint32_t size;
    int32_t kind;
    uint32_t start;
    const char *const *only; // the def's rows to take; NULL takes all
} Recipe;

const Recipe *wy_recipe(int32_t form);

#endif
