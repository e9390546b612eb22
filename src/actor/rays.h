// Rays, answered by the level or by the host's physics.
#ifndef WY_RAYS_H
#define WY_RAYS_H

#include "actor/scene.h"

typedef WY_ARRAY(Ray) Rays;
typedef WY_ARRAY(wary_ray) HostRays;

// Answers the rays and returns the cache hits. With host rays, `staging` has room for them all.
uint32_t wy_cast(const Scene *scene, Ray *rays, uint32_t count, wary_ray *staging);

// The same, making room in `staging`. False if memory ran out.
bool wy_cast_all(const Scene *scene, Rays *rays, HostRays *staging, uint64_t *cache_hits);

// Answers one ray with its first blocker.
wary_ray wy_trace(const Scene *scene, Ray ray);

// Makes sense of whatever the host answered.
static inline void wy_mend_answer(wary_ray *ray) {
    ray->transmission = ray->transmission > 0 ? wy_min(ray->transmission, 1) : 0;
    ray->fraction = ray->fraction > 0 ? wy_min(ray->fraction, 1) : 0;
}

// Writes a ray from the observer's eye to each point of the target, whose body may be a stand-in.
WY_INLINE void wy_aim(const Scene *scene, uint32_t observer, uint32_t target, const Body *target_body, uint32_t purpose,
                      Ray *rays) {
    Vec3 eye = wy_eye_of(scene, observer);
    const wary_offset *points = wy_points_of(scene, target);
    for (uint32_t i = 0; i < target_body->point_count; i++) {
        rays[i] = (Ray){.from = eye,
                        .to = wy_place_on(scene, target_body, &points[i]),
                        .observer = wy_actor_id(scene, observer),
                        .target = wy_actor_id(scene, target),
                        .purpose = purpose};
    }
}

static inline double wy_mean_transmission(const Ray *rays, uint32_t count) {
    double sum = rays[0].transmission;
    for (uint32_t i = 1; i < count; i++) {
        sum += rays[i].transmission;
    }
    return count > 1 ? sum / count : sum;
}

// Aims and casts in one, leaving the rays in `rays`, and returns their mean transmission.
double wy_visibility(const Scene *scene, uint32_t observer, uint32_t target, const Body *target_body, uint32_t purpose,
                     Ray rays[WARY_MAX_POINTS]);

#endif
