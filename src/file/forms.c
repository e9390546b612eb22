#include "file/forms.h"

#include "wary/file.h"

#include <string.h>

#define ASSETS(key, kind, text)                                                                                        \
    WY_UNSTORED_ROW(WARY_FIELD_DEF_MAP, key, text, 0), .child = (kind), .max = WARY_FILE_MAX_VALUES

// The top-level keys that any file may have, with or without a scenario.
static const wary_field TOP_LEVEL_ROWS[] = {
    {WY_UNSTORED_ROW(WARY_FIELD_INTEGER, "wary", "The version of the format, 1.", WARY_FIELD_REQUIRED), .min = 1,
     .max = 1},
    {WY_UNSTORED_ROW(FIELD_LONG_TEXT, "$schema", "For editors: where the output of `wary schema` is.", 0)},
    {WY_UNSTORED_ROW(FIELD_LONG_TEXT, "description", "What the file is for.", 0)},
    {WY_UNSTORED_ROW(FIELD_FILE_PATHS, "include", "Files whose assets this one uses.", 0)},
    {ASSETS("curves", WARY_DEF_CURVE, "Curves, by name.")},
    {ASSETS("senses", WARY_DEF_SENSE, "Senses, by name.")},
    {ASSETS("awareness", WARY_DEF_AWARENESS, "Awareness blocks, by name.")},
    {ASSETS("selectors", WARY_DEF_SELECTOR, "Selectors, by name.")},
    {ASSETS("places", WARY_DEF_PLACE, "Places, by name.")},
    {ASSETS("profiles", WARY_DEF_PROFILE, "Profiles, by name.")},
    {.name = NULL}};

// Resolving a selector or a place moves these into its `tests`.
#define MORE_TESTS_ROW(kind)                                                                                           \
    WY_UNSTORED_ROW(WARY_FIELD_DEF_LIST, WY_MORE_TESTS,                                                                \
                    "Tests to add after the inherited ones, which `tests` would replace.", 0),                         \
        .child = (kind), .max = WARY_MAX_TESTS
static const wary_field SELECTOR_ROWS[] = {{MORE_TESTS_ROW(WARY_DEF_TEST)}, {.name = NULL}};
static const wary_field PLACE_ROWS[] = {{MORE_TESTS_ROW(WARY_DEF_PLACE_TEST)}, {.name = NULL}};

static const char *const NOUNS[FORM_FILE + 1] = {
    [WARY_DEF_PROFILE] = "a profile",
    [WARY_DEF_SENSE] = "a sense",
    [WARY_DEF_CONE] = "a cone",
    [WARY_DEF_CURVE] = "a curve",
    [WARY_DEF_AWARENESS] = "an awareness block",
    [WARY_DEF_RELAY] = "a relay block",
    [WARY_DEF_SELECTOR] = "a selector",
    [WARY_DEF_TEST] = "a test",
    [WARY_DEF_WARINESS] = "a wariness block",
    [WARY_DEF_SEARCH] = "a search block",
    [WARY_DEF_PLACE] = "a place",
    [WARY_DEF_PLACE_TEST] = "a place test",
    [FORM_FILE] = "a wary file",
};

static const FormSpec EMPTY_SPECS[FORM_FILE + 1] = {[FORM_FILE] = {.def_kind = -1}};
const ScenarioForms wy_no_scenario_forms = {EMPTY_SPECS, FORM_FILE + 1};

bool wy_is_form(int32_t id) {
    return id >= FORM_FILE || (id >= 0 && NOUNS[id]);
}

const char *wy_asset_section(int32_t kind) {
    const wary_field *row = TOP_LEVEL_ROWS;
    for (; row->name; row++) {
        if (row->type == WARY_FIELD_DEF_MAP && row->child == kind) {
            break;
        }
    }
    return row->name;
}

bool wy_row_builds_world(const wary_field *row) {
    return !(row->flags & FIELD_UNSTORED) && strcmp(row->name, "recording") != 0;
}

static bool takes_row(const FormSpec *spec, const wary_field *row) {
    for (const wary_field *own = spec->rows; own && own->name; own++) {
        if (strcmp(own->name, row->name) == 0) {
            return false;
        }
    }
    for (const char *const *name = spec->only; name && *name; name++) {
        if (strcmp(*name, row->name) == 0) {
            return true;
        }
    }
    return !spec->only;
}

// Returns the new count. With NULL `rows`, it only counts.
static uint32_t append_rows(const wary_field *more, wary_field *rows, uint32_t count) {
    for (; more && more->name; more++, count++) {
        if (rows) {
            rows[count] = *more;
        }
    }
    return count;
}

// Counts a form's rows, and copies them too unless `rows` is NULL.
static uint32_t gather_rows(int32_t id, const FormSpec *spec, wary_field *rows) {
    uint32_t count = append_rows(id == FORM_FILE ? TOP_LEVEL_ROWS : NULL, rows, 0);
    count = append_rows(spec->rows, rows, count);
    const wary_field *row;
    for (uint32_t i = 0; (row = wary_field_at(spec->def_kind, i)) != NULL; i++) {
        if (!takes_row(spec, row)) {
            continue;
        }
        if (rows) {
            rows[count] = *row;
            rows[count].offset += spec->def_offset;
            rows[count].count_offset += row->count_offset ? spec->def_offset : 0;
        }
        count++;
    }
    return append_rows(id == WARY_DEF_SELECTOR ? SELECTOR_ROWS : id == WARY_DEF_PLACE ? PLACE_ROWS : NULL, rows, count);
}

static int32_t find_variant_row(const Form *form) {
    for (uint32_t i = 0; i < form->row_count; i++) {
        const wary_field *row = &form->rows[i];
        if (row->type == WARY_FIELD_CHOICE && row->sense_types && (row->flags & WARY_FIELD_REQUIRED)) {
            return (int32_t)i;
        }
    }
    return -1;
}

bool wy_forms_build(Arena *arena, const ScenarioForms *scenario, Form *forms) {
    for (int32_t id = 0; id < scenario->form_count; id++) {
        if (!wy_is_form(id)) {
            forms[id] = (Form){.def_kind = -1, .variant_row = -1};
            continue;
        }
        FormSpec spec = id < FORM_FILE ? (FormSpec){.size = wary_def_size(id), .def_kind = id} : scenario->specs[id];
        wary_field *rows = wy_arena_allocate(arena, (uint64_t)gather_rows(id, &spec, NULL) * sizeof *rows);
        if (!rows) {
            return false;
        }
        forms[id] = (Form){.noun = id <= FORM_FILE ? NOUNS[id] : spec.noun,
                           .rows = rows,
                           .row_count = gather_rows(id, &spec, rows),
                           .size = spec.size,
                           .def_kind = spec.def_kind,
                           .def_offset = spec.def_offset,
                           .is_asset = wy_asset_section(id) != NULL,
                           .rules = spec.rules};
        forms[id].variant_row = find_variant_row(&forms[id]);
    }
    return true;
}
