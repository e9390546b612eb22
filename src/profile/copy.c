// Copies a valid profile def and all that it points at, and fingerprints it on the way.
#include "profile/builder.h"
#include "profile/def.h"

typedef struct Copier {
    const Allocator *allocator;
    Profile *profile;
    bool failed;
} Copier;

static void *duplicate(Copier *copier, const void *bytes, size_t size) {
    void *copy = wy_blocks_add(copier->allocator, &copier->profile->blocks, size);
    copier->failed |= !copy;
    return copy && bytes ? memcpy(copy, bytes, size) : copy;
}

static void fingerprint(Copier *copier, uint64_t value) {
    copier->profile->fingerprint = wy_hash(copier->profile->fingerprint, value);
}

static void fingerprint_numbers(Copier *copier, const void *numbers, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, (const double *)numbers + i, sizeof bits);
        fingerprint(copier, bits);
    }
}

static const char *copy_text(Copier *copier, const char *text) {
    fingerprint(copier, wy_hash_bytes(0, text, strlen(text)));
    return duplicate(copier, text, strlen(text) + 1);
}

static void copy_def(Copier *copier, int32_t kind, const void *def, void *copy);

static const void *copy_items(Copier *copier, const wary_field *field, const void *items, uint32_t count) {
    if (field->type == WARY_FIELD_KEYS) {
        fingerprint_numbers(copier, items, 2 * count);
        return duplicate(copier, items, 2 * sizeof(double) * count);
    }
    if (field->type == WARY_FIELD_TEXTS) {
        const char **texts = duplicate(copier, NULL, count * sizeof *texts);
        for (uint32_t i = 0; texts && i < count; i++) {
            texts[i] = copy_text(copier, ((const char *const *)items)[i]);
        }
        return texts;
    }
    if (field->type == WARY_FIELD_ATTRIBUTES) {
        wary_attribute *numbers = duplicate(copier, items, count * sizeof *numbers);
        for (uint32_t i = 0; numbers && i < count; i++) {
            numbers[i].name = copy_text(copier, numbers[i].name);
            fingerprint_numbers(copier, &numbers[i].value, 1);
        }
        return numbers;
    }
    if (!wy_field_holds_defs(field)) {
        return copy_text(copier, items);
    }
    size_t size = wary_def_size(field->child);
    char *defs = duplicate(copier, NULL, count * size);
    for (uint32_t i = 0; defs && i < count; i++) {
        copy_def(copier, field->child, wy_def_element(items, i), defs + i * size);
    }
    return defs;
}

static void copy_field(Copier *copier, const wary_field *field, const void *def, void *copy) {
    const char *from = (const char *)def + field->offset;
    char *to = (char *)copy + field->offset;
    if (field->type == WARY_FIELD_NUMBER || field->type == WARY_FIELD_PAIR) {
        uint32_t count = field->type == WARY_FIELD_PAIR ? 2 : 1;
        fingerprint_numbers(copier, memcpy(to, from, count * sizeof(double)), count);
    } else if (wy_field_is_integer(field)) {
        fingerprint(copier, *(const uint32_t *)memcpy(to, from, sizeof(uint32_t)));
    } else {
        uint32_t count = wy_field_count(field, def);
        fingerprint(copier, count);
        const void *items = count ? copy_items(copier, field, wy_field_pointer(field, def), count) : NULL;
        memcpy(to, &items, sizeof items);
        if (field->count_offset) {
            memcpy((char *)copy + field->count_offset, &count, sizeof count);
        }
    }
}

// A field that was added since release 1.0 counts only if it is set, so that 1.0's saves still match their profiles.
static bool is_left_out(const wary_field *field, const void *def) {
    const char *value = (const char *)def + field->offset;
    if (!(field->flags & WARY_FIELD_ADDED)) {
        return false;
    }
    return field->type == WARY_FIELD_NUMBER ? *(const double *)value == field->initial
           : wy_field_is_integer(field)     ? *(const int32_t *)value == field->initial
                                            : wy_field_count(field, def) == 0;
}

// Only the fields that apply are copied, so a sense keeps no pointer that was never checked.
static void copy_def(Copier *copier, int32_t kind, const void *def, void *copy) {
    AnyDef full;
    wy_def_widen(kind, def, &full);
    wary_def_init(kind, copy, wary_def_size(kind), kind == WARY_DEF_SENSE ? full.sense.type : 0);
    for (const wary_field *field = wy_def_fields(kind); field->name; field++) {
        if (wy_field_applies(field, &full) && !is_left_out(field, &full)) {
            // Which of the added fields is set must show too.
            if (field->flags & WARY_FIELD_ADDED) {
                fingerprint(copier, wy_hash_bytes(0, field->name, strlen(field->name)));
            }
            copy_field(copier, field, &full, copy);
        }
    }
}

bool wy_profile_copy_def(const Allocator *allocator, Profile *profile, const wary_profile_def *def) {
    Copier copier = {.allocator = allocator, .profile = profile};
    copy_def(&copier, WARY_DEF_PROFILE, def, &profile->def);
    return !copier.failed;
}
