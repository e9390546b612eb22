// The relay within one step. One observer's call can change another's meter mid-step and make it call in turn, so
// those that relay are advanced together, one turning point at a time.
#include "mind/relay.h"

static double within_step(const Scene *scene, double time) {
    return wy_clamp(time, scene->span.start, scene->span.end);
}

static bool has_work_by(const Observer *observer, double time) {
    return (observer->flags & OBSERVER_SENDING) || wy_reached(observer->wake, time);
}

static bool schedule_waking(const Exchange *exchange, uint32_t slot, double now) {
    const Scene *scene = exchange->scene;
    const Observer *observer = &scene->actors->observers.items[slot];
    bool is_sending = observer->flags & OBSERVER_SENDING;
    const Body *body = wy_body(scene, slot);
    if (!has_work_by(observer, scene->span.end) || !body->profile || !wy_profile_of(scene, body)->def.relay) {
        return true;
    }
    Mind mind = wy_mind_open(scene, slot, NULL);
    wy_find_wake(&mind);
    double time = is_sending ? now : observer->wake;
    if (!wy_reached(time, scene->span.end)) {
        return true;
    }
    if (!WY_RESERVE_MORE(wy_allocator(scene), *exchange->wakings, 1)) {
        return false;
    }
    wy_heap_push(exchange->wakings, (SortKey){wy_sort_bits(within_step(scene, time)), 0, slot});
    return true;
}

static bool send_requested(const Exchange *exchange, const Mind *sender, double now) {
    const wary_relay_def *relay = sender->profile->def.relay;
    Dispatch dispatch = {.recipients = &exchange->audience->slots,
                         .delay = relay->delay,
                         .fidelity = relay->fidelity,
                         .news_only = relay->news_only,
                         .requested_only = true};
    uint32_t first = exchange->mail->messages.count;
    if (!wy_find_audience(sender, (Reach){relay->radius, (uint32_t)relay->max_recipients, relay->shout},
                          exchange->audience) ||
        !wy_post(sender, &dispatch, exchange->mail, now)) {
        return false;
    }
    for (uint32_t i = first; i < exchange->mail->messages.count; i++) {
        double *arrival = &exchange->mail->messages.items[i].arrival;
        *arrival = wy_reached(*arrival, exchange->scene->span.end) ? within_step(exchange->scene, *arrival) : *arrival;
    }
    wy_mail_schedule(exchange->mail, first);
    for (uint32_t i = 0; i < sender->records->count; i++) {
        wy_record_at(sender, i)->flags &= (uint8_t)~RECORD_SEND;
    }
    sender->observer->flags &= ~(uint32_t)OBSERVER_SENDING;
    return true;
}

static bool wake(const Exchange *exchange, uint32_t slot, double now) {
    Mind mind = wy_mind_open(exchange->scene, slot, exchange->outbox_of(exchange->context, slot));
    // An arrival may have rescheduled the observer since this waking was scheduled.
    if (!has_work_by(mind.observer, now)) {
        return true;
    }
    if (!wy_mind_reserve(&mind, 0)) {
        return false;
    }
    wy_mind_advance(&mind, now);
    return (!(mind.observer->flags & OBSERVER_SENDING) || send_requested(exchange, &mind, now)) &&
           schedule_waking(exchange, slot, now);
}

// One recipient at a time, since each may call out before the next is told.
static bool arrive(const Exchange *exchange, Message *message, double now) {
    wary_id recipient = wy_next_recipient(exchange->mail, message);
    bool lives = wy_actor_lives(exchange->scene, recipient);
    const Observer *observer = lives ? &exchange->scene->actors->observers.items[wy_id_slot(recipient)] : NULL;
    double old_wake = lives ? observer->wake : 0;
    Outbox *outbox = lives ? exchange->outbox_of(exchange->context, wy_id_slot(recipient)) : NULL;
    if (!wy_deliver(exchange->scene, outbox, exchange->mail, message, now)) {
        return false;
    }
    if (message->recipient_count == 0) {
        wy_mail_finish(exchange->mail);
    }
    // Most messages leave the waking that was scheduled as good as it was.
    bool is_unchanged = !lives || (observer->wake == old_wake && !(observer->flags & OBSERVER_SENDING));
    return is_unchanged || schedule_waking(exchange, wy_id_slot(recipient), now);
}

bool wy_relay_step(const Exchange *exchange) {
    const Scene *scene = exchange->scene;
    SortKeys *wakings = exchange->wakings;
    wakings->count = 0;
    wy_mail_confine(exchange->mail, scene->span.start, scene->span.end);
    bool fits = true;
    for (SlotRun run = {0}; wy_ids_next_run(&scene->actors->ids, SHARD_SLOTS, &run);) {
        for (uint32_t slot = run.first; slot < run.end; slot++) {
            if (has_work_by(&scene->actors->observers.items[slot], scene->span.end)) {
                fits = fits && schedule_waking(exchange, slot, scene->span.start);
            }
        }
    }
    while (fits) {
        Message *message = wy_mail_next(exchange->mail);
        bool is_due = message && wy_reached(message->arrival, scene->span.end);
        double arrival = is_due ? message->arrival : WY_NEVER;
        // At one moment, observers catch up before messages arrive.
        if (wakings->count > 0 && wy_sorted_number(wakings->items[0].first) <= arrival) {
            SortKey waking = wy_heap_pop(wakings);
            fits = wake(exchange, waking.index, wy_sorted_number(waking.first));
        } else if (is_due) {
            fits = arrive(exchange, message, arrival);
        } else {
            break;
        }
    }
    return fits;
}
