// The calls that give a file's assets to a world.
#include "file/derived_profile.h"
#include "file/file.h"
#include "file/forms.h"
#include "file/install.h"
#include "file/lookup.h"
#include "file/report.h"
#include "file/string_map.h"
#include "file/text.h"

static bool give_named(Shelf *shelf, const char *name, wary_id *profile) {
    Variant variant;
    return (name || wy_report(&shelf->report, WARY_INVALID, NULL, "name is NULL")) &&
           wy_make_variant(shelf, name, true, &variant) &&
           wy_put_profile(&shelf->report, variant.asset, &variant.profile, shelf->world, profile);
}

wary_status wary_file_profile(const wary_file *file, const char *name, wary_world *world, wary_id *profile,
                              wary_file_error *error, uint32_t size) {
    Shelf shelf;
    if (wy_open_shelf(&shelf, file, world, error, size)) {
        give_named(&shelf, name, profile);
    }
    return wy_close_shelf(&shelf);
}

typedef WY_ARRAY(wary_id) Ids;

static bool note_profile(const Allocator *allocator, Ids *ids, wary_id id) {
    wary_id *slot = id ? WY_PUSH(allocator, *ids) : NULL;
    if (slot) {
        *slot = id;
    }
    return slot || !id;
}

// A world does not list its profiles, so the variants are found through the observers that have them.
static bool gather_variants(Shelf *shelf, const Allocator *allocator, Ids *profiles) {
    uint32_t count = 0;
    wary_actors(shelf->world, NULL, 0, &count);
    wary_id *actors = wy_allocate(allocator, (uint64_t)count * sizeof *actors);
    bool gathered = actors && wary_actors(shelf->world, actors, count, &count) == WARY_OK;
    Lexicon seen = {0};
    for (uint32_t i = 0; gathered && i < count; i++) {
        wary_actor_def actor;
        gathered = wary_actor_get(shelf->world, actors[i], &actor, sizeof actor) == WARY_OK;
        const char *name = gathered && actor.profile ? wary_profile_get(shelf->world, actor.profile)->name : "";
        if (*wy_changes_in(name) && !wy_lexicon_get(&seen, name)) {
            gathered = wy_lexicon_set(allocator, &seen, name, 1) && note_profile(allocator, profiles, actor.profile);
        }
    }
    wy_lexicon_release(allocator, &seen);
    wy_free(allocator, actors);
    return gathered;
}

static bool gather_profiles(Shelf *shelf, const Allocator *allocator, Ids *profiles) {
    const wary_asset *asset;
    bool gathered = true;
    for (uint32_t i = 0; gathered && (asset = wary_file_asset_at(shelf->file ? shelf->file : shelf->presets, i)); i++) {
        gathered = asset->kind != WARY_DEF_PROFILE ||
                   note_profile(allocator, profiles, wary_profile_find(shelf->world, asset->name));
    }
    return (gathered && gather_variants(shelf, allocator, profiles)) || wy_report_no_memory(&shelf->report);
}

// Counts the profiles that differ from the file's, and validates or updates them.
static uint32_t retune(Shelf *shelf, const Ids *profiles, bool update) {
    uint32_t changed = 0;
    for (uint32_t i = 0; shelf->report.status == WARY_OK && i < profiles->count; i++) {
        char name[NAME_BYTES];
        Draft draft = WY_DRAFT_IN(name);
        wy_put(&draft, wary_profile_get(shelf->world, profiles->items[i])->name);
        Variant variant;
        if (wy_make_variant(shelf, name, false, &variant) &&
            !wy_is_current(shelf->world, profiles->items[i], &variant.profile)) {
            changed += update ? wy_put_profile(&shelf->report, variant.asset, &variant.profile, shelf->world, NULL)
                              : wy_validate_in(&shelf->report, variant.asset, &variant.profile, shelf->world);
        }
    }
    return changed;
}

wary_status wary_file_reload(const wary_file *file, wary_world *world, uint32_t *changed, wary_file_error *error,
                             uint32_t size) {
    Shelf shelf;
    uint32_t count = 0;
    if (wy_open_shelf(&shelf, file, world, error, size) && (file || wy_shelve_presets(&shelf))) {
        Allocator allocator = wy_allocator_of(world);
        Ids profiles = {0};
        if (gather_profiles(&shelf, &allocator, &profiles) && retune(&shelf, &profiles, false) > 0) {
            count = retune(&shelf, &profiles, true);
        }
        WY_RELEASE(&allocator, profiles);
    }
    if (changed) {
        *changed = count;
    }
    return wy_close_shelf(&shelf);
}

static const char *default_slot(const wary_profile_def *profile, const Asset *asset) {
    for (uint32_t i = 0; asset->shown.kind == WARY_DEF_SENSE && i < profile->sense_count; i++) {
        if (profile->senses[i].type == ((const wary_sense_def *)asset->shown.def)->type) {
            return profile->senses[i].name;
        }
    }
    return asset->shown.name;
}

static void put_change(Draft *name, int32_t kind, const char *slot, const char *asset) {
    wy_put_format(name, PLUS "%s%s%s" EQUALS "%s", wy_asset_section(kind), *slot ? "." : "", slot, asset);
}

// A change to a slot that was changed before takes the old one's place, so the name does not keep growing.
static void name_variant(Draft *name, const char *base, const Asset *asset, const char *slot) {
    const char *at = wy_changes_in(base);
    wy_put_bytes(name, base, (size_t)(at - base));
    Change change;
    bool replaced = false;
    while ((at = wy_next_change(at, &change)) != NULL) {
        bool same = change.kind == asset->shown.kind && strcmp(change.slot, slot) == 0;
        put_change(name, change.kind, change.slot, same ? asset->shown.name : change.asset);
        replaced |= same;
    }
    if (!replaced) {
        put_change(name, asset->shown.kind, slot, asset->shown.name);
    }
}

static bool give_changed(Shelf *shelf, const wary_profile_def *base, int32_t kind, const char *asset_name,
                         const char *slot, wary_id *profile) {
    const Asset *asset = wy_look_for(shelf, kind, asset_name);
    if (!asset) {
        return wy_refuse_unknown(shelf, kind, asset_name);
    }
    slot = kind == WARY_DEF_AWARENESS ? "" : slot ? slot : default_slot(base, asset);
    char name[NAME_BYTES];
    Draft draft = WY_DRAFT_IN(name);
    name_variant(&draft, base->name, asset, slot);
    if (!wy_draft_whole(&draft)) {
        return wy_report(&shelf->report, WARY_LIMIT, NULL,
                         "the changed profile's name would be over %d bytes; apply a whole profile",
                         WARY_MAX_NAME_BYTES);
    }
    Variant variant;
    wy_start_variant(&variant, base);
    variant.profile.name = name;
    return wy_make_change(shelf, &variant, asset, slot) &&
           wy_put_profile(&shelf->report, NULL, &variant.profile, shelf->world, profile);
}

static bool apply(Shelf *shelf, int32_t kind, const char *name, wary_id observer, const char *slot) {
    if (!name || !wy_asset_section(kind) || kind == WARY_DEF_CURVE) {
        return wy_report(&shelf->report, WARY_INVALID, NULL,
                         "it takes the kind and name of a profile, sense, selector or awareness block");
    }
    wary_actor_def actor;
    wary_status status = wary_actor_get(shelf->world, observer, &actor, sizeof actor);
    if (status == WARY_OK) {
        if (kind != WARY_DEF_PROFILE && !actor.profile) {
            return wy_report(&shelf->report, WARY_INVALID, NULL, "the actor has no profile to change; apply one first");
        }
        wary_id profile = 0;
        if (kind == WARY_DEF_PROFILE
                ? !give_named(shelf, name, &profile)
                : !give_changed(shelf, wary_profile_get(shelf->world, actor.profile), kind, name, slot, &profile)) {
            return false;
        }
        status = wary_actor_set_profile(shelf->world, observer, profile);
    }
    return status == WARY_OK || wy_report(&shelf->report, status, NULL, "%s", wary_world_error(shelf->world));
}

wary_status wary_file_apply(const wary_file *file, int32_t kind, const char *name, wary_world *world, wary_id observer,
                            const char *slot, wary_file_error *error, uint32_t size) {
    Shelf shelf;
    if (wy_open_shelf(&shelf, file, world, error, size)) {
        apply(&shelf, kind, name, observer, slot);
    }
    return wy_close_shelf(&shelf);
}
