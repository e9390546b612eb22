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
    if (codec->mode == CODEC_HASH) {
        codec->hash = wy_hash(codec->hash, value);
        return value;
    }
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

wary_name wy_code_name(Codec *codec, wary_name name) {
    if (codec->mode == CODEC_HASH) {
        wy_code_word(codec, name ? wy_name(&codec->world->scene.registry.names, name)->hash : 0, 8);
        return name;
    }
    name = (wary_name)wy_code_word(codec, name, 4);
    if (codec->mode == CODEC_WRITE || name == 0) {
        return name;
    }
    return wy_codec_expect(codec, name <= codec->names.count, "name") ? codec->names.items[name - 1] : 0;
}

uint32_t wy_code_count(Codec *codec, uint32_t count, uint32_t most, uint32_t item_bytes) {
    count = (uint32_t)wy_code_word(codec, count, 4);
    bool sound = count <= most && (uint64_t)count * item_bytes <= codec->length - codec->position;
    return codec->mode != CODEC_READ || wy_codec_expect(codec, sound, "count") ? count : 0;
}

typedef union Cell {
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
    float f32;
    double f64;
} Cell;

static double number_in(const Cell *cell, uint8_t type) {
    switch (type) {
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
    if (bytes == 2) {
        cell->u16 = (uint16_t)wy_code_word(codec, cell->u16, bytes);
    } else if (bytes == 4) {
        cell->u32 = (uint32_t)wy_code_word(codec, cell->u32, bytes);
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
    static const uint8_t BYTES[] = {
        [COLUMN_U16] = 2, [COLUMN_U32] = 4, [COLUMN_U64] = 8, [COLUMN_NAME] = 4, [COLUMN_F32] = 4, [COLUMN_F64] = 8};
    for (const Column *column = columns; column->type != COLUMN_END; column++) {
        if (codec->mode == CODEC_HASH && (column->flags & COLUMN_UNHASHED)) {
            continue;
        }
        uint32_t bytes = BYTES[column->type];
        for (uint32_t i = 0; i < column->count; i++) {
            char *value = (char *)item + column->offset + i * bytes;
            Cell cell = {.u64 = 0};
            memcpy(&cell, value, bytes);
            code_cell(codec, column, &cell, bytes);
            if (codec->mode == CODEC_READ) {
                memcpy(value, &cell, bytes);
            }
        }
    }
}
