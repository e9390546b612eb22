// The format of a recording. What a release has written never changes its meaning: add a block, an entry or a command
// under a new number, or raise WARY_RECORDING_VERSION and go on reading this one.
//
// A recording is MAGIC, its version (4 bytes), and then blocks, the first of which is BLOCK_INFO. A block is its kind
// (1), its payload's length (4), the payload's checksum (4), a checksum of those nine bytes (4), and the payload. So a
// damaged length is not taken for a cut. Values are as snapshot/packing.h has them.
#ifndef WY_FORMAT_H
#define WY_FORMAT_H

#include "api/api.h"
#include "snapshot/packed_defs.h"

#define RECORDING_MAGIC "waryrec" // and its final 0
enum { RECORDING_MAGIC_BYTES = 8, RECORDING_HEADER_BYTES = 12, BLOCK_HEADER_BYTES = 13 };

typedef enum BlockKind {
    BLOCK_INFO = 1, // the release, the axes, units_per_meter, and the def's cast
    BLOCK_MESH,     // see packed_meshes.h; it comes before the first block that uses it
    BLOCK_KEYFRAME, // a section of entries that ends with a snapshot, the time, and the roll
    BLOCK_STEP,     // a section of entries that ends with the step, the time at its end, a StepSummary, and the roll
    BLOCK_END
} BlockKind;

// Entries are in the order of events, so the host's answers come before the call that asked for them. An answer starts
// with a key, which is a hash of its question.
typedef enum LogEntry {
    LOG_RAYS = 1,   // a count; for each a key (4), a RayAnswer and what that says follows
    LOG_NUMBER,     // from a test or an attribute: a key (4) and a number
    LOG_NORMALIZED, // a key (8) and a number
    LOG_SCORES,     // from a query: a key (4), and a section of numbers
    LOG_REPORTS,    // from a custom sense: a key (4), and a section of its calls
    LOG_SNAPSHOT,   // a section, as in packed_snapshots.c: for a keyframe, or in place of wary_load()
    // In place of restoring a checkpoint that was taken before the latest snapshot: its number, and a snapshot.
    LOG_OLD_CHECKPOINT,
    LOG_COMMAND = 16 // plus its index in wy_commands; then its arguments, as in packed_calls.c
} LogEntry;

typedef enum RayAnswer {
    RAY_CLEAR,
    RAY_BLOCKED,
    RAY_BLOCKED_AT, // `fraction` as a float, and `blocker`
    RAY_WEAKENED    // `transmission` as a float, and then the same
} RayAnswer;

static inline bool wy_is_command(const Command *command, const Command *listed) {
    return command->name == listed->name;
}

// Whether a command is ever an entry. Loading goes as a snapshot, and the others change no result.
static inline bool wy_is_recorded(const Command *command) {
    return !wy_is_command(command, &wy_command_load) && !wy_is_command(command, &wy_command_world_destroy) &&
           !wy_is_command(command, &wy_command_name_intern) &&
           !wy_is_command(command, &wy_command_world_set_scheduler) &&
           !wy_is_command(command, &wy_command_checkpoint_create);
}

// Checkpoints are numbered from 1 as they are first used. Any beyond this many are number 0, and restored by snapshots.
enum { MOST_RECORDED_CHECKPOINTS = 255 };

// The roll says who is in the world, so that a replay knows its cast without playing. Each change is one of these.
typedef enum RollChange {
    ROLL_EMPTIES,
    ROLL_LEAVES, // a slot
    ROLL_ARRIVES // an id and a name; whoever had its slot has left
} RollChange;

// What a step gave. `events` and `meters` are digests of results alone, so they hold from release to release.
typedef struct StepSummary {
    double dt;
    uint32_t events, meters;
    bool has_hash;
    uint64_t hash;
} StepSummary;

// Copies the host's def, which may be NULL or of an older size, over one that has the defaults. False if its size is
// bad.
static inline bool wy_widen_sized(const void *def, void *full) {
    uint32_t size = def ? *(const uint32_t *)def : 0;
    bool is_sound = size > 0 && size % 8 == 0 && size <= *(uint32_t *)full;
    if (is_sound) {
        memcpy(full, def, size);
    }
    return is_sound || !def;
}

// step_summary.c
StepSummary wy_sum_up_step(const wary_world *world, bool with_hash);
void wy_pack_summary(Packer *packer, const StepSummary *summary);
StepSummary wy_unpack_summary(Unpacker *unpacker);

// blocks.c

// Leaves room for a header, and returns where it is; wy_end_block() fills it in. False if the block is too long.
uint64_t wy_begin_block(Packer *packer);
bool wy_end_block(Packer *packer, uint64_t start, BlockKind kind);

typedef enum BlockState { BLOCK_SOUND, BLOCK_CUT, BLOCK_CORRUPT } BlockState;

typedef struct Block {
    BlockState state;
    uint32_t kind;
    Unpacker payload;
} Block;

// Checks the block at `start`. The bytes from `zeros` to `end` are all 0, as a crash may leave the end of a file.
Block wy_check_block(const unsigned char *start, const unsigned char *zeros, const unsigned char *end);

#endif
