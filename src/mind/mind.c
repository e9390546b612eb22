// Events, forgetting, and taking all of an observer's records forward in time.
#include "mind/contact.h"
#include "mind/wariness.h"

wary_event *wy_emit(const Mind *mind, int32_t type, double time, wary_id target) {
    Outbox *outbox = mind->outbox;
    wary_event *event = WY_PUSH(wy_allocator(mind->scene), *outbox->events);
    if (!event) {
        outbox->out_of_memory = true;
        event = &outbox->overflow;
    }
    *event =
        (wary_event){.time = time, .observer = wy_actor_id(mind->scene, mind->slot), .target = target, .type = type};
    return event;
}

wary_event *wy_emit_about(const Mind *mind, int32_t type, double time, const Record *record, const Entry *entry) {
    wary_event *event = wy_emit(mind, type, time, record->target);
    entry = entry ? entry : wy_locating_entry(mind->profile, record);
    event->has_position = (entry ? entry->flags & ENTRY_PLACED : record->flags & RECORD_TOLD) != 0;
    if (event->has_position) {
        wy_store(event->position, entry ? entry->position : wy_hearsay_of(record)->fix.position);
    }
    event->strength = entry ? entry->raw : 0;
    event->tag = entry ? entry->tag : wy_hearsay_of(record)->tag;
    return event;
}

// One record's turning point can raise the wariness, and so change the course of the others. They must take turns.
static void catch_up_in_order(const Mind *mind, double until) {
    const RecordRef *refs = wy_refs(mind);
    const Wariness *wariness = wy_wariness_of(mind);
    for (;;) {
        double wake = WY_NEVER;
        uint32_t first = 0;
        for (uint32_t place = 0; place < mind->records->count; place++) {
            first = refs[place].wake < wake ? place : first;
            wake = wy_min(refs[place].wake, wake);
        }
        if (wy_reached(wake, wy_min(wariness->due, until))) {
            Record *record = wy_referred(mind->shard, &refs[first]);
            wy_pass_turning_point(mind, record, wy_turning_time(record, wake, until));
        } else if (wy_reached(wariness->due, until)) {
            wy_follow_wariness(mind, wy_min(wariness->due, until));
        } else {
            mind->observer->wake = wy_min(wake, wariness->due);
            return;
        }
    }
}

static void catch_up_one_by_one(const Mind *mind, double until) {
    RecordRef *refs = wy_refs(mind);
    double wake = WY_NEVER;
    for (uint32_t place = 0, count = mind->records->count; place < count; place++) {
        while (wy_reached(refs[place].wake, until)) {
            Record *record = wy_referred(mind->shard, &refs[place]);
            wy_pass_turning_point(mind, record, wy_turning_time(record, refs[place].wake, until));
        }
        wake = wy_min(wake, refs[place].wake);
    }
    mind->observer->wake = wake;
}

void wy_mind_catch_up(const Mind *mind, double until) {
    if (mind->profile->def.wariness) {
        catch_up_in_order(mind, until);
    } else {
        catch_up_one_by_one(mind, until);
    }
    wy_close_gaps(mind);
}

void wy_find_wake(const Mind *mind) {
    double wake = wy_wariness_due(mind);
    for (uint32_t place = 0; place < mind->records->count; place++) {
        wake = wy_min(wake, wy_refs(mind)[place].wake);
    }
    mind->observer->wake = wake;
}

void wy_mind_rebuild(const Mind *mind) {
    wy_mind_doubt_all(mind);
    mind->observer->wake = wy_min(mind->observer->wake, wy_wariness_due(mind));
    for (uint32_t place = 0; place < mind->records->count; place++) {
        Record *record = wy_record_at(mind, place);
        mind->observer->flags |= record->flags & RECORD_SEND ? OBSERVER_SENDING : 0U;
        wy_restore_plan(mind, record);
    }
}

// Of two targets checked at one time, the stronger is the latest.
static void keep_later(Latest *latest, const Record *record, const Entry *entry) {
    bool later =
        !latest->relation || entry->time > latest->time || (entry->time == latest->time && entry->raw > latest->raw);
    if (later) {
        *latest = (Latest){.source = wy_has_actor(record) ? record->target : 0,
                           .position = entry->position,
                           .time = entry->time,
                           .raw = entry->raw,
                           .tag = entry->tag,
                           .relation = record->relation,
                           .placed = (entry->flags & ENTRY_PLACED) != 0};
    }
}

// A checked sense would write its latest stimulus in every step, so that stays in the records until one is forgotten.
Latest wy_latest_of(const Mind *mind, uint32_t sense) {
    Latest latest = wy_latest(mind)[sense];
    for (uint32_t i = 0; (wy_checked_senses(mind->profile) >> sense & 1) && i < mind->records->count; i++) {
        const Entry *entry = wy_entry(wy_record_at(mind, i), sense);
        if (entry) {
            keep_later(&latest, wy_record_at(mind, i), entry);
        }
    }
    return latest;
}

static void drop_choices(const Mind *mind, wary_id target) {
    Choice *choices = wy_choices(mind);
    for (uint32_t i = 0; i < mind->profile->selector_count; i++) {
        if (choices[i].target == target) {
            choices[i].target = 0;
            choices[i].score = 0;
            choices[i].flags = (uint16_t)((choices[i].flags & ~(CHOICE_ENGAGE | CHOICE_WAITING)) | CHOICE_URGENT);
            mind->observer->flags |= OBSERVER_CHOOSING;
        }
    }
}

void wy_forget(const Mind *mind, Record *record, double now, int32_t reason, bool keep_tracked) {
    WY_EACH_ENTRY(entry, record) {
        if (entry->flags & ENTRY_CONTACT) {
            wy_contact_end(mind, record, entry, now, reason);
        }
        if (wy_checked_senses(mind->profile) >> entry->sense & 1) {
            keep_later(&wy_latest(mind)[entry->sense], record, entry);
        }
    }
    wy_set_stage(mind, record, now, WARY_UNAWARE);
    wy_emit_about(mind, WARY_EVENT_FORGOTTEN, now, record, NULL)->reason = reason;
    drop_choices(mind, record->target);

    RecordRoom room;
    Record *blank = NULL;
    if (keep_tracked && (record->flags & RECORD_TRACKED)) {
        blank = wy_record_blank(mind, &room, record->target, now);
        blank->flags |= RECORD_TRACKED;
    }
    wy_record_replace(mind, record, blank);
}

static wary_event *emit_choice(const Mind *mind, int32_t type, double time, wary_id target) {
    const Record *record = wy_find_record(mind, target);
    return record ? wy_emit_about(mind, type, time, record, NULL) : wy_emit(mind, type, time, target);
}

void wy_announce_target(const Mind *mind, wary_name selector, Choice *choice, double now) {
    if (choice->target != choice->announced) {
        wary_event *event = emit_choice(mind, WARY_EVENT_TARGET, now, choice->target);
        event->name = selector;
        event->other = choice->announced;
        event->score = choice->score;
        choice->announced = choice->target;
    }
}

void wy_give_choice_events(const Mind *mind, wary_name selector, Choice *choice, double now) {
    wy_announce_target(mind, selector, choice, now);
    bool engage = choice->flags & CHOICE_ENGAGE;
    if (engage != ((choice->flags & CHOICE_ENGAGE_ANNOUNCED) != 0)) {
        wary_event *event = emit_choice(mind, WARY_EVENT_ENGAGE, now, choice->target);
        event->name = selector;
        event->engage = engage;
        choice->flags ^= CHOICE_ENGAGE_ANNOUNCED;
    }
}

void wy_mind_close(const Mind *mind, double now, int32_t reason) {
    wy_mind_advance(mind, now);
    for (uint32_t i = 0; i < mind->records->count; i++) {
        Record *record = wy_record_at(mind, i);
        bool stands = wy_target_stands(mind->scene, record->target);
        wy_forget(mind, record, now, stands ? reason : WARY_REASON_REMOVED, false);
    }
    wy_close_gaps(mind);
    for (uint32_t i = 0; i < mind->profile->selector_count; i++) {
        wy_announce(mind, mind->profile->selectors[i].name, &wy_choices(mind)[i], now);
    }
}
