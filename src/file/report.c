#include "file/report.h"

#include "file/text.h"

#include <stdio.h>

void wy_copy_to_caller(void *out, uint32_t size, const void *result, size_t result_size) {
    if (out) {
        memset(out, 0, size);
        memcpy(out, result, size < result_size ? size : result_size);
    }
}

static void write_error(const ErrorReport *report, const Node *node, const char *message) {
    wary_file_error error = {.line = node ? node->line : 0, .column = node ? node->column : 0};
    TextBuffer file = WY_TEXT_BUFFER(error.file);
    wy_put(&file, node ? report->file->sources.items[node->source].path : "");
    TextBuffer cause = WY_TEXT_BUFFER(error.message);
    wy_put_printable(&cause, message);

    TextBuffer text = WY_TEXT_BUFFER(error.text);
    wy_put_printable(&text, error.file);
    if (error.line > 0) {
        wy_put_format(&text, ":%u:%u", (unsigned)error.line, (unsigned)error.column);
    }
    wy_put(&text, text.length > 0 && *message ? ": " : "");
    wy_put(&text, error.message);
    wy_copy_to_caller(report->error, report->size, &error, sizeof error);
}

bool wy_report(ErrorReport *report, wary_status status, const Node *node, const char *format, ...) {
    char message[sizeof report->error->message];
    va_list arguments;
    va_start(arguments, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it was just started
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    report->status = status;
    write_error(report, node, message);
    return false;
}

bool wy_report_no_memory(ErrorReport *report) {
    return wy_report(report, WARY_OUT_OF_MEMORY, NULL, "out of memory");
}

// Where a field is written. It prefers a place in the user's file to one in a preset, which they cannot edit.
static const Node *place_of(const Asset *asset, const char *path) {
    uint32_t avoided = asset->source == SOURCE_PRESETS ? MAX_SOURCES : SOURCE_PRESETS;
    const Node *place = wy_follow_path(asset->resolved, path, avoided);
    return place == asset->resolved ? asset->node : place;
}

bool wy_report_problem(ErrorReport *report, const Asset *asset, const wary_problem *problem, size_t skip) {
    const char *path = problem->path + (skip < strlen(problem->path) ? skip : strlen(problem->path));
    return wy_report(report, WARY_BAD_DATA, place_of(asset, path), "in %s '%s', %s %s", wary_def_name(asset->info.kind),
                     asset->info.name, *path ? path : "it", problem->message);
}

wary_status wary_file_locate(const wary_file *file, int32_t kind, const char *name, const char *path,
                             wary_file_error *place, uint32_t size) {
    ErrorReport report = {file, place, size, WARY_OK};
    const Asset *asset = (const Asset *)wary_file_asset_find(file, kind, name);
    if (!asset) {
        wy_report(&report, WARY_NOT_FOUND, NULL, "the file has no such asset as '%s'", name ? name : "");
        return report.status;
    }
    write_error(&report, place_of(asset, path ? path : ""), "");
    return WARY_OK;
}

bool wy_copy_from_caller(ErrorReport *report, void *full, const void *def, const char *init_function) {
    uint32_t known = *(const uint32_t *)full;
    uint32_t size = def ? *(const uint32_t *)def : known;
    if (size == 0 || size > known) {
        return wy_report(report, WARY_INVALID, NULL,
                         "size is %u, not %u: fill the struct with %s(), and use no newer headers than this library's",
                         (unsigned)size, (unsigned)known, init_function);
    }
    if (def) {
        memcpy(full, def, size);
    }
    return true;
}
