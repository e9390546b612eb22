#include "snapshot/packing.h"

#include "base/ids.h"

// How a number is packed.
enum { NUMBER_ZERO, NUMBER_UNSET, NUMBER_FLOAT, NUMBER_DOUBLE };

bool wy_packer_grow(Packer *packer, uint64_t more) {
    if (!packer->allocator || packer->out_of_memory) {
        return false;
    }
    uint64_t wanted = packer->length + more;
    uint64_t capacity = wanted + wanted / 2 + 256;
    unsigned char *bytes = wy_allocate(packer->allocator, capacity);
    if (!bytes) {
        packer->out_of_memory = true;
        return false;
    }
    if (packer->length > 0) {
        memcpy(bytes, packer->bytes, (size_t)packer->length);
    }
    wy_free(packer->allocator, packer->bytes);
    packer->bytes = bytes;
    packer->capacity = capacity;
    return true;
}

void wy_packer_free(Packer *packer) {
    wy_free(packer->allocator, packer->bytes);
    *packer = (Packer){.allocator = packer->allocator};
}

void wy_pack_u32(Packer *packer, uint32_t value) {
    unsigned char bytes[4];
    wy_store_u32(bytes, value);
    wy_pack_bytes(packer, bytes, sizeof bytes);
}

void wy_pack_u64(Packer *packer, uint64_t value) {
    wy_pack_u32(packer, (uint32_t)value);
    wy_pack_u32(packer, (uint32_t)(value >> 32));
}

void wy_pack_count(Packer *packer, uint64_t value) {
    for (; value >= 128; value >>= 7) {
        wy_pack_bytes(packer, &(unsigned char){(unsigned char)(value | 128)}, 1);
    }
    wy_pack_bytes(packer, &(unsigned char){(unsigned char)value}, 1);
}

// Each of its three parts is small as a rule.
void wy_pack_id(Packer *packer, wary_id id) {
    wy_pack_count(packer, wy_id_kind(id));
    wy_pack_count(packer, id >> ID_SLOT_BITS & ((1U << ID_GENERATION_BITS) - 1));
    wy_pack_count(packer, wy_id_slot(id));
}

void wy_pack_number(Packer *packer, double number) {
    uint64_t bits = wy_double_bits(number);
    if (bits == 0 || number == WARY_UNSET) {
        wy_pack_count(packer, bits == 0 ? NUMBER_ZERO : NUMBER_UNSET);
    } else if (fabs(number) <= (double)FLT_MAX && (double)(float)number == number) {
        wy_pack_count(packer, NUMBER_FLOAT);
        wy_pack_u32(packer, wy_float_bits((float)number));
    } else {
        wy_pack_count(packer, NUMBER_DOUBLE);
        wy_pack_u64(packer, bits);
    }
}

void wy_pack_numbers(Packer *packer, const double *numbers, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        wy_pack_number(packer, numbers[i]);
    }
}

// With its final 0, so that a reader can use it where it lies.
void wy_pack_text(Packer *packer, const char *text) {
    size_t size = text ? strlen(text) + 1 : 0;
    wy_pack_count(packer, size);
    wy_pack_bytes(packer, text, size);
}

uint64_t wy_begin_section(Packer *packer) {
    wy_pack_u32(packer, 0);
    return packer->length;
}

// One of more than 4 GB is cut, but then so is the block that holds it, which is refused.
void wy_finish_section(Packer *packer, uint64_t start) {
    if (!packer->out_of_memory) {
        wy_store_u32(packer->bytes + start - 4, (uint32_t)(packer->length - start));
    }
}

bool wy_unpack_expect(Unpacker *unpacker, bool sound, const char *what) {
    if (!sound && !unpacker->fault) {
        unpacker->fault = what;
    }
    return sound && !unpacker->fault;
}

bool wy_unpack_fits(Unpacker *unpacker, bool fits) {
    unpacker->out_of_memory |= !fits && !unpacker->fault;
    return wy_unpack_expect(unpacker, fits, "memory");
}

const unsigned char *wy_unpack_bytes(Unpacker *unpacker, uint64_t length) {
    if (!wy_unpack_expect(unpacker, length <= (uint64_t)(unpacker->end - unpacker->next), "length")) {
        return NULL;
    }
    unpacker->next += length;
    return unpacker->next - length;
}

const char *wy_unpack_text(Unpacker *unpacker) {
    uint64_t size = wy_unpack_count(unpacker, UINT32_MAX);
    const unsigned char *text = size > 0 ? wy_unpack_bytes(unpacker, size) : NULL;
    return text && wy_unpack_expect(unpacker, memchr(text, 0, (size_t)size) == text + size - 1, "text")
               ? (const char *)text
               : NULL;
}

Unpacker wy_unpack_section(Unpacker *unpacker) {
    const unsigned char *start = wy_unpack_bytes(unpacker, wy_unpack_u32(unpacker));
    return (Unpacker){.next = start ? start : unpacker->next, .end = unpacker->next, .fault = unpacker->fault};
}

void wy_pass_on_fault(Unpacker *unpacker, const Unpacker *section) {
    if (section->fault && !unpacker->fault) {
        unpacker->next = section->next;
        unpacker->fault = section->fault;
        unpacker->out_of_memory = section->out_of_memory;
    }
}

uint32_t wy_unpack_u32(Unpacker *unpacker) {
    const unsigned char *bytes = wy_unpack_bytes(unpacker, 4);
    return bytes ? wy_load_u32(bytes) : 0;
}

uint64_t wy_unpack_u64(Unpacker *unpacker) {
    const unsigned char *bytes = wy_unpack_bytes(unpacker, 8);
    return bytes ? wy_load_u64(bytes) : 0;
}

uint64_t wy_unpack_count(Unpacker *unpacker, uint64_t most) {
    uint64_t value = 0;
    const unsigned char *byte = NULL;
    for (uint32_t shift = 0; shift < 64 && (byte = wy_unpack_bytes(unpacker, 1)) != NULL; shift += 7) {
        value |= (uint64_t)(*byte & 127) << shift;
        if (*byte < 128) {
            break;
        }
    }
    return wy_unpack_expect(unpacker, byte && *byte < 128 && value <= most, "count") ? value : 0;
}

uint32_t wy_unpack_item_count(Unpacker *unpacker, uint32_t most, uint32_t item_bytes) {
    uint64_t count = wy_unpack_count(unpacker, most);
    bool has_bytes = count * item_bytes <= (uint64_t)(unpacker->end - unpacker->next);
    return wy_unpack_expect(unpacker, has_bytes, "count") ? (uint32_t)count : 0;
}

wary_id wy_unpack_id(Unpacker *unpacker) {
    uint64_t kind = wy_unpack_count(unpacker, UINT64_MAX >> ID_KIND_SHIFT);
    uint64_t generation = wy_unpack_count(unpacker, (1U << ID_GENERATION_BITS) - 1);
    return kind << ID_KIND_SHIFT | generation << ID_SLOT_BITS | wy_unpack_count(unpacker, (1U << ID_SLOT_BITS) - 1);
}

double wy_unpack_number(Unpacker *unpacker) {
    switch (wy_unpack_count(unpacker, NUMBER_DOUBLE)) {
    case NUMBER_UNSET:
        return WARY_UNSET;
    case NUMBER_FLOAT:
        return wy_float_of(wy_unpack_u32(unpacker));
    case NUMBER_DOUBLE:
        return wy_double_of(wy_unpack_u64(unpacker));
    default:
        return 0;
    }
}

void wy_unpack_numbers(Unpacker *unpacker, double *numbers, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        numbers[i] = wy_unpack_number(unpacker);
    }
}
