#include "file/install.h"

#include "file/defs.h"

bool wy_world_profile_matches(const wary_world *world, wary_id id, const wary_profile_def *def) {
    wary_selector_def focus;
    wary_selector_def_init(&focus, sizeof focus);
    focus.name = wy_part_name(&(wary_profile_def){0}, WARY_DEF_SELECTOR, 0);
    wary_profile_def full = *def;
    full.selectors = def->selector_count ? def->selectors : &focus;
    full.selector_count = wy_part_count(def, WARY_DEF_SELECTOR);
    return wy_same_def(WARY_DEF_PROFILE, &full, wary_profile_get(world, id));
}

bool wy_validate_for_world(ErrorReport *report, const Asset *asset, const wary_profile_def *def,
                           const wary_world *world) {
    wary_problem problem;
    wary_status status = wary_profile_validate(world, def, &problem, sizeof problem);
    if (status == WARY_OK || (asset && !asset->info.preset)) {
        return status == WARY_OK || wy_report_problem(report, asset, &problem, 0);
    }
    return wy_report(report, status, NULL, "in profile '%s', %s %s", def->name, problem.path, problem.message);
}

bool wy_install_profile(ErrorReport *report, const Asset *asset, const wary_profile_def *def, wary_world *world,
                        wary_id *out) {
    wary_id id = wary_profile_find(world, def->name);
    wary_status status = WARY_OK;
    if (!id || !wy_world_profile_matches(world, id, def)) {
        if (!wy_validate_for_world(report, asset, def, world)) {
            return false;
        }
        status = id ? wary_profile_update(world, id, def) : wary_profile_create(world, def, &id);
    }
    if (status == WARY_OK && out) {
        *out = id;
    }
    const Node *place = asset && !asset->info.preset ? asset->node : NULL;
    return status == WARY_OK || wy_report(report, status, place, "%s", wary_world_error(world));
}

bool wy_install_profile_asset(ErrorReport *report, const Asset *asset, wary_world *world, wary_id *profile) {
    return wy_install_profile(report, asset, asset->info.def, world, profile);
}
