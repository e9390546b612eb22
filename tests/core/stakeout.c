#include "stakeout.h"

enum { PILLAR_NUMBER = 77 };

// The pillar is the door of add_door(), half way between them.
static void answer_rays(void *context, wary_ray *rays, uint32_t stride, uint32_t count) {
    (void)context;
    for (uint32_t i = 0; i < count; i++) {
        wary_ray *ray = (wary_ray *)((char *)rays + (size_t)i * stride);
        if (fabs(ray->from[2] + ray->to[2]) / 2 <= 1.05) {
            ray->transmission = ray->purpose == WARY_RAY_SOUND ? 0.5 : 0;
            ray->fraction = 0.5;
            ray->blocker = PILLAR_NUMBER;
        }
    }
}

Duel new_stakeout(const char *fields, bool host_rays) {
    Duel duel = new_duel(fields);
    if (host_rays) {
        OK(duel.world, wary_world_set_rays(duel.world, answer_rays, NULL));
    } else {
        add_door(duel.world, 5, 0, 0.5);
    }
    return duel;
}

void play_stakeout(const Duel *duel, uint32_t steps) {
    for (uint32_t i = 0; i < steps; i++) {
        uint64_t step = wary_world_steps(duel->world) + 1;
        move_to(duel->world, duel->thief, 10, 0.2 * (double)(step % 60 < 30 ? step % 60 : 60 - step % 60) - 0.05);
        if (step % 10 == 0) {
            make_noise(duel->world, duel->thief);
        }
        OK(duel->world, wary_step(duel->world, 0.1));
    }
}

Tape record_stakeout(const char *fields, bool host_rays, uint32_t steps) {
    Tape tape = {0};
    Duel duel = new_stakeout(fields, host_rays);
    wary_recording_def def = tape_def(&tape, 1);
    OK(duel.world, wary_recording_start(duel.world, &def));
    play_stakeout(&duel, steps);
    wary_world_destroy(duel.world);
    return tape;
}
