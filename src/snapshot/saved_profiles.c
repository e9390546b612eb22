// What a save holds of a profile: the names of its parts, and if it is `in_saves`, its whole def.
//
// A def goes field by field, each with its type and name, so a later release reads it whatever fields it has added.
#include "snapshot/codec.h"

static void write_text(Codec *codec, const char *text) {
    wy_code_word(codec, strlen(text), 4);
    for (; *text; text++) {
        wy_code_word(codec, (unsigned char)*text, 1);
    }
}

static void code_numbers(Codec *codec, void *numbers, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, (double *)numbers + i, sizeof bits);
        bits = wy_code_word(codec, bits, 8);
        if (codec->mode == CODEC_READ) {
            memcpy((double *)numbers + i, &bits, sizeof bits);
        }
    }
}

// Codes a value that lies in the def itself. False if the field is a pointer instead.
static bool code_plain_value(Codec *codec, const wary_field *field, void *def) {
    void *value = (char *)def + field->offset;
    if (field->type == WARY_FIELD_NUMBER || field->type == WARY_FIELD_PAIR) {
        code_numbers(codec, value, field->type == WARY_FIELD_PAIR ? 2 : 1);
        return true;
    }
    if (wy_field_is_integer(field)) {
        uint32_t word = (uint32_t)wy_code_word(codec, *(uint32_t *)value, 4);
        if (codec->mode == CODEC_READ) {
            *(uint32_t *)value = word;
        }
    }
    return wy_field_is_integer(field);
}

static void write_def(Codec *codec, int32_t kind, const void *def);

static void write_items(Codec *codec, const wary_field *field, const void *items, uint32_t count) {
    wy_code_word(codec, count, 4);
    for (uint32_t i = 0; i < count; i++) {
        if (field->type == WARY_FIELD_KEYS) {
            code_numbers(codec, (double *)items + 2 * (size_t)i, 2);
        } else if (field->type == WARY_FIELD_ATTRIBUTES) {
            wary_attribute *number = (wary_attribute *)items + i;
            write_text(codec, number->name);
            code_numbers(codec, &number->value, 1);
        } else if (wy_field_holds_defs(field)) {
            write_def(codec, field->child, wy_def_element(items, i));
        } else {
            write_text(codec, field->type == WARY_FIELD_TEXTS ? ((const char *const *)items)[i] : items);
        }
    }
}

// Each field starts with its type + 1, and a 0 ends the def.
static void write_def(Codec *codec, int32_t kind, const void *def) {
    wy_code_word(codec, kind == WARY_DEF_SENSE ? (uint32_t)((const wary_sense_def *)def)->type : 0, 1);
    for (const wary_field *field = wy_def_fields(kind); field->name; field++) {
        if (wy_field_applies(field, def)) {
            wy_code_word(codec, (uint32_t)field->type + 1, 1);
            write_text(codec, field->name);
            if (!code_plain_value(codec, field, (void *)def)) {
                write_items(codec, field, wy_field_pointer(field, def), wy_field_count(field, def));
            }
        }
    }
    wy_code_word(codec, 0, 1);
}

// Zeroed memory that lasts as long as the codec. NULL after a fault.
static void *allocate(Codec *codec, uint64_t bytes) {
    const Allocator *allocator = wy_allocator(&codec->world->scene);
    void *block = codec->status == WARY_OK ? wy_blocks_add(allocator, &codec->blocks, bytes) : NULL;
    wy_codec_fits(codec, block != NULL);
    return block;
}

static const char *read_text(Codec *codec) {
    uint32_t length = wy_code_count(codec, 0, UINT32_MAX, 1);
    char *text = allocate(codec, (uint64_t)length + 1);
    for (uint32_t i = 0; text && i < length; i++) {
        text[i] = (char)wy_code_word(codec, 0, 1);
    }
    return text;
}

static void *read_defs(Codec *codec, int32_t kind, uint32_t count);

static const void *read_items(Codec *codec, const wary_field *field, uint32_t count) {
    if (wy_field_holds_defs(field)) {
        return read_defs(codec, field->child, count);
    }
    if (field->type == WARY_FIELD_KEYS) {
        double *keys = allocate(codec, 2 * sizeof *keys * count);
        code_numbers(codec, keys, keys ? 2 * count : 0);
        return keys;
    }
    if (field->type == WARY_FIELD_ATTRIBUTES) {
        wary_attribute *numbers = allocate(codec, count * sizeof *numbers);
        for (uint32_t i = 0; numbers && i < count; i++) {
            numbers[i].name = read_text(codec);
            code_numbers(codec, &numbers[i].value, 1);
        }
        return numbers;
    }
    if (field->type != WARY_FIELD_TEXTS) {
        return read_text(codec);
    }
    const char **texts = allocate(codec, count * sizeof *texts);
    for (uint32_t i = 0; texts && i < count; i++) {
        texts[i] = read_text(codec);
    }
    return texts;
}

// The row that the next field's name and `type` stand for. NULL after a fault.
static const wary_field *read_row(Codec *codec, int32_t kind, const void *def, int32_t type) {
    SavedText name = wy_read_saved_text(codec, wy_code_count(codec, 0, LONGEST_NAME, 1));
    for (const wary_field *field = wy_def_fields(kind); codec->status == WARY_OK && field->name; field++) {
        if (field->type == type && wy_field_applies(field, def) && strlen(field->name) == name.length &&
            memcmp(field->name, name.bytes, name.length) == 0) {
            return field;
        }
    }
    wy_codec_expect(codec, false, "profile field");
    return NULL;
}

// The values are checked when the profile is created.
static void read_def(Codec *codec, int32_t kind, void *def) {
    int32_t sense_type = (int32_t)wy_code_word(codec, 0, 1);
    wary_def_init(kind, def, wary_def_size(kind), sense_type);
    bool is_sound = wy_codec_expect(codec, sense_type < SENSE_TYPE_COUNT, "sense type");
    for (uint64_t mark; is_sound && (mark = wy_code_word(codec, 0, 1)) != 0;) {
        const wary_field *field = read_row(codec, kind, def, (int32_t)mark - 1);
        if (field && !code_plain_value(codec, field, def) &&
            wy_codec_expect(codec, !wy_field_pointer(field, def), "profile field")) {
            uint32_t count = wy_code_count(codec, 0, field->count_offset ? (uint32_t)field->max : 1, 1);
            const void *items = count > 0 ? read_items(codec, field, count) : NULL;
            memcpy((char *)def + field->offset, &items, sizeof items);
            if (field->count_offset) {
                memcpy((char *)def + field->count_offset, &count, sizeof count);
            }
        }
        is_sound =
            wy_codec_expect(codec, kind != WARY_DEF_SENSE || ((wary_sense_def *)def)->type == sense_type, "sense type");
    }
}

static void *read_defs(Codec *codec, int32_t kind, uint32_t count) {
    size_t size = wary_def_size(kind);
    char *defs = allocate(codec, count * size);
    for (uint32_t i = 0; defs && i < count; i++) {
        read_def(codec, kind, defs + i * size);
    }
    return defs;
}

void wy_code_profile(Codec *codec, SavedProfile *profile) {
    Layout *layout = &profile->layout;
    profile->name = wy_code_name(codec, profile->name);
    profile->next_ordinal = (uint32_t)wy_code_word(codec, profile->next_ordinal, 4);
    profile->fingerprint = wy_code_word(codec, profile->fingerprint, 8);
    layout->two_stage = (uint32_t)wy_code_word(codec, layout->two_stage, 1);
    layout->sense_count = wy_code_count(codec, layout->sense_count, WARY_MAX_SENSES, 3);
    for (uint32_t s = 0; s < layout->sense_count; s++) {
        layout->senses[s] = wy_code_name(codec, layout->senses[s]);
        layout->sense_types[s] = (uint32_t)wy_code_word(codec, layout->sense_types[s], 1);
    }
    layout->selector_count = wy_code_count(codec, layout->selector_count, WARY_MAX_SELECTORS, 2);
    for (uint32_t i = 0; i < layout->selector_count; i++) {
        layout->selectors[i] = wy_code_name(codec, layout->selectors[i]);
    }
    bool is_held = codec->version > 1 && wy_code_word(codec, profile->def != NULL, 1);
    if (is_held && codec->mode == CODEC_READ) {
        profile->def = read_defs(codec, WARY_DEF_PROFILE, 1);
    } else if (profile->def) {
        write_def(codec, WARY_DEF_PROFILE, profile->def);
    }
}
