#include "file/lookup.h"

#include "file/load.h"

bool wy_lookup_begin(AssetLookup *lookup, const wary_file *file, wary_world *world, wary_file_error *error,
                     uint32_t size) {
    *lookup = (AssetLookup){{file, error, size, WARY_OK}, world, file, NULL};
    return world || wy_report(&lookup->report, WARY_INVALID, NULL, "world is NULL");
}

wary_status wy_lookup_end(AssetLookup *lookup) {
    wy_free_file(lookup->presets);
    return lookup->report.status;
}

Allocator wy_allocator_of(const wary_world *world) {
    wary_world_def def;
    wary_world_get(world, &def, sizeof def);
    return (Allocator){def.allocate, def.free, def.allocator_context};
}

bool wy_list_world(const Allocator *allocator, const wary_world *world, int32_t kind, Ids *ids) {
    uint32_t count = 0;
    ids->count = 0;
    wary_world_list(world, kind, NULL, 0, &count);
    return WY_RESERVE(allocator, *ids, count) &&
           wary_world_list(world, kind, ids->items, count, &ids->count) == WARY_OK;
}

bool wy_lookup_load_presets(AssetLookup *lookup) {
    Allocator allocator = wy_allocator_of(lookup->world);
    if (!lookup->presets) {
        lookup->presets = wy_create_preset_file(&lookup->report, &allocator, &wy_no_scenario_forms);
    }
    return lookup->presets != NULL;
}

const Asset *wy_lookup_asset(AssetLookup *lookup, int32_t kind, const char *name) {
    const wary_asset *asset = wary_file_asset_find(lookup->file, kind, name);
    if (!asset && wy_lookup_load_presets(lookup)) {
        asset = wary_file_asset_find(lookup->presets, kind, name);
    }
    return (const Asset *)asset;
}

bool wy_lookup_report_missing(AssetLookup *lookup, int32_t kind, const char *name) {
    if (lookup->report.status != WARY_OK) {
        return false;
    }
    Suggestion suggestion;
    wy_suggestion_start(&suggestion, name);
    if (lookup->file) {
        wy_suggest_assets(lookup->file, kind, &suggestion);
    }
    wy_suggest_assets(lookup->presets, kind, &suggestion);
    return wy_report(&lookup->report, WARY_NOT_FOUND, NULL, "there is no %s called '%s'%s", wary_def_name(kind), name,
                     wy_suggestion_text(&suggestion, "Known").text);
}
