// The benchmark's tables, printed as Markdown.
#ifndef BENCH_TABLE_H
#define BENCH_TABLE_H

#include "duels.h"

typedef struct Plan {
    Effort effort;
    uint32_t shrink;    // divides every number of agents, for a quick run
    const char *levels; // the folder of real levels
} Plan;

typedef struct Section {
    const char *name;
    void (*print)(const Plan *plan);
} Section;

// It ends with a NULL name.
extern const Section SECTIONS[];

#endif
