#include "file/derived_profile.h"

#include "file/defs.h"
#include "file/text.h"

static void copy_span(char out[NAME_BYTES], const char *from, const char *to) {
    TextBuffer buffer = wy_text_buffer(out, NAME_BYTES);
    wy_put_bytes(&buffer, from, (size_t)(to - from));
}

// Reads the change that starts at `text`, just after a PLUS. Returns its end, or NULL if it is none.
static const char *read_change(const char *text, PartChange *change) {
    static const int32_t KINDS[] = {WARY_DEF_SENSE, WARY_DEF_SELECTOR, WARY_DEF_PLACE, WARY_DEF_AWARENESS};
    const char *equals = strstr(text, EQUALS);
    for (uint32_t i = 0; equals && i < WY_COUNT(KINDS); i++) {
        const char *section = wy_asset_section(KINDS[i]);
        size_t length = strlen(section);
        if (strncmp(text, section, length) == 0 && (text[length] == '.' || text + length == equals)) {
            const char *end = strstr(equals, PLUS) ? strstr(equals, PLUS) : equals + strlen(equals);
            change->kind = KINDS[i];
            copy_span(change->slot, text + length + (text[length] == '.'), equals);
            copy_span(change->asset, end < equals + strlen(EQUALS) ? end : equals + strlen(EQUALS), end);
            return end;
        }
    }
    return NULL;
}

const char *wy_first_change(const char *name) {
    PartChange change;
    const char *plus = strstr(name, PLUS);
    while (plus && !read_change(plus + strlen(PLUS), &change)) {
        plus = strstr(plus + 1, PLUS);
    }
    return plus ? plus : name + strlen(name);
}

const char *wy_next_change(const char *at, PartChange *change) {
    return *at ? read_change(at + strlen(PLUS), change) : NULL;
}

void wy_begin_derived_profile(DerivedProfile *derived, const wary_profile_def *base) {
    derived->asset = NULL;
    derived->profile = *base;
    derived->profile.senses = derived->senses;
    derived->profile.selectors = derived->selectors;
    for (uint32_t i = 0; i < base->sense_count; i++) {
        derived->senses[i] = base->senses[i];
    }
    derived->profile.places = derived->places;
    for (uint32_t i = 0; i < base->place_count; i++) {
        derived->places[i] = base->places[i];
    }
    wary_selector_def_init(derived->selectors, sizeof *derived->selectors);
    derived->selectors[0].name = wy_part_name(base, WARY_DEF_SELECTOR, 0);
    for (uint32_t i = 0; i < base->selector_count; i++) {
        derived->selectors[i] = base->selectors[i];
    }
    derived->profile.selector_count = wy_part_count(base, WARY_DEF_SELECTOR);
}

bool wy_change_part(AssetLookup *lookup, DerivedProfile *derived, const Asset *asset, const char *slot) {
    wary_profile_def *profile = &derived->profile;
    int32_t kind = asset->info.kind;
    profile->in_saves = 1; // the host never chose its name, so cannot be asked to create it before loading
    if (kind == WARY_DEF_AWARENESS) {
        profile->awareness = asset->info.def;
        return true;
    }
    bool is_sense = kind == WARY_DEF_SENSE, is_place = kind == WARY_DEF_PLACE;
    uint32_t *count = is_sense ? &profile->sense_count : is_place ? &profile->place_count : &profile->selector_count;
    int32_t index = wy_find_part(profile, kind, slot);
    if (index < 0 && *count == (is_sense ? WARY_MAX_SENSES : is_place ? WARY_MAX_PLACES : WARY_MAX_SELECTORS)) {
        return wy_report(&lookup->report, WARY_LIMIT, NULL, "the profile has no room for another %s",
                         wary_def_name(kind));
    }
    // The def only points at its name, and `slot` may be temporary, so it uses a copy that the world holds.
    wary_name name;
    wary_status status = wary_name_intern(lookup->world, slot, &name);
    if (status != WARY_OK) {
        return wy_report(&lookup->report, status, NULL, "%s", wary_world_error(lookup->world));
    }
    index = index < 0 ? (int32_t)(*count)++ : index;
    if (is_sense) {
        derived->senses[index] = *(const wary_sense_def *)asset->info.def;
        derived->senses[index].name = wary_name_text(lookup->world, name);
    } else if (is_place) {
        derived->places[index] = *(const wary_place_def *)asset->info.def;
        derived->places[index].name = wary_name_text(lookup->world, name);
    } else {
        derived->selectors[index] = *(const wary_selector_def *)asset->info.def;
        derived->selectors[index].name = wary_name_text(lookup->world, name);
    }
    return true;
}

bool wy_derive_profile(AssetLookup *lookup, const char *name, bool report_missing, DerivedProfile *derived) {
    const char *at =
        wary_file_asset_find(lookup->file, WARY_DEF_PROFILE, name) ? name + strlen(name) : wy_first_change(name);
    char base[NAME_BYTES];
    copy_span(base, name, at);
    const Asset *asset = (const Asset *)wary_file_asset_find(lookup->file, WARY_DEF_PROFILE, base);
    wary_id host_profile = *at && !asset ? wary_profile_find(lookup->world, base) : 0;
    asset = asset || host_profile ? asset : wy_lookup_asset(lookup, WARY_DEF_PROFILE, base);
    if (!asset && !host_profile) {
        return report_missing && wy_lookup_report_missing(lookup, WARY_DEF_PROFILE, base);
    }
    wy_begin_derived_profile(derived, asset ? asset->info.def : wary_profile_get(lookup->world, host_profile));
    derived->asset = *at ? NULL : asset;
    derived->profile.name = name;
    PartChange change;
    while ((at = wy_next_change(at, &change)) != NULL) {
        asset = wy_lookup_asset(lookup, change.kind, change.asset);
        if (!asset || !wy_change_part(lookup, derived, asset, change.slot)) {
            return !asset && report_missing && wy_lookup_report_missing(lookup, change.kind, change.asset);
        }
    }
    return true;
}

static const Asset *written_asset(const wary_file *file, int32_t kind, const char *name) {
    const wary_asset *asset = wary_file_asset_find(file, kind, name);
    return asset && !asset->preset ? (const Asset *)asset : NULL;
}

// The Godot addon tells resources of one name apart as "guard 3f2a9c01b7de", or "guard 3f2a9c01b7de, 2".
static void cut_resource_mark(char *name) {
    enum { MARK_DIGITS = 12 };
    for (char *space = strchr(name, ' '); space; space = strchr(space + 1, ' ')) {
        const char *rest = space + 1 + strspn(space + 1, "0123456789abcdef");
        if (rest - space == 1 + MARK_DIGITS && rest[strspn(rest, ", 0123456789")] == 0) {
            *space = 0;
            return;
        }
    }
}

// `changes` gets where the changes to it start in `name`.
static const Asset *written_base(const wary_file *file, const char *name, const char **changes) {
    *changes = written_asset(file, WARY_DEF_PROFILE, name) ? name + strlen(name) : wy_first_change(name);
    char base[NAME_BYTES];
    copy_span(base, name, *changes);
    if (!written_asset(file, WARY_DEF_PROFILE, base)) {
        cut_resource_mark(base);
    }
    return written_asset(file, WARY_DEF_PROFILE, base);
}

const wary_asset *wary_file_replacement(const wary_file *file, const char *name) {
    const char *changes;
    return file && name ? (const wary_asset *)written_base(file, name, &changes) : NULL;
}

// NULL if the profile has no such part.
static const void *changed_part(const wary_profile_def *profile, const PartChange *change) {
    if (change->kind == WARY_DEF_AWARENESS) {
        return profile->awareness;
    }
    int32_t index = wy_find_part(profile, change->kind, change->slot);
    return index < 0                        ? NULL
           : change->kind == WARY_DEF_SENSE ? (const void *)&profile->senses[index]
           : change->kind == WARY_DEF_PLACE ? (const void *)&profile->places[index]
                                            : (const void *)&profile->selectors[index];
}

bool wy_derive_written_profile(AssetLookup *lookup, const char *name, DerivedProfile *derived) {
    const wary_profile_def *present = wary_profile_get(lookup->world, wary_profile_find(lookup->world, name));
    const char *at;
    const Asset *base = written_base(lookup->file, name, &at);
    bool is_written = base != NULL;
    wy_begin_derived_profile(derived, base ? base->info.def : present);
    derived->asset = *at ? NULL : base;
    derived->profile.name = name;
    PartChange change;
    while ((at = wy_next_change(at, &change)) != NULL) {
        const Asset *written = written_asset(lookup->file, change.kind, change.asset);
        Asset kept = {.info = {.kind = change.kind, .def = changed_part(present, &change)}};
        if ((written || kept.info.def) && !wy_change_part(lookup, derived, written ? written : &kept, change.slot)) {
            return false;
        }
        is_written |= written != NULL;
    }
    return is_written;
}
