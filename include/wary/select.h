// Selectors: what they chose, and how they rank their candidates.
#ifndef WARY_SELECT_H
#define WARY_SELECT_H

#include "wary/base.h"

WARY_BEGIN

typedef struct wary_choice {
    wary_id target; // 0 without a choice
    double score;
    double position[3];   // as remembered
    double since;         // when it was chosen
    int32_t has_position; // flag
    int32_t visible;      // flag
    int32_t engage;       // flag
    int32_t stage;        // enum wary_stage
    int32_t missing;      // flag: it has looked at `position`, and found nobody there
    int32_t waiting;      // flag: it would engage, but `max_engaged` allies already do
} wary_choice;

// One selector's choice, for each of `count` observers.
WARY_API wary_status wary_choices_read(const wary_world *world, const wary_id *observers, uint32_t count,
                                       wary_name selector, wary_choice *choices, uint32_t stride);

// Chooses for a manual selector; 0 clears it. The target must be one of its candidates.
WARY_API wary_status wary_select(wary_world *world, wary_id observer, wary_name selector, wary_id target);

enum wary_rejection {
    WARY_REJECTED_NONE = 0,
    WARY_REJECTED_RELATION = 1,
    WARY_REJECTED_STAGE = 2,
    WARY_REJECTED_TAGS = 3,
    WARY_REJECTED_ITEMS = 4,
    WARY_REJECTED_SENSED_BY = 5,
    WARY_REJECTED_LINE_OF_SIGHT = 6,
    WARY_REJECTED_TEST = 7,
    WARY_REJECTED_QUERY = 8
};

// The selector's field that rejects, such as "min_stage"; static.
WARY_API const char *wary_rejection_name(int32_t rejection);

// How a selector with `threats_first` ranks a candidate. A higher urgency beats any score.
enum wary_urgency {
    WARY_URGENCY_NONE = 0,     // the selector does not rank by it
    WARY_URGENCY_HARMLESS = 1, // an item, a bystander, or anyone whose relation has a gain of 0
    WARY_URGENCY_POSSIBLE = 2, // a threat that is only heard or remembered, or a stimulus without a source
    WARY_URGENCY_PRESSING = 3  // a threat that is seen or felt, or is attacking
};

// Such as "pressing"; static.
WARY_API const char *wary_urgency_name(int32_t urgency);

typedef struct wary_candidate {
    wary_id target;
    double score;
    double values[WARY_MAX_TESTS];        // each test's raw value; WARY_UNSET without data, or if it did not run
    double contributions[WARY_MAX_TESTS]; // what each test added to the score
    int32_t rejection;                    // enum wary_rejection
    int32_t failed_test;                  // for WARY_REJECTED_TEST, the first that failed; else -1
    int32_t dominant;                     // flag: it outranks others by dominance
    int32_t in_pool;                      // flag: `pick` may choose it
    int32_t chosen;                       // flag
    uint32_t test_count;
    int32_t urgency; // enum wary_urgency
    int32_t reserved;
} wary_candidate;

// Ranks the observer's records as the selector would now: candidates best first, then the rejected. It changes no
// state, but may cast rays and call registered functions.
WARY_API wary_status wary_candidates(wary_world *world, wary_id observer, wary_name selector,
                                     wary_candidate *candidates, uint32_t stride, uint32_t capacity, uint32_t *count);

WARY_END

#endif
