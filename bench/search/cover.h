// Seeded questions for the preset `cover`, each checked by rays and routes of the trial's own.
#ifndef BENCH_COVER_H
#define BENCH_COVER_H

#include "arena.h"

typedef struct CoverScore {
    uint32_t questions, answers;
    uint32_t exposed, unreachable; // of the answers
    uint32_t missed;               // it gave none, but a spot exists
    double seconds;                // that the questions took
    double worst_seconds;
} CoverScore;

// Each has a threat 4 to 20 m from the one who asks, with a clear line between them.
void ask_for_cover(Arena *arena, uint32_t questions, CoverScore *score);

#endif
