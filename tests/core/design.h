// Random profiles, with every type of sense, curve, meter, relay and selector.
#ifndef TESTS_CORE_DESIGN_H
#define TESTS_CORE_DESIGN_H

#include "dice.h"
#include "support.h"

// What a random world may hold, beyond what all do.
enum Feature {
    SAMPLING = 1, // what may depend on the tick rate: intervals, fading scents, manual tracking, searches, places
    CROWDING = 2, // small memories
    RAY_BUDGET = 4,
    CHEATING = 8,  // options that read the truth: grace, `data: actor`, `line_of_sight`
    UPHEAVAL = 16, // removals, profile swaps, and calls that lower a meter
    STUBBORN = 32, // meters that never fall, and memories without end
    RELAYING = 64,
    RELOADING = 128,       // with UPHEAVAL
    CUSTOM_ONLY = 256,     // every sense is a custom one
    FUSSY_SELECTORS = 512, // filters, shapes, bounds and attributes
    NEVER_WARY = 1024,     // no wariness, through which one meter changes another
    EVERYTHING = CUSTOM_ONLY - 1
};

enum { DESIGN_SENSES = 7, DESIGN_SELECTORS = 2, DESIGN_TESTS = 3, CURVES_PER_SENSE = 5, CURVE_KEYS = 4 };

// No random contact, memory or delay is longer, and no decay slower, unless it is STUBBORN.
static const double LONGEST_SPAN = 3, SLOWEST_DECAY = 0.1;

typedef struct Curve {
    wary_curve_def def;
    double keys[2 * CURVE_KEYS];
} Curve;

// `def` points into the rest, so a design must not be copied.
typedef struct Design {
    wary_profile_def def;
    wary_sense_def senses[DESIGN_SENSES];
    Curve curves[DESIGN_SENSES][CURVES_PER_SENSE];
    wary_cone_def cones[2];
    wary_awareness_def awareness;
    wary_relay_def relay;
    wary_wariness_def wariness;
    wary_search_def search;
    wary_place_def place;
    wary_place_test_def place_tests[DESIGN_TESTS];
    wary_selector_def selectors[DESIGN_SELECTORS];
    wary_test_def tests[DESIGN_SELECTORS][DESIGN_TESTS];
    Curve shapes[DESIGN_SELECTORS][DESIGN_TESTS];
} Design;

void design_profile(Design *design, Dice *dice, uint32_t features);

#endif
