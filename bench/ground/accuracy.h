// How well the ground agrees with exact answers and with Detour. The benchmark prints it, and the tests hold it to its
// targets.
#ifndef BENCH_ACCURACY_H
#define BENCH_ACCURACY_H

#include "plan.h"

// Of wary's lengths over the reference's.
typedef struct Ratios {
    uint32_t count;
    double least, fifth, median, ninety_fifth;
} Ratios;

// Sorts the values.
Ratios ratios_of(double *values, uint32_t count);

// A listener with `paths` and a source, both at chest height.
typedef struct Hearers {
    wary_world *world;
    wary_id source, listeners[8];
} Hearers;

Hearers hearers_create(uint32_t listeners);

typedef struct PlanAccuracy {
    uint32_t sealed_pairs, leaks; // a leak is a noise heard or a route found, where there is no way
    uint32_t doorways, shut_doorways;
    uint32_t missed;        // pairs that have a way, for which a noise or a route found none
    uint32_t through_walls; // legs of routes and of sound
    Ratios sound, walking;  // on the plans whose walls have no thickness
} PlanAccuracy;

// Each plan has its own angle, and they take the styles in turn.
PlanAccuracy measure_plans(uint32_t plans, uint32_t pairs_each);

typedef struct DetourAgreement {
    uint32_t pairs, agreeing;
    uint32_t only_detour, only_wary; // pairs that one of them joins
    Ratios distance;                 // of those that both join
} DetourAgreement;

// For random pairs of points on Detour's mesh. False if the build has no Detour.
bool measure_against_detour(const Soup *level, uint32_t pairs, DetourAgreement *agreement);

#endif
