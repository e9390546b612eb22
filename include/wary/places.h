// Places: the positions that a profile's `places` chose, how they rank their candidates, and asking for one once.
//
// Every candidate lies on the ground, and the actor can walk to it. Threats are where the observer remembers them.
#ifndef WARY_PLACES_H
#define WARY_PLACES_H

#include "wary/profile.h"

WARY_BEGIN

enum wary_place_rejection {
    WARY_PLACE_ACCEPTED = 0,
    WARY_PLACE_UNREACHABLE = 1, // it has no floor, or no walk of at most `max_walk` leads there
    WARY_PLACE_TAKEN = 2,       // an ally has chosen a place within `apart` of it
    WARY_PLACE_FAILED_TEST = 3
};

// Such as "taken"; static.
WARY_API const char *wary_place_rejection_name(int32_t rejection);

typedef struct wary_place_candidate {
    double position[3];
    double score;
    double values[WARY_MAX_TESTS];        // each test's raw value; WARY_UNSET without data, or if it did not run
    double contributions[WARY_MAX_TESTS]; // what each test added to the score
    int32_t rejection;                    // enum wary_place_rejection
    int32_t failed_test;                  // for WARY_PLACE_FAILED_TEST, the one that failed; else -1
    int32_t in_pool;                      // flag: `pick` may choose it
    int32_t chosen;                       // flag
    uint32_t test_count;
    int32_t reserved;
} wary_place_candidate;

// Ranks the candidates for one of an observer's places as it would now: best first, then the rejected. Unlike a step,
// it scores every one. It changes no state, but casts rays and may call registered functions.
WARY_API wary_status wary_place_candidates(wary_world *world, wary_id observer, wary_name place,
                                           wary_place_candidate *candidates, uint32_t stride, uint32_t capacity,
                                           uint32_t *count);

// The circumstances of one question.
typedef struct wary_place_query_def {
    uint32_t size;
    uint32_t reserved;
    wary_id actor;    // who would walk there; it needs no profile
    double around[3]; // the centre, for `around: given`
    double threat[3]; // the target and only threat; WARY_UNSET for those that the actor remembers
} wary_place_query_def;

WARY_API void wary_place_query_def_init(wary_place_query_def *def, uint32_t size);

// Asks once, at once and outside the budget. `points` (x, y, z, ...) are more candidates, beside the generator's.
// `found->chosen` says whether there is a place. It keeps off allies' places, but claims none: it changes no state.
WARY_API wary_status wary_place_find(wary_world *world, const wary_place_def *def, const wary_place_query_def *query,
                                     const double *points, uint32_t point_count, wary_place_candidate *found,
                                     uint32_t size);

WARY_END

#endif
