// A team as a whole: what it knows, what it can see, and a base-wide alarm.
//
// `team` is the handle of its name. Reading takes in those of its observers that are perceiving, however far apart they
// are, and whether or not they have told one another.
#ifndef WARY_TEAM_H
#define WARY_TEAM_H

#include "wary/memory.h"

WARY_BEGIN

// One record for each target that a member knows of: actors in order of creation, and then each member's records
// without an actor. It is the record of the member that places the target best, whom `observer` names: one who sees it,
// else the one with the latest position. But `awareness`, `stage`, `score` and `evidence_time` are the greatest of any
// member's, and it is `missing` if any has found that position empty.
WARY_API wary_status wary_team_records(wary_world *world, wary_name team, wary_record *records, uint32_t stride,
                                       uint32_t capacity, uint32_t *count);

// Fog of war. For each of `count` positions (x, y, z, ...), the raw strength with which the observer's sight would see
// someone who stood there, with one point `height` metres up and no camouflage; 0 where it would not. Range, cones,
// light and cover all count, but not a sense's filters or curves. It changes no state, but may cast rays.
WARY_API wary_status wary_observer_sees(wary_world *world, wary_id observer, const double *positions, double height,
                                        double *strengths, uint32_t count);

// The same, by whichever member sees each position best.
WARY_API wary_status wary_team_sees(wary_world *world, wary_name team, const double *positions, double height,
                                    double *strengths, uint32_t count);

// wary_wariness_set() for every member whose profile has a `wariness` block, perceiving or not.
WARY_API wary_status wary_team_set_wariness(wary_world *world, wary_name team, double wariness, double floor);

WARY_END

#endif
