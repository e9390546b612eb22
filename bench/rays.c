// Single rays on a real level, without a cache, against Embree.
#include "duels.h"

#include "embree.h"

#include <stdlib.h>

enum { RAYS = 100000, BATCH = 250 };

typedef struct Range {
    wary_world *world;
    RTCScene scene;
    wary_ray *rays;
    bool *blocked; // by Embree
} Range;

static double length_of(const wary_ray *ray) {
    return hypot(hypot(ray->to[0] - ray->from[0], ray->to[1] - ray->from[1]), ray->to[2] - ray->from[2]);
}

// From one person's eye to another's chest, at most 30 m away.
static wary_ray random_ray(const Soup *soup, uint64_t *seed) {
    wary_ray ray = {0};
    do {
        soup_random_footing(soup, seed, ray.from);
        soup_random_footing(soup, seed, ray.to);
        ray.from[1] += 1.6;
        ray.to[1] += 1.2;
    } while (length_of(&ray) > 30);
    return ray;
}

static double cast_with_wary(void *context) {
    Range *range = context;
    double start = thread_clock();
    for (wary_ray *rays = range->rays; rays < range->rays + RAYS; rays += BATCH) {
        check(range->world, wary_rays_cast(range->world, rays, sizeof *rays, BATCH, 0));
    }
    return (thread_clock() - start) / RAYS;
}

static double cast_with_embree(void *context) {
    Range *range = context;
    double start = thread_clock();
    for (uint32_t i = 0; i < RAYS; i++) {
        const wary_ray *ray = &range->rays[i];
        float from[3] = {(float)ray->from[0], (float)ray->from[1], (float)ray->from[2]};
        float way[3] = {(float)ray->to[0] - from[0], (float)ray->to[1] - from[1], (float)ray->to[2] - from[2]};
        float length = sqrtf(way[0] * way[0] + way[1] * way[1] + way[2] * way[2]);
        range->blocked[i] = embree_blocked(range->scene, from, way, length);
    }
    return (thread_clock() - start) / RAYS;
}

bool against_embree(const char *path, Effort effort, Comparison *times, Agreement *agreement) {
    Soup soup = {0};
    if (!soup_read(&soup, path)) {
        return false;
    }
    Range range = {NULL, embree_scene(&soup), zeroed(RAYS, sizeof(wary_ray)), zeroed(RAYS, sizeof(bool))};
    check(NULL, wary_world_create(NULL, &range.world, NULL, 0));
    place_triangles(range.world, &soup, (double[3]){0});
    uint64_t seed = 1;
    for (uint32_t i = 0; i < RAYS; i++) {
        range.rays[i] = random_ray(&soup, &seed);
    }
    *times = compare((Contender){cast_with_wary, &range}, (Contender){cast_with_embree, &range}, effort.rounds, 2);
    *agreement = (Agreement){RAYS, 0};
    for (uint32_t i = 0; i < RAYS; i++) {
        agreement->differing += range.blocked[i] != (range.rays[i].transmission == 0);
    }
    require_agreement("Embree", *agreement);
    check(range.world, wary_world_destroy(range.world));
    rtcReleaseScene(range.scene);
    free(range.rays);
    free(range.blocked);
    soup_free(&soup);
    return true;
}
