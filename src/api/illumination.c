// The ambient light, and reading the light on actors and places.
#include "actor/light.h"
#include "api/api.h"

static wary_status set_ambient(wary_world *world, const Argument *arguments) {
    double level = arguments[0].number;
    WY_TRY(wy_check_number(world, "level", level, 0, BIG));
    wy_set_ambient(&world->state.globals, level);
    return WARY_OK;
}

const Command wy_command_world_set_ambient = {
    "wary_world_set_ambient", ACCESS_WRITE, set_ambient, {{"level", PARAMETER_NUMBER, 0}}};

wary_status wary_world_set_ambient(wary_world *world, double level) {
    return wy_perform(world, &wy_command_world_set_ambient, (Argument[]){{.number = level}});
}

double wary_world_ambient(const wary_world *world) {
    return world ? wy_ambient(&world->state.globals) : 1;
}

wary_status wary_actor_light(wary_world *world, wary_id actor, double *light) {
    WY_TRY(wy_enter(world, ACCESS_REPORT));
    WY_TRY(wy_check_actor(world, "actor", actor));
    WY_TRY(wy_need(world, light, "light"));
    WY_TRY(wy_commit_light(world));
    uint64_t unanswered = world->unanswered;
    Access before = wy_restrict(world, ACCESS_READ);
    *light = wy_light_of(&world->scene, wy_id_slot(actor), wy_body(&world->scene, wy_id_slot(actor)));
    world->scene.access = before;
    return wy_check_answered(world, unanswered);
}

wary_status wary_light_at(wary_world *world, const double *positions, double *lights, uint32_t count) {
    WY_TRY(wy_enter(world, ACCESS_REPORT));
    WY_TRY(wy_check_places(world, positions, lights, count));
    WY_TRY(wy_commit_light(world));
    uint64_t unanswered = world->unanswered;
    Access before = wy_restrict(world, ACCESS_READ);
    LightBatch batch;
    wy_light_batch_begin(&batch, &world->scene);
    for (uint32_t i = 0; i < count; i++) {
        wy_light_batch_add_place(&batch, wy_to_meters(&world->scene, positions + 3 * (size_t)i), 0, 0, &lights[i]);
    }
    wy_light_batch_end(&batch);
    world->scene.access = before;
    return wy_check_answered(world, unanswered);
}
