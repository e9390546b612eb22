// Profiles that between them use every sense, mode, curve, test, pick, generator and kind of meter.
#ifndef DRAFTS_H
#define DRAFTS_H

#include "robust/town/host.h"

typedef enum Role { GUARD, HOUND, TURRET, STALKER, ROLE_COUNT } Role;

// A profile def with all that it points to, so it must not be copied.
typedef struct Draft {
    wary_profile_def profile;
    wary_sense_def senses[6];
    wary_cone_def cones[2];
    wary_curve_def curves[3]; // by enum wary_interpolation
    wary_awareness_def awareness;
    wary_relay_def relay;
    wary_wariness_def wariness;
    wary_selector_def selectors[6];
    wary_test_def tests[10];
    wary_search_def search;
    wary_place_def places[5]; // by enum wary_generator
    wary_place_test_def place_tests[12];
} Draft;

void draft_profile(Draft *draft, Role role);

#endif
