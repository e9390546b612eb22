#include "mind/adopt.h"

#include "mind/contact.h"
#include "mind/wariness.h"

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

AdoptionBytes wy_adoption_bytes(const Profile *profile, uint32_t records) {
    return (AdoptionBytes){.lists = wy_list_bytes(profile->selector_count, sizeof(Choice)) +
                                    wy_list_bytes(profile->sense_count, sizeof(Latest)) +
                                    (profile->def.wariness ? wy_list_bytes(1, sizeof(Wariness)) : 0),
                           .pool = wy_pool_bound(profile, records, 0)};
}

bool wy_make_adoption_room(const Allocator *allocator, Shard *shard, AdoptionBytes bytes) {
    return wy_shard_make_room(allocator, shard, STORE_MIND, bytes.lists) &&
           wy_make_room_for_records(allocator, shard, bytes.pool);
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
        wary_event *event = wy_emit_about(mind, WARY_EVENT_LOST, now, record, entry);
        event->name = sense;
        event->reason = wy_target_stands(mind->scene, record->target) ? WARY_REASON_PROFILE : WARY_REASON_REMOVED;
    }
    if (entry->flags & ENTRY_HELD) {
        wy_emit_about(mind, WARY_EVENT_EXPIRED, now, record, entry)->name = sense;
    }
    Hearsay *hearsay = wy_part(record, PART_HEARSAY);
    if ((entry->flags & ENTRY_PLACED) && (!(record->flags & RECORD_TOLD) || entry->time > hearsay->fix.time)) {
        hearsay->fix = (Fix){entry->position, entry->time, 0};
        record->flags |= RECORD_TOLD;
    }
}

// Renumbers the entries, keeping them in order of sense. Those whose sense has gone leave their position as hearsay.
static Record *carry_entries(const Mind *mind, const Layout *old, const Record *before, RecordRoom *room, double now) {
    const Entry *kept[WARY_MAX_SENSES] = {0};
    bool any_retires = false;
    WY_EACH_ENTRY(entry, before) {
        any_retires |= sense_now(mind->profile, old, entry->sense) == NO_SENSE;
    }
    Record *record = &room->record;
    wy_record_copy(record, before, any_retires ? PART_HEARSAY : 0, NO_SENSE);
    WY_EACH_ENTRY(entry, before) {
        int32_t index = sense_now(mind->profile, old, entry->sense);
        if (index == NO_SENSE) {
            retire_entry(mind, record, entry, old->senses[entry->sense], now);
        } else {
            kept[index] = entry;
        }
    }
    record->entry_count = 0;
    for (uint32_t s = 0; s < mind->profile->sense_count; s++) {
        if (kept[s]) {
            const Sense *sense = &mind->profile->senses[s];
            Entry *entry = wy_append_entry(record, kept[s], wy_detail_of(before, kept[s]));
            entry->sense = (uint16_t)s;
            entry->base =
                wy_tagged_score(&mind->scene->registry.names, sense, entry->raw, entry->distance, entry->tag) *
                wy_entry_motion_factor(sense, before, entry);
            bool still_adds = sense->def.mode == WARY_MODE_INSTANT || (entry->flags & ENTRY_EVIDENCE);
            entry->flags &= (uint16_t) ~(still_adds ? 0 : ENTRY_PENDING);
        }
    }
    return record;
}

static void carry_meter(const Mind *mind, const Layout *old, Record *record, double now) {
    const Awareness *awareness = &mind->profile->awareness;
    Meter *meter = wy_part(record, PART_METER);
    meter->level = wy_level_at(meter, now);
    meter->since = now;
    meter->rate = 0;
    // What a meter knew lasts, under two stages, as long as a host's increase would; and the other way round, as
    // long as being aware does.
    if (awareness->two_stage != (old->two_stage != 0)) {
        double from = awareness->two_stage ? now : wy_evidence_time(record, now);
        meter->hold_until = meter->level > 0 ? from + awareness->aware_duration : WARY_UNSET;
    }
    WY_EACH_ENTRY(entry, record) {
        entry->flags &= (uint16_t) ~(meter->level == 0 ? ENTRY_COUNTED : 0);
    }
    record->flags &= (uint8_t) ~(mind->profile->def.relay ? 0 : RECORD_SEND);
}

static void carry_record(const Mind *mind, const Layout *old, uint32_t place, double now) {
    RecordRoom room;
    Record *record = carry_entries(mind, old, wy_record_at(mind, place), &room, now);
    if (record->parts & PART_METER) {
        carry_meter(mind, old, record, now);
    }
    wy_note_kind(mind, record);
    mind->observer->flags |= record->flags & RECORD_SEND ? OBSERVER_SENDING : 0U;
    wy_record_replace(mind, wy_record_at(mind, place), record);
    // Advancing now plans it by the new rules, and expires what their memory no longer covers.
    wy_refs(mind)[place].wake = mind->observer->wake = now;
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
            choices[index].flags &= (uint16_t)~CHOICE_STARTED;
        } else {
            Choice cleared = {.announced = before[i].announced, .flags = before[i].flags & CHOICE_ENGAGE_ANNOUNCED};
            wy_announce(mind, old->selectors[i], &cleared, now);
        }
    }
}

static void carry_wariness(const Mind *mind, double now) {
    List *list = wy_shard_list(mind->shard, LIST_WARINESS, mind->slot);
    if (!mind->profile->def.wariness) {
        *list = (List){0};
        mind->observer->sharpening = 0;
        return;
    }
    Wariness *wariness = list->count > 0 ? wy_list_items(mind->shard, LIST_WARINESS, mind->slot)
                                         : wy_list_replace(mind->shard, LIST_WARINESS, mind->slot, 1, sizeof *wariness);
    wy_interrupt_fading(wariness, now);
    mind->observer->wake = now;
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
    mind->observer->flags &= ~(uint32_t)OBSERVER_SENDING;
    carry_wariness(mind, now);
    carry_senses(mind, old);
    carry_choices(mind, old, now);
    for (uint32_t place = 0; place < mind->records->count; place++) {
        carry_record(mind, old, place, now);
    }
    wy_mind_review(mind, REVIEW_REMOVALS, now);
    wy_mind_advance(mind, now);
    forget_what_does_not_fit(mind, now);
    wy_mind_doubt_all(mind);
    mind->observer->flags |= OBSERVER_REVIEW;
}
