// The latest blocks of a recording, in memory. It starts with a keyframe, and loses a keyframe's worth at a time.
#ifndef WY_RING_H
#define WY_RING_H

#include "replay/format.h"

typedef struct Chunk {
    struct Chunk *next;
    BlockKind first_kind; // a keyframe or a mesh starts a chunk, and a mesh is alone in it
    uint64_t length, capacity;
    uint64_t earlier_steps; // before it, in all that was ever recorded
    double earlier_seconds;
    unsigned char bytes[];
} Chunk;

typedef struct Ring {
    Chunk *first, *last;
    Chunk *spare;
    const Chunk *second_keyframe; // NULL while there is only one
    uint64_t bytes;
} Ring;

// `so_far` is what was recorded before the block. False if memory ran out.
bool wy_ring_add(const Allocator *allocator, Ring *ring, const Packer *block, const wary_recording_status *so_far);

// Drops what it can, while it keeps all from this many seconds into the recording.
void wy_ring_keep_from(const Allocator *allocator, Ring *ring, double seconds);

// Its meshes, which are those that have been destroyed, and then the rest.
void wy_pack_ring(Packer *packer, const Ring *ring);

void wy_ring_free(const Allocator *allocator, Ring *ring);

#endif
