#include "file/sources.h"

#include "file/assets.h"
#include "file/encoding.h"
#include "file/file_path.h"
#include "file/number.h"
#include "file/parse.h"
#include "file/read_form.h"
#include "file/reply.h"
#include "file/streams.h"

static bool load_source(Loader *loader, const char *path, const Node *include, uint32_t depth);

static bool add_source(Loader *loader, const char *path) {
    wary_file *file = loader->file;
    Source *source = WY_PUSH(loader->allocator, file->sources);
    if (!source) {
        return wy_report_no_memory(&loader->report);
    }
    uint32_t index = file->sources.count - 1;
    *source = (Source){.path = path};
    source->includes[index / 32] = 1U << index % 32;
    return true;
}

// A file of a later version may have keys that this one lacks, so the version is checked before the keys.
static bool check_version(Loader *loader, const Node *root) {
    if (root->kind != NODE_MAP) {
        return WY_REFUSE(loader, root, "a wary file is a map that starts with 'wary: 1', but this is %s",
                         wy_excerpt(root).text);
    }
    const Node *version = wy_member(root, "wary");
    double number = 0;
    const char *rest = version && version->kind == NODE_TEXT ? wy_scan_number(version->text, &number) : NULL;
    if (version && (!rest || *rest || number != 1)) {
        return WY_REFUSE(loader, version, "wary is %s, but this release (%s) reads only version 1 of the format",
                         wy_excerpt(version).text, wary_version());
    }
    return wy_check_keys(loader, FORM_FILE, root) &&
           (version || WY_REFUSE(loader, root, "the file lacks its version; start it with 'wary: 1'"));
}

// A whole scenario may be included for its assets. Scenario keys without a `duration`, or beside a `recording`, would
// be silently ignored, so they are refused.
static bool check_scenario_keys(Loader *loader, const Node *root, bool included) {
    const Form *form = &loader->file->forms[FORM_FILE];
    bool is_recorded = wy_given(root, "recording") != NULL;
    for (uint32_t i = 0; (is_recorded || !wy_given(root, "duration")) && i < form->row_count; i++) {
        const wary_field *row = &form->rows[i];
        const Node *value = wy_given(root, row->name);
        if (value && is_recorded && wy_row_builds_world(row)) {
            return WY_REFUSE(loader, wy_key_of(value),
                             "'%s' cannot stand beside 'recording', which decides all that happens; such a file may "
                             "have only includes, assets and 'expect'",
                             row->name);
        }
        if (value && !is_recorded && !included && row->type == FIELD_EXPECTATIONS) {
            return WY_REFUSE(loader, wy_key_of(value),
                             "'expect' belongs to a scenario, which needs a duration or the path of a recording; add "
                             "one, such as 'duration: 10' or 'recording: bug.waryrec'");
        }
        if (value && !is_recorded && (wy_row_builds_world(row) || row->type == FIELD_EXPECTATIONS)) {
            return WY_REFUSE(loader, wy_key_of(value),
                             included ? "'%s' belongs to a scenario, but an include brings only assets"
                                      : "'%s' belongs to a scenario, which needs a duration; add one, such as "
                                        "'duration: 10'",
                             row->name);
        }
    }
    return true;
}

static bool include_one(Loader *loader, const Node *name, uint32_t depth) {
    wary_file *file = loader->file;
    if (name->kind != NODE_TEXT || wy_is_null(name) || name->count == 0 || name->count > 4096) {
        return WY_REFUSE(loader, name, "include takes the paths of files, but this is %s", wy_excerpt(name).text);
    }
    const char *path = wy_join_path(&file->arena, file->sources.items[name->source].path, name->text);
    if (!path) {
        return wy_report_no_memory(&loader->report);
    }
    uint32_t index = SOURCE_ROOT;
    while (index < file->sources.count && strcmp(file->sources.items[index].path, path) != 0) {
        index++;
    }
    if (index == file->sources.count && !load_source(loader, path, name, depth + 1)) {
        return false;
    }
    const Source *included = &file->sources.items[index];
    if (included->open) {
        return WY_REFUSE(loader, name, "the includes form a cycle: '%s' leads back to this file", name->text);
    }
    for (uint32_t i = 0; i < WY_COUNT(included->includes); i++) {
        file->sources.items[name->source].includes[i] |= included->includes[i];
    }
    return true;
}

static bool include_all(Loader *loader, const Node *paths, uint32_t depth) {
    if (!paths || paths->kind != NODE_LIST) {
        return !paths || include_one(loader, paths, depth);
    }
    for (uint32_t i = 0; i < paths->count; i++) {
        if (i == WARY_FILE_MAX_INCLUDES) {
            return WY_OVER_LIMIT(loader, paths, "too many includes: the limit is %d", WARY_FILE_MAX_INCLUDES);
        }
        if (!include_one(loader, &paths->items[i], depth)) {
            return false;
        }
    }
    return true;
}

// Parses and releases a reply. `include` is where the text was asked for, if anywhere.
static const Node *parse_reply(Loader *loader, uint16_t source, wary_reply *reply, const Node *include) {
    const Node *root = NULL;
    if (reply->is_recording && include) {
        WY_REFUSE(loader, include, "'%s' is a recording, which cannot be included",
                  loader->file->sources.items[source].path);
    } else if (reply->is_recording) {
        WY_REFUSE(loader, &(Node){.source = source}, "it is a recording, not a file of profiles or a scenario");
    } else if (reply->status != WARY_OK && include) {
        wy_report(&loader->report, reply->status, include, "cannot read '%s': %s",
                  loader->file->sources.items[source].path, reply->cause);
    } else if (reply->status != WARY_OK) {
        wy_report(&loader->report, reply->status, &(Node){.source = source}, "cannot read it: %s", reply->cause);
    } else if (wy_clean_text(loader, source, &reply->text)) {
        root = wy_parse(loader, source, &reply->text);
    }
    wy_reply_release(reply);
    return root && check_version(loader, root) ? root : NULL;
}

static bool load_source(Loader *loader, const char *path, const Node *include, uint32_t depth) {
    const wary_file_def *def = loader->def;
    uint16_t source = (uint16_t)loader->file->sources.count;
    if (depth > WARY_FILE_MAX_INCLUDE_DEPTH) {
        return WY_OVER_LIMIT(loader, include, "includes nest too deeply: the limit is %d", WARY_FILE_MAX_INCLUDE_DEPTH);
    }
    if (source == MAX_SOURCES || loader->bytes == WARY_FILE_MAX_BYTES) {
        return WY_OVER_LIMIT(loader, include, "too many includes: the limit is %d, and 32 MiB in all",
                             WARY_FILE_MAX_INCLUDES);
    }
    if (!add_source(loader, path)) {
        return false;
    }
    wary_reply reply = {.allocator = loader->allocator, .max_text_bytes = WARY_FILE_MAX_BYTES - loader->bytes};
    if (!include && def->text) {
        wary_reply_text(&reply, def->text, def->length);
    } else {
        wy_request_reply(def->read ? def->read : wy_read_stdio, def->read_context, include ? path : def->path, &reply);
    }
    loader->bytes += reply.text.count;
    const Node *root = parse_reply(loader, source, &reply, include);
    if (!root || !check_scenario_keys(loader, root, include != NULL)) {
        return false;
    }
    loader->root = include ? loader->root : root;
    loader->file->sources.items[source].open = true;
    bool loaded = include_all(loader, wy_given(root, "include"), depth) && wy_add_assets(loader, root);
    loader->file->sources.items[source].open = false;
    return loaded;
}

bool wy_load_presets(Loader *loader) {
    if (loader->has_presets) {
        return true;
    }
    loader->has_presets = true;
    loader->values_parsed = 0;
    for (const unsigned char *const *text = wy_preset_texts; *text; text++) {
        wary_reply reply = {.allocator = loader->allocator, .max_text_bytes = WARY_FILE_MAX_BYTES};
        wary_reply_text(&reply, *text, WARY_WHOLE_TEXT);
        const Node *root = parse_reply(loader, SOURCE_PRESETS, &reply, NULL);
        if (!root || !wy_add_assets(loader, root)) {
            return false;
        }
    }
    return true;
}

bool wy_load_sources(Loader *loader) {
    const wary_file_def *def = loader->def;
    if (!add_source(loader, "(presets)")) {
        return false;
    }
    if (!def->path && !def->text) {
        return wy_load_presets(loader);
    }
    const char *path = def->path ? wy_join_path(&loader->file->arena, "", def->path) : "(text)";
    return path ? load_source(loader, path, NULL, 0) : wy_report_no_memory(&loader->report);
}
