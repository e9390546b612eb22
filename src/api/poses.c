// Poses in and out. A batch is checked whole before any of it is applied.
#include "api/api.h"

// How many poses ahead their memory is fetched; the processor's own prefetching stops at each page.
enum { AHEAD = 16 };

WY_INLINE bool is_within(const double v[3], double limit) {
    return fabs(v[0]) <= limit && fabs(v[1]) <= limit && fabs(v[2]) <= limit;
}

WY_INLINE bool is_sound(const wary_pose *pose, double limit) {
    double facing = wy_dot(wy_vec(pose->facing), wy_vec(pose->facing));
    // One sum clears nearly every pose.
    double size =
        wy_dot(wy_vec(pose->position), wy_vec(pose->position)) + wy_dot(wy_vec(pose->velocity), wy_vec(pose->velocity));
    return (size < limit * limit || (is_within(pose->position, limit) && is_within(pose->velocity, limit))) &&
           facing >= 1e-60 && facing <= 1e60;
}

WY_INLINE void apply(const wary_pose *pose, double units_per_meter, Body *body) {
    Vec3 facing = wy_vec(pose->facing);
    double squared = wy_dot(facing, facing);
    // One that is as near to unit length as a float can be is left alone, so a pose that is read back keeps its bits.
    body->facing = wy_narrow(fabs(squared - 1) < 1.3e-7 ? facing : wy_scale(facing, 1 / sqrt(squared)));
    body->position = wy_in_units(pose->position, units_per_meter);
    body->velocity = wy_narrow(wy_in_units(pose->velocity, units_per_meter));
}

static double coordinate_limit(const wary_world *world) {
    return WARY_MAX_COORDINATE * world->scene.units_per_meter;
}

wary_status wy_pose_body(const wary_world *world, const wary_pose *pose, Body *body) {
    if (!is_sound(pose, coordinate_limit(world))) {
        Vec3 unused;
        WY_TRY(wy_check_place(world, "position", pose->position, &unused));
        WY_TRY(wy_check_place(world, "velocity", pose->velocity, &unused));
        return WY_REFUSE(world, WARY_INVALID, "facing is (%g, %g, %g), which points nowhere", pose->facing[0],
                         pose->facing[1], pose->facing[2]);
    }
    if (body) {
        apply(pose, world->scene.units_per_meter, body);
    }
    return WARY_OK;
}

static wary_status check_batch(const wary_world *world, const wary_pose *poses, uint32_t stride, uint32_t count) {
    WY_TRY(wy_need_items(world, poses, stride, count, "poses"));
    // The first release's size, which stays enough however the struct grows.
    size_t least = offsetof(wary_pose, velocity) + sizeof poses->velocity;
    return count == 0 ? WARY_OK : wy_check_number(world, "stride", stride, (double)least, UINT32_MAX);
}

static wary_status refuse_pose(const wary_world *world, const wary_pose *pose, uint32_t index) {
    wary_status status = wy_check_actor(world, "actor", pose->actor);
    status = status == WARY_OK ? wy_pose_body(world, pose, NULL) : status;
    return WY_REFUSE(world, status, "poses[%u].%s", index, world->error);
}

static const wary_pose *pose_at(const wary_pose *poses, uint32_t stride, uint32_t index) {
    return (const wary_pose *)((const char *)poses + (size_t)index * stride);
}

WY_INLINE void prefetch_pose(const wary_pose *pose) {
    WY_PREFETCH(pose);
    WY_PREFETCH(&pose->velocity[1]);
}

static wary_status set_poses(wary_world *world, const Argument *arguments) {
    const wary_pose *poses = arguments[0].data;
    uint32_t stride = arguments[1].count;
    uint32_t count = arguments[2].count;
    WY_TRY(check_batch(world, poses, stride, count));
    const Scene *scene = &world->scene;
    double limit = coordinate_limit(world);
    const Ids ids = scene->actors->ids;
    for (uint32_t i = 0; i < count; i++) {
        if (i + AHEAD < count) {
            prefetch_pose(pose_at(poses, stride, i + AHEAD));
        }
        const wary_pose *pose = pose_at(poses, stride, i);
        if (!wy_ids_live(&ids, pose->actor) || !is_sound(pose, limit)) {
            return refuse_pose(world, pose, i);
        }
    }
    double units_per_meter = scene->units_per_meter; // a copy, which the stores below cannot alias
    Body *bodies = world->state.actors.bodies.items;
    for (uint32_t i = 0; i < count; i++) {
        if (i + 2 * AHEAD < count) {
            prefetch_pose(pose_at(poses, stride, i + 2 * AHEAD));
            WY_PREFETCH(&bodies[wy_id_slot(pose_at(poses, stride, i + AHEAD)->actor)]);
        }
        const wary_pose *pose = pose_at(poses, stride, i);
        apply(pose, units_per_meter, &bodies[wy_id_slot(pose->actor)]);
    }
    return WARY_OK;
}

const Command wy_command_poses_set = {
    "wary_poses_set",
    ACCESS_WRITE,
    set_poses,
    {{"poses", PARAMETER_POSES, 0}, {"stride", PARAMETER_COUNT, 0}, {"count", PARAMETER_COUNT, 0}}};

wary_status wary_poses_set(wary_world *world, const wary_pose *poses, uint32_t stride, uint32_t count) {
    return wy_perform(world, &wy_command_poses_set, (Argument[]){{.data = poses}, {.count = stride}, {.count = count}});
}

wary_status wary_poses_get(const wary_world *world, wary_pose *poses, uint32_t stride, uint32_t count) {
    WY_TRY(wy_enter(world, ACCESS_READ));
    WY_TRY(check_batch(world, poses, stride, count));
    const Scene *scene = &world->scene;
    for (uint32_t i = 0; i < count; i++) {
        if (!wy_actor_lives(scene, pose_at(poses, stride, i)->actor)) {
            return refuse_pose(world, pose_at(poses, stride, i), i);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        wary_pose *pose = (wary_pose *)pose_at(poses, stride, i);
        const Body *body = wy_body(scene, wy_id_slot(pose->actor));
        wy_store(pose->position, wy_to_host(scene, body->position));
        wy_store(pose->facing, wy_widen(body->facing));
        wy_store(pose->velocity, wy_to_host(scene, wy_widen(body->velocity)));
    }
    return WARY_OK;
}

static wary_status move_actor(wary_world *world, const Argument *arguments) {
    wary_id actor = arguments[0].id;
    const double *position = arguments[1].numbers;
    const double *facing = arguments[2].numbers;
    const double *velocity = arguments[3].numbers;
    WY_TRY(wy_check_actor(world, "actor", actor));
    wary_pose pose = {.actor = actor};
    wy_store(pose.position, position ? wy_vec(position) : (Vec3){0, 0, 0});
    wy_store(pose.facing, facing ? wy_vec(facing) : (Vec3){1, 0, 0});
    wy_store(pose.velocity, velocity ? wy_vec(velocity) : (Vec3){0, 0, 0});
    Body moved;
    WY_TRY(wy_pose_body(world, &pose, &moved));
    Body *body = &world->state.actors.bodies.items[wy_id_slot(actor)];
    body->position = position ? moved.position : body->position;
    body->facing = facing ? moved.facing : body->facing;
    body->velocity = velocity ? moved.velocity : body->velocity;
    return WARY_OK;
}

const Command wy_command_actor_move = {"wary_actor_move",
                                       ACCESS_WRITE,
                                       move_actor,
                                       {{"actor", PARAMETER_ID, 0},
                                        {"position", PARAMETER_NUMBERS, 3},
                                        {"facing", PARAMETER_NUMBERS, 3},
                                        {"velocity", PARAMETER_NUMBERS, 3}}};

wary_status wary_actor_move(wary_world *world, wary_id actor, const double position[3], const double facing[3],
                            const double velocity[3]) {
    return wy_perform(world, &wy_command_actor_move,
                      (Argument[]){{.id = actor}, {.numbers = position}, {.numbers = facing}, {.numbers = velocity}});
}
