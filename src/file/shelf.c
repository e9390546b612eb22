// Finding assets for a world, and putting profiles into it.
#include "file/shelf.h"

#include "file/defs.h"

bool wy_open_shelf(Shelf *shelf, const wary_file *file, wary_world *world, wary_file_error *error, uint32_t size) {
    *shelf = (Shelf){{file, error, size, WARY_OK}, world, file, NULL};
    return world || wy_report(&shelf->report, WARY_INVALID, NULL, "world is NULL");
}

wary_status wy_close_shelf(Shelf *shelf) {
    wary_file_destroy(shelf->presets);
    return shelf->report.status;
}

Allocator wy_allocator_of(const wary_world *world) {
    wary_world_def def;
    wary_world_get(world, &def, sizeof def);
    return (Allocator){def.allocate, def.free, def.allocator_context};
}

bool wy_shelve_presets(Shelf *shelf) {
    Allocator allocator = wy_allocator_of(shelf->world);
    wary_file_def def;
    wary_file_def_init(&def, sizeof def);
    def.allocate = allocator.allocate;
    def.free = allocator.free;
    def.allocator_context = allocator.context;
    if (!shelf->presets) {
        shelf->report.status = wary_file_create(&def, &shelf->presets, shelf->report.error, shelf->report.size);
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

bool wy_is_current(const wary_world *world, wary_id id, const wary_profile_def *def) {
    wary_selector_def focus;
    wary_selector_def_init(&focus, sizeof focus);
    focus.name = wy_part_name(&(wary_profile_def){0}, WARY_DEF_SELECTOR, 0);
    wary_profile_def full = *def;
    full.selectors = def->selector_count ? def->selectors : &focus;
    full.selector_count = wy_part_count(def, WARY_DEF_SELECTOR);
    return wy_same_def(WARY_DEF_PROFILE, &full, wary_profile_get(world, id));
}

bool wy_validate_in(Report *report, const Asset *asset, const wary_profile_def *def, const wary_world *world) {
    wary_problem problem;
    wary_status status = wary_profile_validate(world, def, &problem, sizeof problem);
    if (status == WARY_OK || (asset && !asset->shown.preset)) {
        return status == WARY_OK || wy_report_problem(report, asset, &problem, 0);
    }
    return wy_report(report, status, NULL, "in profile '%s', %s %s", def->name, problem.path, problem.message);
}

bool wy_put_profile(Report *report, const Asset *asset, const wary_profile_def *def, wary_world *world, wary_id *out) {
    wary_id id = wary_profile_find(world, def->name);
    wary_status status = WARY_OK;
    if (!id || !wy_is_current(world, id, def)) {
        if (!wy_validate_in(report, asset, def, world)) {
            return false;
        }
        status = id ? wary_profile_update(world, id, def) : wary_profile_create(world, def, &id);
    }
    if (status == WARY_OK && out) {
        *out = id;
    }
    const Node *place = asset && !asset->shown.preset ? asset->written : NULL;
    return status == WARY_OK || wy_report(report, status, place, "%s", wary_world_error(world));
}

bool wy_give_profile(Report *report, const Asset *asset, wary_world *world, wary_id *profile) {
    return wy_put_profile(report, asset, asset->shown.def, world, profile);
}
