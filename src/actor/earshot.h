// The ways that sound takes round corners, whoever answers the rays.
#ifndef WY_EARSHOT_H
#define WY_EARSHOT_H

#include "actor/rays.h"

// Whether a sound whose straight ray gave this much could do better by another way.
static inline bool wy_may_go_round(const Scene *scene, const Ray *straight) {
    return straight->transmission < 1 && wy_level_has_ground(scene->level);
}

// The question for a sound ray's two ends. The caller fills in the rest.
static inline Way wy_way_along(const Ray *straight, WayKind kind, double distance, double radius, double detour) {
    return (Way){.from = straight->from,
                 .to = straight->to,
                 .radius = radius,
                 .distance = distance,
                 .detour = detour,
                 .listener = straight->observer,
                 .source = straight->target,
                 .kind = kind};
}

// Answers the ways. False if memory ran out.
bool wy_find_sound_ways(const Scene *scene, Way *ways, uint32_t count);

#endif
