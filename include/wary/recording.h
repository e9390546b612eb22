// Recording a running game, so that it can be replayed and questioned afterwards; wary/replay.h plays it.
//
//     wary_recording_start(world, NULL);                     // keeps the last minute
//     wary_recording_read(world, bytes, capacity, &length);  // when the bug has happened
//
// A recording stands alone, and plays on any platform and in any later release. It holds the level, the profiles and a
// save; then every call that changed the world, and every answer that the host's rays and functions gave to those
// calls. It ends with its last step. Recording changes no result, and a world that is not recorded pays nothing.
#ifndef WARY_RECORDING_H
#define WARY_RECORDING_H

#include "wary/base.h"

WARY_BEGIN

enum wary_recording_format { WARY_RECORDING_VERSION = 1 };

// Takes the next bytes of a recording, and returns 1; or 0 if it cannot, which ends the recording. It is called on the
// thread that called wary, about once a step, and may only read the world. Its last call has a `length` of 0, so that
// it can close its file; that comes once, however the recording ends, unless wary_recording_start() failed.
typedef int32_t wary_write_fn(void *context, const void *bytes, uint64_t length);

typedef struct wary_recording_def {
    uint32_t size;
    uint32_t hash_every;  // steps between hashes of all state, 120 by default; each step checks events and meters
    double seconds;       // without `write`: how much the ring keeps at least, 60 by default; or WARY_UNLIMITED
    double keyframes;     // seconds between the saves that seeking starts from; WARY_UNSET: 10, more if large
    wary_write_fn *write; // NULL keeps a ring in the world's memory
    void *context;
    const char *const *cast; // optional: actors' names, in the order in which a replay lists them
    const void *reserved;    // NULL
    uint32_t cast_count;
    uint32_t reserved_2;
} wary_recording_def;

WARY_API void wary_recording_def_init(wary_recording_def *def, uint32_t size);

// Starts at any moment between calls; a NULL `def` means the defaults. WARY_INVALID if the world is being recorded.
// If the writer or the allocator fails later, the recording ends there and the game goes on: no call of the game's
// fails for it, and wary_recording_get() has the cause.
WARY_API wary_status wary_recording_start(wary_world *world, const wary_recording_def *def);

// Copies the ring out as a whole recording, sets `length` to its size, and goes on recording. With NULL `bytes` it only
// measures; too small a `capacity` is WARY_LIMIT. WARY_NOT_FOUND if the world has no ring.
WARY_API wary_status wary_recording_read(const wary_world *world, void *bytes, uint64_t capacity, uint64_t *length);

// Ends the recording and frees its ring, as destroying the world does. If it had ended early, or its writer fails now,
// the status is that failure's, and it is stopped all the same. Without a recording it does nothing.
WARY_API wary_status wary_recording_stop(wary_world *world);

typedef struct wary_recording_status {
    double seconds; // of play, that the ring holds or the writer was given
    uint64_t steps;
    uint64_t bytes;                 // that the writer was given, or that wary_recording_read() would give
    int32_t recording;              // flag: it was started, and has neither stopped nor failed
    wary_status failure;            // WARY_OK unless it ended early
    char cause[WARY_MESSAGE_BYTES]; // of that failure
} wary_recording_status;

// All zero for a world without a recording.
WARY_API wary_status wary_recording_get(const wary_world *world, wary_recording_status *status, uint32_t size);

// 1 if these bytes start as a recording does, else 0. The first 8 are enough.
WARY_API int32_t wary_is_recording(const void *bytes, uint64_t length);

WARY_END

#endif
