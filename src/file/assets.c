#include "file/assets.h"

#include "file/read_scalar.h"

Asset *wy_add_asset(Loader *loader, int32_t kind, const char *name, const Node *key, const Node *value) {
    wary_file *file = loader->file;
    Asset *asset = wy_loader_allocate(loader, key, sizeof *asset);
    if (!asset) {
        return NULL;
    }
    *asset = (Asset){.info = {.name = name,
                              .description = "",
                              .file = file->sources.items[key->source].path,
                              .kind = kind,
                              .line = key->line,
                              .column = key->column,
                              .preset = key->source == SOURCE_PRESETS},
                     .node = value,
                     .previous = wy_string_map_get(&file->latest_by_name[kind], name),
                     .number = file->assets.count + 1,
                     .source = key->source};
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
    if (!WY_RESERVE_MORE(loader->allocator, file->assets, 1) ||
        !wy_string_map_set(loader->allocator, &file->latest_by_name[kind], name, asset->number)) {
        wy_report_no_memory(&loader->report);
        return NULL;
    }
    return file->assets.items[file->assets.count++] = asset;
}

// A file may replace an asset that it includes. The same name in two unrelated files is an error.
static bool add_named_asset(Loader *loader, int32_t kind, const Node *key, const Node *value) {
    const char *name;
    const Asset *asset =
        wy_read_name(loader, "an asset's name", key, &name) ? wy_add_asset(loader, kind, name, key, value) : NULL;
    if (!asset) {
        return false;
    }
    const Asset *other = wy_asset_numbered(loader->file, asset->previous);
    if (other &&
        (asset->info.preset ? other->info.preset : !wy_source_includes(loader->file, asset->source, other->source))) {
        return WY_REFUSE(loader, key, "duplicate %s '%s': it is already at %s:%u", wary_def_name(kind), name,
                         other->info.file, (unsigned)other->info.line);
    }
    return true;
}

static bool add_section(Loader *loader, int32_t kind, const Node *section) {
    if (section->kind != NODE_MAP) {
        return WY_REFUSE(loader, section, "%s is %s, but must be a map from names to their fields",
                         wy_asset_section(kind), wy_excerpt(section).text);
    }
    for (uint32_t i = 0; i < section->count; i++) {
        if (!add_named_asset(loader, kind, wy_key_at(section, i), wy_value_at(section, i))) {
            return false;
        }
    }
    return true;
}

bool wy_add_assets(Loader *loader, const Node *root) {
    for (uint32_t i = 0; i < root->count; i++) {
        for (int32_t kind = 0; kind < FORM_FILE; kind++) {
            const char *section = wy_asset_section(kind);
            if (section && strcmp(section, wy_key_at(root, i)->text) == 0 && !wy_is_null(wy_value_at(root, i)) &&
                !add_section(loader, kind, wy_value_at(root, i))) {
                return false;
            }
        }
    }
    return true;
}

bool wy_list_assets(Loader *loader) {
    wary_file *file = loader->file;
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
    if (!WY_RESERVE(loader->allocator, file->listed, file->assets.count)) {
        return wy_report_no_memory(&loader->report);
    }
    for (uint32_t i = 0; i < file->assets.count; i++) {
        const wary_asset *asset = &file->assets.items[i]->info;
        if (wary_file_asset_find(file, asset->kind, asset->name) == asset) {
            file->listed.items[file->listed.count++] = asset;
        }
    }
    return true;
}
