// What a guard does, given its blackboard. It uses only wary's public calls, and is written to be copied into a game.
#ifndef WY_SCENARIO_DECIDE_H
#define WY_SCENARIO_DECIDE_H

#include "wary/wary.h"

#include <stdbool.h>

typedef enum Activity {
    ACTIVITY_PATROL, // it has nothing better to do, so it goes back if it has left
    ACTIVITY_WATCH,  // it stands, and faces `look`
    ACTIVITY_CHASE,  // it makes for `goal`, where it takes its target to be, and stops just short
    ACTIVITY_GO      // it walks to `goal`, and faces `look`
} Activity;

typedef struct Decision {
    Activity activity;
    bool hurries;
    double goal[3];
    double look[3];
} Decision;

// Call it a few times a second. `selector` is the one that chooses whom to go after. `last_awareness` is the guard's
// own, and starts at 0.
Decision wy_decide(const wary_world *world, wary_id guard, const wary_profile_def *profile, const char *selector,
                   double *last_awareness);

// Whom it goes after, or 0.
wary_id wy_pursued(const wary_world *world, wary_id guard, const wary_profile_def *profile, const char *selector);

#endif
