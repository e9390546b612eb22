// Values as compact little-endian bytes, for recordings and for the defs in saves. What a release has packed never
// changes its meaning.
#ifndef WY_PACKING_H
#define WY_PACKING_H

#include "base/alloc.h"

#include <string.h>

// Without an allocator it does not grow: what fits in `capacity` is written, and the rest only counted.
typedef struct Packer {
    const Allocator *allocator;
    unsigned char *bytes;
    uint64_t length, capacity;
    bool out_of_memory; // so it holds less than was packed
} Packer;

// After the first fault, all reads give zeros.
typedef struct Unpacker {
    const unsigned char *next, *end;
    const char *fault; // what was bad, or NULL
    bool out_of_memory;
} Unpacker;

WY_INLINE void wy_store_u32(unsigned char *to, uint32_t value) {
    const unsigned char bytes[] = {(unsigned char)value, (unsigned char)(value >> 8), (unsigned char)(value >> 16),
                                   (unsigned char)(value >> 24)};
    memcpy(to, bytes, sizeof bytes);
}

WY_INLINE void wy_store_u64(unsigned char *to, uint64_t value) {
    wy_store_u32(to, (uint32_t)value);
    wy_store_u32(to + 4, (uint32_t)(value >> 32));
}

WY_INLINE uint32_t wy_load_u32(const unsigned char *from) {
    return from[0] | (uint32_t)from[1] << 8 | (uint32_t)from[2] << 16 | (uint32_t)from[3] << 24;
}

WY_INLINE uint64_t wy_load_u64(const unsigned char *from) {
    return wy_load_u32(from) | (uint64_t)wy_load_u32(from + 4) << 32;
}

WY_INLINE uint32_t wy_float_bits(float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

WY_INLINE float wy_float_of(uint32_t bits) {
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

WY_INLINE uint64_t wy_double_bits(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

WY_INLINE double wy_double_of(uint64_t bits) {
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

bool wy_packer_grow(Packer *packer, uint64_t more);
void wy_packer_free(Packer *packer);

// Where `more` bytes can be written, after which the caller adds to `length`; NULL if there is no room.
WY_INLINE unsigned char *wy_packer_room(Packer *packer, uint64_t more) {
    bool fits = packer->length + more <= packer->capacity || wy_packer_grow(packer, more);
    return fits ? packer->bytes + packer->length : NULL;
}

WY_INLINE void wy_pack_bytes(Packer *packer, const void *bytes, uint64_t length) {
    unsigned char *room = length > 0 ? wy_packer_room(packer, length) : NULL;
    if (room) {
        memcpy(room, bytes, (size_t)length);
    }
    packer->length += room || !packer->allocator ? length : 0;
}

void wy_pack_u32(Packer *packer, uint32_t value);
void wy_pack_u64(Packer *packer, uint64_t value);

// Seven bits a byte, so that small values are short.
void wy_pack_count(Packer *packer, uint64_t value);
void wy_pack_id(Packer *packer, wary_id id);

// Exactly, but in 4 bytes where a float can hold it.
void wy_pack_number(Packer *packer, double number);
void wy_pack_numbers(Packer *packer, const double *numbers, uint32_t count);

// It may be NULL.
void wy_pack_text(Packer *packer, const char *text);

// A section is bytes after their length, so that a reader can pass over them. The first returns what the second needs.
uint64_t wy_begin_section(Packer *packer);
void wy_finish_section(Packer *packer, uint64_t start);

// Notes a fault unless `sound`, and returns whether all is still well.
bool wy_unpack_expect(Unpacker *unpacker, bool sound, const char *what);
bool wy_unpack_fits(Unpacker *unpacker, bool fits);

static inline bool wy_has_more(const Unpacker *unpacker) {
    return unpacker->next < unpacker->end && !unpacker->fault;
}

// These three point into the bytes that are read. After a fault they give NULL, or an empty section.
const unsigned char *wy_unpack_bytes(Unpacker *unpacker, uint64_t length);
const char *wy_unpack_text(Unpacker *unpacker);
Unpacker wy_unpack_section(Unpacker *unpacker);

// Passes a section's fault, if it has one, on to the whole.
void wy_pass_on_fault(Unpacker *unpacker, const Unpacker *section);

uint32_t wy_unpack_u32(Unpacker *unpacker);
uint64_t wy_unpack_u64(Unpacker *unpacker);
uint64_t wy_unpack_count(Unpacker *unpacker, uint64_t most);

// A count of items that follow, each of at least `item_bytes`, so that few bytes cannot ask for much memory.
uint32_t wy_unpack_item_count(Unpacker *unpacker, uint32_t most, uint32_t item_bytes);
wary_id wy_unpack_id(Unpacker *unpacker);
double wy_unpack_number(Unpacker *unpacker);
void wy_unpack_numbers(Unpacker *unpacker, double *numbers, uint32_t count);

#endif
