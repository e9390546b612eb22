// A recording in the making. It hears of each call as the world's listener, and of each answer by standing between the
// world and the host's functions. So a world that is not recorded runs none of this.
#ifndef WY_RECORDER_H
#define WY_RECORDER_H

#include "replay/format.h"
#include "replay/lookup.h"
#include "replay/packed_poses.h"
#include "replay/ring.h"

typedef struct Recorder Recorder;

// One of the host's functions, whose place in the world a tap has taken.
typedef struct Tap {
    struct Tap *next;
    Recorder *recorder;
    Function *function;
    FunctionPointer call;
    void *context;
    uint64_t key;
} Tap;

// Who had a slot when the roll last mentioned it.
typedef struct RollRow {
    wary_id id;
    wary_name name;
} RollRow;

struct Recorder {
    wary_world *world;
    wary_recording_def def;
    wary_recording_status status; // its amounts count all that was ever recorded
    Packer opening;               // the header and BLOCK_INFO
    Ring ring;

    // Since the latest step.
    Packer block; // its header, and the start of its section of entries
    uint64_t entries_start;
    Packer roll;

    PoseHistory poses;
    WY_ARRAY(RollRow) roll_rows;
    uint32_t latest_command; // its index, which is the first guess for the next

    Lookup checkpoint_numbers;                    // by address
    bool is_taken[MOST_RECORDED_CHECKPOINTS + 1]; // since the latest snapshot

    double keyframe_seconds; // `status` as of the latest keyframe
    uint64_t keyframe_bytes;
    uint64_t keyframe_size;

    Tap *taps;
    wary_rays_fn *rays;
    void *rays_context;
    Indices ray_keys;
    // A call that changes the world is in progress, and no callback. What the host asks for its own sake is not
    // recorded, and may be asked on many threads.
    bool wants_answers;
};

// recorder.c

// NULL if the world has none. One that has failed stays until it is stopped.
Recorder *wy_recorder_of(const wary_world *world);

// The def has been checked.
wary_status wy_start_recorder(wary_world *world, const wary_recording_def *def);

// Frees it, and gives the failure that ended it, if one did.
wary_status wy_stop_recorder(Recorder *recorder);

// taps.c

// Puts taps on the rays and on each registered function that has none. False if memory ran out.
bool wy_attach_taps(Recorder *recorder);
void wy_detach_taps(Recorder *recorder);

// roll.c

// Brings the roll up to date for one slot, or all; or writes it afresh.
void wy_roll_slot(Recorder *recorder, uint32_t slot);
void wy_roll_everyone(Recorder *recorder);
void wy_roll_afresh(Recorder *recorder);

// packed_calls.c

// The entry for a call that has succeeded, if a replay needs one.
void wy_pack_call(Recorder *recorder, const Call *call);

// packed_snapshots.c

// The answers that loading a snapshot of the world asks for, and then its entry: LOG_SNAPSHOT, or LOG_OLD_CHECKPOINT
// with that checkpoint's number.
void wy_pack_snapshot(Recorder *recorder, LogEntry entry, uint32_t checkpoint);

#endif
