// The ground: what it costs to build and to search, in sight rays, and how right its ways are.
#include "section_ground.h"

#include "table.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PLACES = 4000, NOISES = 400, MOST_LISTENERS = 8 };

// A level with people in it, and places for them to stand.
typedef struct Stage {
    Hearers hearers;
    double (*places)[3];
    wary_ray *rays; // from eye to chest, at most 30 m
    uint32_t listeners;
    uint32_t noises[NOISES][1 + MOST_LISTENERS]; // the places of the source and of those who cannot hear it straight
} Stage;

static double apart(const double a[3], const double b[3]) {
    return hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}

static wary_ray ray_between(const double eye[3], const double chest[3], double eye_height) {
    return (wary_ray){.from = {eye[0], eye[1] + eye_height, eye[2]}, .to = {chest[0], chest[1] + 1.2, chest[2]}};
}

static uint32_t random_place(uint64_t *seed) {
    return (uint32_t)random_between(seed, 0, PLACES);
}

static void choose_rays(Stage *stage) {
    uint64_t seed = 2;
    for (uint32_t i = 0; i < PLACES; i++) {
        uint32_t other = random_place(&seed);
        while (apart(stage->places[i], stage->places[other]) > 30) {
            other = random_place(&seed);
        }
        stage->rays[i] = ray_between(stage->places[i], stage->places[other], 1.6);
    }
}

static void choose_noises(Stage *stage) {
    uint64_t seed = 3;
    for (uint32_t noise = 0; noise < NOISES;) {
        uint32_t *places = stage->noises[noise], found = 0;
        places[0] = random_place(&seed);
        for (uint32_t tries = 0; tries < PLACES && found < stage->listeners; tries++) {
            places[found + 1] = random_place(&seed);
            wary_ray ray = ray_between(stage->places[places[found + 1]], stage->places[places[0]], 1.2);
            if (apart(ray.from, ray.to) < NOISE_RADIUS) {
                check(stage->hearers.world, wary_rays_cast(stage->hearers.world, &ray, sizeof ray, 1, 0));
                found += ray.transmission == 0;
            }
        }
        noise += found == stage->listeners;
    }
}

static Stage *stage_create(uint32_t listeners) {
    Stage *stage = zeroed(1, sizeof *stage);
    stage->hearers = hearers_create(listeners);
    stage->listeners = listeners;
    stage->places = zeroed(PLACES, sizeof *stage->places);
    stage->rays = zeroed(PLACES, sizeof *stage->rays);
    return stage;
}

static void stage_destroy(Stage *stage) {
    check(stage->hearers.world, wary_world_destroy(stage->hearers.world));
    free(stage->places);
    free(stage->rays);
    free(stage);
}

// Its places are on the level's own floors: under the middles of its triangles, where one can stand.
static Stage *stage_on(const Soup *level, uint32_t listeners) {
    Stage *stage = stage_create(listeners);
    check(stage->hearers.world, soup_place_soundproof(level, stage->hearers.world));
    uint64_t seed = 1;
    for (uint32_t found = 0; found < PLACES;) {
        double point[3];
        soup_random_footing(level, &seed, point);
        found += wary_ground_floor(stage->hearers.world, point, stage->places[found]) == WARY_OK &&
                 fabs(stage->places[found][1] - point[1]) < 0.5;
    }
    choose_rays(stage);
    choose_noises(stage);
    return stage;
}

static Stage *stage_in(const FloorPlan *plan, uint32_t listeners) {
    Stage *stage = stage_create(listeners);
    check(stage->hearers.world, plan_build(plan, PLAN_MESH, stage->hearers.world));
    uint64_t seed = 1;
    for (uint32_t i = 0; i < PLACES; i++) {
        plan_to_world(plan, plan_random_spot(plan, 0.3, &seed), 0, stage->places[i]);
    }
    choose_rays(stage);
    choose_noises(stage);
    return stage;
}

static double cast_rays(void *context) {
    enum { BATCH = 250 };
    Stage *stage = context;
    double start = thread_clock();
    for (wary_ray *rays = stage->rays; rays < stage->rays + PLACES; rays += BATCH) {
        check(stage->hearers.world, wary_rays_cast(stage->hearers.world, rays, sizeof *rays, BATCH, 0));
    }
    return (thread_clock() - start) / PLACES;
}

static double play_noises(const Stage *stage, bool is_silent) {
    const Hearers *hearers = &stage->hearers;
    double start = thread_clock();
    for (uint32_t noise = 0; noise < NOISES; noise++) {
        for (uint32_t i = 0; i <= stage->listeners; i++) {
            check(hearers->world, wary_actor_move(hearers->world, i ? hearers->listeners[i - 1] : hearers->source,
                                                  stage->places[stage->noises[noise][i]], NULL, NULL));
        }
        step_with_noise(hearers, is_silent);
    }
    return (thread_clock() - start) / NOISES;
}

// All that a noise adds to a step: its rays, its ways, and landing it.
static double make_noises(void *context) {
    return play_noises(context, false) - play_noises(context, true);
}

static double build_afresh(void *context) {
    wary_world *world = ((Stage *)context)->hearers.world;
    check(world, wary_world_trim(world));
    double start = thread_clock();
    check(world, wary_ground_build(world, NULL, NULL));
    return thread_clock() - start;
}

static void print_in_rays(const char *measure, Stage *stage, double (*run)(void *), const Plan *plan, double most) {
    run(stage);
    Comparison times = compare((Contender){cast_rays, stage}, (Contender){run, stage}, plan->effort.rounds, 3);
    printf("| %s | %.0f ns | %.4g ms | %.0f R | %s |\n", measure, times.first * 1e9, times.second * 1e3, times.ratio,
           judge(times.ratio, at_most(most)).text);
}

static void print_noise(const char *level, Stage *stage, const Plan *plan) {
    char measure[96];
    snprintf(measure, sizeof measure, "%s: a 20 m noise, %u occluded", level, stage->listeners);
    print_in_rays(measure, stage, make_noises, plan, stage->listeners == 1 ? 300 : 2500);
    stage_destroy(stage);
}

typedef struct RealLevel {
    const char *file;
    double most_rays; // to build it; 0 if its costs are not timed
    Soup soup;
} RealLevel;

static void print_costs(const RealLevel *level, const Plan *plan) {
    const char *name = strrchr(level->file, '/') + 1;
    char measure[96];
    Stage *stage = stage_on(&level->soup, 1);
    snprintf(measure, sizeof measure, "%s: building it all", name);
    print_in_rays(measure, stage, build_afresh, plan, level->most_rays);
    wary_ground_usage usage = usage_of(stage->hearers.world);
    double bytes_each = (double)usage.bytes / (double)usage.nodes;
    printf("| %s: %llu tiles, %llu nodes | | %.0f KB | %.1f bytes a node | %s |\n", name,
           (unsigned long long)usage.tiles, (unsigned long long)usage.nodes, (double)usage.bytes / 1e3, bytes_each,
           judge(bytes_each, at_most(20)).text);
    print_noise(name, stage, plan);
    print_noise(name, stage_on(&level->soup, MOST_LISTENERS), plan);
}

static void print_agreement(const RealLevel *level, const Plan *plan) {
    const char *name = strrchr(level->file, '/') + 1;
    DetourAgreement found;
    if (!measure_against_detour(&level->soup, 2000 / plan->shrink, &found)) {
        skipped(name, "Recast is absent (install with apt-get)");
        return;
    }
    double share = 100.0 * found.agreeing / found.pairs;
    printf("| %s | %.1f%%; %s | %u | %u | %u | %.3f | %.3f; %s | %.3f; %s |\n", name, share,
           judge(share, at_least(98)).text, found.distance.count, found.only_detour, found.only_wary,
           found.distance.fifth, found.distance.median, judge(found.distance.median, at_most(1.05)).text,
           found.distance.ninety_fifth, judge(found.distance.ninety_fifth, at_most(1.10)).text);
}

static void print_plans(const Plan *plan) {
    PlanAccuracy found = measure_plans(300 / plan->shrink, 40);
    printf("\nSeeded floor plans at any angle, against the exact way.\n\n");
    printf("- %u of %u pairs without a way leak, %u with one are missed, and %u legs cross a wall.\n", found.leaks,
           found.sealed_pairs, found.missed, found.through_walls);
    printf("- %u of %u doorways of 0.9 m are shut.\n", found.shut_doorways, found.doorways);
    printf("- Sound, over %u pairs: median %.4f (%s), 95th percentile %.4f (%s), least %.4f.\n", found.sound.count,
           found.sound.median, judge(found.sound.median, at_most(1.01)).text, found.sound.ninety_fifth,
           judge(found.sound.ninety_fifth, at_most(1.03)).text, found.sound.least);
    printf("- Routes, which keep to the cells: median %.4f, 95th percentile %.4f.\n", found.walking.median,
           found.walking.ninety_fifth);
}

void print_ground(const Plan *plan) {
    RealLevel levels[] = {{"/recast/dungeon.obj", 200000, {0}},
                          {"/recast/nav_test.obj", 0, {0}},
                          {"/recast/undulating.obj", 0, {0}},
                          {"/zdm2/zdm2.glb", 800000, {0}}};
    const RealLevel *end = levels + sizeof levels / sizeof *levels;
    printf("\nThe ground. R is the time of one sight ray on the same level.\n\n| Measure | R | Cost | | Target "
           "|\n|---|--:|--:|--:|---|\n");
    for (RealLevel *level = levels; level < end; level++) {
        char path[1024];
        snprintf(path, sizeof path, "%s%s", plan->levels, level->file);
        if (!soup_read(&level->soup, path)) {
            skipped(level->file + 1, "the level is absent");
        } else if (level->most_rays > 0) {
            print_costs(level, plan);
        }
    }
    FloorPlan rooms = plan_create(9, 17, 0.9, 1);
    print_noise("81 rooms", stage_in(&rooms, 1), plan);
    print_noise("81 rooms", stage_in(&rooms, MOST_LISTENERS), plan);
    plan_destroy(&rooms);

    printf("\nRoutes between random points, against Detour's.\n\n| Level | Reachability agrees | Both join | Only "
           "Detour | Only wary | Distance: 5th | Median | 95th |\n|---|---|--:|--:|--:|--:|---|---|\n");
    for (RealLevel *level = levels; level < end; level++) {
        if (level->soup.count > 0) {
            print_agreement(level, plan);
        }
        soup_free(&level->soup);
    }
    print_plans(plan);
    print_ground_in_steps(plan);
}
