// The host's direct calls on a mind: meters, forgetting, tracking and relay. Each takes effect at once.
#include "api/api.h"

wary_status wy_begin_change(wary_world *world, wary_id observer, Outbox *outbox, Mind *mind) {
    WY_TRY(wy_open(world, observer, mind));
    *outbox = (Outbox){.events = &world->state.pending};
    mind->outbox = outbox;
    return wy_fits(world, wy_mind_reserve(mind, 1));
}

void wy_end_change(wary_world *world, const Mind *mind) {
    wy_mind_advance(mind, world->state.globals.now);
    mind->observer->flags |= OBSERVER_CHOOSING;
}

// A change to one record, from its checks to its end.
typedef struct RecordChange {
    wary_world *world;
    Outbox outbox;
    Mind mind;
    wary_id target;
    Record *record; // or NULL
    double now, meter;
} RecordChange;

static wary_status begin(RecordChange *change, wary_world *world, wary_id observer, wary_id target) {
    WY_TRY(wy_begin_change(world, observer, &change->outbox, &change->mind));
    WY_TRY(wy_check_target(world, target));
    change->world = world;
    change->target = target;
    change->now = world->state.globals.now;
    change->record = wy_find_record(&change->mind, target);
    change->meter = change->record ? wy_meter_at(change->record, change->now) : 0;
    if (!change->record && wary_unknown_number(target)) {
        return WY_REFUSE(world, WARY_NOT_FOUND, "the observer has no record ?%u", wary_unknown_number(target));
    }
    return WARY_OK;
}

static uint32_t count_tracked(const Mind *mind) {
    uint32_t count = 0;
    for (uint32_t place = 0; place < mind->records->count; place++) {
        const Record *record = wy_record_at(mind, place);
        count += (record->flags & RECORD_TRACKED) && wy_target_stands(mind->scene, record->target);
    }
    return count;
}

static wary_status need_record(RecordChange *change, wary_id observer) {
    const Mind *mind = &change->mind;
    if (change->record) {
        return WARY_OK;
    }
    if (change->target == observer) {
        return WY_REFUSE(change->world, WARY_INVALID, "an observer keeps no record of itself");
    }
    if (count_tracked(mind) >= (uint32_t)mind->profile->def.max_records) {
        return WY_REFUSE(change->world, WARY_LIMIT, "all %d of the observer's records are tracked; raise max_records",
                         mind->profile->def.max_records);
    }
    WY_TRY(wy_fits(change->world, wy_record_reserve(mind)));
    // The records of destroyed actors must not take up the room.
    wy_mind_review(mind, REVIEW_REMOVALS, change->now);
    change->record = wy_admit(mind, &(Newcomer){.target = change->target, .claim = CLAIM_URGENT}, change->now);
    return wy_fits(change->world, change->record != NULL);
}

static wary_status raise_meter(RecordChange *change, wary_id observer, double value, const double position[3]) {
    Fix told = {.time = change->now};
    WY_TRY(position ? wy_check_place(change->world, "position", position, &told.position) : WARY_OK);
    if (value == 0 && !change->record) {
        return WARY_OK;
    }
    WY_TRY(need_record(change, observer));
    Record *record = wy_record_with(&change->mind, change->record, PART_METER, NO_SENSE);
    record = position ? wy_tell_position(&change->mind, record, told) : record;
    wy_drop_teller(record);
    wy_meter_put(&change->mind, record, change->now, value, true);
    wy_end_change(change->world, &change->mind);
    return WARY_OK;
}

static wary_status increase_awareness(wary_world *world, const Argument *arguments) {
    wary_id observer = arguments[0].id;
    wary_id target = arguments[1].id;
    double amount = arguments[2].number;
    double max = arguments[3].number;
    const double *position = arguments[4].numbers;
    RecordChange change;
    WY_TRY(begin(&change, world, observer, target));
    WY_TRY(wy_check_number(world, "amount", amount, 0, BIG));
    WY_TRY(wy_check_number(world, "max", max, 0, 1));
    double cap = change.mind.profile->awareness.two_stage ? 1 : max;
    return raise_meter(&change, observer, wy_max(change.meter, wy_min(change.meter + amount, cap)), position);
}

const Command wy_command_awareness_increase = {"wary_awareness_increase",
                                               ACCESS_WRITE,
                                               increase_awareness,
                                               {{"observer", PARAMETER_ID, 0},
                                                {"target", PARAMETER_ID, 0},
                                                {"amount", PARAMETER_NUMBER, 0},
                                                {"max", PARAMETER_NUMBER, 0},
                                                {"position", PARAMETER_NUMBERS, 3}}};

wary_status wary_awareness_increase(wary_world *world, wary_id observer, wary_id target, double amount, double max,
                                    const double position[3]) {
    return wy_perform(
        world, &wy_command_awareness_increase,
        (Argument[]){{.id = observer}, {.id = target}, {.number = amount}, {.number = max}, {.numbers = position}});
}

static wary_status set_awareness(wary_world *world, const Argument *arguments) {
    wary_id observer = arguments[0].id;
    wary_id target = arguments[1].id;
    double value = arguments[2].number;
    const double *position = arguments[3].numbers;
    RecordChange change;
    WY_TRY(begin(&change, world, observer, target));
    WY_TRY(wy_check_number(world, "value", value, 0, 1));
    return raise_meter(&change, observer, value, position);
}

const Command wy_command_awareness_set = {"wary_awareness_set",
                                          ACCESS_WRITE,
                                          set_awareness,
                                          {{"observer", PARAMETER_ID, 0},
                                           {"target", PARAMETER_ID, 0},
                                           {"value", PARAMETER_NUMBER, 0},
                                           {"position", PARAMETER_NUMBERS, 3}}};

wary_status wary_awareness_set(wary_world *world, wary_id observer, wary_id target, double value,
                               const double position[3]) {
    return wy_perform(world, &wy_command_awareness_set,
                      (Argument[]){{.id = observer}, {.id = target}, {.number = value}, {.numbers = position}});
}

static wary_status decrease_awareness(wary_world *world, const Argument *arguments) {
    wary_id observer = arguments[0].id;
    wary_id target = arguments[1].id;
    double amount = arguments[2].number;
    RecordChange change;
    WY_TRY(begin(&change, world, observer, target));
    WY_TRY(wy_check_number(world, "amount", amount, 0, BIG));
    if (change.record && (change.record->parts & PART_METER)) {
        wy_meter_put(&change.mind, change.record, change.now,
                     wy_above(change.meter, amount) ? change.meter - amount : 0, false);
        wy_end_change(world, &change.mind);
    }
    return WARY_OK;
}

const Command wy_command_awareness_decrease = {
    "wary_awareness_decrease",
    ACCESS_WRITE,
    decrease_awareness,
    {{"observer", PARAMETER_ID, 0}, {"target", PARAMETER_ID, 0}, {"amount", PARAMETER_NUMBER, 0}}};

wary_status wary_awareness_decrease(wary_world *world, wary_id observer, wary_id target, double amount) {
    return wy_perform(world, &wy_command_awareness_decrease,
                      (Argument[]){{.id = observer}, {.id = target}, {.number = amount}});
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
    wy_leave_search(&world->state.searches, &mind, WARY_REASON_FORGET);
    wy_end_change(world, &mind);
    return WARY_OK;
}

static wary_status forget_one(wary_world *world, wary_id observer, wary_id target, int32_t reason) {
    RecordChange change;
    WY_TRY(begin(&change, world, observer, target));
    if (change.record) {
        wy_forget(&change.mind, change.record, change.now, reason, reason == WARY_REASON_FORGET);
        wy_end_change(world, &change.mind);
    }
    const Searcher *searcher = wy_searcher_of(world->scene.actors, change.mind.slot);
    if (searcher && searcher->target == target) {
        wy_leave_search(&world->state.searches, &change.mind, reason);
    }
    return WARY_OK;
}

static wary_status forget(wary_world *world, const Argument *arguments) {
    wary_id observer = arguments[0].id;
    wary_id target = arguments[1].id;
    return target ? forget_one(world, observer, target, WARY_REASON_FORGET) : forget_all(world, observer);
}

const Command wy_command_forget = {
    "wary_forget", ACCESS_WRITE, forget, {{"observer", PARAMETER_ID, 0}, {"target", PARAMETER_ID, 0}}};

wary_status wary_forget(wary_world *world, wary_id observer, wary_id target) {
    return wy_perform(world, &wy_command_forget, (Argument[]){{.id = observer}, {.id = target}});
}

static wary_status untrack(wary_world *world, const Argument *arguments) {
    wary_id observer = arguments[0].id;
    wary_id target = arguments[1].id;
    return forget_one(world, observer, target, WARY_REASON_UNTRACKED);
}

const Command wy_command_untrack = {
    "wary_untrack", ACCESS_WRITE, untrack, {{"observer", PARAMETER_ID, 0}, {"target", PARAMETER_ID, 0}}};

wary_status wary_untrack(wary_world *world, wary_id observer, wary_id target) {
    return wy_perform(world, &wy_command_untrack, (Argument[]){{.id = observer}, {.id = target}});
}

static wary_status track(wary_world *world, const Argument *arguments) {
    wary_id observer = arguments[0].id;
    wary_id target = arguments[1].id;
    RecordChange change;
    WY_TRY(begin(&change, world, observer, target));
    WY_TRY(wy_check_actor(world, "target", target));
    WY_TRY(need_record(&change, observer));
    change.record->flags |= RECORD_TRACKED;
    wy_end_change(world, &change.mind);
    return WARY_OK;
}

const Command wy_command_track = {
    "wary_track", ACCESS_WRITE, track, {{"observer", PARAMETER_ID, 0}, {"target", PARAMETER_ID, 0}}};

wary_status wary_track(wary_world *world, wary_id observer, wary_id target) {
    return wy_perform(world, &wy_command_track, (Argument[]){{.id = observer}, {.id = target}});
}

static wary_status list_recipients(wary_world *world, const Mind *sender, const wary_message_def *def) {
    Indices *slots = &world->audience.slots;
    if (!def->to) {
        WY_TRY(def->to_count ? wy_need(world, def->to, "message.to") : WARY_OK);
        WY_TRY(def->shout ? wy_commit_level(world) : WARY_OK);
        Access before = wy_restrict(world, ACCESS_READ);
        bool fits =
            wy_find_audience(sender, (Reach){def->radius, (uint32_t)def->max_recipients, def->shout}, &world->audience);
        world->scene.access = before;
        return wy_fits(world, fits);
    }
    if (def->shout) {
        return WY_REFUSE(world, WARY_INVALID,
                         "message has both `to` and `shout`, but a shout reaches whoever is in earshot; give one");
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

static wary_status relay(wary_world *world, const Argument *arguments) {
    const wary_message_def *def = arguments[0].data;
    wary_message_def full;
    Mind sender;
    WY_TRY(wy_accept(world, WARY_DEF_MESSAGE, def, &full));
    WY_TRY(wy_open(world, full.from, &sender));
    WY_TRY(full.target ? wy_check_target(world, full.target) : WARY_OK);
    WY_TRY(list_recipients(world, &sender, &full));
    Mail *mail = &world->state.mail;
    double now = world->state.globals.now;
    uint32_t first = mail->messages.count;
    Dispatch dispatch = {.recipients = &world->audience.slots,
                         .delay = full.delay,
                         .fidelity = full.fidelity,
                         .target = full.target,
                         .news_only = full.news_only};
    WY_TRY(wy_fits(world, wy_post(&sender, &dispatch, mail, now)));
    // One that finds no memory stays in flight, and arrives in the next step.
    Outbox outbox = {.events = &world->state.pending};
    for (uint32_t i = first; full.delay == 0 && i < mail->messages.count; i++) {
        Message *message = &mail->messages.items[i];
        for (bool fits = true; fits && message->recipient_count > 0;) {
            fits = wy_deliver(&world->scene, &outbox, mail, message, now);
        }
    }
    wy_mail_schedule(mail, first);
    return WARY_OK;
}

const Command wy_command_relay = {"wary_relay", ACCESS_WRITE, relay, {{"def", PARAMETER_DEF, WARY_DEF_MESSAGE}}};

wary_status wary_relay(wary_world *world, const wary_message_def *def) {
    return wy_perform(world, &wy_command_relay, (Argument[]){{.data = def}});
}
