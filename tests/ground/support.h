// What the tests of the ground share. Y is up.
#ifndef TESTS_GROUND_SUPPORT_H
#define TESTS_GROUND_SUPPORT_H

#include "core/dice.h"
#include "core/support.h"

int test_cache(void);
int test_placing(void);
int test_searching(void);
int test_sound(void);
int test_walking(void);

// A box that passes no sound.
wary_occluder_def box_def(const double min[3], const double max[3]);
wary_id add_shape(wary_world *world, wary_occluder_def def);

static inline wary_id add_box(wary_world *world, const double min[3], const double max[3]) {
    return add_shape(world, box_def(min, max));
}

// Two triangles that pass no sound.
wary_id add_quad(wary_world *world, const double corners[4][3]);

// A wall 3 m high across the x axis at x = 5, far longer than any sound carries, with a gap from z = 2 to 3.
void add_wall_with_gap(wary_world *world);

// Fills that gap from one height to another.
wary_occluder_def in_the_gap(double low, double high);

wary_link_def link_def(const double from[3], const double to[3]);
wary_id add_link(wary_world *world, wary_link_def def);

wary_ground_def rules_of(const wary_world *world);
wary_ground_usage usage_of(const wary_world *world);

typedef struct Walk {
    wary_route route;
    uint32_t count;
    wary_waypoint points[64];
} Walk;

// Of up to 100 m.
Walk walk(wary_world *world, const double from[3], const double to[3]);

static inline bool can_walk(wary_world *world, const double from[3], const double to[3]) {
    return walk(world, from, to).route.outcome == WARY_ROUTE_FOUND;
}

// NaN if there is no floor.
double floor_under(wary_world *world, const double position[3]);

#endif
