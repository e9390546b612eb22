#include "arena.h"

#include "../measure.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// In radians a second: a person who turns to face something, and one who looks round.
static const double TURNING = 2 * 3.141592653589793, LOOKING_ROUND = 1.5;

void arena_check(const Arena *arena, wary_status status) {
    if (status != WARY_OK) {
        die("wary", arena->world ? wary_world_error(arena->world) : "no world");
    }
}

double distance_between(const double a[3], const double b[3]) {
    return sqrt((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) + (a[2] - b[2]) * (a[2] - b[2]));
}

static wary_ray ray_over(const double from[3], double from_height, const double to[3], double to_height) {
    return (wary_ray){.from = {from[0], from[1] + from_height, from[2]}, .to = {to[0], to[1] + to_height, to[2]}};
}

bool arena_is_clear(const Arena *arena, const double from[3], double from_height, const double to[3],
                    double to_height) {
    wary_ray ray = ray_over(from, from_height, to, to_height);
    arena_check(arena, wary_rays_cast(arena->world, &ray, sizeof ray, 1, 0));
    return ray.transmission > 0;
}

double arena_route_length(const Arena *arena, const double from[3], const double to[3], double limit) {
    wary_route route;
    uint32_t count;
    arena_check(arena, wary_ground_route(arena->world, from, to, limit, &route, sizeof route, NULL,
                                         sizeof(wary_waypoint), 0, &count));
    return route.distance;
}

double arena_walk(Arena *arena, uint32_t from, uint32_t to) {
    uint32_t low = from < to ? from : to, high = from < to ? to : from;
    if (arena->walks[low][high] == 0 && low != high) {
        arena->walks[low][high] =
            (float)arena_route_length(arena, arena->places[low], arena->places[high], WARY_UNLIMITED);
    }
    return arena->walks[low][high];
}

uint32_t arena_place_near(const Arena *arena, const double position[3]) {
    uint32_t nearest = 0;
    double least = INFINITY;
    for (uint32_t i = 0; i < ARENA_PLACES; i++) {
        double distance = distance_between(position, arena->places[i]);
        if (distance < least && (distance > 4 || !arena_is_clear(arena, position, 1, arena->places[i], 1))) {
            distance += 100;
        }
        nearest = distance < least ? i : nearest;
        least = fmin(least, distance);
    }
    return nearest;
}

uint32_t arena_place_within(Arena *arena, uint32_t from, double least, double most, uint64_t *seed) {
    for (uint32_t tries = 0; tries < ARENA_PLACES; tries++) {
        uint32_t place = (uint32_t)random_between(seed, 0, ARENA_PLACES);
        if (distance_between(arena->places[from], arena->places[place]) <= most &&
            arena_walk(arena, from, place) >= least && arena_walk(arena, from, place) <= most) {
            return place;
        }
    }
    return from;
}

double arena_time_rays(void *context) {
    enum { BATCH = 250, BATCHES = 16 };
    Arena *arena = context;
    static wary_ray rays[BATCHES * BATCH];
    uint64_t seed = 2;
    for (uint32_t count = 0; count < BATCHES * BATCH;) {
        const double *eye = arena->places[(uint32_t)random_between(&seed, 0, ARENA_PLACES)];
        const double *chest = arena->places[(uint32_t)random_between(&seed, 0, ARENA_PLACES)];
        rays[count] = ray_over(eye, EYE_HEIGHT, chest, CHEST_HEIGHT);
        count += distance_between(eye, chest) <= 30;
    }
    double start = thread_clock();
    for (uint32_t batch = 0; batch < BATCHES; batch++) {
        arena_check(arena, wary_rays_cast(arena->world, rays + batch * BATCH, sizeof *rays, BATCH, 0));
    }
    return (thread_clock() - start) / (BATCHES * BATCH);
}

// Writes a point that may lie on a floor.
typedef void SampleFn(const void *level, uint64_t *seed, double point[3]);

static void sample_floor(const Arena *arena, SampleFn *sample, const void *level, uint64_t *seed, double floor[3]) {
    double point[3];
    do {
        sample(level, seed, point);
    } while (wary_ground_floor(arena->world, point, floor) != WARY_OK || fabs(floor[1] - point[1]) > 0.5);
}

// Of some places at random, the one that is joined to the most of them stands for the level's main part.
static void choose_places(Arena *arena, SampleFn *sample, const void *level) {
    enum { TRIED = 24 };
    double tried[TRIED][3];
    uint64_t seed = 1;
    uint32_t hub = 0, most = 0;
    for (uint32_t i = 0; i < TRIED; i++) {
        sample_floor(arena, sample, level, &seed, tried[i]);
    }
    for (uint32_t i = 0; i < TRIED && most <= TRIED / 2; i++) {
        uint32_t joined = 0;
        for (uint32_t other = 0; other < TRIED; other++) {
            joined += isfinite(arena_route_length(arena, tried[i], tried[other], 500)) != 0;
        }
        hub = joined > most ? i : hub;
        most = joined > most ? joined : most;
    }
    for (uint32_t count = 0; count < ARENA_PLACES;) {
        sample_floor(arena, sample, level, &seed, arena->places[count]);
        count += isfinite(arena_route_length(arena, arena->places[count], tried[hub], 500)) != 0;
    }
}

static Arena *open_arena(void) {
    Arena *arena = zeroed(1, sizeof *arena);
    arena_check(arena, wary_world_create(NULL, &arena->world, NULL, 0));
    return arena;
}

static void sample_rooms(const void *plan, uint64_t *seed, double point[3]) {
    plan_to_world(plan, plan_random_spot(plan, 0.3, seed), 0, point);
}

Arena *arena_of_rooms(uint64_t seed) {
    Arena *arena = open_arena();
    FloorPlan plan = plan_create(9, 17 + 23 * (double)(seed - 1), 1, seed);
    arena_check(arena, plan_build(&plan, PLAN_MESH, arena->world));
    choose_places(arena, sample_rooms, &plan);
    plan_destroy(&plan);
    return arena;
}

static void sample_level(const void *level, uint64_t *seed, double point[3]) {
    soup_random_footing(level, seed, point);
}

Arena *arena_on(const Soup *level) {
    Arena *arena = open_arena();
    arena_check(arena, soup_place_soundproof(level, arena->world));
    choose_places(arena, sample_level, level);
    return arena;
}

static void sample_yard(const void *level, uint64_t *seed, double point[3]) {
    (void)level;
    point[0] = random_between(seed, -30, 30);
    point[1] = 0;
    point[2] = random_between(seed, -30, 30);
}

Arena *arena_of_crates(uint32_t crates, uint64_t seed) {
    Arena *arena = open_arena();
    for (uint32_t i = 0; i < crates; i++) {
        wary_occluder_def crate;
        wary_occluder_def_init(&crate, sizeof crate);
        sample_yard(NULL, &seed, crate.position);
        for (int axis = 0; axis < 3; axis++) {
            crate.half_extents[axis] = random_between(&seed, 0.3, 1);
        }
        crate.position[1] = crate.half_extents[1];
        double half_turn = random_between(&seed, 0, 3);
        crate.rotation[1] = sin(half_turn);
        crate.rotation[3] = cos(half_turn);
        arena_check(arena, wary_occluder_create(arena->world, &crate, &(wary_id){0}));
    }
    choose_places(arena, sample_yard, NULL);
    return arena;
}

void arena_destroy(Arena *arena) {
    arena_check(arena, wary_world_destroy(arena->world));
    free(arena);
}

Runner runner_enter(const Arena *arena, wary_id profile, const double position[3]) {
    Runner runner = {.facing = {1, 0, 0}, .goal = {INFINITY}};
    wary_actor_def def;
    wary_actor_def_init(&def, sizeof def);
    def.profile = profile;
    def.team = profile ? "guards" : "thieves";
    memcpy(def.position, position, sizeof def.position);
    memcpy(runner.position, position, sizeof runner.position);
    arena_check(arena, wary_actor_create(arena->world, &def, &runner.actor));
    return runner;
}

void runner_head_for(const Arena *arena, Runner *runner, const double goal[3]) {
    if (distance_between(runner->goal, goal) < 0.01) {
        return;
    }
    wary_route route;
    wary_waypoint points[MOST_WAYPOINTS];
    uint32_t count;
    arena_check(arena, wary_ground_route(arena->world, runner->position, goal, 500, &route, sizeof route, points,
                                         sizeof *points, MOST_WAYPOINTS, &count));
    // Between two steps of a stair it may be on no floor for a moment, and then keeps to its old route.
    if (route.outcome != WARY_ROUTE_NO_START) {
        runner->route_length = count < MOST_WAYPOINTS ? count : MOST_WAYPOINTS;
        runner->next = 1;
        memcpy(runner->route, points, runner->route_length * sizeof *points);
        memcpy(runner->goal, goal, sizeof runner->goal);
    }
}

void runner_advance(const Arena *arena, Runner *runner, double speed, const double *look, double seconds) {
    double start[3] = {runner->position[0], runner->position[1], runner->position[2]};
    for (double left = speed * seconds; left > 0 && !runner_has_arrived(runner);) {
        const double *corner = runner->route[runner->next].position;
        double distance = distance_between(runner->position, corner), share = distance > left ? left / distance : 1;
        for (int axis = 0; axis < 3; axis++) {
            runner->position[axis] += (corner[axis] - runner->position[axis]) * share;
        }
        runner->next += distance <= left;
        left -= distance;
    }
    // A leg of a route may cut through a hump in the floor.
    double floor[3], above[3] = {runner->position[0], start[1] + 0.8, runner->position[2]};
    if (wary_ground_floor(arena->world, above, floor) == WARY_OK && fabs(floor[1] - start[1]) < 1) {
        runner->position[1] = floor[1];
    }
    const double *from = look ? runner->position : start, *to = look ? look : runner->position;
    double angle = atan2(runner->facing[2], runner->facing[0]);
    double turn = remainder(atan2(to[2] - from[2], to[0] - from[0]) - angle, 2 * acos(-1));
    angle += distance_between(from, to) < 1e-6 ? LOOKING_ROUND * seconds
                                               : fmax(fmin(turn, TURNING * seconds), -TURNING * seconds);
    runner->facing[0] = cos(angle);
    runner->facing[2] = sin(angle);
    arena_check(arena, wary_actor_move(arena->world, runner->actor, runner->position, runner->facing, NULL));
}
