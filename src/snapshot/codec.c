#include "snapshot/codec.h"

void wy_codec_fail(Codec *codec, wary_status status, const char *format, ...) {
    if (codec->status != WARY_OK) {
        return;
    }
    codec->status = status;
    Text text = wy_text(codec->world->error, sizeof codec->world->error_text);
    va_list arguments;
    va_start(arguments, format);
    wy_write_list(&text, format, arguments);
    va_end(arguments);
}

bool wy_codec_expect(Codec *codec, bool sound, const char *what) {
    if (!sound) {
        wy_codec_fail(codec, WARY_BAD_DATA, "the save is corrupt: bad %s before byte %llu", what,
                      (unsigned long long)codec->position);
    }
    return sound && codec->status == WARY_OK;
}

bool wy_codec_fits(Codec *codec, bool fits) {
    if (!fits) {
        wy_codec_fail(codec, WARY_OUT_OF_MEMORY, "out of memory");
    }
    return fits && codec->status == WARY_OK;
}

uint64_t wy_code_word(Codec *codec, uint64_t value, uint32_t bytes) {
    if (codec->mode == CODEC_WRITE) {
        for (uint32_t i = 0; codec->out && i < bytes; i++) {
            codec->out[codec->position + i] = (unsigned char)(value >> 8 * i);
        }
        codec->position += bytes;
        return value;
    }
    value = 0;
    if (wy_codec_expect(codec, bytes <= codec->length - codec->position, "length")) {
        for (uint32_t i = 0; i < bytes; i++) {
            value |= (uint64_t)codec->in[codec->position++] << 8 * i;
        }
    }
    return value;
}

SavedText wy_read_saved_text(Codec *codec, uint32_t length) {
    SavedText text = {(const char *)codec->in + codec->position, length};
    if (wy_codec_expect(codec,
                        length > 0 && length <= LONGEST_NAME && length <= codec->length - codec->position &&
                            !memchr(text.bytes, 0, length),
                        "name")) {
        codec->position += length;
    }
    return text;
}

wary_name wy_intern_saved(Codec *codec, SavedText text) {
    if (codec->status != WARY_OK) {
        return 0;
    }
    wary_name name = wy_names_add(&codec->registry->allocator, &codec->registry->names, text.bytes, text.length);
    wy_codec_fits(codec, name != 0);
    return name;
}

// A name is written out wherever it is used, so a save holds no others.
wary_name wy_code_name(Codec *codec, wary_name name) {
    const Names *names = &codec->world->scene.registry.names;
    if (codec->version == 1) {
        return wy_read_version1_name(codec);
    }
    const char *text = codec->mode == CODEC_WRITE ? wy_name_text(names, name) : "";
    uint32_t length = (uint32_t)wy_code_word(codec, strlen(text), 2);
    if (codec->mode == CODEC_READ) {
        return length > 0 ? wy_intern_saved(codec, wy_read_saved_text(codec, length)) : 0;
    }
    for (uint32_t i = 0; i < length; i++) {
        wy_code_word(codec, (unsigned char)text[i], 1);
    }
    return name;
}

uint32_t wy_code_count(Codec *codec, uint32_t count, uint32_t most, uint32_t item_bytes) {
    count = (uint32_t)wy_code_word(codec, count, 4);
    bool sound = count <= most && (uint64_t)count * item_bytes <= codec->length - codec->position;
    return codec->mode != CODEC_READ || wy_codec_expect(codec, sound, "count") ? count : 0;
}

static double number_in(const Cell *cell, uint8_t type) {
    switch (type) {
    case COLUMN_U8:
        return cell->u8;
    case COLUMN_U16:
        return cell->u16;
    case COLUMN_U32:
        return cell->u32;
    case COLUMN_U64:
        return (double)cell->u64;
    case COLUMN_F32:
        return cell->f32;
    default:
        return cell->f64;
    }
}

static void code_cell(Codec *codec, const Column *column, Cell *cell, uint32_t bytes) {
    if (column->type == COLUMN_NAME) {
        cell->u32 = wy_code_name(codec, cell->u32);
        return;
    }
    uint32_t kept = ~(uint32_t)column->derived_bits;
    if (bytes == 1) {
        cell->u8 = (uint8_t)(wy_code_word(codec, cell->u8 & kept, bytes) & kept);
    } else if (bytes == 2) {
        cell->u16 = (uint16_t)(wy_code_word(codec, cell->u16 & kept, bytes) & kept);
    } else if (bytes == 4) {
        cell->u32 = (uint32_t)(wy_code_word(codec, cell->u32 & kept, bytes) & kept);
    } else {
        cell->u64 = wy_code_word(codec, cell->u64, bytes);
    }
    if (codec->mode == CODEC_READ) {
        double number = number_in(cell, column->type);
        bool unset = number == WARY_UNSET && (column->flags & COLUMN_OPTIONAL);
        wy_codec_expect(codec, unset || (number >= column->min && number <= column->max), column->name);
    }
}

void wy_code_item(Codec *codec, const Column *columns, void *item) {
    for (const Column *column = columns; column->type != COLUMN_END; column++) {
        if (!wy_is_in_version(column, codec->version)) {
            continue;
        }
        uint32_t bytes = wy_column_bytes(column);
        for (uint32_t i = 0; i < column->count; i++) {
            char *value = (char *)item + column->offset + i * bytes;
            Cell cell = {.u64 = 0};
            memcpy(&cell, value, bytes);
            code_cell(codec, column, &cell, bytes);
            if (codec->mode == CODEC_READ && !(column->flags & COLUMN_DROPPED)) {
                memcpy(value, &cell, bytes);
            }
        }
    }
}
