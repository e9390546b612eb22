// Static methods, which need no world: the field table, the checker, and YAML in and out.
#include "defs.h"
#include "results.h"
#include "wary/check.h"
#include "wary/file.h"

#include <stdlib.h>

static Variant describe_row(int32_t kind, const wary_field *row) {
    Variant choices = wy_gd_empty(GD_TYPE(ARRAY));
    for (const char *const *choice = row->choices; choice && *choice; choice++) {
        wy_gd_append(&choices, wy_gd_string(*choice));
    }
    Variant described = wy_gd_empty(GD_TYPE(DICTIONARY));
    wy_gd_put(&described, "key", wy_gd_string(wy_gd_key_of(kind, row).text));
    wy_gd_put(&described, "name", wy_gd_string(row->name));
    wy_gd_put(&described, "unit", wy_gd_string(row->unit));
    wy_gd_put(&described, "help", wy_gd_string(row->help));
    wy_gd_put(&described, "min", wy_gd_float(row->min));
    wy_gd_put(&described, "max", wy_gd_float(row->max));
    wy_gd_put(&described, "type", wy_gd_int(row->type));
    wy_gd_put(&described, "flags", wy_gd_int(row->flags));
    wy_gd_put(&described, "child", wy_gd_int(row->child));
    wy_gd_put(&described, "choices", choices);
    return described;
}

// fields(kind, sense type) gives {rows, defaults}.
static wary_status fields(Call *call) {
    int32_t kind = wy_gd_int_at(call, 0);
    int32_t type = wy_gd_int_at(call, 1);
    if (!wary_def_name(kind) || !wary_sense_type_name(type)) {
        return wy_gd_refuse_call(call, "there is no def of kind %d and type %d", kind, type);
    }
    void *def = wy_gd_scratch(call, 1, wary_def_size(kind));
    wary_def_init(kind, def, wary_def_size(kind), type);
    Variant rows = wy_gd_empty(GD_TYPE(ARRAY));
    const wary_field *row;
    for (uint32_t i = 0; (row = wy_gd_next_row(kind, def, &i)) != NULL;) {
        wy_gd_append(&rows, describe_row(kind, row));
    }
    call->result = wy_gd_empty(GD_TYPE(DICTIONARY));
    wy_gd_put(&call->result, "rows", rows);
    wy_gd_put(&call->result, "defaults", wy_gd_def_to_dictionary(call, kind, def));
    return WARY_OK;
}

static wary_status version(Call *call) {
    return wy_gd_answer(call, wy_gd_string(wary_version()));
}

#define RESULT wary_warning
const Member wy_gd_warning_members[] = {{MEMBER(WORD, code), .word = wary_warning_name},
                                        {MEMBER(TEXT, path)},
                                        {MEMBER(TEXT, message)},
                                        {MEMBER(TEXT, remedy)},
                                        {.name = NULL}};
#undef RESULT

static wary_status list_warnings(Call *call, void *items, uint32_t capacity, uint32_t *count) {
    wary_profile_def def;
    TRY(wy_gd_read_def(call, WARY_DEF_PROFILE, call->arguments[0], &def));
    wary_status status = wary_check(&def, NULL, items, sizeof(wary_warning), capacity, count);
    return status == WARY_OK ? status
                             : wy_gd_refuse_call(call, "cannot check the profile: %s", wary_status_name(status));
}

static wary_status check_profile(Call *call) {
    return wy_gd_answer_list(call, list_warnings, sizeof(wary_warning), wy_gd_warning_members);
}

static Variant seconds_by_stage(const double seconds[4]) {
    Variant list = wy_gd_empty(GD_TYPE(ARRAY));
    for (int32_t stage = WARY_UNAWARE; stage <= WARY_AWARE; stage++) {
        wy_gd_append(&list, wy_gd_float(seconds[stage]));
    }
    return list;
}

// The checker's scratch worlds have no registered functions, and no wary_world_error() to ask.
static wary_status explain_timing_failure(Call *call, const wary_profile_def *profile, wary_status status) {
    wary_problem problem;
    if (status == WARY_OK) {
        return status;
    }
    if (wary_profile_validate(NULL, profile, &problem, sizeof problem) != WARY_OK) {
        return wy_gd_refuse_call(call, "cannot time the profile: %s %s", problem.path, problem.message);
    }
    return wy_gd_refuse_call(call, "cannot time the profile: %s",
                             status == WARY_NOT_FOUND ? "it names a registered normalizer"
                             : status == WARY_INVALID ? "the speed or a distance is out of range"
                                                      : wary_status_name(status));
}

static wary_status list_timings(Call *call, void *items, uint32_t capacity, uint32_t *count) {
    wary_profile_def profile;
    TRY(wy_gd_read_def(call, WARY_DEF_PROFILE, call->arguments[0], &profile));
    wary_check_def def;
    wary_check_def_init(&def, sizeof def);
    def.distance_count = wy_gd_size(call->arguments[1]);
    def.speed = wy_gd_number_at(call, 2);
    def.distances = def.distance_count ? wy_gd_packed_items(call->arguments[1]) : NULL;
    return explain_timing_failure(call, &profile,
                                  wary_check_timings(&profile, &def, items, sizeof(wary_timing), capacity, count));
}

// timings(fields, distances, speed)
static wary_status timings(Call *call) {
    void *items;
    uint32_t count;
    TRY(wy_gd_list_all(call, list_timings, sizeof(wary_timing), &items, &count));
    call->result = wy_gd_empty(GD_TYPE(ARRAY));
    for (uint32_t i = 0; i < count; i++) {
        const wary_timing *timing = (const wary_timing *)items + i;
        Variant row = wy_gd_empty(GD_TYPE(DICTIONARY));
        wy_gd_put(&row, "distance", wy_gd_float(timing->distance));
        wy_gd_put(&row, "light", wy_gd_float(timing->light));
        wy_gd_put(&row, "seconds", seconds_by_stage(timing->seconds));
        wy_gd_append(&call->result, row);
    }
    return WARY_OK;
}

static wary_status calming(Call *call) {
    wary_profile_def profile;
    wary_calming result;
    TRY(wy_gd_read_def(call, WARY_DEF_PROFILE, call->arguments[0], &profile));
    TRY(explain_timing_failure(call, &profile, wary_check_calming(&profile, NULL, &result, sizeof result)));
    call->result = wy_gd_empty(GD_TYPE(DICTIONARY));
    wy_gd_put(&call->result, "seconds", seconds_by_stage(result.seconds));
    wy_gd_put(&call->result, "forgotten", wy_gd_float(result.forgotten));
    return WARY_OK;
}

// The script gives the file's bytes, or why it cannot.
static void read_with_script(void *callable, const char *path, wary_reply *reply) {
    Variant answer = wy_gd_invoke(callable, "call", (Variant[]){wy_gd_string(path)}, 1, NULL);
    if (wy_gd_type(&answer) == GD_TYPE(PACKED_BYTE_ARRAY)) {
        uint32_t length = wy_gd_size(&answer);
        wary_reply_text(reply, length ? wy_gd_packed_items(&answer) : "", length);
    } else {
        char *cause = wy_gd_as_text(&answer);
        wary_reply_failure(reply, cause);
        free(cause);
    }
    wy_gd_drop(answer);
}

static Variant assets_of(const Call *call, const wary_file *file) {
    Variant assets = wy_gd_empty(GD_TYPE(ARRAY));
    const wary_asset *asset;
    for (uint32_t i = 0; (asset = wary_file_asset_at(file, i)) != NULL; i++) {
        Variant described = wy_gd_empty(GD_TYPE(DICTIONARY));
        wy_gd_put(&described, "kind", wy_gd_int(asset->kind));
        wy_gd_put(&described, "name", wy_gd_string(asset->name));
        wy_gd_put(&described, "description", wy_gd_string(asset->description));
        wy_gd_put(&described, "fields", wy_gd_def_to_dictionary(call, asset->kind, asset->def));
        wy_gd_append(&assets, described);
    }
    return assets;
}

// read_file(path, reader) gives the assets, or the error as text. An empty path is the presets.
static wary_status read_file(Call *call) {
    wary_file_def def;
    wary_file_def_init(&def, sizeof def);
    def.path = *wy_gd_text_at(call, 0) ? wy_gd_text_at(call, 0) : NULL;
    def.read = read_with_script;
    def.read_context = (void *)call->arguments[1];
    wary_file *file;
    wary_file_error error;
    if (wary_file_create(&def, &file, &error, sizeof error) != WARY_OK) {
        return wy_gd_answer(call, wy_gd_string(error.text));
    }
    call->result = assets_of(call, file);
    wary_file_destroy(file);
    return WARY_OK;
}

static bool is_part_of_profile(int32_t kind) {
    return (kind >= WARY_DEF_PROFILE && kind <= WARY_DEF_TEST) || kind == WARY_DEF_WARINESS ||
           (kind >= WARY_DEF_SEARCH && kind <= WARY_DEF_PLACE_TEST);
}

// write_yaml(kind, fields, name)
static wary_status write_yaml(Call *call) {
    int32_t kind = wy_gd_int_at(call, 0);
    if (!is_part_of_profile(kind)) {
        return wy_gd_refuse_call(call, "a def of kind %d is no part of a profile", kind);
    }
    void *def = wy_gd_scratch(call, 1, wary_def_size(kind));
    TRY(wy_gd_read_def(call, kind, call->arguments[1], def));
    const char *name = *wy_gd_text_at(call, 2) ? wy_gd_text_at(call, 2) : NULL;
    uint32_t length;
    if (wary_def_write(kind, def, name, WARY_FORMAT_YAML, NULL, 0, &length) != WARY_OK) {
        return wy_gd_refuse_call(call, "this %s has a value that a file cannot hold", wary_def_name(kind));
    }
    char *text = wy_gd_scratch(call, (size_t)length + 1, 1);
    wary_def_write(kind, def, name, WARY_FORMAT_YAML, text, length + 1, &length);
    return wy_gd_answer(call, wy_gd_string(text));
}

const Method wy_gd_asset_methods[] = {{"fields", "d:ii", fields},
                                      {"version", "s:", version},
                                      {"check_profile", "a:d", check_profile},
                                      {"timings", "a:dFf", timings},
                                      {"calming", "d:d", calming},
                                      {"read_file", "v:sc", read_file},
                                      {"write_yaml", "s:ids", write_yaml},
                                      {.name = NULL}};
