// Poses, which are most of a recording. They are packed without loss, against the same actor's earlier ones.
//
// Most engines hold floats, whose bits change steadily from step to step. So each is predicted to change as it last
// did, and only the error is written, in 0 to 4 bytes. A pose is a code for each of its three vectors, the actor's id
// unless it is the one that followed the same actor last time, and then what the codes call for.
#ifndef WY_PACKED_POSES_H
#define WY_PACKED_POSES_H

#include "snapshot/packing.h"
#include "wary/actor.h"

enum { POSE_NUMBERS = 9 };

// For each number of a pose: a float's bits and their latest change, or the two halves of a double.
typedef struct PoseTrend {
    uint32_t bits[POSE_NUMBERS], changes[POSE_NUMBERS];
    wary_id follower;
} PoseTrend;

// What writer and reader both remember. It starts empty at each keyframe.
typedef struct PoseHistory {
    WY_ARRAY(PoseTrend) by_slot; // + 1: the first only says who comes first
    uint32_t latest;             // index
} PoseHistory;

// A pose in which any vector may be left out.
typedef struct PoseParts {
    wary_id actor;
    const double *vectors[3];
} PoseParts;

static inline void wy_forget_poses(PoseHistory *history) {
    history->by_slot.count = history->latest = 0;
}

// The poses are valid, and `slots` is how many actors' slots the world has. The packer's allocator is used.
void wy_pack_poses(Packer *packer, PoseHistory *history, uint32_t slots, const wary_pose *poses, uint32_t stride,
                   uint32_t count);
void wy_pack_pose_parts(Packer *packer, PoseHistory *history, uint32_t slots, const PoseParts *parts);

// Fills in `pose`, to whose vectors the result points.
PoseParts wy_unpack_pose(Unpacker *unpacker, const Allocator *allocator, PoseHistory *history, uint32_t slots,
                         wary_pose *pose);

#endif
