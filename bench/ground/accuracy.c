#include "accuracy.h"

#include "../measure.h"
#include "detour.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_POINTS = 256 };

static const double CHEST = 1.2, DOORWAY = 0.9;

static void require(wary_world *world, wary_status status) {
    if (status != WARY_OK) {
        die("wary", world ? wary_world_error(world) : "no world");
    }
}

static int compare_numbers(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

Ratios ratios_of(double *values, uint32_t count) {
    qsort(values, count, sizeof *values, compare_numbers);
    return count ? (Ratios){count, values[0], values[count / 20], values[count / 2], values[count * 19 / 20]}
                 : (Ratios){0};
}

Hearers hearers_create(uint32_t listeners) {
    Hearers hearers = {0};
    require(NULL, wary_world_create(NULL, &hearers.world, NULL, 0));
    wary_sense_def ears;
    wary_sense_def_init(&ears, sizeof ears, WARY_SENSE_HEARING);
    ears.name = "ears";
    ears.paths = true;
    wary_profile_def profile;
    wary_profile_def_init(&profile, sizeof profile);
    profile.senses = &ears;
    profile.sense_count = 1;
    wary_actor_def actor;
    wary_actor_def_init(&actor, sizeof actor);
    actor.eye.up = CHEST;
    require(hearers.world, wary_actor_create(hearers.world, &actor, &hearers.source));
    require(hearers.world, wary_profile_create(hearers.world, &profile, &actor.profile));
    for (uint32_t i = 0; i < listeners; i++) {
        require(hearers.world, wary_actor_create(hearers.world, &actor, &hearers.listeners[i]));
    }
    return hearers;
}

typedef struct Found {
    double length; // infinite if there is no way
    wary_waypoint points[MOST_POINTS];
    uint32_t count;
} Found;

static void walk(wary_world *world, const double from[3], const double to[3], Found *found) {
    wary_route route;
    require(world, wary_ground_route(world, from, to, WARY_UNLIMITED, &route, sizeof route, found->points,
                                     sizeof *found->points, MOST_POINTS, &found->count));
    found->length = route.outcome == WARY_ROUTE_FOUND ? route.distance : (double)INFINITY;
}

static void listen(const Hearers *hearers, const double from[3], const double to[3], Found *found) {
    wary_world *world = hearers->world;
    wary_noise_def noise;
    wary_noise_def_init(&noise, sizeof noise);
    noise.source = hearers->source;
    noise.radius = 1000;
    require(world, wary_actor_move(world, hearers->source, from, NULL, NULL));
    require(world, wary_actor_move(world, hearers->listeners[0], to, NULL, NULL));
    require(world, wary_report_noise(world, &noise));
    require(world, wary_step(world, 1));
    wary_sense_report report;
    require(world, wary_explain_senses(world, hearers->listeners[0], hearers->source, &report, sizeof report, 1,
                                       &found->count));
    require(world, wary_explain_way(world, hearers->listeners[0], report.sense, hearers->source, found->points,
                                    sizeof *found->points, MOST_POINTS, &found->count));
    found->length = report.came_round ? report.way_length : report.visible > 0 ? report.distance : (double)INFINITY;
}

static uint32_t count_blocked_legs(wary_world *world, const Found *found, double lift) {
    uint32_t blocked = 0;
    for (uint32_t i = 1; i < found->count && i < MOST_POINTS; i++) {
        const double *a = found->points[i - 1].position, *b = found->points[i].position;
        wary_ray ray = {.from = {a[0], a[1] + lift, a[2]}, .to = {b[0], b[1] + lift, b[2]}};
        require(world, wary_rays_cast(world, &ray, sizeof ray, 1, 0));
        blocked += ray.transmission == 0;
    }
    return blocked;
}

// From one side to the other, and not by way of other rooms.
static void try_doorways(const FloorPlan *plan, wary_world *world, PlanAccuracy *accuracy) {
    for (const Span *doorway = plan->doorways; doorway < plan->doorways + plan->doorway_count; doorway++) {
        Spot middle = {(doorway->from.x + doorway->to.x) / 2, (doorway->from.z + doorway->to.z) / 2};
        Spot across = doorway->from.x == doorway->to.x ? (Spot){1, 0} : (Spot){0, 1};
        double from[3], to[3];
        plan_to_world(plan, (Spot){middle.x - across.x, middle.z - across.z}, 0, from);
        plan_to_world(plan, (Spot){middle.x + across.x, middle.z + across.z}, 0, to);
        Found found;
        walk(world, from, to, &found);
        accuracy->doorways++;
        accuracy->shut_doorways += found.length > 3;
    }
}

typedef struct Tally {
    PlanAccuracy accuracy;
    double *sound, *walking;
    uint32_t count;
} Tally;

static void try_pair(const FloorPlan *plan, PlanStyle style, const Hearers *hearers, uint64_t *seed, Tally *tally) {
    Spot a, b;
    do {
        a = plan_random_spot(plan, style == PLAN_BOXES ? 0.12 : 0.02, seed);
        b = plan_random_spot(plan, style == PLAN_BOXES ? 0.12 : 0.02, seed);
    } while (!plan_is_blocked(plan, a, b));
    double from[3], to[3], exact = plan_shortest_way(plan, a, b);
    plan_to_world(plan, a, 0, from);
    plan_to_world(plan, b, 0, to);
    Found sound, route;
    listen(hearers, from, to, &sound);
    walk(hearers->world, from, to, &route);
    PlanAccuracy *accuracy = &tally->accuracy;
    uint32_t ways = (uint32_t)(sound.length < (double)INFINITY) + (route.length < (double)INFINITY);
    accuracy->through_walls +=
        count_blocked_legs(hearers->world, &sound, 0) + count_blocked_legs(hearers->world, &route, 0.5);
    if (exact == (double)INFINITY) {
        accuracy->sealed_pairs++;
        accuracy->leaks += ways > 0;
    } else if (ways < 2) {
        accuracy->missed++;
    } else if (style != PLAN_BOXES) {
        tally->sound[tally->count] = sound.length / exact;
        tally->walking[tally->count++] = route.length / exact;
    }
}

PlanAccuracy measure_plans(uint32_t plans, uint32_t pairs_each) {
    Tally tally = {.sound = zeroed((size_t)plans * pairs_each, sizeof(double)),
                   .walking = zeroed((size_t)plans * pairs_each, sizeof(double))};
    uint64_t seed = 1;
    for (uint32_t i = 0; i < plans; i++) {
        // The first few lie along the cells and across them, which are the hardest angles.
        uint32_t round = i / PLAN_STYLES;
        FloorPlan plan = plan_create(6, round < 2 ? 45.0 * round : random_between(&seed, 0, 360), DOORWAY, i);
        PlanStyle style = (PlanStyle)(i % PLAN_STYLES);
        Hearers hearers = hearers_create(1);
        require(hearers.world, plan_build(&plan, style, hearers.world));
        try_doorways(&plan, hearers.world, &tally.accuracy);
        for (uint32_t pair = 0; pair < pairs_each; pair++) {
            try_pair(&plan, style, &hearers, &seed, &tally);
        }
        require(hearers.world, wary_world_destroy(hearers.world));
        plan_destroy(&plan);
    }
    tally.accuracy.sound = ratios_of(tally.sound, tally.count);
    tally.accuracy.walking = ratios_of(tally.walking, tally.count);
    free(tally.sound);
    free(tally.walking);
    return tally.accuracy;
}

#ifdef BENCH_HAS_DETOUR
bool measure_against_detour(const Soup *level, uint32_t pairs, DetourAgreement *agreement) {
    wary_world *world;
    require(NULL, wary_world_create(NULL, &world, NULL, 0));
    require(world, soup_place_soundproof(level, world));
    wary_ground_def rules;
    require(world, wary_ground_get(world, &rules, sizeof rules));
    Detour *detour = detour_create(level->corners, level->count, rules.step_height, rules.max_slope, rules.headroom);
    if (!detour) {
        die("Recast", "it made no mesh");
    }
    double *ratios = zeroed(pairs, sizeof *ratios);
    uint32_t joined = 0;
    *agreement = (DetourAgreement){.pairs = pairs};
    for (uint32_t i = 0; i < pairs; i++) {
        double from[3], to[3], theirs = detour_random_walk(detour, from, to);
        Found found;
        walk(world, from, to, &found);
        bool they_join = theirs < (double)INFINITY, we_join = found.length < (double)INFINITY;
        agreement->agreeing += they_join == we_join;
        agreement->only_detour += they_join && !we_join;
        agreement->only_wary += we_join && !they_join;
        if (they_join && we_join) {
            ratios[joined++] = found.length / theirs;
        }
    }
    agreement->distance = ratios_of(ratios, joined);
    free(ratios);
    detour_destroy(detour);
    require(world, wary_world_destroy(world));
    return true;
}
#else
bool measure_against_detour(const Soup *level, uint32_t pairs, DetourAgreement *agreement) {
    (void)level;
    *agreement = (DetourAgreement){.pairs = pairs};
    return false;
}
#endif
