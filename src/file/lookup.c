#include "file/lookup.h"

#include "file/load.h"

bool wy_open_shelf(Shelf *shelf, const wary_file *file, wary_world *world, wary_file_error *error, uint32_t size) {
    *shelf = (Shelf){{file, error, size, WARY_OK}, world, file, NULL};
    return world || wy_report(&shelf->report, WARY_INVALID, NULL, "world is NULL");
}

wary_status wy_close_shelf(Shelf *shelf) {
    wy_free_file(shelf->presets);
    return shelf->report.status;
}

Allocator wy_allocator_of(const wary_world *world) {
    wary_world_def def;
    wary_world_get(world, &def, sizeof def);
    return (Allocator){def.allocate, def.free, def.allocator_context};
}

bool wy_shelve_presets(Shelf *shelf) {
    Allocator allocator = wy_allocator_of(shelf->world);
    if (!shelf->presets) {
        shelf->presets = wy_create_preset_file(&shelf->report, &allocator, &wy_no_scenario_forms);
    }
    return shelf->presets != NULL;
}

const Asset *wy_look_for(Shelf *shelf, int32_t kind, const char *name) {
    const wary_asset *asset = wary_file_asset_find(shelf->file, kind, name);
    if (!asset && wy_shelve_presets(shelf)) {
        asset = wary_file_asset_find(shelf->presets, kind, name);
    }
    return (const Asset *)asset;
}

bool wy_refuse_unknown(Shelf *shelf, int32_t kind, const char *name) {
    if (shelf->report.status != WARY_OK) {
        return false;
    }
    Suggestion suggestion;
    wy_suggestion_start(&suggestion, name);
    if (shelf->file) {
        wy_offer_assets(shelf->file, kind, &suggestion);
    }
    wy_offer_assets(shelf->presets, kind, &suggestion);
    return wy_report(&shelf->report, WARY_NOT_FOUND, NULL, "there is no %s called '%s'%s", wary_def_name(kind), name,
                     wy_advice(&suggestion, "Known").text);
}
