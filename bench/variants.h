// Awkward variants of the town, none of which may take more than linear time or memory.
#ifndef BENCH_VARIANTS_H
#define BENCH_VARIANTS_H

#include "game.h"

typedef struct Variant {
    const char *name;
    const char *description;
    Game *(*create)(uint32_t agents);
    uint32_t agents;  // at the smaller of its two sizes
    bool long_memory; // it needs the long warm-up, and has sections of its own
} Variant;

// It ends with a NULL name.
extern const Variant VARIANTS[];

#endif
