// Sharing a step out among jobs, each of which owns whole shards.
#include "step/step.h"

// A few jobs a thread even out the load.
enum { JOBS_PER_THREAD = 8 };

void wy_run_jobs(Stepper *stepper, wary_job_fn *function) {
    if (stepper->job_count == 1) {
        function(stepper, 0);
    } else {
        stepper->scheduler(stepper->scheduler_context, function, stepper, stepper->job_count);
    }
}

void wy_run_ray_jobs(Stepper *stepper, wary_job_fn *function) {
    if (!stepper->scene->host_rays) {
        wy_run_jobs(stepper, function);
        return;
    }
    for (uint32_t i = 0; i < stepper->job_count; i++) {
        function(stepper, i);
    }
}

bool wy_jobs_failed(const Stepper *stepper) {
    bool failed = false;
    for (uint32_t i = 0; i < stepper->job_count; i++) {
        failed |= stepper->jobs.items[i]->outbox.out_of_memory;
    }
    return failed;
}

// NOLINTBEGIN(bugprone-sizeof-expression): the items are pointers
static bool add_job(const Allocator *allocator, Stepper *stepper) {
    bool fits = WY_RESERVE_MORE(allocator, stepper->jobs, 1) && WY_RESERVE_MORE(allocator, stepper->lookouts, 1);
    Job *job = fits ? wy_allocate_zeroed(allocator, sizeof *job) : NULL;
    if (job) {
        stepper->jobs.items[stepper->jobs.count++] = job;
        stepper->lookouts.items[stepper->lookouts.count++] = &job->lookout;
    }
    return job != NULL;
}
// NOLINTEND(bugprone-sizeof-expression)

static bool list_runs(const Allocator *allocator, Stepper *stepper) {
    stepper->runs.count = 0;
    for (SlotRun run = {0}; wy_ids_next_run(&stepper->state->actors.ids, SHARD_SLOTS, &run);) {
        if (!WY_RESERVE_MORE(allocator, stepper->runs, 1)) {
            return false;
        }
        stepper->runs.items[stepper->runs.count++] = run;
    }
    return true;
}

bool wy_prepare_jobs(Stepper *stepper) {
    const Allocator *allocator = wy_allocator(stepper->scene);
    uint32_t slots = stepper->state->actors.bodies.count;
    uint32_t shards = slots > 0 ? wy_shards_for(slots) : 1;
    bool is_shared = stepper->threads > 1 && stepper->state->actors.ids.used_count > SHARD_SLOTS;
    uint32_t wanted = is_shared ? stepper->threads * JOBS_PER_THREAD : 1;
    uint32_t shards_per_job = (shards + wanted - 1) / wanted;
    uint32_t job_count = (shards + shards_per_job - 1) / shards_per_job;
    bool fits = WY_RESERVE(allocator, stepper->due, slots) && WY_RESERVE(allocator, stepper->points, slots) &&
                wy_travel_reserve(allocator, &stepper->travel, slots) && list_runs(allocator, stepper);
    while (fits && stepper->jobs.count < job_count) {
        fits = add_job(allocator, stepper);
    }
    if (!fits) {
        return false;
    }
    while (stepper->points.count < slots) {
        stepper->points.items[stepper->points.count++] = (GridPoint){.layer = GRID_ABSENT};
        stepper->due.items[stepper->due.count++] = 0;
    }
    // A job that has been out of use has not watched the odometers.
    for (uint32_t i = stepper->job_count; i < job_count; i++) {
        stepper->jobs.items[i]->lookout.pairs.count = 0;
    }
    stepper->job_count = job_count;
    stepper->slots_per_job = shards_per_job * SHARD_SLOTS;
    for (uint32_t i = 0, next = 0; i < job_count; i++) {
        Job *job = stepper->jobs.items[i];
        job->runs = next < stepper->runs.count ? &stepper->runs.items[next] : NULL;
        job->run_count = 0;
        for (; next < stepper->runs.count && stepper->runs.items[next].first / stepper->slots_per_job == i; next++) {
            job->run_count++;
        }
        job->outbox = (Outbox){.events = &job->events};
        job->light_rays = job->ranker.rays = job->lookout.pair_count = job->lookout.ray_count =
            job->lookout.cache_hits = 0;
    }
    stepper->gatherer.ray_count = 0;
    return true;
}

bool wy_any_calls_host(const Scene *scene) {
    bool any = false;
    for (uint32_t i = 0; i < scene->profiles.count; i++) {
        any |= scene->profiles.items[i].users > 0 && scene->profiles.items[i].profile->calls_host;
    }
    return any;
}
