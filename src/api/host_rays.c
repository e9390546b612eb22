// The host's own rays: answering wary's, and asking its own.
#include "actor/light.h"
#include "api/api.h"

enum { BATCH = 32 };

wary_status wy_commit_level(wary_world *world) {
    world->scene.has_zones = wy_level_state(world->scene.level)->zones.count > 0;
    return wy_fits(world, wy_level_commit(world->scene.level));
}

wary_status wy_commit_light(wary_world *world) {
    Scene *scene = &world->scene;
    wy_carry_lamps(scene);
    WY_TRY(wy_commit_level(world));
    scene->light_varies = wy_level_light_varies(scene->level);
    scene->ambient = wy_ambient(scene->globals);
    return WARY_OK;
}

static wary_status set_rays(wary_world *world, const Argument *arguments) {
    wary_rays_fn *rays = (wary_rays_fn *)arguments[0].function;
    void *context = arguments[1].context;
    world->scene.host_rays = rays;
    world->scene.host_rays_context = context;
    world->stepper.travel.everything_moved = true; // the answers that pairs keep are the level's
    wy_note_host_calls(world);
    return WARY_OK;
}

const Command wy_command_world_set_rays = {"wary_world_set_rays",
                                           ACCESS_WRITE,
                                           set_rays,
                                           {{"rays", PARAMETER_FUNCTION, 0}, {"context", PARAMETER_CONTEXT, 0}}};

wary_status wary_world_set_rays(wary_world *world, wary_rays_fn *rays, void *context) {
    return wy_perform(world, &wy_command_world_set_rays,
                      (Argument[]){{.function = (AnyFunction *)rays}, {.context = context}});
}

static wary_ray *ray_at(wary_ray *rays, uint32_t stride, uint32_t index) {
    return (wary_ray *)((char *)rays + (size_t)index * stride);
}

static wary_status check_ray(const wary_world *world, const wary_ray *ray) {
    Vec3 unused;
    WY_TRY(wy_check_place(world, "from", ray->from, &unused));
    WY_TRY(wy_check_place(world, "to", ray->to, &unused));
    return wy_check_number(world, "purpose", ray->purpose, WARY_RAY_SIGHT, WARY_RAY_LIGHT);
}

void wy_cast_in_level(const Scene *scene, wary_ray *rays, uint32_t stride, uint32_t count, bool find_blockers) {
    Ray batch[BATCH];
    for (uint32_t i = 0; i < count; i++) {
        const wary_ray *ray = ray_at(rays, stride, i);
        batch[i] = (Ray){.from = wy_to_meters(scene, ray->from),
                         .to = wy_to_meters(scene, ray->to),
                         .observer = ray->observer,
                         .target = ray->target,
                         .purpose = (uint32_t)ray->purpose};
    }
    wy_level_cast(scene->level, batch, count);
    for (uint32_t i = 0; i < count; i++) {
        wary_ray *ray = ray_at(rays, stride, i);
        ray->transmission = batch[i].transmission;
        if (find_blockers && ray->transmission < 1) {
            ray->blocker = wy_level_blocker(scene->level, &batch[i], &ray->fraction);
        }
    }
}

static void cast_by_host(wary_world *world, wary_ray *rays, uint32_t stride, uint32_t count) {
    Access before = wy_restrict(world, ACCESS_READ);
    world->scene.host_rays(world->scene.host_rays_context, rays, stride, count);
    world->scene.access = before;
    for (uint32_t i = 0; i < count; i++) {
        wy_mend_answer(ray_at(rays, stride, i));
    }
}

wary_status wary_rays_cast(wary_world *world, wary_ray *rays, uint32_t stride, uint32_t count, int32_t find_blockers) {
    WY_TRY(wy_enter(world, ACCESS_REPORT));
    if (count == 0) {
        return WARY_OK;
    }
    WY_TRY(wy_need_items(world, rays, stride, count, "rays"));
    // Not sizeof: the struct may have grown since the host was built.
    WY_TRY(wy_check_number(world, "stride", stride, offsetof(wary_ray, blocker) + sizeof rays->blocker, UINT32_MAX));
    for (uint32_t i = 0; i < count; i++) {
        if (check_ray(world, ray_at(rays, stride, i)) != WARY_OK) {
            return WY_REFUSE(world, WARY_INVALID, "rays[%u].%s", i, world->error);
        }
    }
    WY_TRY(wy_commit_level(world));
    for (uint32_t i = 0; i < count; i++) {
        wary_ray *ray = ray_at(rays, stride, i);
        ray->transmission = ray->fraction = 1;
        ray->blocker = 0;
    }
    if (world->scene.host_rays) {
        uint64_t unanswered = world->unanswered;
        cast_by_host(world, rays, stride, count);
        return wy_check_answered(world, unanswered);
    }
    for (uint32_t done = 0; done < count; done += BATCH) {
        wy_cast_in_level(&world->scene, ray_at(rays, stride, done), stride, count - done < BATCH ? count - done : BATCH,
                         find_blockers);
    }
    return WARY_OK;
}
