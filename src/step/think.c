// The second half of a step. An observer that perceives nothing, has no turning point in the step and whose selectors
// rest is passed over.
#include "mind/prefetch.h"
#include "sense/refresh.h"
#include "step/step.h"

enum Phase {
    PERCEIVE = 1, // at the start of the step
    CONCLUDE = 2  // to its end: meters, then selectors
};

// How many observers ahead their lists, and then their targets' records, are fetched.
enum { LISTS_AHEAD = 6, RECORDS_AHEAD = 3 };

// One job's way through its observers, a batch at a time.
typedef struct Pass {
    const Stepper *stepper;
    Job *job;
    bool host_callers;   // which observers it is for
    bool has_looked;     // the batch has; otherwise its contacts keep their last results
    uint32_t first, end; // the batch's slots, all of one shard
    uint32_t next_sighting, next_stimulus;
} Pass;

static Percepts percepts_for(Pass *pass, uint32_t slot) {
    Percepts percepts = {.due = pass->has_looked ? pass->stepper->due.items[slot] : 0,
                         .reported = &pass->stepper->state->reported,
                         .newcomers = &pass->job->newcomers};
    const Sightings *sightings = &pass->job->lookout.sightings;
    for (uint32_t *next = &pass->next_sighting;
         pass->has_looked && *next < sightings->count && sightings->items[*next].observer <= slot; ++*next) {
        percepts.sightings = percepts.sighting_count > 0 ? percepts.sightings : &sightings->items[*next];
        percepts.sighting_count += sightings->items[*next].observer == slot;
    }
    const Stimuli *stimuli = &pass->stepper->stimuli;
    for (uint32_t *next = &pass->next_stimulus; *next < stimuli->count && stimuli->items[*next].observer == slot;
         ++*next) {
        percepts.stimuli = percepts.stimulus_count++ > 0 ? percepts.stimuli : &stimuli->items[*next];
    }
    return percepts;
}

static bool open_mind(const Pass *pass, uint32_t slot, Mind *mind) {
    const Scene *scene = pass->stepper->scene;
    if (!wy_body(scene, slot)->profile) {
        return false;
    }
    *mind = wy_mind_open(scene, slot, &pass->job->outbox);
    return mind->profile->calls_host == pass->host_callers;
}

// Whether the step's removals and changes of sides may concern an observer.
static bool needs_review(const Scene *scene, uint32_t slot) {
    uint32_t count;
    const RecordRef *refs = wy_actor_list(scene->actors, slot, LIST_RECORDS, &count);
    bool is_concerned = !scene->shortcuts || wy_is_marked(scene->globals, slot);
    for (uint32_t place = 0; place < count; place++) {
        is_concerned |= wy_is_marked(scene->globals, wy_id_slot(refs[place].key));
    }
    return is_concerned;
}

static void perceive(const Pass *pass, const Mind *mind, const Percepts *percepts) {
    const Span *span = &mind->scene->span;
    Observer *observer = mind->observer;
    if (!wy_mind_reserve(mind, percepts->sighting_count + percepts->stimulus_count) ||
        !WY_RESERVE(wy_allocator(mind->scene), pass->job->newcomers, percepts->sighting_count)) {
        observer->flags |= OBSERVER_REVIEW;
        wy_note_changes(observer, EVERY_PLACE);
        mind->outbox->out_of_memory = true;
        return;
    }
    wy_mind_advance(mind, span->start);
    uint32_t review = mind->scene->globals->review & (REVIEW_REMOVALS | REVIEW_SIDES);
    review = (review && needs_review(mind->scene, mind->slot) ? review : 0) |
             (observer->flags & OBSERVER_REVIEW ? REVIEW_OWN : 0U);
    if (review) {
        wy_mind_review(mind, review, span->start);
        observer->flags &= ~(uint32_t)OBSERVER_REVIEW;
    }
    wy_perceive(mind, percepts, span->start);
    if ((observer->flags & OBSERVER_FOLLOWING) && span->end > span->start) {
        wy_follow_records(mind, span->start);
    }
    // What falls due within an instant happens now, as it does for a contact that was refreshed before this visit.
    wy_mind_advance(mind, span->start);
}

// These two list observers without a branch that depends on them, since it would mostly be mispredicted.

// `counts` is as wy_refresh_contacts() leaves it.
static uint32_t list_perceivers(const Pass *pass, const uint32_t *counts, uint32_t *slots) {
    const Scene *scene = pass->stepper->scene;
    const Observer *observers = scene->actors->observers.items;
    const uint16_t *due = pass->stepper->due.items;
    bool has_looked = pass->has_looked;
    double start = scene->span.start;
    uint32_t count = 0;
    for (uint32_t slot = pass->first, end = pass->end; slot < end; slot++) {
        const Observer *observer = &observers[slot];
        uint32_t refreshed = counts[slot % SHARD_SLOTS];
        bool may_have_lost = (has_looked && due[slot]) & (refreshed != observer->contact_count);
        slots[count] = slot;
        count += may_have_lost |
                 (((refreshed & NEEDS_VISIT) | (observer->flags & (OBSERVER_REVIEW | OBSERVER_FOLLOWING))) != 0) |
                 wy_reached(observer->wake, start);
    }
    return count;
}

static uint32_t list_concluders(const Pass *pass, uint32_t *slots) {
    const Observer *observers = pass->stepper->scene->actors->observers.items;
    double until = pass->stepper->scene->span.end;
    uint32_t count = 0;
    for (uint32_t slot = pass->first, end = pass->end; slot < end; slot++) {
        const Observer *observer = &observers[slot];
        slots[count] = slot;
        count += ((observer->flags & (OBSERVER_CHOOSING | OBSERVER_GAPS)) != 0) | (observer->slack < 0) |
                 wy_reached(observer->wake, until);
    }
    return count;
}

static void perceive_in_batch(Pass *pass) {
    uint32_t counts[SHARD_SLOTS];
    memset(&counts[pass->first % SHARD_SLOTS], 0, (pass->end - pass->first) * sizeof *counts);
    const Scene *scene = pass->stepper->scene;
    if (scene->globals->review & (REVIEW_REMOVALS | REVIEW_SIDES)) {
        for (uint32_t slot = pass->first; slot < pass->end; slot++) {
            counts[slot % SHARD_SLOTS] |= needs_review(scene, slot) ? NEEDS_VISIT : 0U;
        }
    }
    uint32_t end_sighting = pass->has_looked ? wy_refresh_contacts(&pass->job->lookout, pass->next_sighting, pass->end,
                                                                   pass->host_callers, counts)
                                             : 0;
    const Stimuli *stimuli = &pass->stepper->stimuli;
    for (uint32_t i = pass->next_stimulus; i < stimuli->count && stimuli->items[i].observer < pass->end; i++) {
        counts[stimuli->items[i].observer % SHARD_SLOTS] |= NEEDS_VISIT;
    }
    uint32_t slots[SHARD_SLOTS];
    uint32_t count = list_perceivers(pass, counts, slots);
    const Shard *shard = wy_shard_of(pass->stepper->scene->actors, pass->first);
    for (uint32_t i = 0; i < count && i < LISTS_AHEAD; i++) {
        wy_prefetch_refs(shard, slots[i]); // NOLINT(clang-analyzer-core.CallAndMessage): `count` of them are set
    }
    for (uint32_t i = 0; i < count; i++) {
        wy_prefetch_refs(shard, slots[i + LISTS_AHEAD < count ? i + LISTS_AHEAD : i]);
        Percepts percepts = percepts_for(pass, slots[i]);
        Mind mind;
        if (open_mind(pass, slots[i], &mind)) {
            perceive(pass, &mind, &percepts);
        }
    }
    pass->next_sighting = end_sighting;
}

static void conclude(Job *job, const Mind *mind) {
    const Allocator *allocator = wy_allocator(mind->scene);
    bool is_behind = wy_mind_is_behind(mind, mind->scene->span.end);
    bool fits = is_behind ? wy_mind_reserve(mind, 0)
                          : WY_RESERVE_MORE(allocator, job->events, wy_event_bound(mind->profile, 0, 0));
    if (!fits || !wy_ranker_reserve(allocator, &job->ranker, mind->records->count)) {
        wy_note_changes(mind->observer, EVERY_PLACE);
        job->outbox.out_of_memory = true;
        return;
    }
    if (is_behind) {
        wy_mind_catch_up(mind, mind->scene->span.end);
    }
    if ((mind->observer->flags & OBSERVER_CHOOSING) || mind->observer->slack < 0) {
        wy_run_selectors(mind, &job->ranker);
    }
}

// For the observers that come after the `next` in the list, which may be before its start.
WY_INLINE void prefetch_concluders(const Shard *shard, const uint32_t *slots, uint32_t count, int32_t next) {
    // NOLINTBEGIN(clang-analyzer-core.CallAndMessage): `count` of the slots are set
    if (next + LISTS_AHEAD < (int32_t)count) {
        wy_prefetch_refs(shard, slots[next + LISTS_AHEAD]);
        wy_prefetch_choices(shard, slots[next + LISTS_AHEAD]);
    }
    if ((uint32_t)(next + RECORDS_AHEAD) < count) {
        wy_prefetch_chosen(shard, slots[next + RECORDS_AHEAD]);
    }
    // NOLINTEND(clang-analyzer-core.CallAndMessage)
}

static void conclude_in_batch(const Pass *pass) {
    uint32_t slots[SHARD_SLOTS];
    uint32_t count = list_concluders(pass, slots);
    const Shard *shard = wy_shard_of(pass->stepper->scene->actors, pass->first);
    for (int32_t i = -LISTS_AHEAD; i < (int32_t)count; i++) {
        prefetch_concluders(shard, slots, count, i);
        Mind mind;
        if (i >= 0 && open_mind(pass, slots[i], &mind)) {
            conclude(pass->job, &mind);
        }
    }
}

static void look_in_batch(Pass *pass) {
    Lookout *lookout = &pass->job->lookout;
    lookout->sightings.count = lookout->recasts.count = pass->next_sighting = 0;
    pass->has_looked = wy_find_sightings(lookout, pass->first, pass->end) && wy_resolve_sightings(lookout);
    pass->job->outbox.out_of_memory |= !pass->has_looked;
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
                 .next_stimulus = job->run_count > 0 ? first_stimulus_from(&stepper->stimuli, job->runs[0].first) : 0};
    for (uint32_t i = 0; i < job->run_count; i++) {
        pass.first = job->runs[i].first;
        pass.end = job->runs[i].end;
        if (looking == LOOKING_IN_BATCHES) {
            look_in_batch(&pass);
        }
        if (stepper->phases & PERCEIVE) {
            perceive_in_batch(&pass);
        }
        if (stepper->phases & CONCLUDE) {
            conclude_in_batch(&pass);
        }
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
    bool relays = stepper->state->mail.arrivals.count > 0;
    for (uint32_t i = 0; i < scene->profiles.count; i++) {
        relays |= scene->profiles.items[i].users > 0 && scene->profiles.items[i].profile->def.relay;
    }
    bool fits = true;
    if (!relays || scene->span.start == scene->span.end) {
        run_phases(stepper, PERCEIVE | CONCLUDE);
    } else {
        run_phases(stepper, PERCEIVE);
        stepper->part = PART_OF_RELAY;
        fits = wy_relay_step(
            &(Exchange){scene, &stepper->state->mail, outbox_of, stepper, &stepper->keys, &stepper->audience});
        stepper->part = PART_OF_SENSES;
        run_phases(stepper, CONCLUDE);
    }
    fits &= wy_share_slots(scene, &stepper->claims, outbox_of, stepper);
    stepper->part = PART_OF_PLANS;
    fits &= wy_search_and_place(stepper, outbox_of);
    stepper->part = PART_OF_SENSES;
    return fits && !wy_jobs_failed(stepper);
}
