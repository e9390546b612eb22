// One walk over a world's state serves the hash, the save writer and the save reader, so they cannot disagree.
// Values go one at a time, little-endian, and the reader checks each against its column's range.
#ifndef WY_CODEC_H
#define WY_CODEC_H

#include "api/api.h"
#include "mind/adopt.h"

typedef enum CodecMode { CODEC_HASH, CODEC_WRITE, CODEC_READ } CodecMode;

// A profile as a save remembers it.
typedef struct SavedProfile {
    wary_name name; // 0 for a vacant slot
    uint32_t next_ordinal;
    uint64_t fingerprint;
    Layout layout;
    uint32_t number; // the slot + 1 of the world's profile with that name, or 0
} SavedProfile;

typedef struct Codec {
    CodecMode mode;
    const wary_world *world;
    uint64_t hash;
    unsigned char *out; // NULL only measures
    const unsigned char *in;
    uint64_t position, length;
    Indices names; // when reading: the world's handle for each of the save's, less 1
    WY_ARRAY(SavedProfile) profiles;
    wary_status status; // after the first fault, reading gives zeros
} Codec;

typedef enum ColumnType {
    COLUMN_END,
    COLUMN_U16,
    COLUMN_U32,
    COLUMN_U64,
    COLUMN_NAME,
    COLUMN_F32,
    COLUMN_F64
} ColumnType;

enum ColumnFlag { COLUMN_OPTIONAL = 1, COLUMN_UNHASHED = 2 };

// `count` values of one type in a struct.
typedef struct Column {
    const char *name;
    double min, max;
    uint16_t offset;
    uint8_t type, count, flags;
} Column;

extern const Column wy_globals_columns[], wy_body_columns[], wy_look_columns[], wy_traits_columns[],
    wy_observer_columns[], wy_relation_columns[], wy_record_columns[], wy_entry_columns[], wy_choice_columns[],
    wy_latest_columns[], wy_note_columns[], wy_fact_columns[], wy_tag_columns[], wy_attribute_columns[],
    wy_offset_columns[], wy_noise_columns[], wy_report_columns[], wy_scent_columns[], wy_message_columns[],
    wy_waiting_columns[], wy_event_columns[], wy_occluder_columns[], wy_zone_columns[];

// Refuses the save, unless it has been already.
void wy_codec_fail(Codec *codec, wary_status status, const char *format, ...) WY_PRINTF(3, 4);

// Refuses the save as damaged unless `sound`; and for memory unless `fits`. Both return whether all is still well.
bool wy_codec_expect(Codec *codec, bool sound, const char *what);
bool wy_codec_fits(Codec *codec, bool fits);

// Each writes the value that it is given, or ignores that and reads one; it returns the value either way.
uint64_t wy_code_word(Codec *codec, uint64_t value, uint32_t bytes);
wary_name wy_code_name(Codec *codec, wary_name name);

// A count of items that follow, each of at least `item_bytes`, so that a short save cannot ask for much memory.
uint32_t wy_code_count(Codec *codec, uint32_t count, uint32_t most, uint32_t item_bytes);

// It changes `item` only when reading.
void wy_code_item(Codec *codec, const Column *columns, void *item);

// The whole state. When reading, both start empty, and a body's `profile` numbers the save's profiles.
void wy_code_state(Codec *codec, State *state, LevelState *level);

// Checks what spans several values of a state that was read, and works out what a save leaves out.
void wy_settle_state(Codec *codec, State *state, LevelState *level);

#endif
