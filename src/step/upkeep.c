// Giving back the memory that steps keep. Arrays never shrink within a step, so that a steady game does not allocate.
#include "step/step.h"

// A burst is over once steps have held at most a quarter of its peak for two seconds. A small one is not worth undoing.
enum { LEAST_BURST = 8192, CALM_SHARE = 4, CALM_SECONDS = 2 };

// Events come unevenly, so arrays that grew again from nothing would go on growing for a long time. If memory runs out
// here, the next step asks again.
static void reserve_events(const Allocator *allocator, Stepper *stepper, uint64_t count) {
    // NOLINTBEGIN(bugprone-sizeof-expression): the items are pointers
    bool fits = WY_RESERVE(allocator, stepper->events, count) && WY_RESERVE(allocator, stepper->unsorted, count) &&
                WY_RESERVE(allocator, stepper->keys, count);
    // NOLINTEND(bugprone-sizeof-expression)
    for (uint32_t i = 0; fits && i < stepper->job_count; i++) {
        fits = WY_RESERVE(allocator, stepper->jobs.items[i]->events, count / stepper->job_count);
    }
}

// The host may still read the latest step's events, so they move to a block of their own size.
static void release_events(const Allocator *allocator, Stepper *stepper) {
    Events kept = {0};
    if (wy_events_are_held_back(stepper) || !WY_RESERVE(allocator, kept, stepper->events.count)) {
        return;
    }
    for (; kept.count < stepper->events.count; kept.count++) {
        kept.items[kept.count] = *stepper->events.items[kept.count];
        stepper->events.items[kept.count] = &kept.items[kept.count];
    }
    WY_RELEASE(allocator, stepper->direct);
    stepper->direct = kept;
    for (uint32_t i = 0; i < stepper->jobs.count; i++) {
        WY_RELEASE(allocator, stepper->jobs.items[i]->events);
    }
    WY_SHRINK(allocator, stepper->events); // NOLINT(bugprone-sizeof-expression): the items are pointers
    WY_SHRINK(allocator, stepper->state->pending);
    WY_SHRINK(allocator, stepper->state->departed);
    WY_RELEASE(allocator, stepper->unsorted);
    WY_RELEASE(allocator, stepper->keys);
    reserve_events(allocator, stepper, 2 * stepper->bursts[LOAD_EVENTS].calm_peak);
}

static void release_stimuli(const Allocator *allocator, Stepper *stepper) {
    Gatherer *gatherer = &stepper->gatherer;
    WY_RELEASE(allocator, gatherer->stimuli);
    WY_RELEASE(allocator, gatherer->nearby);
    WY_RELEASE(allocator, gatherer->askers);
    WY_RELEASE(allocator, gatherer->keys);
    WY_RELEASE(allocator, gatherer->place_checks);
    WY_RELEASE(allocator, gatherer->rays);
    WY_RELEASE(allocator, gatherer->staging);
    WY_RELEASE(allocator, gatherer->ways);
    WY_RELEASE(allocator, gatherer->listenings);
    WY_RELEASE(allocator, stepper->stimuli);
    WY_RELEASE(allocator, stepper->keys);
}

static void release_pairs(const Allocator *allocator, Stepper *stepper) {
    for (uint32_t i = 0; i < stepper->jobs.count; i++) {
        wy_lookout_free(allocator, &stepper->jobs.items[i]->lookout);
        WY_RELEASE(allocator, stepper->jobs.items[i]->newcomers);
    }
    wy_ray_budget_free(allocator, &stepper->budget);
}

static void release(Stepper *stepper, Load load) {
    const Allocator *allocator = wy_allocator(stepper->scene);
    State *state = stepper->state;
    switch (load) {
    case LOAD_EVENTS:
        release_events(allocator, stepper);
        break;
    case LOAD_STIMULI:
        release_stimuli(allocator, stepper);
        WY_SHRINK(allocator, state->reported.noises);
        WY_SHRINK(allocator, state->reported.reports);
        break;
    case LOAD_PAIRS:
        release_pairs(allocator, stepper);
        WY_SHRINK(allocator, state->waiting);
        break;
    case LOAD_MAIL:
        wy_mail_trim(allocator, &state->mail);
        break;
    default:
        wy_scents_trim(stepper->scene, &state->reported.scents);
    }
    stepper->bursts[load] = (Burst){0};
}

void wy_release_after_bursts(Stepper *stepper, double dt) {
    const uint64_t items[LOAD_KINDS] = {[LOAD_EVENTS] = stepper->events.count,
                                        [LOAD_STIMULI] = stepper->stimuli.count + stepper->gatherer.ray_count,
                                        [LOAD_PAIRS] = stepper->counters.pairs,
                                        [LOAD_MAIL] = stepper->state->mail.recipients.count,
                                        [LOAD_SCENTS] = wy_scent_count(&stepper->state->reported.scents)};
    for (int load = 0; load < LOAD_KINDS; load++) {
        Burst *burst = &stepper->bursts[load];
        burst->peak = items[load] > burst->peak ? items[load] : burst->peak;
        bool is_calm = items[load] <= burst->peak / CALM_SHARE;
        burst->calm_seconds = is_calm ? burst->calm_seconds + dt : 0;
        burst->calm_peak = !is_calm ? 0 : items[load] > burst->calm_peak ? items[load] : burst->calm_peak;
        if (burst->peak >= LEAST_BURST && burst->calm_seconds >= CALM_SECONDS) {
            release(stepper, (Load)load);
        }
    }
}

// What is sized by the number of actors.
static void release_by_slot(const Allocator *allocator, Stepper *stepper) {
    for (uint32_t i = 0; i < stepper->jobs.count; i++) {
        wy_ranker_free(allocator, &stepper->jobs.items[i]->ranker);
    }
    wy_travel_free(allocator, &stepper->travel);
    wy_audience_free(allocator, &stepper->audience);
    wy_claims_free(allocator, &stepper->claims);
    wy_search_scratch_free(allocator, &stepper->search_scratch);
    wy_siting_free(allocator, &stepper->siting);
    WY_RELEASE(allocator, stepper->runs);
    WY_RELEASE(allocator, stepper->due);
    WY_RELEASE(allocator, stepper->points);
    WY_RELEASE(allocator, stepper->lights);
    WY_RELEASE(allocator, stepper->lit_targets);
    WY_RELEASE(allocator, stepper->slots);
}

void wy_stepper_trim(Stepper *stepper) {
    for (int load = 0; load < LOAD_KINDS; load++) {
        stepper->bursts[load].calm_peak = 0;
        release(stepper, (Load)load);
    }
    release_by_slot(wy_allocator(stepper->scene), stepper);
    wy_searches_trim(wy_allocator(stepper->scene), &stepper->state->searches);
    WY_SHRINK(wy_allocator(stepper->scene), stepper->state->turns);
    wy_grid_clear(stepper->scene->grid);
    stepper->travel.everything_moved = true;
}

void wy_stepper_free(const Allocator *allocator, Stepper *stepper) {
    release_stimuli(allocator, stepper);
    release_pairs(allocator, stepper);
    release_by_slot(allocator, stepper);
    for (uint32_t i = 0; i < stepper->jobs.count; i++) {
        WY_RELEASE(allocator, stepper->jobs.items[i]->events);
        wy_free(allocator, stepper->jobs.items[i]);
    }
    WY_RELEASE(allocator, stepper->jobs);
    WY_RELEASE(allocator, stepper->lookouts);
    WY_RELEASE(allocator, stepper->unsorted);
    WY_RELEASE(allocator, stepper->direct);
    WY_RELEASE(allocator, stepper->events);
}
