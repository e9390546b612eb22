// One pass over the actors, at the start of a step: who is due, who has moved, and where each goes in the grid.
#include "step/step.h"

enum { BODIES_AHEAD = 24 };

static void schedule_run(Stepper *stepper, Job *job, SlotRun run) {
    const Scene *scene = stepper->scene;
    uint32_t slots = scene->actors->bodies.count;
    const Layers layers = stepper->layers; // copies, which the stores below cannot alias
    Travel travel = stepper->travel;
    const Body *bodies = scene->actors->bodies.items;
    GridPoint *points = stepper->points.items;
    uint16_t *due = stepper->due.items;
    for (uint32_t slot = run.first; slot < run.end; slot++) {
        const Body *body = &bodies[slot];
        WY_PREFETCH(slot + BODIES_AHEAD < slots ? body + BODIES_AHEAD : body);
        GridPoint point = {wy_narrow(body->position), GRID_ABSENT};
        if (body->point_count > 0) {
            point.layer = wy_layer_of(&layers, body);
            wy_add_move(scene, &travel, slot, points[slot].position, point.position, &job->sizes);
        }
        points[slot] = point;
        const Profile *profile = body->profile ? wy_profile_of(scene, body) : NULL;
        due[slot] = (uint16_t)(profile ? wy_senses_due(scene, profile, body, wy_checked_senses(profile)) : 0);
    }
}

static void schedule_job(void *context, uint32_t index) {
    Stepper *stepper = context;
    Job *job = stepper->jobs.items[index];
    for (uint32_t i = 0; i < job->run_count; i++) {
        schedule_run(stepper, job, job->runs[i]);
    }
}

// The range that most observers have, which sizes the grid's cells.
static double typical_range(const Scene *scene) {
    double inverse_sum = 0;
    double users = 0;
    for (uint32_t i = 0; i < scene->profiles.count; i++) {
        const ProfileSlot *slot = &scene->profiles.items[i];
        if (slot->users > 0) {
            inverse_sum += slot->users / sqrt(wy_max(slot->profile->longest_range, 1));
            users += slot->users;
        }
    }
    return users > 0 ? users * users / (inverse_sum * inverse_sum) : 30;
}

bool wy_build_grid(Stepper *stepper) {
    Scene *scene = stepper->scene;
    if (!wy_prepare_jobs(stepper)) {
        return false;
    }
    stepper->layers = wy_choose_layers(scene, stepper->runs.items, stepper->runs.count);
    wy_run_jobs(stepper, schedule_job);
    for (uint32_t i = 0; i < stepper->job_count; i++) {
        wy_merge_sizes(&stepper->travel.sizes, &stepper->jobs.items[i]->sizes);
    }
    scene->grid_is_fresh = wy_grid_build(scene->grid, stepper->points.items, stepper->runs.items, stepper->runs.count,
                                         typical_range(scene));
    return scene->grid_is_fresh;
}
