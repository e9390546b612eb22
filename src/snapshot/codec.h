// One walk over a world's state serves the save writer and the save reader, so they cannot disagree.
// Values go one at a time, little-endian, and the reader checks each against its column's range.
#ifndef WY_CODEC_H
#define WY_CODEC_H

#include "api/api.h"
#include "mind/adopt.h"
#include "snapshot/column_tables.h"

typedef enum CodecMode { CODEC_WRITE, CODEC_READ } CodecMode;

// A profile as a save remembers it.
typedef struct SavedProfile {
    wary_name name; // 0 for a vacant slot
    uint32_t next_ordinal;
    uint64_t fingerprint;
    Layout layout;
    const wary_profile_def *def; // NULL unless the save holds it
    wary_id created;             // the profile that loading made from that, or 0
    uint32_t users;
    uint32_t number;   // the slot + 1 of the world's profile with that name, or 0
    bool is_unchanged; // that profile is tuned as this one was
} SavedProfile;

// A mesh that a save places.
typedef struct SavedMesh {
    uint64_t fingerprint;
    wary_name name;
    uint32_t users;
    wary_id match; // the world's, or 0
} SavedMesh;

enum { LONGEST_NAME = 2 * WARY_MAX_NAME_BYTES };

// Text within the save that is being read.
typedef struct SavedText {
    const char *bytes;
    uint32_t length;
} SavedText;

typedef struct Codec {
    CodecMode mode;
    uint32_t version; // of the save that is read; otherwise the latest
    const wary_world *world;
    unsigned char *out; // NULL only measures
    const unsigned char *in;
    uint64_t position, length;
    Registry *registry;               // when reading: the world's, which takes the names
    WY_ARRAY(SavedText) listed_names; // of version 1
    WY_ARRAY(SavedProfile) profiles;
    WY_ARRAY(SavedMesh) meshes; // in order of fingerprint
    Blocks blocks;              // the memory of the profiles' defs
    wary_status status;         // after the first fault, reading gives zeros
} Codec;

// Refuses the save, unless it has been already.
void wy_codec_fail(Codec *codec, wary_status status, const char *format, ...) WY_PRINTF(3, 4);

// Refuses the save as damaged unless `sound`; and for memory unless `fits`. Both return whether all is still well.
bool wy_codec_expect(Codec *codec, bool sound, const char *what);
bool wy_codec_fits(Codec *codec, bool fits);

// Each writes the value that it is given, or ignores that and reads one; it returns the value either way.
uint64_t wy_code_word(Codec *codec, uint64_t value, uint32_t bytes);
wary_name wy_code_name(Codec *codec, wary_name name);

// Passes over text of this length; and makes it one of the world's names.
SavedText wy_read_saved_text(Codec *codec, uint32_t length);
wary_name wy_intern_saved(Codec *codec, SavedText text);

// A count of items that follow, each of at least `item_bytes`, so that a short save cannot ask for much memory.
uint32_t wy_code_count(Codec *codec, uint32_t count, uint32_t most, uint32_t item_bytes);

// It changes `item` only when reading.
void wy_code_item(Codec *codec, const Column *columns, void *item);

// A save starts with these 8 bytes, its version (4) and its whole length (8), and ends with a checksum of the rest.
#define SAVE_MAGIC "warysave"
enum { MAGIC_BYTES = 8, HEADER_BYTES = MAGIC_BYTES + 4 + 8, CHECKSUM_BYTES = 8 };

// Returns the length. With NULL `bytes` that is all it does; otherwise `length` is what it returned then.
uint64_t wy_write_save(const wary_world *world, unsigned char *bytes, uint64_t length);

static inline uint32_t wy_saved_axes(const wary_world *world) {
    return (uint32_t)(world->def.up | world->def.left_handed << 1);
}

void wy_code_profile(Codec *codec, SavedProfile *profile);

// Finds the world's mesh for an occluder that is read, or writes what will find it.
void wy_code_mesh_of(Codec *codec, Occluder *occluder);

// The whole state. When reading, both start empty, and a body's `profile` numbers the save's profiles.
void wy_code_state(Codec *codec, State *state, LevelState *level);

void wy_code_records(Codec *codec, State *state, uint32_t slot);

// Version 1's list of names, one name, and one record, whose meter's level at `now` it returns.
void wy_read_version1_names(Codec *codec);
wary_name wy_read_version1_name(Codec *codec);
double wy_read_version1_record(Codec *codec, Record *record, uint32_t sense_count, double now);

// Or none at all.
static inline bool wy_is_one_relation(uint32_t relation) {
    return (relation & (relation - 1)) == 0;
}

// Whether a meter heads for its goal.
static inline bool wy_is_on_course(const Meter *meter) {
    return meter->rate > 0 ? meter->goal >= meter->level : meter->rate == 0 || meter->goal <= meter->level;
}

// The world's scene, but with the actors and the clock of a state that is being read. It is a copy, so it is good only
// until the next name is read.
static inline Scene wy_scene_for(const Codec *codec, State *state) {
    Scene scene = codec->world->scene;
    scene.actors = &state->actors;
    scene.globals = &state->globals;
    scene.span = (Span){.start = state->globals.now, .end = state->globals.now};
    return scene;
}

// Checks what spans several values of a state that was read, and works out what a save leaves out.
void wy_settle_state(Codec *codec, State *state, LevelState *level);

#endif
