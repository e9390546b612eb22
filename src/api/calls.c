// The host's direct calls on a mind: meters, forgetting, tracking and relay. Each takes effect at once.
#include "api/world.h"

// A call on one record, from its checks to its end.
typedef struct Call {
    wary_world *world;
    Outbox outbox;
    Mind mind;
    wary_id target;
    Record *record; // or NULL
    double now, meter;
} Call;

static wary_status begin(Call *call, wary_world *world, wary_id observer, wary_id target) {
    WY_TRY(wy_begin_change(world, observer, &call->outbox, &call->mind));
    WY_TRY(wy_check_target(world, target));
    call->world = world;
    call->target = target;
    call->now = world->state.globals.now;
    call->record = wy_find_record(&call->mind, target);
    call->meter = call->record ? wy_meter_at(call->record, call->now) : 0;
    if (!call->record && wary_unknown_number(target)) {
        return WY_REFUSE(world, WARY_NOT_FOUND, "the observer has no record ?%u", wary_unknown_number(target));
    }
    return WARY_OK;
}

static wary_status need_record(Call *call, wary_id observer) {
    const Mind *mind = &call->mind;
    if (call->record) {
        return WARY_OK;
    }
    if (call->target == observer) {
        return WY_REFUSE(call->world, WARY_INVALID, "an observer keeps no record of itself");
    }
    WY_TRY(wy_fits(call->world, wy_list_reserve(wy_allocator(mind->scene), mind->shard, LIST_RECORDS, mind->slot,
                                                mind->record_size)));
    // The records of destroyed actors must not take up the room.
    wy_mind_review(mind, REVIEW_REMOVALS, call->now);
    call->record = wy_admit(mind, &(Newcomer){.target = call->target, .claim = CLAIM_URGENT}, call->now);
    return call->record
               ? WARY_OK
               : WY_REFUSE(call->world, WARY_LIMIT, "all %d of the observer's records are tracked; raise max_records",
                           mind->profile->def.max_records);
}

static wary_status raise_meter(Call *call, wary_id observer, double value, const double position[3]) {
    Fix told = {.time = call->now};
    WY_TRY(position ? wy_check_place(call->world, "position", position, &told.position) : WARY_OK);
    if (value == 0 && !call->record) {
        return WARY_OK;
    }
    WY_TRY(need_record(call, observer));
    Record *record = call->record;
    if (position) {
        record->told = told;
        record->flags |= RECORD_TOLD;
    }
    record->hops = 0;
    record->told_by = 0;
    wy_meter_put(&call->mind, record, call->now, value, true);
    wy_end_change(call->world, &call->mind);
    return WARY_OK;
}

wary_status wary_awareness_increase(wary_world *world, wary_id observer, wary_id target, double amount, double max,
                                    const double position[3]) {
    Call call;
    WY_TRY(begin(&call, world, observer, target));
    WY_TRY(wy_check_number(world, "amount", amount, 0, BIG));
    WY_TRY(wy_check_number(world, "max", max, 0, 1));
    double cap = call.mind.profile->awareness.two_stage ? 1 : max;
    return raise_meter(&call, observer, wy_max(call.meter, wy_min(call.meter + amount, cap)), position);
}

wary_status wary_awareness_set(wary_world *world, wary_id observer, wary_id target, double value,
                               const double position[3]) {
    Call call;
    WY_TRY(begin(&call, world, observer, target));
    WY_TRY(wy_check_number(world, "value", value, 0, 1));
    return raise_meter(&call, observer, value, position);
}

wary_status wary_awareness_decrease(wary_world *world, wary_id observer, wary_id target, double amount) {
    Call call;
    WY_TRY(begin(&call, world, observer, target));
    WY_TRY(wy_check_number(world, "amount", amount, 0, BIG));
    if (call.record) {
        wy_meter_put(&call.mind, call.record, call.now, wy_above(call.meter, amount) ? call.meter - amount : 0, false);
        wy_end_change(world, &call.mind);
    }
    return WARY_OK;
}

static wary_status forget_all(wary_world *world, wary_id observer) {
    Outbox outbox;
    Mind mind;
    WY_TRY(wy_begin_change(world, observer, &outbox, &mind));
    double now = world->state.globals.now;
    wy_mind_review(&mind, REVIEW_REMOVALS, now);
    for (uint32_t i = 0; i < mind.records->count; i++) {
        if (wy_record_at(&mind, i)->target) {
            wy_forget(&mind, wy_record_at(&mind, i), now, WARY_REASON_FORGET, true);
        }
    }
    wy_end_change(world, &mind);
    return WARY_OK;
}

static wary_status forget_one(wary_world *world, wary_id observer, wary_id target, int32_t reason) {
    Call call;
    WY_TRY(begin(&call, world, observer, target));
    if (call.record) {
        wy_forget(&call.mind, call.record, call.now, reason, reason == WARY_REASON_FORGET);
        wy_end_change(world, &call.mind);
    }
    return WARY_OK;
}

wary_status wary_forget(wary_world *world, wary_id observer, wary_id target) {
    return target ? forget_one(world, observer, target, WARY_REASON_FORGET) : forget_all(world, observer);
}

wary_status wary_untrack(wary_world *world, wary_id observer, wary_id target) {
    return forget_one(world, observer, target, WARY_REASON_UNTRACKED);
}

wary_status wary_track(wary_world *world, wary_id observer, wary_id target) {
    Call call;
    WY_TRY(begin(&call, world, observer, target));
    WY_TRY(wy_check_actor(world, "target", target));
    WY_TRY(need_record(&call, observer));
    call.record->flags |= RECORD_TRACKED;
    wy_end_change(world, &call.mind);
    return WARY_OK;
}

static wary_status list_recipients(wary_world *world, const Mind *sender, const wary_message_def *def) {
    Indices *slots = &world->slots;
    if (!def->to) {
        WY_TRY(def->to_count ? wy_need(world, def->to, "message.to") : WARY_OK);
        return wy_fits(world, wy_find_friends(sender, def->radius, slots));
    }
    slots->count = 0;
    WY_TRY(wy_fits(world, WY_RESERVE(wy_allocator(&world->scene), *slots, def->to_count)));
    for (uint32_t i = 0; i < def->to_count; i++) {
        Mind recipient;
        wary_status status = wy_open(world, def->to[i], &recipient);
        WY_TRY(status == WARY_OK ? WARY_OK : WY_REFUSE(world, status, "message.to[%u]: %s", i, world->error));
        slots->items[slots->count++] = recipient.slot;
    }
    return WARY_OK;
}

wary_status wary_relay(wary_world *world, const wary_message_def *def) {
    WY_TRY(wy_enter(world, ACCESS_WRITE));
    wary_message_def full;
    Mind sender;
    WY_TRY(wy_accept(world, WARY_DEF_MESSAGE, def, &full));
    WY_TRY(wy_open(world, full.from, &sender));
    WY_TRY(list_recipients(world, &sender, &full));
    Messages *messages = &world->state.messages;
    double now = world->state.globals.now;
    uint32_t first = messages->count;
    WY_TRY(
        wy_fits(world, wy_post(&sender, &(Dispatch){&world->slots, full.delay, full.fidelity, false}, messages, now)));
    if (full.delay == 0) {
        // One that finds no memory stays in flight, and arrives in the next step.
        Outbox outbox = {.events = &world->state.pending};
        for (uint32_t i = first; i < messages->count; i++) {
            wy_deliver(&world->scene, &outbox, &messages->items[i], now);
        }
        wy_drop_arrived(messages);
    }
    return WARY_OK;
}
