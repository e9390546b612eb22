#include "mind/adopt.h"

#include "mind/contact.h"

#include <string.h>

Layout wy_layout_of(const Profile *profile) {
    Layout layout = {.sense_count = profile->sense_count,
                     .selector_count = profile->selector_count,
                     .two_stage = profile->awareness.two_stage};
    for (uint32_t s = 0; s < profile->sense_count; s++) {
        layout.senses[s] = profile->senses[s].name;
        layout.sense_types[s] = (uint32_t)profile->senses[s].def.type;
    }
    for (uint32_t i = 0; i < profile->selector_count; i++) {
        layout.selectors[i] = profile->selectors[i].name;
    }
    return layout;
}

uint64_t wy_adoption_bytes(const Profile *profile, uint32_t records) {
    return wy_list_bytes(records, wy_record_size(profile->sense_count)) +
           wy_list_bytes(profile->selector_count, sizeof(Choice)) + wy_list_bytes(profile->sense_count, sizeof(Latest));
}

uint64_t wy_adoption_events(const Layout *old, const Profile *profile, uint32_t records) {
    return wy_event_bound(profile, records, 0) + 2 * ((uint64_t)records * old->sense_count + old->selector_count);
}

// Where an old sense is now: it must have the same name and type.
static int32_t sense_now(const Profile *profile, const Layout *old, uint32_t s) {
    int32_t index = wy_sense_named(profile, old->senses[s]);
    return index != NO_SENSE && (uint32_t)profile->senses[index].def.type == old->sense_types[s] ? index : NO_SENSE;
}

static void retire_entry(const Mind *mind, Record *record, const Entry *entry, wary_name sense, double now) {
    if (entry->flags & ENTRY_CONTACT) {
        wary_event *event = wy_emit(mind, WARY_EVENT_LOST, now, record->target);
        event->name = sense;
        event->reason = wy_target_stands(mind->scene, record->target) ? WARY_REASON_PROFILE : WARY_REASON_REMOVED;
    }
    if (entry->flags & ENTRY_HELD) {
        wy_emit(mind, WARY_EVENT_EXPIRED, now, record->target)->name = sense;
    }
    if ((entry->flags & ENTRY_PLACED) && (!(record->flags & RECORD_TOLD) || entry->time > record->told.time)) {
        record->told = (Fix){entry->position, entry->time, 0};
        record->flags |= RECORD_TOLD;
    }
}

static void carry_entries(const Mind *mind, const Layout *old, const Record *before, Record *record, double now) {
    for (uint32_t s = 0; s < old->sense_count; s++) {
        int32_t index = sense_now(mind->profile, old, s);
        if (index == NO_SENSE) {
            retire_entry(mind, record, &before->entries[s], old->senses[s], now);
        } else if (before->entries[s].flags & ENTRY_USED) {
            const Sense *sense = &mind->profile->senses[index];
            Entry *entry = &record->entries[index];
            *entry = before->entries[s];
            entry->base = wy_base_score(sense, entry->raw, entry->distance);
            bool still_adds = sense->def.mode == WARY_MODE_INSTANT || (entry->flags & ENTRY_EVIDENCE);
            entry->flags &= still_adds ? ~0U : ~(uint32_t)ENTRY_PENDING;
        }
    }
}

static void carry_meter(const Mind *mind, const Layout *old, Record *record, double now) {
    const Awareness *awareness = &mind->profile->awareness;
    record->meter = wy_meter_at(record, now);
    record->since = now;
    record->rate = 0;
    // What a meter knew lasts, under two stages, as long as a host's increase would; and the other way round, as
    // long as being aware does.
    if (awareness->two_stage != (old->two_stage != 0)) {
        double from = awareness->two_stage ? now : wy_evidence_time(record, now);
        record->hold_until = record->meter > 0 ? from + awareness->aware_duration : WARY_UNSET;
    }
    for (uint32_t s = 0; record->meter == 0 && s < mind->profile->sense_count; s++) {
        record->entries[s].flags &= ~(uint32_t)ENTRY_COUNTED;
    }
    if (!mind->profile->def.relay) {
        record->flags &= ~(uint32_t)RECORD_SEND;
    }
    // Advancing now plans it by the new rules, and expires what their memory no longer covers.
    record->wake = now;
}

static void carry_senses(const Mind *mind, const Layout *old) {
    Body *body = &mind->scene->actors->bodies.items[mind->slot];
    const Latest *before = wy_latest(mind);
    Latest *latest = wy_list_replace(mind->shard, LIST_LATEST, mind->slot, mind->profile->sense_count, sizeof *latest);
    uint32_t off = 0;
    for (uint32_t s = 0; s < old->sense_count; s++) {
        int32_t index = sense_now(mind->profile, old, s);
        if (index != NO_SENSE) {
            latest[index] = before[s];
            off |= ((uint32_t)body->senses_off >> s & 1U) << index;
        }
    }
    body->senses_off = (uint16_t)off;
}

static void carry_choices(const Mind *mind, const Layout *old, double now) {
    const Choice *before = wy_choices(mind);
    Choice *choices =
        wy_list_replace(mind->shard, LIST_CHOICES, mind->slot, mind->profile->selector_count, sizeof *choices);
    for (uint32_t i = 0; i < old->selector_count; i++) {
        int32_t index = wy_selector_named(mind->profile, old->selectors[i]);
        if (index >= 0) {
            choices[index] = before[i];
            choices[index].flags &= ~(uint32_t)CHOICE_STARTED;
        } else {
            Choice cleared = {.announced = before[i].announced, .flags = before[i].flags & CHOICE_ENGAGE_ANNOUNCED};
            wy_announce(mind, old->selectors[i], &cleared, now);
        }
    }
}

static void forget_what_does_not_fit(const Mind *mind, double now) {
    const Profile *profile = mind->profile;
    for (uint32_t count = mind->records->count; count > (uint32_t)profile->def.max_records; count--) {
        Record *least = wy_least_record(mind, &(Newcomer){.claim = CLAIM_URGENT}, now);
        if (least) {
            wy_forget(mind, least, now, WARY_REASON_FULL, false);
        }
    }
    wy_mind_advance(mind, now);
}

void wy_adopt(const Mind *mind, const Layout *old, double now) {
    uint32_t count = mind->records->count;
    const char *before = wy_list_items(mind->shard, mind->records);
    wy_list_replace(mind->shard, LIST_RECORDS, mind->slot, count, mind->record_size);
    carry_senses(mind, old);
    carry_choices(mind, old, now);
    for (uint32_t i = 0; i < count; i++, before += wy_record_size(old->sense_count)) {
        Record *record = wy_record_at(mind, i);
        memcpy(record, before, sizeof *record);
        carry_entries(mind, old, (const Record *)before, record, now);
        carry_meter(mind, old, record, now);
    }
    wy_mind_review(mind, REVIEW_REMOVALS, now);
    wy_mind_advance(mind, now);
    forget_what_does_not_fit(mind, now);
    mind->observer->flags |= OBSERVER_REVIEW | OBSERVER_CHOOSING;
}
