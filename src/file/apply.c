// The public calls that give a file's assets to a world: creating profiles, hot reload, and changing one observer.
#include "file/apply.h"

#include "file/derived_profile.h"
#include "file/file.h"
#include "file/forms.h"
#include "file/install.h"
#include "file/lookup.h"
#include "file/report.h"
#include "file/string_map.h"
#include "file/text.h"

static bool install_named(AssetLookup *lookup, const char *name, wary_id *profile) {
    DerivedProfile derived;
    return (name || wy_report(&lookup->report, WARY_INVALID, NULL, "name is NULL")) &&
           wy_derive_profile(lookup, name, true, &derived) &&
           wy_install_profile(&lookup->report, derived.asset, &derived.profile, lookup->world, profile);
}

wary_status wary_file_profile(const wary_file *file, const char *name, wary_world *world, wary_id *profile,
                              wary_file_error *error, uint32_t size) {
    AssetLookup lookup;
    if (wy_lookup_begin(&lookup, file, world, error, size)) {
        install_named(&lookup, name, profile);
    }
    return wy_lookup_end(&lookup);
}

static bool add_profile(const Allocator *allocator, Ids *ids, wary_id id) {
    wary_id *slot = id ? WY_PUSH(allocator, *ids) : NULL;
    if (slot) {
        *slot = id;
    }
    return slot || !id;
}

// Only the derived profiles that an observer has.
static bool gather_derived_profiles(AssetLookup *lookup, const Allocator *allocator, Ids *profiles) {
    Ids actors = {0};
    bool gathered = wy_list_world(allocator, lookup->world, WARY_DEF_ACTOR, &actors);
    StringMap seen = {0};
    for (uint32_t i = 0; gathered && i < actors.count; i++) {
        wary_actor_def actor;
        gathered = wary_actor_get(lookup->world, actors.items[i], &actor, sizeof actor) == WARY_OK;
        const char *name = gathered && actor.profile ? wary_profile_get(lookup->world, actor.profile)->name : "";
        if (*wy_first_change(name) && !wy_string_map_get(&seen, name)) {
            gathered = wy_string_map_set(allocator, &seen, name, 1) && add_profile(allocator, profiles, actor.profile);
        }
    }
    wy_string_map_release(allocator, &seen);
    WY_RELEASE(allocator, actors);
    return gathered;
}

static bool gather_profiles(AssetLookup *lookup, const Allocator *allocator, Ids *profiles) {
    const wary_asset *asset;
    bool gathered = true;
    for (uint32_t i = 0; gathered && (asset = wary_file_asset_at(lookup->file ? lookup->file : lookup->presets, i));
         i++) {
        gathered = asset->kind != WARY_DEF_PROFILE ||
                   add_profile(allocator, profiles, wary_profile_find(lookup->world, asset->name));
    }
    return (gathered && gather_derived_profiles(lookup, allocator, profiles)) || wy_report_no_memory(&lookup->report);
}

// Validates each profile that differs from the file's, or with `update` updates it. Returns how many succeeded.
static uint32_t retune(AssetLookup *lookup, const Ids *profiles, bool only_written, bool update) {
    uint32_t changed = 0;
    for (uint32_t i = 0; lookup->report.status == WARY_OK && i < profiles->count; i++) {
        char name[NAME_BYTES];
        TextBuffer buffer = WY_TEXT_BUFFER(name);
        wy_put(&buffer, wary_profile_get(lookup->world, profiles->items[i])->name);
        DerivedProfile derived;
        bool is_known = only_written ? wy_derive_written_profile(lookup, name, &derived)
                                     : wy_derive_profile(lookup, name, false, &derived);
        if (is_known && !wy_world_profile_matches(lookup->world, profiles->items[i], &derived.profile)) {
            changed += update
                           ? wy_install_profile(&lookup->report, derived.asset, &derived.profile, lookup->world, NULL)
                           : wy_validate_for_world(&lookup->report, derived.asset, &derived.profile, lookup->world);
        }
    }
    return changed;
}

wary_status wary_file_reload(const wary_file *file, wary_world *world, uint32_t *changed, wary_file_error *error,
                             uint32_t size) {
    AssetLookup lookup;
    uint32_t count = 0;
    if (wy_lookup_begin(&lookup, file, world, error, size) && (file || wy_lookup_load_presets(&lookup))) {
        Allocator allocator = wy_allocator_of(world);
        Ids profiles = {0};
        if (gather_profiles(&lookup, &allocator, &profiles) && retune(&lookup, &profiles, false, false) > 0) {
            count = retune(&lookup, &profiles, false, true);
        }
        WY_RELEASE(&allocator, profiles);
    }
    if (changed) {
        *changed = count;
    }
    return wy_lookup_end(&lookup);
}

bool wy_reload_written(ErrorReport *report, wary_world *world) {
    AssetLookup lookup = {.report = *report, .world = world, .file = report->file};
    Allocator allocator = wy_allocator_of(world);
    Ids profiles = {0};
    if (!wy_list_world(&allocator, world, WARY_DEF_PROFILE, &profiles)) {
        wy_report_no_memory(&lookup.report);
    } else if (retune(&lookup, &profiles, true, false) > 0) {
        retune(&lookup, &profiles, true, true);
    }
    WY_RELEASE(&allocator, profiles);
    report->status = wy_lookup_end(&lookup);
    return report->status == WARY_OK;
}

static const char *default_slot(const wary_profile_def *profile, const Asset *asset) {
    for (uint32_t i = 0; asset->info.kind == WARY_DEF_SENSE && i < profile->sense_count; i++) {
        if (profile->senses[i].type == ((const wary_sense_def *)asset->info.def)->type) {
            return profile->senses[i].name;
        }
    }
    return asset->info.name;
}

static void put_change(TextBuffer *name, int32_t kind, const char *slot, const char *asset) {
    wy_put_format(name, PLUS "%s%s%s" EQUALS "%s", wy_asset_section(kind), *slot ? "." : "", slot, asset);
}

// A change to a slot that was changed before takes the old one's place, so the name does not keep growing.
static void name_derived_profile(TextBuffer *name, const char *base, const Asset *asset, const char *slot) {
    const char *at = wy_first_change(base);
    wy_put_bytes(name, base, (size_t)(at - base));
    PartChange change;
    bool replaced = false;
    while ((at = wy_next_change(at, &change)) != NULL) {
        bool same = change.kind == asset->info.kind && strcmp(change.slot, slot) == 0;
        put_change(name, change.kind, change.slot, same ? asset->info.name : change.asset);
        replaced |= same;
    }
    if (!replaced) {
        put_change(name, asset->info.kind, slot, asset->info.name);
    }
}

static bool install_changed(AssetLookup *lookup, const wary_profile_def *base, int32_t kind, const char *asset_name,
                            const char *slot, wary_id *profile) {
    const Asset *asset = wy_lookup_asset(lookup, kind, asset_name);
    if (!asset) {
        return wy_lookup_report_missing(lookup, kind, asset_name);
    }
    slot = kind == WARY_DEF_AWARENESS ? "" : slot ? slot : default_slot(base, asset);
    char name[NAME_BYTES];
    TextBuffer buffer = WY_TEXT_BUFFER(name);
    name_derived_profile(&buffer, base->name, asset, slot);
    if (!wy_text_fits(&buffer)) {
        return wy_report(&lookup->report, WARY_LIMIT, NULL,
                         "the changed profile's name would be over %d bytes; apply a whole profile",
                         WARY_MAX_NAME_BYTES);
    }
    DerivedProfile derived;
    wy_begin_derived_profile(&derived, base);
    derived.profile.name = name;
    return wy_change_part(lookup, &derived, asset, slot) &&
           wy_install_profile(&lookup->report, NULL, &derived.profile, lookup->world, profile);
}

static bool apply(AssetLookup *lookup, int32_t kind, const char *name, wary_id observer, const char *slot) {
    if (!name || !wy_asset_section(kind) || kind == WARY_DEF_CURVE) {
        return wy_report(&lookup->report, WARY_INVALID, NULL,
                         "it takes the kind and name of a profile, sense, selector, place or awareness block");
    }
    wary_actor_def actor;
    wary_status status = wary_actor_get(lookup->world, observer, &actor, sizeof actor);
    if (status == WARY_OK) {
        if (kind != WARY_DEF_PROFILE && !actor.profile) {
            return wy_report(&lookup->report, WARY_INVALID, NULL,
                             "the actor has no profile to change; apply one first");
        }
        wary_id profile = 0;
        if (kind == WARY_DEF_PROFILE ? !install_named(lookup, name, &profile)
                                     : !install_changed(lookup, wary_profile_get(lookup->world, actor.profile), kind,
                                                        name, slot, &profile)) {
            return false;
        }
        status = wary_actor_set_profile(lookup->world, observer, profile);
    }
    return status == WARY_OK || wy_report(&lookup->report, status, NULL, "%s", wary_world_error(lookup->world));
}

wary_status wary_file_apply(const wary_file *file, int32_t kind, const char *name, wary_world *world, wary_id observer,
                            const char *slot, wary_file_error *error, uint32_t size) {
    AssetLookup lookup;
    if (wy_lookup_begin(&lookup, file, world, error, size)) {
        apply(&lookup, kind, name, observer, slot);
    }
    return wy_lookup_end(&lookup);
}
