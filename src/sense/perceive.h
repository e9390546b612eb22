// Puts what a step gathered for one observer into its mind.
#ifndef WY_PERCEIVE_H
#define WY_PERCEIVE_H

#include "sense/look.h"

typedef struct Delivery {
    uint32_t due; // the senses that checked, whose other contacts end
    Sighting *sightings;
    uint32_t sighting_count;
    const Stimulus *stimuli; // in order
    uint32_t stimulus_count;
    const Reported *reported;
    SortKeys *newcomers; // scratch, with room for the sightings
} Delivery;

void wy_perceive(const Mind *mind, const Delivery *delivery, double now);

// For a profile with contact curves or grace: what its records need at the start of every step.
void wy_follow_ramps(const Mind *mind, double now);

#endif
