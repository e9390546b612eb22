// Events, forgetting, and the upkeep of an observer's list of records.
#include "mind/contact.h"

#include <string.h>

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

void wy_mind_advance(const Mind *mind, double until) {
    double wake = WY_NEVER;
    uint32_t flags = 0;
    uint32_t kept = 0;
    uint32_t contacts = 0;
    for (uint32_t i = 0; i < mind->records->count; i++) {
        Record *record = wy_record_at(mind, i);
        if (wy_reached(record->wake, until)) {
            wy_record_advance(mind, record, until);
        }
        if (!record->target) {
            continue;
        }
        wake = wy_min(wake, record->wake);
        flags |= record->flags;
        for (uint32_t s = 0; s < mind->profile->sense_count; s++) {
            contacts += wy_is_checked_contact(&record->entries[s]);
        }
        if (kept++ != i) {
            memcpy(wy_record_at(mind, kept - 1), record, mind->record_size);
        }
    }
    mind->records->count = kept;
    bool ramping = (flags & RECORD_RAMPING) || (mind->profile->has_grace && kept > 0);
    Observer *observer = mind->observer;
    observer->wake = wake;
    observer->contacts = contacts;
    observer->flags = (observer->flags & (OBSERVER_REVIEW | OBSERVER_CHOOSING)) | (ramping ? OBSERVER_RAMPING : 0) |
                      (flags & RECORD_SEND ? OBSERVER_SENDING : 0);
}

// Of two targets checked at one time, the stronger is the latest.
static void keep_later(Latest *latest, const Record *record, const Entry *entry) {
    bool later =
        !latest->relation || entry->time > latest->time || (entry->time == latest->time && entry->raw > latest->raw);
    if ((entry->flags & ENTRY_USED) && later) {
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
        keep_later(&latest, wy_record_at(mind, i), &wy_record_at(mind, i)->entries[sense]);
    }
    return latest;
}

static void drop_choices(const Mind *mind, wary_id target) {
    Choice *choices = wy_choices(mind);
    for (uint32_t i = 0; i < mind->profile->selector_count; i++) {
        if (choices[i].target == target) {
            choices[i].target = 0;
            choices[i].score = 0;
            choices[i].flags = (choices[i].flags & ~(uint32_t)CHOICE_ENGAGE) | CHOICE_URGENT;
            mind->observer->flags |= OBSERVER_CHOOSING;
        }
    }
}

void wy_forget(const Mind *mind, Record *record, double now, int32_t reason, bool keep_tracked) {
    for (uint32_t s = 0; s < mind->profile->sense_count; s++) {
        if (record->entries[s].flags & ENTRY_CONTACT) {
            wy_contact_end(mind, record, s, now, reason);
        }
        if (wy_checked_senses(mind->profile) >> s & 1) {
            keep_later(&wy_latest(mind)[s], record, &record->entries[s]);
        }
    }
    wy_set_stage(mind, record, now, WARY_UNAWARE);
    wy_emit(mind, WARY_EVENT_FORGOTTEN, now, record->target)->reason = reason;
    drop_choices(mind, record->target);

    bool stays = keep_tracked && (record->flags & RECORD_TRACKED);
    wy_record_blank(mind, record, stays ? record->target : 0, now);
    record->flags |= stays ? RECORD_TRACKED : 0U;
}

void wy_announce(const Mind *mind, wary_name selector, Choice *choice, double now) {
    if (choice->target != choice->announced) {
        wary_event *event = wy_emit(mind, WARY_EVENT_TARGET, now, choice->target);
        event->name = selector;
        event->other = choice->announced;
        event->score = choice->score;
        choice->announced = choice->target;
    }
    bool engage = choice->flags & CHOICE_ENGAGE;
    if (engage != ((choice->flags & CHOICE_ENGAGE_ANNOUNCED) != 0)) {
        wary_event *event = wy_emit(mind, WARY_EVENT_ENGAGE, now, choice->target);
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
    mind->records->count = 0;
    for (uint32_t i = 0; i < mind->profile->selector_count; i++) {
        wy_announce(mind, mind->profile->selectors[i].name, &wy_choices(mind)[i], now);
    }
}
