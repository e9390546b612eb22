// Putting a step's events in order, for the host to read.
#include "step/step.h"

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

// Leaves the departed actors in the keys, by id. There is room for them.
static void sort_departed(Stepper *stepper) {
    const State *state = stepper->state;
    for (stepper->keys.count = 0; stepper->keys.count < state->departed.count; stepper->keys.count++) {
        uint32_t i = stepper->keys.count;
        stepper->keys.items[i] = (SortKey){state->departed.items[i].actor, 0, i};
    }
    wy_sort(stepper->keys.items, stepper->keys.count);
}

enum { EVENTS_AHEAD = 8 };

WY_INLINE void prefetch_user_data(const Scene *scene, wary_id actor) {
    if (wy_actor_lives(scene, actor)) {
        WY_PREFETCH(&wy_traits(scene, wy_id_slot(actor))->user_data);
    }
}

WY_INLINE uint64_t user_data_of(const Stepper *stepper, wary_id actor) {
    if (wy_actor_lives(stepper->scene, actor)) {
        return wy_traits(stepper->scene, wy_id_slot(actor))->user_data;
    }
    const SortKey *key = wy_sorted_find(&stepper->keys, actor);
    return key ? stepper->state->departed.items[key->index].user_data : 0;
}

// Until they are published, events are in metres and have no user data, as the rest of the hashed state.
static void finish_events(Stepper *stepper) {
    sort_departed(stepper);
    for (uint32_t i = 0; i < stepper->events.count; i++) {
        if (i + EVENTS_AHEAD < stepper->events.count) {
            prefetch_user_data(stepper->scene, stepper->events.items[i + EVENTS_AHEAD]->observer);
            prefetch_user_data(stepper->scene, stepper->events.items[i + EVENTS_AHEAD]->target);
        }
        wary_event *event = (wary_event *)stepper->events.items[i];
        wy_store(event->position, wy_to_host(stepper->scene, wy_vec(event->position)));
        event->observer_data = user_data_of(stepper, event->observer);
        event->target_data = user_data_of(stepper, event->target);
        event->other_data = event->other ? user_data_of(stepper, event->other) : 0;
    }
}

bool wy_publish_events(Stepper *stepper) {
    const Allocator *allocator = wy_allocator(stepper->scene);
    uint64_t count = 0;
    for (uint32_t i = 0; i < stepper->jobs.count; i++) {
        count += stepper->jobs.items[i]->events.count;
    }
    stepper->keys.count = 0;
    // NOLINTBEGIN(bugprone-sizeof-expression): the items are pointers
    if (!WY_RESERVE(allocator, stepper->events, count + stepper->state->pending.count) ||
        !WY_RESERVE(allocator, stepper->unsorted, count) ||
        !WY_RESERVE(allocator, stepper->keys, count + stepper->state->departed.count)) {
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
    finish_events(stepper);
    return true;
}

void wy_drop_events(Stepper *stepper) {
    stepper->events.count = 0;
    for (uint32_t i = 0; i < stepper->jobs.count; i++) {
        stepper->jobs.items[i]->events.count = 0;
    }
}

bool wy_events_are_held_back(const Stepper *stepper) {
    bool held = false;
    for (uint32_t i = 0; stepper->events.count == 0 && i < stepper->jobs.count; i++) {
        held |= stepper->jobs.items[i]->events.count > 0;
    }
    return held;
}
