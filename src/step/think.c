// The second half of a step. An observer that perceives nothing, has no turning point in the step and whose selectors
// rest is passed over.
#include "mind/prefetch.h"
#include "step/step.h"

enum Phase {
    PERCEIVE = 1, // at the start of the step
    CONCLUDE = 2  // to its end: meters, then selectors
};

enum { MOST_IN_BATCH = 256 };

// One job's way through its observers, a batch at a time.
typedef struct Pass {
    const Stepper *stepper;
    Job *job;
    bool host_callers; // which observers it is for
    bool has_looked;   // the batch has; otherwise its contacts keep their last results
    uint32_t next_sighting, next_stimulus;
} Pass;

static Percepts percepts_for(Pass *pass, uint32_t slot) {
    const Sightings *sightings = &pass->job->lookout.sightings;
    const Stimuli *stimuli = &pass->stepper->stimuli;
    Percepts percepts = {.due = pass->has_looked ? pass->stepper->due.items[slot] : 0,
                         .reported = &pass->stepper->state->reported,
                         .newcomers = &pass->job->newcomers};
    uint32_t next = pass->next_sighting;
    while (pass->has_looked && next < sightings->count && sightings->items[next].observer == slot) {
        next++;
    }
    percepts.sighting_count = next - pass->next_sighting;
    percepts.sightings = percepts.sighting_count > 0 ? &sightings->items[pass->next_sighting] : NULL;
    pass->next_sighting = next;
    for (; pass->next_stimulus < stimuli->count && stimuli->items[pass->next_stimulus].observer == slot;
         pass->next_stimulus++) {
        percepts.stimuli = percepts.stimulus_count++ == 0 ? &stimuli->items[pass->next_stimulus] : percepts.stimuli;
    }
    return percepts;
}

static void perceive(const Mind *mind, const Percepts *percepts) {
    const Span *span = &mind->scene->span;
    Observer *observer = mind->observer;
    wy_mind_advance(mind, span->start);
    uint32_t review = mind->scene->globals->review | (observer->flags & OBSERVER_REVIEW ? REVIEW_OWN : 0U);
    if (review & ~(uint32_t)REVIEW_ATTRIBUTES) {
        wy_mind_review(mind, review, span->start);
        observer->flags &= ~(uint32_t)OBSERVER_REVIEW;
    }
    wy_perceive(mind, percepts, span->start);
    if ((observer->flags & OBSERVER_FOLLOWING) && span->end > span->start) {
        wy_follow_records(mind, span->start);
    }
}

static bool conclude(Job *job, const Mind *mind) {
    wy_mind_advance(mind, mind->scene->span.end);
    if (!(mind->observer->flags & OBSERVER_CHOOSING)) {
        return true;
    }
    bool fits = wy_ranker_reserve(wy_allocator(mind->scene), &job->ranker, mind->records->count);
    if (fits) {
        wy_run_selectors(mind, &job->ranker);
    }
    return fits;
}

static void think_for(Pass *pass, uint32_t slot) {
    const Scene *scene = pass->stepper->scene;
    Job *job = pass->job;
    uint32_t phases = pass->stepper->phases;
    Percepts percepts = phases & PERCEIVE ? percepts_for(pass, slot) : (Percepts){0};
    if (!wy_body(scene, slot)->profile) {
        return;
    }
    Mind mind = wy_mind_open(scene, slot, &job->outbox);
    if (mind.profile->calls_host != pass->host_callers) {
        return;
    }
    bool fits = wy_mind_reserve(&mind, percepts.sighting_count + percepts.stimulus_count) &&
                WY_RESERVE(wy_allocator(scene), job->newcomers, percepts.sighting_count);
    if (fits && (phases & PERCEIVE)) {
        perceive(&mind, &percepts);
    } else if (phases & PERCEIVE) {
        mind.observer->flags |= OBSERVER_REVIEW;
    }
    if (fits && (phases & CONCLUDE)) {
        fits = conclude(job, &mind);
    } else if (fits) {
        wy_mind_advance(&mind, scene->span.start);
    }
    if (!fits) {
        wy_note_changes(mind.observer, EVERY_PLACE);
        job->outbox.out_of_memory = true;
    }
}

// Marks those in the batch who have sightings or stimuli.
static void mark_news(const Pass *pass, uint32_t first, uint32_t end, bool has_news[MOST_IN_BATCH]) {
    const Sightings *sightings = &pass->job->lookout.sightings;
    for (uint32_t i = pass->next_sighting;
         pass->has_looked && i < sightings->count && sightings->items[i].observer < end; i++) {
        has_news[sightings->items[i].observer - first] = true;
    }
    const Stimuli *stimuli = &pass->stepper->stimuli;
    for (uint32_t i = pass->next_stimulus; i < stimuli->count && stimuli->items[i].observer < end; i++) {
        has_news[stimuli->items[i].observer - first] = true;
    }
}

// Returns how many. It has no branch that depends on the observer, since those would mostly be mispredicted.
static uint32_t list_those_with_work(const Pass *pass, uint32_t first, uint32_t end, uint32_t slots[MOST_IN_BATCH]) {
    const Stepper *stepper = pass->stepper;
    const Scene *scene = stepper->scene;
    bool perceives = stepper->phases & PERCEIVE, concludes = stepper->phases & CONCLUDE;
    bool has_news[MOST_IN_BATCH];
    memset(has_news, perceives && (scene->globals->review & ~(uint32_t)REVIEW_ATTRIBUTES), end - first);
    if (perceives) {
        mark_news(pass, first, end, has_news);
    }
    uint32_t flags =
        (perceives ? OBSERVER_REVIEW | OBSERVER_FOLLOWING : 0U) | (concludes ? OBSERVER_CHOOSING | OBSERVER_GAPS : 0U);
    double until = concludes ? scene->span.end : scene->span.start;
    bool has_looked = pass->has_looked;
    uint32_t count = 0;
    for (uint32_t slot = first; slot < end; slot++) {
        const Observer *observer = &scene->actors->observers.items[slot];
        bool may_have_lost = (has_looked ? stepper->due.items[slot] != 0 : false) & (observer->contacts != 0);
        slots[count] = slot;
        count += has_news[slot - first] | may_have_lost | ((observer->flags & flags) != 0) |
                 wy_reached(observer->wake, until);
    }
    return count;
}

// How many observers ahead their lists, and then their records, are fetched.
enum { REFS_AHEAD = 6, RECORDS_AHEAD = 3 };

static void think_in_batch(Pass *pass, uint32_t first, uint32_t end) {
    const Scene *scene = pass->stepper->scene;
    uint32_t slots[MOST_IN_BATCH];
    uint32_t count = list_those_with_work(pass, first, end, slots);
    for (uint32_t i = 0; i < count + REFS_AHEAD; i++) {
        if (i < count) {
            wy_prefetch_refs(scene, slots[i]);
        }
        if (i - (REFS_AHEAD - RECORDS_AHEAD) < count) {
            wy_prefetch_contacts(scene, slots[i - (REFS_AHEAD - RECORDS_AHEAD)]);
        }
        if (i >= REFS_AHEAD) {
            think_for(pass, slots[i - REFS_AHEAD]);
        }
    }
}

// Returns the end of the batch.
static uint32_t look_in_batch(Pass *pass, uint32_t first, uint32_t end) {
    Lookout *lookout = &pass->job->lookout;
    lookout->sightings.count = lookout->resolved = lookout->recasts.count = pass->next_sighting = 0;
    pass->has_looked = wy_find_sightings(lookout, &first, end) && wy_resolve_sightings(lookout);
    pass->job->outbox.out_of_memory |= !pass->has_looked;
    return first;
}

static uint32_t first_stimulus_from(const Stimuli *stimuli, uint32_t slot) {
    uint32_t first = 0;
    for (uint32_t end = stimuli->count; first < end;) {
        uint32_t middle = first + (end - first) / 2;
        if (stimuli->items[middle].observer < slot) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}

static void think_in_job(const Stepper *stepper, Job *job, bool host_callers) {
    Looking looking = stepper->phases & PERCEIVE ? stepper->looking : LOOKING_NOT_AT_ALL;
    Pass pass = {.stepper = stepper,
                 .job = job,
                 .host_callers = host_callers,
                 .has_looked = looking == LOOKING_BEFOREHAND,
                 .next_stimulus = first_stimulus_from(&stepper->stimuli, job->first_slot)};
    for (uint32_t first = job->first_slot, end; first < job->end_slot; first = end) {
        end = job->end_slot - first > MOST_IN_BATCH ? first + MOST_IN_BATCH : job->end_slot;
        end = looking == LOOKING_IN_BATCHES ? look_in_batch(&pass, first, end) : end;
        think_in_batch(&pass, first, end);
    }
}

static void think_job(void *context, uint32_t index) {
    const Stepper *stepper = context;
    think_in_job(stepper, stepper->jobs.items[index], false);
}

static void run_phases(Stepper *stepper, uint32_t phases) {
    stepper->phases = phases;
    wy_run_jobs(stepper, think_job);
    for (uint32_t i = 0, jobs = wy_any_calls_host(stepper->scene) ? stepper->job_count : 0; i < jobs; i++) {
        think_in_job(stepper, stepper->jobs.items[i], true);
    }
}

static Outbox *outbox_of(void *context, uint32_t slot) {
    const Stepper *stepper = context;
    return &stepper->jobs.items[slot / stepper->slots_per_job]->outbox;
}

bool wy_think(Stepper *stepper) {
    const Scene *scene = stepper->scene;
    bool relays = stepper->state->messages.count > 0;
    for (uint32_t i = 0; i < scene->profiles.count; i++) {
        relays |= scene->profiles.items[i].users > 0 && scene->profiles.items[i].profile->def.relay;
    }
    if (!relays || scene->span.start == scene->span.end) {
        run_phases(stepper, PERCEIVE | CONCLUDE);
        return !wy_jobs_failed(stepper);
    }
    run_phases(stepper, PERCEIVE);
    bool fits = wy_relay_step(
        &(Exchange){scene, &stepper->state->messages, outbox_of, stepper, &stepper->keys, &stepper->slots});
    run_phases(stepper, CONCLUDE);
    return fits && !wy_jobs_failed(stepper);
}
