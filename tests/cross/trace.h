// One hash of all that a town did, and proof that it did a bit of everything.
#ifndef TRACE_H
#define TRACE_H

#include "robust/town/town.h"

typedef struct Trace {
    uint64_t hash;
    uint32_t event_types;   // a bit for each that occurred
    uint32_t shapes;        // a bit for each that blocked a ray
    uint64_t names_at_work; // a bit for each sense and selector that gave an event
    uint64_t deferred;
} Trace;

uint64_t trace_fold(uint64_t hash, uint64_t word);

// Takes in the state, the events, and the answers to some rays.
void trace_step(Trace *trace, Town *town);

void trace_require_everything(const Trace *trace, bool has_budget);

#endif
