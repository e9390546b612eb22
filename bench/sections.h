// The sections of the benchmark, each of which measures something and prints its table.
#ifndef BENCH_SECTIONS_H
#define BENCH_SECTIONS_H

#include "duels.h"

typedef struct Plan {
    Effort effort;
    uint32_t shrink;    // divides the numbers of agents, for a quick run
    const char *levels; // the folder of real levels
} Plan;

typedef struct Section {
    const char *name;
    void (*print)(const Plan *plan);
} Section;

// It ends with a NULL name.
extern const Section SECTIONS[];

// The sections that have a file of their own.
void print_presets(const Plan *plan);
void print_release(const Plan *plan);
void print_shipped_presets(const Plan *plan);
void print_features(const Plan *plan);
void print_lamps(const Plan *plan);
void print_ground(const Plan *plan);
void print_search(const Plan *plan);
void print_recording(const Plan *plan);
void print_careful_bots(const Plan *plan);
void print_cliffs(const Plan *plan);
void print_soak(const Plan *plan);

#endif
