// The order of a step: the clock, the jobs, gathering, thinking, and the events.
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

bool wy_jobs_failed(const Stepper *stepper) {
    bool failed = false;
    for (uint32_t i = 0; i < stepper->job_count; i++) {
        failed |= stepper->jobs.items[i]->outbox.out_of_memory;
    }
    return failed;
}

// NOLINTBEGIN(bugprone-sizeof-expression): the items are pointers
static bool add_job(const Allocator *allocator, Stepper *stepper) {
    bool fits = WY_RESERVE_MORE(allocator, stepper->jobs, 1) && WY_RESERVE_MORE(allocator, stepper->lookers, 1);
    Job *job = fits ? wy_allocate_zeroed(allocator, sizeof *job) : NULL;
    if (job) {
        stepper->jobs.items[stepper->jobs.count++] = job;
        stepper->lookers.items[stepper->lookers.count++] = &job->looker;
    }
    return job != NULL;
}
// NOLINTEND(bugprone-sizeof-expression)

bool wy_prepare_jobs(Stepper *stepper) {
    const Allocator *allocator = wy_allocator(stepper->scene);
    uint32_t slots = stepper->state->actors.bodies.count;
    uint32_t shards = slots > 0 ? wy_shards_for(slots) : 1;
    uint32_t wanted = stepper->threads > 1 ? stepper->threads * JOBS_PER_THREAD : 1;
    uint32_t shards_per_job = (shards + wanted - 1) / wanted;
    uint32_t job_count = (shards + shards_per_job - 1) / shards_per_job;
    bool fits = WY_RESERVE(allocator, stepper->due, slots) && WY_RESERVE(allocator, stepper->points, slots) &&
                WY_RESERVE(allocator, stepper->hints, slots);
    while (fits && stepper->jobs.count < job_count) {
        fits = add_job(allocator, stepper);
    }
    if (!fits) {
        return false;
    }
    while (stepper->hints.count < slots) {
        stepper->hints.items[stepper->hints.count++] = (Hints){{0}, {0}};
    }
    stepper->job_count = job_count;
    stepper->slots_per_job = shards_per_job * SHARD_SLOTS;
    for (uint32_t i = 0; i < job_count; i++) {
        Job *job = stepper->jobs.items[i];
        job->first_slot = i * stepper->slots_per_job;
        job->end_slot = i + 1 < job_count ? job->first_slot + stepper->slots_per_job : slots;
        job->outbox = (Outbox){.events = &job->events};
        job->ranker.rays = job->looker.pair_count = job->looker.ray_count = job->looker.cache_hits = 0;
    }
    stepper->gatherer.ray_count = 0;
    return true;
}

// 0 at the step's start, 1 within it, and 2 at its end.
static uint32_t part_of_step(const Span *span, double time) {
    return time > span->start ? 1U + (time >= span->end) : 0;
}

// Most events fall at one end of the step or the other, where they are in order already. So those at its start, within
// it and at its end are sorted apart.
static void sort_events(Stepper *stepper, const Span *span) {
    uint32_t starts[4] = {0};
    stepper->unsorted.count = 0;
    for (uint32_t i = 0; i < stepper->jobs.count; i++) {
        const Events *events = &stepper->jobs.items[i]->events;
        for (uint32_t e = 0; e < events->count; e++) {
            stepper->unsorted.items[stepper->unsorted.count++] = &events->items[e];
            uint32_t part = part_of_step(span, events->items[e].time);
            starts[2] += part < 1;
            starts[3] += part < 2;
        }
    }
    for (uint32_t i = 0; i < stepper->unsorted.count; i++) {
        const wary_event *event = stepper->unsorted.items[i];
        uint32_t part = part_of_step(span, event->time);
        stepper->keys.items[starts[part + 1]++] = (SortKey){wy_sort_bits(event->time), wy_id_slot(event->observer), i};
    }
    for (uint32_t part = 0; part < 3 && stepper->unsorted.count > 0; part++) {
        wy_sort(stepper->keys.items + starts[part], starts[part + 1] - starts[part]);
    }
    stepper->keys.count = stepper->unsorted.count;
}

static const wary_event *sorted_event(const Stepper *stepper, uint32_t place) {
    return stepper->unsorted.items[stepper->keys.items[place].index];
}

// Hands out the events of direct calls, then the step's by time and observer. They stay where the jobs wrote them.
// If memory runs out, all of them wait for the next step.
static bool publish_events(Stepper *stepper) {
    const Allocator *allocator = wy_allocator(stepper->scene);
    uint64_t count = 0;
    for (uint32_t i = 0; i < stepper->jobs.count; i++) {
        count += stepper->jobs.items[i]->events.count;
    }
    stepper->keys.count = 0;
    // NOLINTBEGIN(bugprone-sizeof-expression): the items are pointers
    if (!WY_RESERVE(allocator, stepper->events, count + stepper->state->pending.count) ||
        !WY_RESERVE(allocator, stepper->unsorted, count) || !WY_RESERVE(allocator, stepper->keys, count)) {
        return false;
    }
    // NOLINTEND(bugprone-sizeof-expression)
    sort_events(stepper, &stepper->scene->span);
    Events emptied = {.items = stepper->direct.items, .capacity = stepper->direct.capacity};
    stepper->direct = stepper->state->pending;
    stepper->state->pending = emptied;
    uint32_t next = 0;
    for (uint32_t i = 0; i < stepper->direct.count; i++) {
        // Only events that waited for memory can be older than a direct call.
        while (next < stepper->keys.count &&
               !wy_reached(stepper->direct.items[i].time, sorted_event(stepper, next)->time)) {
            stepper->events.items[stepper->events.count++] = sorted_event(stepper, next++);
        }
        stepper->events.items[stepper->events.count++] = &stepper->direct.items[i];
    }
    while (next < stepper->keys.count) {
        stepper->events.items[stepper->events.count++] = sorted_event(stepper, next++);
    }
    return true;
}

static void drop_events(Stepper *stepper) {
    stepper->events.count = 0;
    for (uint32_t i = 0; i < stepper->jobs.count; i++) {
        stepper->jobs.items[i]->events.count = 0;
    }
}

static void count_work(Stepper *stepper, bool paused) {
    wary_counters *counters = &stepper->counters;
    *counters =
        (wary_counters){.rays = stepper->gatherer.ray_count, .deferred = paused ? 0 : stepper->state->waiting.count};
    for (uint32_t i = 0; i < stepper->job_count; i++) {
        const Job *job = stepper->jobs.items[i];
        counters->pairs += job->looker.pair_count;
        counters->rays += job->looker.ray_count + job->ranker.rays;
        counters->cache_hits += job->looker.cache_hits;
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
}

void wy_stepper_reset(Stepper *stepper) {
    drop_events(stepper);
    stepper->counters = (wary_counters){0};
    wy_rest(stepper);
}

StepOutcome wy_step(Stepper *stepper, double dt) {
    State *state = stepper->state;
    Span *span = &stepper->scene->span;
    span->end = advanced(state->globals, dt).now;
    span->previous_start = state->globals.steps > 0 ? state->globals.previous_time : span->start - dt;
    bool paused = span->end == span->start;
    if (!wy_gather(stepper)) {
        return STEP_REFUSED;
    }

    if (stepper->events.count > 0) {
        drop_events(stepper);
    }
    state->globals = advanced(state->globals, dt);
    if (state->globals.review & REVIEW_REMOVALS) {
        wy_relations_prune(stepper->scene);
    }
    bool fits = wy_think(stepper);
    state->globals.review = 0;
    if (!paused) {
        state->reported.noises.count = state->reported.reports.count = 0;
        wy_scents_prune(&state->reported, span->end);
    }
    count_work(stepper, paused);
    return publish_events(stepper) && fits ? STEP_DONE : STEP_PARTIAL;
}

bool wy_events_are_held_back(const Stepper *stepper) {
    bool held = false;
    for (uint32_t i = 0; stepper->events.count == 0 && i < stepper->jobs.count; i++) {
        held |= stepper->jobs.items[i]->events.count > 0;
    }
    return held;
}

static void free_job(const Allocator *allocator, Job *job) {
    WY_RELEASE(allocator, job->looker.sightings);
    WY_RELEASE(allocator, job->looker.nearby);
    WY_RELEASE(allocator, job->looker.askers);
    WY_RELEASE(allocator, job->looker.rays);
    WY_RELEASE(allocator, job->looker.staging);
    WY_RELEASE(allocator, job->newcomers);
    WY_RELEASE(allocator, job->looking);
    WY_RELEASE(allocator, job->looker.by_shard);
    WY_RELEASE(allocator, job->looker.shard_starts);
    WY_RELEASE(allocator, job->tray.news);
    WY_RELEASE(allocator, job->tray.arrivals);
    WY_RELEASE(allocator, job->events);
    wy_ranker_free(allocator, &job->ranker);
    wy_free(allocator, job);
}

void wy_stepper_free(const Allocator *allocator, Stepper *stepper) {
    for (uint32_t i = 0; i < stepper->jobs.count; i++) {
        free_job(allocator, stepper->jobs.items[i]);
    }
    void *blocks[] = {stepper->jobs.items,
                      stepper->due.items,
                      stepper->hints.items,
                      stepper->points.items,
                      stepper->gatherer.stimuli.items,
                      stepper->gatherer.nearby.items,
                      stepper->gatherer.rays.items,
                      stepper->gatherer.staging.items,
                      stepper->gatherer.listenings.items,
                      stepper->stimuli.items,
                      stepper->lookers.items,
                      stepper->rationer.still_waiting.items,
                      stepper->rationer.by_pair.items,
                      stepper->rationer.by_priority.items,
                      stepper->rationer.pairs.items,
                      stepper->keys.items,
                      stepper->friends.items,
                      stepper->unsorted.items,
                      stepper->direct.items,
                      stepper->events.items};
    for (uint32_t i = 0; i < WY_COUNT(blocks); i++) {
        wy_free(allocator, blocks[i]);
    }
}
