// Finding ways, stage by stage.
#include "ground/searching.h"

static bool find_loose_way(Ground *ground, Way *way) {
    Footing ends[2];
    way->point_count = 0;
    for (int end = 0; end < 2; end++) {
        wary_status status = wy_find_footing(ground, end ? way->to : way->from, way->kind == WAY_WALK, &ends[end]);
        if (status != WARY_OK) {
            way->outcome = end ? WARY_ROUTE_NO_END : WARY_ROUTE_NO_START;
            return status == WARY_NOT_FOUND;
        }
    }
    uint32_t goal;
    return wy_find_corridor(ground, way, ends, &goal) &&
           (way->outcome != WARY_ROUTE_FOUND || wy_pull_taut(ground, way, ends, goal));
}

const Waypoint *wy_way_points(const Ground *ground, const Way *way) {
    return &ground->points.items[way->first_point];
}

uint64_t wy_sound_ways_sought(const Ground *ground) {
    return ground->sound_ways;
}

static void measure(const Ground *ground, Way *way) {
    const Waypoint *points = wy_way_points(ground, way);
    way->length = 0;
    for (uint32_t i = 0; i + 1 < way->point_count; i++) {
        way->length += wy_distance(points[i].position, points[i + 1].position);
        way->length += points[i].link ? ground->state->links.items[points[i].link - 1].extra_length : 0;
    }
    if (way->kind == WAY_WALK && wy_above(way->length, way->radius)) {
        way->outcome = WARY_ROUTE_TOO_FAR;
    }
}

// One search of a whole level should not leave its memory behind for good.
static void release_large_scratch(Ground *ground) {
    enum { USUAL_CROSSINGS = 8192 };
    if (ground->crossings.capacity > USUAL_CROSSINGS) {
        WY_RELEASE(ground->allocator, ground->crossings);
        WY_RELEASE(ground->allocator, ground->marks);
        WY_RELEASE(ground->allocator, ground->frontier);
    }
}

bool wy_find_ways(Ground *ground, Way *ways, uint32_t count) {
    ground->points.count = 0;
    bool fits = WY_RESERVE(ground->allocator, ground->points, 1);
    for (uint32_t i = 0; fits && i < count; i++) {
        ways[i].first_point = 0;
        ground->sound_ways += ways[i].kind != WAY_WALK;
        fits = find_loose_way(ground, &ways[i]);
        wy_keep_under_cap(ground);
    }
    release_large_scratch(ground);
    fits = fits && wy_tighten(ground, ways, count);
    for (uint32_t i = 0; fits && i < count; i++) {
        if (ways[i].outcome == WARY_ROUTE_FOUND) {
            measure(ground, &ways[i]);
        }
    }
    return fits;
}
