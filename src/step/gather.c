// The first half of a step: who is due, the grid, custom senses, stimuli and sightings.
#include "step/step.h"

#include <string.h>

// Observers look in batches, whose pairs and rays stay in the cache.
enum { BATCH = GRID_BATCH };

enum { BODIES_AHEAD = 24 };

static void schedule_job(void *context, uint32_t index) {
    Stepper *stepper = context;
    const Scene *scene = stepper->scene;
    const Job *job = stepper->jobs.items[index];
    const Layers layers = stepper->layers; // copies, which the stores below cannot alias
    const Body *bodies = scene->actors->bodies.items;
    GridPoint *points = stepper->points.items;
    uint16_t *due = stepper->due.items;
    for (uint32_t slot = job->first_slot, end = job->end_slot; slot < end; slot++) {
        const Body *body = &bodies[slot];
        WY_PREFETCH(slot + BODIES_AHEAD < end ? body + BODIES_AHEAD : body);
        bool vacant = body->point_count == 0;
        points[slot] = (GridPoint){wy_narrow(body->position), vacant ? GRID_ABSENT : wy_layer_of(&layers, body)};
        const Profile *profile = body->profile ? wy_profile_of(scene, body) : NULL;
        due[slot] = (uint16_t)(profile ? wy_senses_due(scene, profile, body, wy_checked_senses(profile)) : 0);
    }
}

// A sense with a pair that the budget deferred looks again at once, due or not.
static void schedule_waiting(Stepper *stepper) {
    const Scene *scene = stepper->scene;
    for (uint32_t i = 0; i < stepper->state->waiting.count; i++) {
        SortKey pair = stepper->state->waiting.items[i];
        uint64_t slot = pair.first >> 32;
        const Body *body = slot < scene->actors->bodies.count ? wy_body(scene, (uint32_t)slot) : NULL;
        if (body && body->profile && wy_sense_is_on(body, pair.second)) {
            stepper->due.items[slot] |= (uint16_t)(1U << pair.second & wy_looking_senses(wy_profile_of(scene, body)));
        }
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

static uint32_t called_senses(const Profile *profile) {
    uint32_t called = 0;
    for (uint32_t custom = profile->senses_of_type[WARY_SENSE_CUSTOM]; custom; custom &= custom - 1) {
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
    Access before = scene->access;
    stepper->scene->access = ACCESS_REPORT;
    for (uint32_t slot = 0; any && slot < scene->actors->bodies.count; slot++) {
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
    }
    Gatherer *gatherer = &stepper->gatherer;
    gatherer->scene = stepper->scene;
    gatherer->reported = reported;
    gatherer->stimuli.count = 0;
    bool fits = true;
    for (int32_t type = 0; fits && wy_sense_type_words[type]; type++) {
        fits = !wy_sense_type(type)->gather || wy_sense_type(type)->gather(gatherer);
    }
    return fits && sort_stimuli(stepper);
}

// A budget must see every pair before any ray, and the host's rays are cast in big batches on the calling thread.
static bool casts_later(const Stepper *stepper) {
    return stepper->state->globals.ray_budget > 0 || stepper->scene->host_rays;
}

// Lists the job's share of the observers that are due, in the grid's order, with a batch of padding after them.
static bool list_due(Stepper *stepper, uint32_t index) {
    Job *job = stepper->jobs.items[index];
    uint32_t count;
    const uint32_t *order = wy_grid_order(stepper->scene->grid, &count);
    uint32_t first = (uint32_t)((uint64_t)count * index / stepper->job_count);
    uint32_t end = (uint32_t)((uint64_t)count * (index + 1) / stepper->job_count);
    job->looking.count = 0;
    if (!WY_RESERVE(wy_allocator(stepper->scene), job->looking, end - first + BATCH)) {
        return false;
    }
    const uint16_t *due = stepper->due.items;
    Due *next = job->looking.items;
    for (uint32_t i = first; i < end; i++) {
        uint32_t senses = due[order[i]];
        *next = (Due){order[i], senses};
        next += senses != 0;
    }
    memset(next, 0, BATCH * sizeof *next);
    job->looking.count = (uint32_t)(next - job->looking.items);
    return true;
}

static void look_job(void *context, uint32_t index) {
    Stepper *stepper = context;
    Job *job = stepper->jobs.items[index];
    Looker *looker = &job->looker;
    looker->scene = stepper->scene;
    looker->layers = &stepper->layers;
    looker->hints = stepper->hints.items;
    looker->names_actors = stepper->scene->host_rays || wy_level_has_owners(stepper->scene->level);
    looker->sightings.count = looker->resolved = looker->rays.count = 0;

    bool fits = list_due(stepper, index);
    for (uint32_t done = 0; fits && done < job->looking.count; done += BATCH) {
        uint32_t left = job->looking.count - done;
        fits = wy_find_pairs(looker, &job->looking.items[done], left < BATCH ? left : BATCH) &&
               (casts_later(stepper) || wy_resolve_pairs(looker));
    }
    job->outbox.out_of_memory |= !fits || !(casts_later(stepper) || wy_sort_sightings(looker));
}

static void cast_job(void *context, uint32_t index) {
    Job *job = ((Stepper *)context)->jobs.items[index];
    job->outbox.out_of_memory |= !wy_resolve_pairs(&job->looker) || !wy_sort_sightings(&job->looker);
}

static bool look(Stepper *stepper) {
    Rationer *rationer = &stepper->rationer;
    wy_run_jobs(stepper, look_job);
    rationer->lookers = stepper->lookers.items;
    rationer->looker_count = stepper->job_count;
    rationer->waiting = &stepper->state->waiting;
    rationer->still_waiting.count = 0;
    if (wy_jobs_failed(stepper) ||
        (stepper->state->globals.ray_budget > 0 && !wy_ration_rays(stepper->scene, rationer))) {
        return false;
    }
    if (stepper->scene->host_rays) {
        for (uint32_t i = 0; i < stepper->job_count; i++) {
            cast_job(stepper, i);
        }
    } else if (casts_later(stepper)) {
        wy_run_jobs(stepper, cast_job);
    }
    if (wy_jobs_failed(stepper)) {
        return false;
    }
    Waiting waited = stepper->state->waiting;
    stepper->state->waiting = rationer->still_waiting;
    rationer->still_waiting = waited;
    return true;
}

bool wy_build_grid(Stepper *stepper) {
    Scene *scene = stepper->scene;
    if (!wy_prepare_jobs(stepper)) {
        return false;
    }
    stepper->layers = wy_choose_layers(scene);
    wy_run_jobs(stepper, schedule_job);
    scene->grid_is_fresh =
        wy_grid_build(scene->grid, stepper->points.items, scene->actors->bodies.count, typical_range(scene));
    return scene->grid_is_fresh;
}

bool wy_gather(Stepper *stepper) {
    stepper->stimuli.count = 0;
    stepper->looked = false;
    if (stepper->scene->span.start == stepper->scene->span.end) {
        return wy_prepare_jobs(stepper);
    }
    if (!wy_build_grid(stepper)) {
        return false;
    }
    schedule_waiting(stepper);
    // Once custom senses have run, the step must go on. Without sightings, every contact keeps its last result.
    call_custom_senses(stepper);
    stepper->looked = gather_stimuli(stepper) && look(stepper);
    stepper->jobs.items[0]->outbox.out_of_memory |= !stepper->looked;
    return true;
}
