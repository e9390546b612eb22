// A recording in memory, as a writer collects it or a ring gives it.
#ifndef TAPE_H
#define TAPE_H

#include "wary/wary.h"

#include <stddef.h>

typedef struct Tape {
    uint8_t *bytes;
    size_t length, capacity;
    size_t most_bytes; // it takes no more than this; 0 is no limit
    uint32_t closings;
} Tape;

wary_write_fn tape_write;

// A def that writes to the tape, with a hash in every step.
wary_recording_def tape_def(Tape *tape, double keyframes);

Tape tape_of_ring(const wary_world *world);
void tape_free(Tape *tape);

// It must open.
wary_replay *tape_open(const Tape *tape);

wary_replay_progress progress_of(const wary_replay *replay);

// The replay has not diverged, and has had an answer to all that its steps asked.
void require_faithful(const wary_replay *replay);

// Reads a whole file, or writes one. Each must succeed.
Tape tape_of_file(const char *path);
void tape_to_file(const Tape *tape, const char *path);

// A town of one block, from its tenth step. It has every kind of function, host rays for half of the time, a rollback
// and a load. Its bytes are the same on every platform.
Tape tape_of_town(uint32_t steps, double keyframes);

// Gives each block the checksums of what it now holds.
void repair_checksums(uint8_t *bytes, size_t length);

#endif
