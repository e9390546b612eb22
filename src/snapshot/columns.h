// The columns of a save: which members of each struct it holds, in what order, and the values that a reader accepts.
#ifndef WY_COLUMNS_H
#define WY_COLUMNS_H

#include "base/maths.h"
#include "profile/fields.h"

typedef enum ColumnType {
    COLUMN_END,
    COLUMN_U8,
    COLUMN_U16,
    COLUMN_U32,
    COLUMN_U64,
    COLUMN_NAME,
    COLUMN_F32,
    COLUMN_F64
} ColumnType;

enum ColumnFlag {
    COLUMN_OPTIONAL = 1, // it may be WARY_UNSET
    COLUMN_UNHASHED = 2,
    COLUMN_DROPPED = 4 // an earlier version has it, but no member takes it
};

// `count` values of one type in a struct.
typedef struct Column {
    const char *name;
    double min, max;
    uint16_t offset;
    uint16_t derived_bits; // of a set of flags: those that are left out
    uint8_t type, count, flags;
    // The first and the last save version that have it; 0 is no limit. A save that lacks it leaves the member 0.
    uint8_t first_version, last_version;
} Column;

// One value of a column.
typedef union Cell {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
    float f32;
    double f64;
} Cell;

// For the tables, where ITEM is the struct.
#define COLUMN(member, kind, length, low, high)                                                                        \
    .name = #member, .offset = (uint16_t)offsetof(ITEM, member), .type = COLUMN_##kind, .count = (length),             \
    .min = (low), .max = (high)
#define DROPPED(member, kind, low, high, version)                                                                      \
    .name = #member, .type = COLUMN_##kind, .count = 1, .min = (low), .max = (high), .flags = COLUMN_DROPPED,          \
    .last_version = (version)
#define END                                                                                                            \
    { .type = COLUMN_END }

#define NAME(member) COLUMN(member, NAME, 1, 0, 0)
#define U8(member, most) COLUMN(member, U8, 1, 0, most)
#define U16(member, most) COLUMN(member, U16, 1, 0, most)
#define U32(member, most) COLUMN(member, U32, 1, 0, most)
#define U64(member) COLUMN(member, U64, 1, 0, WY_NEVER)
#define ID(member) COLUMN(member, U64, 1, 0, 4503599627370495.0)
#define UNIT(member) COLUMN(member, F64, 1, 0, 1)
#define AMOUNT(member) COLUMN(member, F64, 1, 0, 1e100)
#define SETTING(member) COLUMN(member, F64, 1, 0, BIG)
#define SIGNED(member) COLUMN(member, F64, 1, -1e100, 1e100)
#define TIME(member) COLUMN(member, F64, 1, 0, WY_LONGEST_RUN)
#define DEADLINE(member) COLUMN(member, F64, 1, 0, WY_NEVER)
#define PLACE(member) COLUMN(member, F64, 3, -1.01 * WARY_MAX_COORDINATE, 1.01 * WARY_MAX_COORDINATE)
#define GUESS(member) COLUMN(member, F64, 3, -1e12, 1e12)
#define OFFSET(member) COLUMN(member, F64, 3, -1e6, 1e6)
#define DIRECTION(member) COLUMN(member, F32, 3, -1.01, 1.01)
#define VELOCITY(member) COLUMN(member, F32, 3, -1.01 * WARY_MAX_COORDINATE, 1.01 * WARY_MAX_COORDINATE)
#define SINCE(version) .first_version = (version)
#define OR_UNSET .flags = COLUMN_OPTIONAL
#define UNHASHED .flags = COLUMN_UNHASHED

static inline bool wy_is_in_version(const Column *column, uint32_t version) {
    return version >= column->first_version && (column->last_version == 0 || version <= column->last_version);
}

static inline uint32_t wy_column_bytes(const Column *column) {
    return column->type == COLUMN_U8                                  ? 1
           : column->type == COLUMN_U16                               ? 2
           : column->type == COLUMN_U64 || column->type == COLUMN_F64 ? 8
                                                                      : 4;
}

#endif
