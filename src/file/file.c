#include "file/file.h"

void wy_free_file(wary_file *file) {
    if (!file) {
        return;
    }
    Allocator allocator = file->arena.allocator;
    WY_RELEASE(&allocator, file->sources);
    WY_RELEASE(&allocator, file->assets);
    WY_RELEASE(&allocator, file->listed);
    for (uint32_t kind = 0; kind < WY_COUNT(file->latest_by_name); kind++) {
        wy_string_map_release(&allocator, &file->latest_by_name[kind]);
    }
    wy_free(&allocator, file->forms);
    wy_arena_release(&file->arena);
    wy_free(&allocator, file);
}

bool wy_source_includes(const wary_file *file, uint32_t source, uint32_t other) {
    return file->sources.items[source].includes[other / 32] >> other % 32 & 1;
}

Asset *wy_asset_numbered(const wary_file *file, uint32_t number) {
    return number ? file->assets.items[number - 1] : NULL;
}

// A source sees itself and its includes first, then files included beside it, then presets. Presets see only presets.
static int nearness(const wary_file *file, const Asset *asset, uint16_t source) {
    if (wy_source_includes(file, source, asset->source)) {
        return 3;
    }
    return source == SOURCE_PRESETS ? 0 : asset->source == SOURCE_PRESETS ? 1 : 2;
}

Asset *wy_find_asset(const wary_file *file, int32_t kind, const char *name, uint16_t source, const Asset *except) {
    Asset *found = NULL;
    int nearest = 0;
    Asset *asset = wy_asset_numbered(file, wy_string_map_get(&file->latest_by_name[kind], name));
    for (; asset; asset = wy_asset_numbered(file, asset->previous)) {
        // An asset that extends its own name means the earlier asset of that name, which it replaces.
        bool hidden_by_except = except && strcmp(except->info.name, name) == 0 && except->info.kind == kind;
        bool skipped = hidden_by_except && asset->source != SOURCE_PRESETS && asset->number >= except->number;
        if (asset != except && !skipped && nearness(file, asset, source) > nearest) {
            nearest = nearness(file, asset, source);
            found = asset;
        }
    }
    return found;
}

void wy_suggest_assets(const wary_file *file, int32_t kind, Suggestion *suggestion) {
    for (uint32_t i = 0; i < file->assets.count; i++) {
        if (file->assets.items[i]->info.kind == kind) {
            wy_suggestion_offer(suggestion, file->assets.items[i]->info.name);
        }
    }
}

const wary_asset *wary_file_asset_at(const wary_file *file, uint32_t index) {
    return file && index < file->listed.count ? file->listed.items[index] : NULL;
}

const wary_asset *wary_file_asset_find(const wary_file *file, int32_t kind, const char *name) {
    if (!file || !name || !wy_asset_section(kind)) {
        return NULL;
    }
    const Asset *asset = wy_find_asset(file, kind, name, file->sources.count > 1 ? SOURCE_ROOT : SOURCE_PRESETS, NULL);
    return asset && asset->state == ASSET_READ ? &asset->info : NULL;
}
