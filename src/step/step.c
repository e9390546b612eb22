// The order of a step: the clock, gathering, thinking, and the events.
#include "step/step.h"

static void count_work(Stepper *stepper, bool paused, uint64_t earlier_ways) {
    wary_counters *counters = &stepper->counters;
    *counters = stepper->turn_counters;
    counters->rays += stepper->gatherer.ray_count;
    counters->deferred = paused ? 0 : stepper->state->waiting.count;
    counters->turns_waiting = stepper->state->turns.count;
    counters->ways = wy_sound_ways_sought(stepper->scene->ground) - earlier_ways;
    for (uint32_t i = 0; i < stepper->job_count; i++) {
        const Job *job = stepper->jobs.items[i];
        counters->pairs += job->lookout.pair_count;
        counters->rays += job->lookout.ray_count + job->light_rays + job->ranker.rays;
        counters->cache_hits += job->lookout.cache_hits;
        counters->evictions += job->outbox.evictions;
    }
}

// The clock after `dt`. It carries what each sum rounds off, so it never drifts.
static Globals advanced(Globals globals, double dt) {
    double step = dt + globals.rounding;
    double end = wy_max(globals.now + step, globals.now);
    if (dt > 0) {
        globals.rounding = step - (end - globals.now);
    }
    if (dt > 0 && end > globals.now) {
        globals.previous_time = globals.now;
        globals.now = end;
        globals.steps++;
    }
    return globals;
}

void wy_rest(Stepper *stepper) {
    const Globals *globals = &stepper->state->globals;
    stepper->scene->span = (Span){globals->now, globals->now, globals->previous_time, globals->steps};
    stepper->scene->grid_is_fresh = false;
    stepper->scene->lights = NULL;
}

void wy_stepper_reset(Stepper *stepper) {
    wy_drop_events(stepper);
    stepper->counters = (wary_counters){0};
    stepper->travel.everything_moved = true;
    wy_rest(stepper);
}

StepOutcome wy_step(Stepper *stepper, double dt) {
    State *state = stepper->state;
    Span *span = &stepper->scene->span;
    span->end = advanced(state->globals, dt).now;
    span->previous_start = state->globals.steps > 0 ? state->globals.previous_time : span->start - dt;
    bool paused = span->end == span->start;
    uint64_t earlier_ways = wy_sound_ways_sought(stepper->scene->ground);
    if (!wy_gather(stepper)) {
        return STEP_REFUSED;
    }

    if (stepper->events.count > 0) {
        wy_drop_events(stepper);
    }
    state->globals = advanced(state->globals, dt);
    if (state->globals.review & REVIEW_REMOVALS) {
        wy_relations_prune(stepper->scene);
    }
    bool owes_review = (state->globals.review & REVIEW_EVIDENCE) && !wy_review_evidence(stepper->scene, &stepper->keys);
    bool fits = wy_think(stepper) && !owes_review;
    state->globals.review = owes_review ? REVIEW_EVIDENCE : 0;
    memset(state->globals.marks, 0, sizeof state->globals.marks);
    if (!paused) {
        stepper->travel.everything_moved = false;
        state->reported.noises.count = state->reported.reports.count = 0;
        wy_scents_fade(&state->reported.scents, span->end);
    }
    count_work(stepper, paused, earlier_ways);
    fits &= wy_publish_events(stepper);
    // An observer that found no memory gives its events about them in the next step.
    state->departed.count = fits ? 0 : state->departed.count;
    wy_release_after_bursts(stepper, dt);
    return fits ? STEP_DONE : STEP_PARTIAL;
}
