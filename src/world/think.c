// The second half of a step. An observer whose contacts are steady, and that has no turning point in the step, is
// passed over.
#include "world/world.h"

enum Phase {
    PERCEIVE = 1, // at the start of the step
    CONCLUDE = 2  // to its end: meters, then selectors
};

// How many slots ahead an observer's sightings, and then what those point at, are fetched.
enum { FAR_AHEAD = 16, NEAR_AHEAD = 8 };

static Sighting *sightings_of(const Stepper *stepper, const Inbox *inbox) {
    return inbox->sighting_count ? &stepper->lookers.items[inbox->looker]->sightings.items[inbox->first_sighting]
                                 : NULL;
}

static Delivery delivery_for(wary_world *world, Job *job, uint32_t slot) {
    const Stepper *stepper = &world->stepper;
    const Inbox *inbox = &stepper->inboxes.items[slot];
    Delivery delivery = {.due = inbox->due,
                         .sightings = sightings_of(stepper, inbox),
                         .sighting_count = inbox->sighting_count,
                         .reported = &world->state.reported,
                         .newcomers = &job->newcomers};
    if (inbox->first_stimulus) {
        delivery.stimuli = &stepper->stimuli.items[inbox->first_stimulus - 1];
        uint32_t most = stepper->stimuli.count - (inbox->first_stimulus - 1);
        while (delivery.stimulus_count < most && delivery.stimuli[delivery.stimulus_count].observer == slot) {
            delivery.stimulus_count++;
        }
    }
    return delivery;
}

static bool perceive(wary_world *world, Job *job, const Mind *mind) {
    const Span *span = &world->scene.span;
    Observer *observer = mind->observer;
    Delivery delivery = delivery_for(world, job, mind->slot);
    if (!wy_mind_reserve(mind, delivery.sighting_count + delivery.stimulus_count) ||
        !WY_RESERVE(wy_allocator(mind->scene), job->newcomers, delivery.sighting_count)) {
        observer->flags |= OBSERVER_REVIEW;
        return false;
    }
    if (wy_reached(observer->wake, span->start)) {
        wy_mind_advance(mind, span->start);
    }
    uint32_t review = world->state.globals.review | (observer->flags & OBSERVER_REVIEW ? REVIEW_OWN : 0U);
    if (review) {
        wy_mind_review(mind, review, span->start);
        observer->flags &= ~(uint32_t)OBSERVER_REVIEW;
    }
    wy_perceive(mind, &delivery, span->start);
    if (((observer->flags & OBSERVER_RAMPING) || mind->profile->has_grace) && span->end > span->start) {
        wy_follow_ramps(mind, span->start);
    }
    return true;
}

static bool conclude(Job *job, const Mind *mind) {
    if (!wy_mind_reserve(mind, 0)) {
        return false;
    }
    wy_mind_advance(mind, mind->scene->span.end);
    if (!wy_ranker_reserve(wy_allocator(mind->scene), &job->ranker, mind->records->count)) {
        return false;
    }
    wy_run_selectors(mind, &job->ranker);
    return true;
}

static void think_for(wary_world *world, Job *job, uint32_t slot, uint32_t phases) {
    Mind mind = wy_mind_open(&world->scene, slot, &job->outbox);
    bool fits = !(phases & PERCEIVE) || perceive(world, job, &mind);
    if (fits && (phases & CONCLUDE)) {
        fits = conclude(job, &mind);
    } else if (fits) {
        wy_mind_advance(&mind, world->scene.span.start);
    }
    if (!fits || !(phases & CONCLUDE)) {
        mind.observer->flags |= OBSERVER_CHOOSING;
    }
    job->outbox.out_of_memory |= !fits;
}

WY_INLINE bool has_work(const Observer *observer, const Inbox *inbox, bool perceiving, bool reviewing, double end) {
    bool has_news = (inbox->sighting_count | inbox->first_stimulus) != 0;
    bool may_have_lost = (inbox->due != 0) & (inbox->confirmed != observer->contacts);
    return (perceiving & (has_news | may_have_lost | reviewing)) | (observer->flags != 0) | (observer->slack < 0) |
           wy_reached(observer->wake, end);
}

// Both must be inline: gcc drops a call that does nothing but prefetch.
WY_INLINE void prefetch_inputs(const wary_world *world, uint32_t slot) {
    const Actors *actors = &world->state.actors;
    uint32_t count;
    const char *records = wy_actor_list(actors, slot, LIST_RECORDS, &count);
    for (uint32_t line = 0; line < (count < 4 ? 4 * count + 1 : 17); line++) {
        WY_PREFETCH(records + 64 * line);
    }
    WY_PREFETCH(wy_actor_list(actors, slot, LIST_CHOICES, &count));
    WY_PREFETCH(wy_body(&world->scene, slot));
    WY_PREFETCH(sightings_of(&world->stepper, &world->stepper.inboxes.items[slot]));
}

WY_INLINE void prefetch_targets(const wary_world *world, uint32_t slot) {
    const Inbox *inbox = &world->stepper.inboxes.items[slot];
    for (uint32_t i = 0; i < inbox->sighting_count; i++) {
        WY_PREFETCH(wy_body(&world->scene, sightings_of(&world->stepper, inbox)[i].target));
    }
}

static void think_in_shard(wary_world *world, Job *job, uint32_t first, uint32_t end, bool host_callers) {
    const Scene *scene = &world->scene;
    uint32_t phases = world->stepper.phases;
    uint32_t review = world->state.globals.review;
    const Observer *observers = scene->actors->observers.items;
    const Inbox *inboxes = world->stepper.inboxes.items;
    uint32_t slots[SHARD_SLOTS];
    uint32_t count = 0;
    for (uint32_t slot = first; slot < end; slot++) {
        slots[count] = slot;
        bool reviewing = review && wy_shard_list(wy_shard_of(scene->actors, slot), LIST_RECORDS, slot)->count > 0;
        count += has_work(&observers[slot], &inboxes[slot], phases & PERCEIVE, reviewing, scene->span.end);
    }
    for (uint32_t i = 0; i < count + FAR_AHEAD; i++) {
        if (i < count) {
            prefetch_inputs(world, slots[i]);
        }
        if (i - NEAR_AHEAD < count) {
            prefetch_targets(world, slots[i - NEAR_AHEAD]);
        }
        const Body *body = i >= FAR_AHEAD ? wy_body(scene, slots[i - FAR_AHEAD]) : NULL;
        if (body && body->profile && scene->profiles.items[body->profile - 1].calls_host == host_callers) {
            think_for(world, job, slots[i - FAR_AHEAD], phases);
        }
    }
}

static void think_in_job(wary_world *world, Job *job, bool host_callers) {
    for (uint32_t first = job->first_slot; first < job->end_slot; first += SHARD_SLOTS) {
        think_in_shard(world, job, first, first + SHARD_SLOTS < job->end_slot ? first + SHARD_SLOTS : job->end_slot,
                       host_callers);
    }
}

static void think_job(void *context, uint32_t index) {
    wary_world *world = context;
    think_in_job(world, world->stepper.jobs.items[index], false);
}

static void run_phases(wary_world *world, uint32_t phases, bool any_calls_host) {
    world->stepper.phases = phases;
    wy_run_jobs(world, think_job);
    for (uint32_t i = 0; any_calls_host && i < world->stepper.job_count; i++) {
        think_in_job(world, world->stepper.jobs.items[i], true);
    }
}

static Outbox *outbox_of(void *context, uint32_t slot) {
    const Stepper *stepper = context;
    return &stepper->jobs.items[slot / stepper->slots_per_job]->outbox;
}

bool wy_think(wary_world *world) {
    const Scene *scene = &world->scene;
    Stepper *stepper = &world->stepper;
    bool relays = world->state.messages.count > 0;
    bool any_calls_host = false;
    for (uint32_t i = 0; i < scene->profiles.count; i++) {
        const ProfileSlot *slot = &scene->profiles.items[i];
        relays |= slot->users > 0 && slot->profile->def.relay;
        any_calls_host |= slot->users > 0 && slot->calls_host;
    }
    if (!relays || scene->span.start == scene->span.end) {
        run_phases(world, PERCEIVE | CONCLUDE, any_calls_host);
        return !wy_jobs_failed(stepper);
    }
    run_phases(world, PERCEIVE, any_calls_host);
    bool fits = wy_relay_step(
        &(Exchange){scene, &world->state.messages, outbox_of, stepper, &stepper->keys, &stepper->friends});
    run_phases(world, CONCLUDE, any_calls_host);
    return fits && !wy_jobs_failed(stepper);
}
