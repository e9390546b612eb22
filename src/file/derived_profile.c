#include "file/derived_profile.h"

#include "file/defs.h"
#include "file/text.h"

static void copy_span(char out[NAME_BYTES], const char *from, const char *to) {
    Draft draft = wy_draft_in(out, NAME_BYTES);
    wy_put_bytes(&draft, from, (size_t)(to - from));
}

// Reads the change that starts at `text`, just after a PLUS. Returns its end, or NULL if it is none.
static const char *read_change(const char *text, Change *change) {
    static const int32_t KINDS[] = {WARY_DEF_SENSE, WARY_DEF_SELECTOR, WARY_DEF_AWARENESS};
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

const char *wy_changes_in(const char *name) {
    Change change;
    const char *plus = strstr(name, PLUS);
    while (plus && !read_change(plus + strlen(PLUS), &change)) {
        plus = strstr(plus + 1, PLUS);
    }
    return plus ? plus : name + strlen(name);
}

const char *wy_next_change(const char *at, Change *change) {
    return *at ? read_change(at + strlen(PLUS), change) : NULL;
}

void wy_start_variant(Variant *variant, const wary_profile_def *base) {
    variant->asset = NULL;
    variant->profile = *base;
    variant->profile.senses = variant->senses;
    variant->profile.selectors = variant->selectors;
    for (uint32_t i = 0; i < base->sense_count; i++) {
        variant->senses[i] = base->senses[i];
    }
    wary_selector_def_init(variant->selectors, sizeof *variant->selectors);
    variant->selectors[0].name = wy_part_name(base, WARY_DEF_SELECTOR, 0);
    for (uint32_t i = 0; i < base->selector_count; i++) {
        variant->selectors[i] = base->selectors[i];
    }
    variant->profile.selector_count = wy_part_count(base, WARY_DEF_SELECTOR);
}

bool wy_make_change(Shelf *shelf, Variant *variant, const Asset *asset, const char *slot) {
    wary_profile_def *profile = &variant->profile;
    int32_t kind = asset->shown.kind;
    if (kind == WARY_DEF_AWARENESS) {
        profile->awareness = asset->shown.def;
        return true;
    }
    bool is_sense = kind == WARY_DEF_SENSE;
    uint32_t *count = is_sense ? &profile->sense_count : &profile->selector_count;
    int32_t index = wy_find_part(profile, kind, slot);
    if (index < 0 && *count == (is_sense ? WARY_MAX_SENSES : WARY_MAX_SELECTORS)) {
        return wy_report(&shelf->report, WARY_LIMIT, NULL, "the profile has no room for another %s",
                         wary_def_name(kind));
    }
    // The def borrows the slot's name, so the world keeps it.
    wary_name name;
    wary_status status = wary_name_intern(shelf->world, slot, &name);
    if (status != WARY_OK) {
        return wy_report(&shelf->report, status, NULL, "%s", wary_world_error(shelf->world));
    }
    index = index < 0 ? (int32_t)(*count)++ : index;
    if (is_sense) {
        variant->senses[index] = *(const wary_sense_def *)asset->shown.def;
        variant->senses[index].name = wary_name_text(shelf->world, name);
    } else {
        variant->selectors[index] = *(const wary_selector_def *)asset->shown.def;
        variant->selectors[index].name = wary_name_text(shelf->world, name);
    }
    return true;
}

bool wy_make_variant(Shelf *shelf, const char *name, bool needed, Variant *variant) {
    const char *at =
        wary_file_asset_find(shelf->file, WARY_DEF_PROFILE, name) ? name + strlen(name) : wy_changes_in(name);
    char base[NAME_BYTES];
    copy_span(base, name, at);
    const Asset *asset = (const Asset *)wary_file_asset_find(shelf->file, WARY_DEF_PROFILE, base);
    wary_id hosts = *at && !asset ? wary_profile_find(shelf->world, base) : 0;
    asset = asset || hosts ? asset : wy_look_for(shelf, WARY_DEF_PROFILE, base);
    if (!asset && !hosts) {
        return needed && wy_refuse_unknown(shelf, WARY_DEF_PROFILE, base);
    }
    wy_start_variant(variant, asset ? asset->shown.def : wary_profile_get(shelf->world, hosts));
    variant->asset = *at ? NULL : asset;
    variant->profile.name = name;
    Change change;
    while ((at = wy_next_change(at, &change)) != NULL) {
        asset = wy_look_for(shelf, change.kind, change.asset);
        if (!asset || !wy_make_change(shelf, variant, asset, change.slot)) {
            return !asset && needed && wy_refuse_unknown(shelf, change.kind, change.asset);
        }
    }
    return true;
}
