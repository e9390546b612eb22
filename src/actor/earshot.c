#include "actor/earshot.h"

enum { LEGS_AT_ONCE = 16 };

// The host's physics may know of walls that no occluder stands for, so it has the last word on each leg.
static void ask_host(const Scene *scene, Way *way) {
    const Waypoint *points = wy_way_points(scene->ground, way);
    for (uint32_t next = 0; next + 1 < way->point_count;) {
        Ray legs[LEGS_AT_ONCE];
        wary_ray staging[LEGS_AT_ONCE];
        uint32_t count = 0;
        for (; next + 1 < way->point_count && count < LEGS_AT_ONCE; next++) {
            legs[count] = (Ray){.from = points[next].position,
                                .to = points[next + 1].position,
                                .observer = way->listener,
                                .target = way->source,
                                .purpose = WARY_RAY_SOUND};
            count += !points[next].link;
        }
        wy_cast(scene, legs, count, staging);
        for (uint32_t i = 0; i < count; i++) {
            way->passes = wy_min(way->passes, legs[i].transmission);
        }
    }
    way->outcome = way->passes > 0 ? WARY_ROUTE_FOUND : WARY_ROUTE_UNREACHABLE;
}

bool wy_find_sound_ways(const Scene *scene, Way *ways, uint32_t count) {
    bool fits = count == 0 || wy_find_ways(scene->ground, ways, count);
    for (uint32_t i = 0; fits && scene->host_rays && i < count; i++) {
        if (ways[i].outcome == WARY_ROUTE_FOUND) {
            ask_host(scene, &ways[i]);
        }
    }
    return fits;
}
