// What a careful programmer would write for the town in place of wary.
#ifndef BENCH_RIVAL_H
#define BENCH_RIVAL_H

#include "town.h"

typedef struct Rival Rival;

// It walks a town of its own. Each agent looks on one step in `every`.
Rival *rival_create(uint32_t agents, uint32_t every);
void rival_destroy(Rival *rival);

// A Contender's `run`: one step.
double rival_step(void *rival);

bool rival_sees(const Rival *rival, uint32_t observer, uint32_t target);
uint64_t rival_pairs_seen(const Rival *rival);

#endif
