// The first half of a step: custom senses, stimuli, and sightings where all are needed at once.
#include "step/step.h"

// A sense with a pair that the budget deferred looks again at once, due or not.
static void schedule_waiting(Stepper *stepper) {
    const Scene *scene = stepper->scene;
    for (uint32_t i = 0; i < stepper->state->waiting.count; i++) {
        SortKey pair = stepper->state->waiting.items[i];
        uint64_t slot = pair.first >> 32;
        bool is_idle = slot < scene->actors->bodies.count && !(stepper->due.items[slot] >> pair.second & 1);
        const Body *body = is_idle ? wy_body(scene, (uint32_t)slot) : NULL;
        if (body && body->profile && wy_sense_is_on(body, pair.second)) {
            stepper->due.items[slot] |= (uint16_t)(1U << pair.second & wy_looking_senses(wy_profile_of(scene, body)));
        }
    }
}

static uint32_t called_senses(const Profile *profile) {
    uint32_t called = 0;
    for (uint32_t custom = profile->senses_with[TRAIT_HOSTED]; custom; custom &= custom - 1) {
        called |= (uint32_t)profile->senses[wy_lowest_bit(custom)].function->registered << wy_lowest_bit(custom);
    }
    return called;
}

static void call_custom_senses(Stepper *stepper) {
    const Scene *scene = stepper->scene;
    bool any = false;
    for (uint32_t i = 0; i < scene->profiles.count; i++) {
        any |= scene->profiles.items[i].users > 0 && called_senses(scene->profiles.items[i].profile);
    }
    if (!any) {
        return;
    }
    Access before = scene->access;
    stepper->scene->access = ACCESS_REPORT;
    WY_EACH_USED(slot, &scene->actors->ids) {
        const Body *body = wy_body(scene, slot);
        const Profile *profile = body->profile ? wy_profile_of(scene, body) : NULL;
        for (uint32_t due = profile ? wy_senses_due(scene, profile, body, called_senses(profile)) : 0; due;
             due &= due - 1) {
            const Sense *sense = &profile->senses[wy_lowest_bit(due)];
            sense->function->call.sense(sense->function->context, scene->world, wy_actor_id(scene, slot), sense->name);
        }
    }
    stepper->scene->access = before;
}

static bool sort_stimuli(Stepper *stepper) {
    const Allocator *allocator = wy_allocator(stepper->scene);
    const Stimuli *gathered = &stepper->gatherer.stimuli;
    stepper->keys.count = 0;
    if (!WY_RESERVE(allocator, stepper->keys, gathered->count) ||
        !WY_RESERVE(allocator, stepper->stimuli, gathered->count)) {
        return false;
    }
    for (uint32_t i = 0; i < gathered->count; i++) {
        stepper->keys.items[i] = (SortKey){gathered->items[i].observer, gathered->items[i].order, i};
    }
    wy_sort(stepper->keys.items, gathered->count);
    for (uint32_t i = 0; i < gathered->count; i++) {
        stepper->stimuli.items[i] = gathered->items[stepper->keys.items[i].index];
    }
    stepper->stimuli.count = gathered->count;
    return true;
}

static bool gather_stimuli(Stepper *stepper) {
    Reported *reported = &stepper->state->reported;
    for (uint32_t i = 0; i < reported->noises.count; i++) {
        wy_noise_follow(stepper->scene, &reported->noises.items[i]);
        wy_update_latest_noise(stepper->scene, &reported->noises.items[i]);
    }
    Gatherer *gatherer = &stepper->gatherer;
    gatherer->scene = stepper->scene;
    gatherer->reported = reported;
    gatherer->due = stepper->due.items;
    gatherer->stimuli.count = 0;
    bool fits = true;
    for (int32_t type = 0; fits && type < SENSE_TYPE_COUNT; type++) {
        fits = !wy_sense_type(type)->gather || wy_sense_type(type)->gather(gatherer);
    }
    return fits && sort_stimuli(stepper);
}

// Whether a sense that looks may leave out a step.
static bool any_looks_now_and_then(const Scene *scene) {
    bool any = false;
    for (uint32_t i = 0; i < scene->profiles.count; i++) {
        const ProfileSlot *slot = &scene->profiles.items[i];
        any |= slot->users > 0 && (slot->profile->periodic_senses & wy_looking_senses(slot->profile));
    }
    return any;
}

static bool begin_looking(Stepper *stepper) {
    bool has_idle_pairs = any_looks_now_and_then(stepper->scene);
    bool fits = true;
    wy_add_level_changes(stepper->scene, &stepper->travel, &stepper->slots);
    for (uint32_t i = 0; i < stepper->job_count; i++) {
        Lookout *lookout = &stepper->jobs.items[i]->lookout;
        lookout->scene = stepper->scene;
        lookout->points = stepper->points.items;
        lookout->travel = &stepper->travel;
        lookout->due = stepper->due.items;
        lookout->has_idle_pairs = has_idle_pairs;
        fits &= wy_lookout_begin(lookout);
    }
    return fits;
}

static void find_job(void *context, uint32_t index) {
    Job *job = ((Stepper *)context)->jobs.items[index];
    for (uint32_t i = 0; i < job->run_count && !job->outbox.out_of_memory; i++) {
        job->outbox.out_of_memory = !wy_find_sightings(&job->lookout, job->runs[i].first, job->runs[i].end);
    }
}

static void cast_job(void *context, uint32_t index) {
    Job *job = ((Stepper *)context)->jobs.items[index];
    job->outbox.out_of_memory |= !wy_resolve_sightings(&job->lookout);
}

static bool look_beforehand(Stepper *stepper) {
    State *state = stepper->state;
    RayBudget *budget = &stepper->budget;
    wy_run_jobs(stepper, find_job);
    budget->lookouts = stepper->lookouts.items;
    budget->lookout_count = stepper->job_count;
    budget->waiting = &state->waiting;
    budget->still_waiting.count = 0;
    if (wy_jobs_failed(stepper) || (state->globals.ray_budget > 0 && !wy_apply_ray_budget(stepper->scene, budget))) {
        return false;
    }
    wy_run_ray_jobs(stepper, cast_job);
    if (wy_jobs_failed(stepper)) {
        return false;
    }
    Waiting waited = state->waiting;
    state->waiting = budget->still_waiting;
    budget->still_waiting = waited;
    return true;
}

// A budget must see every pair before any ray. The host's rays and functions are called on its own thread, apart from
// the jobs.
static Looking look(Stepper *stepper) {
    const Scene *scene = stepper->scene;
    if (!begin_looking(stepper) || (scene->light_varies && !wy_light_targets(stepper))) {
        return LOOKING_NOT_AT_ALL;
    }
    if (scene->globals->ray_budget > 0 || scene->host_rays || wy_any_calls_host(scene)) {
        return look_beforehand(stepper) ? LOOKING_BEFOREHAND : LOOKING_NOT_AT_ALL;
    }
    stepper->state->waiting.count = 0;
    return LOOKING_IN_BATCHES;
}

bool wy_gather(Stepper *stepper) {
    stepper->stimuli.count = 0;
    stepper->looking = LOOKING_NOT_AT_ALL;
    if (stepper->scene->span.start == stepper->scene->span.end) {
        return wy_prepare_jobs(stepper);
    }
    if (!wy_build_grid(stepper)) {
        return false;
    }
    schedule_waiting(stepper);
    // Once custom senses have run, the step must go on. Without sightings, every contact keeps its last result.
    call_custom_senses(stepper);
    stepper->looking = gather_stimuli(stepper) ? look(stepper) : LOOKING_NOT_AT_ALL;
    stepper->jobs.items[0]->outbox.out_of_memory |= stepper->looking == LOOKING_NOT_AT_ALL;
    return true;
}
