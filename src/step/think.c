// The second half of a step. An observer whose contacts are steady, and that has no turning point in the step, is
// passed over.
#include "step/step.h"

enum Phase {
    PERCEIVE = 1, // at the start of the step
    CONCLUDE = 2  // to its end: meters, then selectors
};

// How far ahead memory is fetched: the records of those with work, and what tells who has any.
enum { AHEAD = 4, OBSERVERS_AHEAD = 32 };

// One shard's turn in a job.
typedef struct Turn {
    Stepper *stepper;
    Job *job;
    uint32_t first_slot, end_slot;
    bool host_callers;       // which observers it is for
    const uint16_t *due;     // by slot within the shard
    const Stimulus *stimuli; // the shard's, from the first that is still to land
    uint32_t stimulus_counts[SHARD_SLOTS];
} Turn;

static Delivery delivery_for(Turn *turn, uint32_t slot) {
    Tray *tray = &turn->job->tray;
    uint32_t place = slot % SHARD_SLOTS;
    while (turn->stimulus_counts[place] > 0 && turn->stimuli->observer < slot) {
        turn->stimuli++;
    }
    return (Delivery){.due = turn->due[place],
                      .sightings = tray->count[place] ? &tray->news.items[tray->first[place]] : NULL,
                      .sighting_count = tray->count[place],
                      .stimuli = turn->stimuli,
                      .stimulus_count = turn->stimulus_counts[place],
                      .reported = &turn->stepper->state->reported,
                      .newcomers = &turn->job->newcomers};
}

static bool perceive(Turn *turn, const Mind *mind) {
    const Span *span = &mind->scene->span;
    Observer *observer = mind->observer;
    Delivery delivery = delivery_for(turn, mind->slot);
    if (!wy_mind_reserve(mind, delivery.sighting_count + delivery.stimulus_count) ||
        !WY_RESERVE(wy_allocator(mind->scene), turn->job->newcomers, delivery.sighting_count)) {
        observer->flags |= OBSERVER_REVIEW;
        return false;
    }
    if (wy_reached(observer->wake, span->start)) {
        wy_mind_advance(mind, span->start);
    }
    uint32_t review = mind->scene->globals->review | (observer->flags & OBSERVER_REVIEW ? REVIEW_OWN : 0U);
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

static void think_for(Turn *turn, uint32_t slot) {
    const Stepper *stepper = turn->stepper;
    Job *job = turn->job;
    uint32_t phases = stepper->phases;
    Mind mind = wy_mind_open(stepper->scene, slot, &job->outbox);
    bool fits = !(phases & PERCEIVE) || perceive(turn, &mind);
    if (fits && (phases & CONCLUDE)) {
        fits = conclude(job, &mind);
    } else if (fits) {
        wy_mind_advance(&mind, stepper->scene->span.start);
    }
    if (!fits || !(phases & CONCLUDE)) {
        mind.observer->flags |= OBSERVER_CHOOSING;
    }
    job->outbox.out_of_memory |= !fits;
}

static void count_stimuli(Turn *turn) {
    const Stimuli *stimuli = &turn->stepper->stimuli;
    uint32_t first = 0;
    for (uint32_t end = stimuli->count; first < end;) {
        uint32_t middle = first + (end - first) / 2;
        if (stimuli->items[middle].observer < turn->first_slot) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    turn->stimuli = first < stimuli->count ? &stimuli->items[first] : NULL;
    for (uint32_t i = first; i < stimuli->count && stimuli->items[i].observer < turn->end_slot; i++) {
        turn->stimulus_counts[stimuli->items[i].observer % SHARD_SLOTS]++;
    }
}

// Collects what the step has for the shard's observers.
static void take_in(Turn *turn) {
    const Stepper *stepper = turn->stepper;
    Job *job = turn->job;
    count_stimuli(turn);
    if (!stepper->looked) {
        return;
    }
    if (wy_fill_tray(&job->tray, stepper->lookers.items, stepper->job_count, turn->first_slot / SHARD_SLOTS,
                     turn->host_callers)) {
        turn->due = &stepper->due.items[turn->first_slot];
    } else {
        job->outbox.out_of_memory = true;
    }
}

// Returns how many.
static uint32_t list_those_with_work(const Turn *turn, uint32_t slots[SHARD_SLOTS]) {
    const Scene *scene = turn->stepper->scene;
    const Tray *tray = &turn->job->tray;
    const Observer *observers = &scene->actors->observers.items[turn->first_slot];
    const List *records = wy_shard_list(wy_shard_of(scene->actors, turn->first_slot), LIST_RECORDS, 0);
    const List *choices = wy_shard_list(wy_shard_of(scene->actors, turn->first_slot), LIST_CHOICES, 0);
    uint32_t reviewing = scene->globals->review && (turn->stepper->phases & PERCEIVE) ? UINT32_MAX : 0;
    double end = scene->span.end;
    uint32_t count = 0;
    for (uint32_t place = 0, places = turn->end_slot - turn->first_slot; place < places; place++) {
        const Observer *observer = &observers[place];
        WY_PREFETCH(place + OBSERVERS_AHEAD < places ? observer + OBSERVERS_AHEAD : observer);
        WY_PREFETCH(&choices[place]);
        uint32_t may_have_lost = (turn->due[place] != 0) * (tray->confirmed[place] ^ observer->contacts);
        uint32_t news =
            tray->count[place] | turn->stimulus_counts[place] | may_have_lost | (records[place].count & reviewing);
        uint32_t turns = (uint32_t)(observer->slack < 0) | (uint32_t)wy_reached(observer->wake, end);
        slots[count] = turn->first_slot + place;
        count += (news | observer->flags | turns) != 0;
    }
    return count;
}

// These must be inline: gcc drops a call that does nothing but prefetch.
WY_INLINE void prefetch_range(const void *first, size_t bytes) {
    for (size_t byte = 0; byte < bytes; byte += 64) {
        WY_PREFETCH((const char *)first + byte);
    }
}

WY_INLINE void prefetch_mind(const Scene *scene, uint32_t slot) {
    uint32_t count;
    const char *records = wy_actor_list(scene->actors, slot, LIST_RECORDS, &count);
    prefetch_range(records, (count < 4 ? count : 4) * wy_record_size(1) + 1);
    const Choice *choice = wy_actor_list(scene->actors, slot, LIST_CHOICES, &count);
    WY_PREFETCH(choice);
    WY_PREFETCH(&choice->flags);
    WY_PREFETCH(wy_body(scene, slot));
}

static void think_in_shard(Turn *turn) {
    const Scene *scene = turn->stepper->scene;
    size_t places = turn->end_slot - turn->first_slot;
    prefetch_range(wy_shard_of(scene->actors, turn->first_slot)->lists[LIST_RECORDS], places * sizeof(List));

    wy_empty_tray(&turn->job->tray);
    if (turn->stepper->phases & PERCEIVE) {
        take_in(turn);
    }
    uint32_t slots[SHARD_SLOTS];
    uint32_t count = list_those_with_work(turn, slots);
    for (uint32_t i = 0; i < count + AHEAD; i++) {
        if (i < count) {
            prefetch_mind(scene, slots[i]);
        }
        const Body *body = i >= AHEAD ? wy_body(scene, slots[i - AHEAD]) : NULL;
        if (body && body->profile && wy_profile_of(scene, body)->calls_host == turn->host_callers) {
            think_for(turn, slots[i - AHEAD]);
        }
    }
}

static void think_in_job(Stepper *stepper, Job *job, bool host_callers) {
    static const uint16_t NOTHING_DUE[SHARD_SLOTS];
    for (uint32_t first = job->first_slot; first < job->end_slot; first += SHARD_SLOTS) {
        uint32_t end = first + SHARD_SLOTS < job->end_slot ? first + SHARD_SLOTS : job->end_slot;
        think_in_shard(&(Turn){.stepper = stepper,
                               .job = job,
                               .first_slot = first,
                               .end_slot = end,
                               .host_callers = host_callers,
                               .due = NOTHING_DUE});
    }
}

static void think_job(void *context, uint32_t index) {
    Stepper *stepper = context;
    think_in_job(stepper, stepper->jobs.items[index], false);
}

static void run_phases(Stepper *stepper, uint32_t phases, bool any_calls_host) {
    stepper->phases = phases;
    wy_run_jobs(stepper, think_job);
    for (uint32_t i = 0; any_calls_host && i < stepper->job_count; i++) {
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
    bool any_calls_host = false;
    for (uint32_t i = 0; i < scene->profiles.count; i++) {
        const ProfileSlot *slot = &scene->profiles.items[i];
        relays |= slot->users > 0 && slot->profile->def.relay;
        any_calls_host |= slot->users > 0 && slot->profile->calls_host;
    }
    if (!relays || scene->span.start == scene->span.end) {
        run_phases(stepper, PERCEIVE | CONCLUDE, any_calls_host);
        return !wy_jobs_failed(stepper);
    }
    run_phases(stepper, PERCEIVE, any_calls_host);
    bool fits = wy_relay_step(
        &(Exchange){scene, &stepper->state->messages, outbox_of, stepper, &stepper->keys, &stepper->friends});
    run_phases(stepper, CONCLUDE, any_calls_host);
    return fits && !wy_jobs_failed(stepper);
}
