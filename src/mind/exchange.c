// The relay within one step. One observer's call can change another's meter mid-step and make it call in turn, so
// those that relay are advanced together, one turning point at a time.
#include "mind/relay.h"

// At one moment, observers catch up before messages arrive.
enum { WAKING, ARRIVING };

static bool schedule(const Exchange *exchange, double time, uint32_t what, uint32_t index) {
    const Span *span = &exchange->scene->span;
    if (!wy_reached(time, span->end)) {
        return true;
    }
    if (!WY_RESERVE_MORE(wy_allocator(exchange->scene), *exchange->agenda, 1)) {
        return false;
    }
    wy_heap_push(exchange->agenda, (SortKey){wy_sort_bits(wy_clamp(time, span->start, span->end)), what, index});
    return true;
}

static bool schedule_waking(const Exchange *exchange, uint32_t slot, double now) {
    const Scene *scene = exchange->scene;
    const Body *body = wy_body(scene, slot);
    if (!body->profile || !wy_profile_of(scene, body)->def.relay) {
        return true;
    }
    Mind mind = wy_mind_open(scene, slot, NULL);
    wy_find_wake(&mind);
    return schedule(exchange, mind.observer->flags & OBSERVER_SENDING ? now : mind.observer->wake, WAKING, slot);
}

static bool schedule_arrivals(const Exchange *exchange, uint32_t first) {
    bool fits = true;
    for (uint32_t i = first; fits && i < exchange->messages->count; i++) {
        fits = schedule(exchange, exchange->messages->items[i].arrival, ARRIVING, i);
    }
    return fits;
}

static bool send_requested(const Exchange *exchange, const Mind *sender, double now) {
    const wary_relay_def *relay = sender->profile->def.relay;
    Dispatch dispatch = {exchange->friends, relay->delay, relay->fidelity, true};
    uint32_t first = exchange->messages->count;
    if (!wy_find_friends(sender, relay->radius, exchange->friends) ||
        !wy_post(sender, &dispatch, exchange->messages, now)) {
        return false;
    }
    for (uint32_t i = 0; i < sender->records->count; i++) {
        wy_record_at(sender, i)->flags &= (uint8_t)~RECORD_SEND;
    }
    sender->observer->flags &= ~(uint32_t)OBSERVER_SENDING;
    return schedule_arrivals(exchange, first);
}

static bool wake(const Exchange *exchange, uint32_t slot, double now) {
    Mind mind = wy_mind_open(exchange->scene, slot, exchange->outbox_of(exchange->context, slot));
    // An arrival may have rescheduled the observer since this was put on the agenda.
    if (!(mind.observer->flags & OBSERVER_SENDING) && !wy_reached(mind.observer->wake, now)) {
        return true;
    }
    if (!wy_mind_reserve(&mind, 0)) {
        return false;
    }
    wy_mind_advance(&mind, now);
    return (!(mind.observer->flags & OBSERVER_SENDING) || send_requested(exchange, &mind, now)) &&
           schedule_waking(exchange, slot, now);
}

static bool arrive(const Exchange *exchange, Message *message, double now) {
    wary_id receiver = message->to;
    if (!wy_actor_lives(exchange->scene, receiver)) {
        message->to = 0;
        return true;
    }
    wy_deliver(exchange->scene, exchange->outbox_of(exchange->context, wy_id_slot(receiver)), message, now);
    return !message->to && schedule_waking(exchange, wy_id_slot(receiver), now);
}

bool wy_relay_step(const Exchange *exchange) {
    const Scene *scene = exchange->scene;
    exchange->agenda->count = 0;
    bool fits = schedule_arrivals(exchange, 0);
    for (uint32_t slot = 0; fits && slot < scene->actors->bodies.count; slot++) {
        const Observer *observer = &scene->actors->observers.items[slot];
        if ((observer->flags & OBSERVER_SENDING) || wy_reached(observer->wake, scene->span.end)) {
            fits = schedule_waking(exchange, slot, scene->span.start);
        }
    }
    while (fits && exchange->agenda->count > 0) {
        SortKey next = wy_heap_pop(exchange->agenda);
        double now = wy_sorted_number(next.first);
        fits = next.second == WAKING ? wake(exchange, next.index, now)
                                     : arrive(exchange, &exchange->messages->items[next.index], now);
    }
    wy_drop_arrived(exchange->messages);
    return fits;
}
