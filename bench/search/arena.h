// A level for trials of searching and cover: places that can all be walked between, and people who walk there.
// The tests use it too. Y is up.
#ifndef BENCH_ARENA_H
#define BENCH_ARENA_H

#include "../ground/plan.h"

enum { ARENA_PLACES = 500, MOST_WAYPOINTS = 128 };

static const double EYE_HEIGHT = 1.6, CHEST_HEIGHT = 1.2;

typedef struct Arena {
    wary_world *world;
    double places[ARENA_PLACES][3];
    float walks[ARENA_PLACES][ARENA_PLACES]; // 0 until it is needed
} Arena;

// 81 rooms at an angle, some of them sealed.
Arena *arena_of_rooms(uint64_t seed);
// The largest connected part of a level's floors.
Arena *arena_on(const Soup *level);
// 60 m of open ground with this many crates, some too low to hide anyone.
Arena *arena_of_crates(uint32_t crates, uint64_t seed);
void arena_destroy(Arena *arena);

// Ends the program unless the call succeeded.
void arena_check(const Arena *arena, wary_status status);

double distance_between(const double a[3], const double b[3]);
bool arena_is_clear(const Arena *arena, const double from[3], double from_height, const double to[3], double to_height);

// Infinite if there is no walk of at most `limit`.
double arena_route_length(const Arena *arena, const double from[3], const double to[3], double limit);
double arena_walk(Arena *arena, uint32_t from, uint32_t to);

// The nearest that it can see.
uint32_t arena_place_near(const Arena *arena, const double position[3]);

// One at random whose walk from `from` is between two lengths; or `from` if there seems to be none.
uint32_t arena_place_within(Arena *arena, uint32_t from, double least, double most, uint64_t *seed);

// The mean seconds that a sight ray takes, from an eye to a chest at most 30 m away. It is a Contender's `run`.
double arena_time_rays(void *arena);

typedef struct Runner {
    wary_id actor;
    double position[3], facing[3];
    double goal[3];
    wary_waypoint route[MOST_WAYPOINTS];
    uint32_t route_length, next;
} Runner;

// A thief, or with a profile, a guard.
Runner runner_enter(const Arena *arena, wary_id profile, const double position[3]);

// It keeps its route if the goal is the same.
void runner_head_for(const Arena *arena, Runner *runner, const double goal[3]);

static inline bool runner_has_arrived(const Runner *runner) {
    return runner->next >= runner->route_length;
}

// Walks on, and turns towards `look`; or with NULL, the way that it walks, or round and round if it stands.
void runner_advance(const Arena *arena, Runner *runner, double speed, const double *look, double seconds);

#endif
