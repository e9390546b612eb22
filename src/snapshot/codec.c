#include "snapshot/codec.h"

#include "snapshot/packing.h"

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

WY_INLINE void store_word(unsigned char *to, uint64_t value, uint32_t bytes) {
    if (bytes == 8) {
        wy_store_u64(to, value);
    } else if (bytes == 4) {
        wy_store_u32(to, (uint32_t)value);
    } else {
        to[bytes - 1] = (unsigned char)(value >> 8);
        to[0] = (unsigned char)value;
    }
}

uint64_t wy_code_word(Codec *codec, uint64_t value, uint32_t bytes) {
    if (codec->mode == CODEC_WRITE) {
        if (codec->out) {
            store_word(codec->out + codec->position, value, bytes);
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

static void read_cell(Codec *codec, const Column *column, Cell *cell, uint32_t bytes) {
    if (column->type == COLUMN_NAME) {
        cell->u32 = wy_code_name(codec, 0);
        return;
    }
    uint64_t word = wy_code_word(codec, 0, bytes) & ~(uint64_t)column->derived_bits;
    if (bytes == 1) {
        cell->u8 = (uint8_t)word;
    } else if (bytes == 2) {
        cell->u16 = (uint16_t)word;
    } else if (bytes == 4) {
        cell->u32 = (uint32_t)word;
    } else {
        cell->u64 = word;
    }
    double number = number_in(cell, column->type);
    bool unset = number == WARY_UNSET && (column->flags & COLUMN_OPTIONAL);
    wy_codec_expect(codec, unset || (number >= column->min && number <= column->max), column->name);
}

static void read_item(Codec *codec, const Column *columns, void *item) {
    for (const Column *column = columns; column->type != COLUMN_END; column++) {
        uint32_t bytes = wy_column_bytes(column);
        for (uint32_t i = 0; wy_is_in_version(column, codec->version) && i < column->count; i++) {
            Cell cell = {.u64 = 0};
            read_cell(codec, column, &cell, bytes);
            if (!(column->flags & COLUMN_DROPPED)) {
                memcpy((char *)item + column->offset + i * bytes, &cell, bytes);
            }
        }
    }
}

// One of an item's values as bits, less those that are derived.
WY_INLINE uint64_t bits_of(const void *item, const Column *column, uint32_t index) {
    Cell cell;
    const char *values = (const char *)item + column->offset;
    switch (wy_column_bytes(column)) {
    case 1:
        return (unsigned char)values[index] & ~(uint32_t)column->derived_bits;
    case 2:
        memcpy(&cell, values + (size_t)2 * index, 2);
        return cell.u16 & ~(uint32_t)column->derived_bits;
    case 4:
        memcpy(&cell, values + (size_t)4 * index, 4);
        return cell.u32 & ~(uint32_t)column->derived_bits;
    default:
        memcpy(&cell, values + (size_t)8 * index, 8);
        return cell.u64;
    }
}

// A recording saves in the middle of play, so this has a loop of its own.
static void write_item(Codec *codec, const Column *columns, const void *item) {
    for (const Column *column = columns; column->type != COLUMN_END; column++) {
        if (!wy_is_in_version(column, WARY_SAVE_VERSION)) {
            continue;
        }
        if (column->type == COLUMN_NAME) {
            wy_code_name(codec, (wary_name)bits_of(item, column, 0));
            continue;
        }
        uint32_t bytes = wy_column_bytes(column);
        for (uint32_t i = 0; codec->out && i < column->count; i++) {
            store_word(codec->out + codec->position + (size_t)i * bytes, bits_of(item, column, i), bytes);
        }
        codec->position += (uint64_t)column->count * bytes;
    }
}

void wy_code_item(Codec *codec, const Column *columns, void *item) {
    if (codec->mode == CODEC_READ) {
        read_item(codec, columns, item);
    } else {
        write_item(codec, columns, item);
    }
}
