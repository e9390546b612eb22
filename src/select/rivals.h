// Most of the time a selector keeps its target. Showing that needs only the target's own score, and a bound on what any
// rival could score. One bound lasts for many steps: it allows for a little time passing and the observer moving a
// little, and a rival whose record changes raises it.
#ifndef WY_RIVALS_H
#define WY_RIVALS_H

#include "select/rank.h"

// The longer and wider these are, the less often a bound is made, and the more often it is too loose to decide.
#define BOUND_SECONDS 0.4
#define BOUND_METERS 0.8F

// Whether the time and the observer's position are still those that it allows for.
WY_INLINE bool wy_rival_bound_holds(const Ranking *ranking, const RivalBound *bound) {
    Vec3 way = wy_sub(wy_body(ranking->mind->scene, ranking->mind->slot)->position, wy_widen(bound->center));
    return bound->until == WY_NEVER ||
           (ranking->now < bound->until && wy_dot(way, way) < 0.99 * BOUND_METERS * BOUND_METERS);
}

bool wy_update_rival_bound(const Ranking *ranking, Choice *choice, PlaceSet changed);

// Brings the choice's bound on its other candidates up to date with the records that changed. False if there is none.
WY_INLINE bool wy_bound_rivals(const Ranking *ranking, Choice *choice, PlaceSet changed) {
    return (!changed && wy_rival_bound_holds(ranking, &choice->rivals)) ||
           wy_update_rival_bound(ranking, choice, changed);
}

#endif
