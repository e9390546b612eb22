// The measurements. In each Comparison wary, or its plainer case, comes first.
#ifndef BENCH_DUELS_H
#define BENCH_DUELS_H

#include "game.h"

// How long to measure for.
typedef struct Effort {
    uint32_t warm_up; // steps, for memories to fill
    uint32_t rounds;
    uint32_t long_warm_up; // the same for the presets, whose memories last many seconds
} Effort;

// Enough steps for a round to outlast the cold caches that the other side leaves; a multiple of 5.
uint32_t steps_per_round(uint32_t agents);

Contender warmed_up(Game *game, Effort effort);
Contender long_warmed_up(Game *game, Effort effort);

// The pairs that either side sees, and how many of them only one does.
typedef struct Agreement {
    uint64_t pairs, differing;
} Agreement;

// Ends the program if the sides differ by more than rounding explains, since their times would then mean nothing.
void require_agreement(const char *rival, Agreement agreement);

// Steps of a fresh game against the careful C. The pairs are compared only where `every` is 1: otherwise each side
// picks its own turns.
Comparison against_careful_c(Game *game, uint32_t every, Effort effort, Agreement *agreement);

// False if node or Yuka is missing.
bool against_yuka(uint32_t agents, Effort effort, Comparison *times, Agreement *agreement);

// Seconds per ray on a level file. False if it cannot be read.
bool against_embree(const char *path, Effort effort, Comparison *times, Agreement *agreement);

// Two threads, then one.
Comparison two_threads_against_one(uint32_t agents, Effort effort, bool *same_hash);

// A step, then taking or restoring a checkpoint.
Comparison step_against_checkpoint(Game *game, bool restore, Effort effort);

#endif
