// The light on the targets that someone is looking at, worked out once for each.
#include "actor/light.h"
#include "step/step.h"

static const double NOT_NEEDED = -1;

static void frame_job(void *context, uint32_t index) {
    Job *job = ((Stepper *)context)->jobs.items[index];
    for (uint32_t i = 0; i < job->run_count && !job->outbox.out_of_memory; i++) {
        job->outbox.out_of_memory = !wy_frame_targets(&job->lookout, job->runs[i].first, job->runs[i].end);
    }
}

static bool clear_lights(Stepper *stepper) {
    uint32_t slots = stepper->state->actors.bodies.count;
    for (uint32_t i = 0; i < stepper->lit_targets.count; i++) {
        stepper->lights.items[stepper->lit_targets.items[i]] = NOT_NEEDED;
    }
    stepper->lit_targets.count = 0;
    const Allocator *allocator = wy_allocator(stepper->scene);
    if (!WY_RESERVE(allocator, stepper->lights, slots + 1) || !WY_RESERVE(allocator, stepper->lit_targets, slots)) {
        return false;
    }
    while (stepper->lights.count < slots) {
        stepper->lights.items[stepper->lights.count++] = NOT_NEEDED;
    }
    return true;
}

static void list_targets(Stepper *stepper) {
    for (uint32_t i = 0; i < stepper->job_count; i++) {
        const Lookout *lookout = &stepper->jobs.items[i]->lookout;
        for (uint32_t n = 0; n < lookout->framed.count; n++) {
            const FramedTarget *framed = &lookout->framed.items[n];
            if (framed->needs_light && stepper->lights.items[framed->target] == NOT_NEEDED) {
                stepper->lights.items[framed->target] = 0;
                stepper->lit_targets.items[stepper->lit_targets.count++] = framed->target;
            }
        }
    }
}

static void light_job(void *context, uint32_t index) {
    Stepper *stepper = context;
    uint64_t count = stepper->lit_targets.count;
    LightBatch batch;
    wy_light_batch_begin(&batch, stepper->scene);
    for (uint64_t i = count * index / stepper->job_count; i < count * (index + 1) / stepper->job_count; i++) {
        uint32_t slot = stepper->lit_targets.items[i];
        wy_light_batch_add_body(&batch, slot, wy_body(stepper->scene, slot), &stepper->lights.items[slot]);
    }
    wy_light_batch_end(&batch);
    stepper->jobs.items[index]->light_rays = batch.rays_cast;
}

bool wy_light_targets(Stepper *stepper) {
    wy_run_jobs(stepper, frame_job);
    if (wy_jobs_failed(stepper) || !clear_lights(stepper)) {
        return false;
    }
    list_targets(stepper);
    wy_run_ray_jobs(stepper, light_job);
    stepper->scene->lights = stepper->lights.items;
    return true;
}
