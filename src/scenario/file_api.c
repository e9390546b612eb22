// The public calls on a whole file, which holds both assets and a scenario.
#include "file/assets.h"
#include "file/file.h"
#include "file/load.h"
#include "file/loader.h"
#include "file/node.h"
#include "file/report.h"
#include "file/schema.h"
#include "scenario/format.h"
#include "scenario/read_scenario.h"
#include "scenario/scenario.h"

static bool is_scenario(const Node *root) {
    return wy_given(root, "duration") || wy_given(root, "recording");
}

wary_status wary_file_create(const wary_file_def *def, wary_file **file, wary_file_error *error, uint32_t size) {
    wary_file_def full;
    wary_file_def_init(&full, sizeof full);
    Loader loader = {.report = {.error = error, .size = size}, .def = &full};
    if (!file) {
        wy_report(&loader.report, WARY_INVALID, NULL, "file is NULL");
        return WARY_INVALID;
    }
    *file = NULL;
    if (!wy_copy_from_caller(&loader.report, &full, def, "wary_file_def_init")) {
        return WARY_INVALID;
    }
    if (!full.allocate != !full.free) {
        wy_report(&loader.report, WARY_INVALID, NULL, "allocate and free must be given together");
        return WARY_INVALID;
    }
    if (!wy_load_assets(&loader, &wy_scenario_forms) || (is_scenario(loader.root) && !wy_read_scenario(&loader)) ||
        !wy_list_assets(&loader)) {
        wary_file_destroy(loader.file);
        return loader.report.status;
    }
    *file = loader.file;
    return WARY_OK;
}

static wary_status load_from(const char *path, const char *text, wary_file **file, wary_file_error *error,
                             uint32_t size) {
    wary_file_def def;
    wary_file_def_init(&def, sizeof def);
    def.path = path;
    def.text = text;
    return wary_file_create(&def, file, error, size);
}

wary_status wary_file_load(const char *path, wary_file **file, wary_file_error *error, uint32_t size) {
    return load_from(path ? path : "", NULL, file, error, size);
}

wary_status wary_file_parse(const char *text, wary_file **file, wary_file_error *error, uint32_t size) {
    return load_from(NULL, text ? text : "", file, error, size);
}

void wary_file_destroy(wary_file *file) {
    if (file) {
        wy_free_scenario(&file->arena.allocator, file->scenario);
        wy_free_file(file);
    }
}

int32_t wary_file_has_scenario(const wary_file *file) {
    return file && file->scenario;
}

wary_status wary_file_schema(const wary_file *file, char *text, uint32_t capacity, uint32_t *length) {
    return !text && capacity > 0 ? WARY_INVALID : wy_write_schema(&wy_scenario_forms, file, text, capacity, length);
}
