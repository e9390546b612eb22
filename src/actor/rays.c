#include "actor/rays.h"

static wary_ray host_ray(const Scene *scene, const Ray *ray) {
    wary_ray out = {.observer = ray->observer,
                    .target = ray->target,
                    .purpose = (int32_t)ray->purpose,
                    .transmission = 1,
                    .fraction = 1};
    wy_store(out.from, wy_to_host(scene, ray->from));
    wy_store(out.to, wy_to_host(scene, ray->to));
    return out;
}

uint32_t wy_cast(const Scene *scene, Ray *rays, uint32_t count, wary_ray *staging) {
    if (count == 0) {
        return 0;
    }
    if (!scene->host_rays) {
        return wy_level_cast(scene->level, rays, count);
    }
    for (uint32_t i = 0; i < count; i++) {
        staging[i] = host_ray(scene, &rays[i]);
    }
    scene->host_rays(scene->host_rays_context, staging, sizeof *staging, count);
    for (uint32_t i = 0; i < count; i++) {
        wy_mend_answer(&staging[i]);
        rays[i].transmission = (float)staging[i].transmission;
    }
    return 0;
}

bool wy_cast_all(const Scene *scene, Rays *rays, HostRays *staging, uint64_t *cache_hits) {
    if (scene->host_rays && !WY_RESERVE(wy_allocator(scene), *staging, rays->count)) {
        return false;
    }
    *cache_hits += wy_cast(scene, rays->items, rays->count, staging->items);
    return true;
}

wary_ray wy_trace(const Scene *scene, Ray ray) {
    wary_ray answer = host_ray(scene, &ray);
    wy_cast(scene, &ray, 1, &answer);
    if (!scene->host_rays) {
        answer.transmission = ray.transmission;
        answer.blocker = wy_level_blocker(scene->level, &ray, &answer.fraction);
    }
    return answer;
}

double wy_visibility(const Scene *scene, uint32_t observer, uint32_t target, const Body *target_body, uint32_t purpose,
                     Ray rays[WARY_MAX_POINTS]) {
    wary_ray staging[WARY_MAX_POINTS];
    wy_aim(scene, observer, target, target_body, purpose, rays);
    wy_cast(scene, rays, target_body->point_count, staging);
    return wy_mean_transmission(rays, target_body->point_count);
}
