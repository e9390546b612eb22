// Puts what a step found for one observer into its mind.
#ifndef WY_PERCEIVE_H
#define WY_PERCEIVE_H

#include "sense/look.h"

// All that reaches one observer in a step.
typedef struct Percepts {
    uint32_t due; // the senses that checked, whose other contacts end
    Sighting *sightings;
    uint32_t sighting_count;
    const Stimulus *stimuli; // in order
    uint32_t stimulus_count;
    const Reported *reported;
    SortKeys *newcomers; // scratch, with room for the sightings
} Percepts;

void wy_perceive(const Mind *mind, const Percepts *percepts, double now);

// The parts that a record needs for a sighting by this sense, beside its entry.
static inline uint32_t wy_sighting_parts(const Sense *sense) {
    return sense->sees ? PART_MOTION : 0;
}

// Starts or refreshes a contact. It may move the record, and returns whether that needs planning. `target` is the
// sighting's body, or a stand-in for it.
bool wy_take_sighting(const Mind *mind, Record **record, const Sighting *sighting, const Body *target, double now);

// following.c

// What records that follow a contact curve, or a target during its grace, need at the start of every step.
void wy_follow_records(const Mind *mind, double now);

#endif
