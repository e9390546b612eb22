#include "mind/contact.h"

#include "mind/wariness.h"

void wy_contact_begin(const Mind *mind, Record *record, Entry *entry, double now) {
    const Sense *sense = &mind->profile->senses[entry->sense];
    int flags = (entry->flags & ENTRY_COUNTED) | ENTRY_HELD | ENTRY_CONTACT;
    *entry = (Entry){.flags = (uint16_t)(flags | (sense->def.mode == WARY_MODE_INSTANT ? ENTRY_PENDING : 0)),
                     .sense = entry->sense,
                     .start = now,
                     .end = WY_NEVER};
    if (record->place != NO_PLACE && (wy_checked_senses(mind->profile) >> entry->sense & 1)) {
        mind->observer->contacts |= wy_place_bit(wy_place_of(mind, record));
        mind->observer->contact_count += mind->observer->contact_count != UNCOUNTED;
    }
}

void wy_contact_end(const Mind *mind, Record *record, Entry *entry, double now, int32_t reason) {
    const Sense *sense = &mind->profile->senses[entry->sense];
    // Memory and grace run from when the target was really lost.
    entry->end = entry->flags & ENTRY_IN_GAP ? wy_min(entry->end, now) : now;
    entry->flags &= (uint16_t) ~(ENTRY_CONTACT | ENTRY_PENDING | ENTRY_COUNTS | ENTRY_IN_GAP | ENTRY_DARK_GAP);
    mind->observer->flags |= sense->def.grace > 0 ? OBSERVER_FOLLOWING : 0U;
    wary_event *event = wy_emit_about(mind, WARY_EVENT_LOST, now, record, entry);
    event->name = sense->name;
    event->reason = reason;
}

Record *wy_record_for(const Mind *mind, const Stimulus *stimulus, Claim claim, double now) {
    Fix fix = {stimulus->position, now, mind->profile->senses[stimulus->sense].def.error * stimulus->distance};
    const Fix *place = stimulus->placed ? &fix : NULL;
    Record *record = stimulus->source ? wy_find_record(mind, stimulus->source)
                                      : wy_find_unknown(mind, (int32_t)stimulus->sense, stimulus->tag, place);
    Newcomer newcomer = {.target = stimulus->source, .claim = claim, .distance = stimulus->distance};
    return record ? record : wy_admit(mind, &newcomer, now);
}

// Gives the event for one stimulus, if its sense has `stimulus_events`.
static void announce_stimulus(const Mind *mind, const Stimulus *stimulus, wary_id target, double now) {
    const Sense *sense = &mind->profile->senses[stimulus->sense];
    if (sense->def.stimulus_events) {
        wary_event *event = wy_emit(mind, WARY_EVENT_STIMULUS, now, target);
        event->name = sense->name;
        event->tag = stimulus->tag;
        event->strength = stimulus->raw;
        event->has_position = stimulus->placed;
        wy_store(event->position, stimulus->position);
    }
}

Record *wy_record_for_report(const Mind *mind, const Stimulus *stimulus, Claim claim, double now) {
    Record *record = wy_record_for(mind, stimulus, claim, now);
    if (!record) {
        announce_stimulus(mind, stimulus, stimulus->source, now);
    }
    return record;
}

bool wy_land(const Mind *mind, Record *record, const Stimulus *stimulus, double now) {
    const Sense *sense = &mind->profile->senses[stimulus->sense];
    double detail = stimulus->cap < 1 ? stimulus->cap : stimulus->detail;
    bool has_detail = stimulus->cap < 1 || detail != 0;
    record = wy_record_with(mind, record, has_detail ? PART_DETAILS : 0, (int32_t)stimulus->sense);
    Entry *entry = wy_entry(record, stimulus->sense);
    bool reported = stimulus->duration != WY_NEVER;
    bool begun = !(entry->flags & ENTRY_CONTACT);
    if (begun) {
        wy_contact_begin(mind, record, entry, now);
    }
    entry->end = entry->end == WY_NEVER ? now + stimulus->duration : wy_max(entry->end, now + stimulus->duration);
    entry->tag = stimulus->tag;
    entry->raw = stimulus->raw;
    entry->distance = stimulus->distance;
    entry->base =
        wy_tagged_score(&mind->scene->registry.names, sense, stimulus->raw, stimulus->distance, stimulus->tag);
    entry->position = stimulus->position;
    entry->time = now;
    if (record->parts & PART_DETAILS) {
        *wy_detail(entry) = detail;
    }

    bool adds = stimulus->is_seen_evidence || (reported && sense->def.mode == WARY_MODE_INSTANT && !stimulus->muted);
    entry->flags &= (uint16_t) ~(ENTRY_PLACED | ENTRY_MUTED | ENTRY_CAPPED | ENTRY_IN_GAP | ENTRY_DARK_GAP |
                                 ENTRY_EXAMINED | (begun && reported ? ENTRY_PENDING : 0));
    entry->flags |= (uint16_t)((stimulus->placed ? ENTRY_PLACED : 0) | (stimulus->muted ? ENTRY_MUTED : 0) |
                               (stimulus->is_seen_evidence ? ENTRY_EVIDENCE : 0) | (adds ? ENTRY_PENDING : 0) |
                               (stimulus->cap < 1 ? ENTRY_CAPPED : 0));
    if (!(wy_checked_senses(mind->profile) >> stimulus->sense & 1)) {
        wy_latest(mind)[stimulus->sense] =
            (Latest){stimulus->source, stimulus->position, now,          stimulus->raw, stimulus->tag,
                     record->relation, stimulus->placed,   stimulus->via};
    }
    if (stimulus->placed) {
        record->marks &= (uint8_t)~MARK_MISSING;
        wy_drop_stale_velocity(mind->profile, record, now);
    }
    record->marks &= (uint8_t) ~(wy_type_has(sense->def.type, TRAIT_HURTS) ? MARK_BYSTANDER : 0);
    if (begun) {
        wy_announce_contact(mind, record, entry, now);
    }
    announce_stimulus(mind, stimulus, record->target, now);
    bool finds_evidence = stimulus->evidence && !wy_has_noticed(mind, stimulus->evidence, 0);
    if (finds_evidence) {
        wy_emit_about(mind, WARY_EVENT_EVIDENCE, now, record, entry)->name = stimulus->evidence;
    }
    wy_plan(mind, record, now);
    bool counts =
        (entry->flags & ENTRY_COUNTS) || (sense->def.contact_curve && entry->base > 0 && wy_meter_of(record)->gain > 0);
    if (finds_evidence && stimulus->is_seen_evidence) {
        wy_note_found_evidence(mind, stimulus->detail, now);
    } else if (finds_evidence || (counts && reported && !stimulus->source && !stimulus->muted)) {
        wy_note_disturbance(mind, now);
    }
    if (stimulus->evidence) {
        wy_note_evidence(mind, stimulus->evidence, stimulus->is_seen_evidence, now);
    }
    return counts;
}

static int32_t contact_fault(const Mind *mind, const Record *record, const Entry *entry) {
    if (!wy_sense_is_on(wy_body(mind->scene, mind->slot), entry->sense)) {
        return WARY_REASON_DISABLED;
    }
    if (!wy_has_actor(record)) {
        return WARY_REASON_NONE;
    }
    const Body *target = wy_body(mind->scene, wy_id_slot(record->target));
    int32_t fault = wy_standing_fault(&mind->profile->senses[entry->sense], target, record->relation);
    return fault == WARY_REASON_RELATION && (entry->flags & (ENTRY_EVIDENCE | ENTRY_EXAMINED)) ? WARY_REASON_NONE
                                                                                               : fault;
}

// A selector whose target changed sides runs in this step, due or not.
static void hurry_choices(const Mind *mind, const Record *record) {
    Choice *choices = wy_choices(mind);
    for (uint32_t i = 0; i < mind->profile->selector_count; i++) {
        if (choices[i].target == record->target && !(record->relation & mind->profile->selectors[i].def.relations)) {
            choices[i].flags |= CHOICE_URGENT;
        }
    }
}

static void review_sides(const Mind *mind, Record *record, bool must_plan, double now) {
    if (wy_has_actor(record)) {
        Regard regard = wy_regard(mind->scene, mind->slot, wy_id_slot(record->target));
        if (regard.gain != wy_meter_of(record)->gain) {
            record = wy_record_with(mind, record, PART_METER, NO_SENSE);
            ((Meter *)wy_part(record, PART_METER))->gain = regard.gain;
            must_plan = true;
        }
        record->relation = (uint8_t)regard.relation;
        uint8_t marks = record->marks;
        wy_note_kind(mind, record);
        must_plan |= record->marks != marks;
        hurry_choices(mind, record);
    }
    WY_EACH_ENTRY(entry, record) {
        int32_t fault = entry->flags & ENTRY_CONTACT ? contact_fault(mind, record, entry) : WARY_REASON_NONE;
        if (fault != WARY_REASON_NONE) {
            wy_contact_end(mind, record, entry, now, fault);
            must_plan = true;
        }
    }
    if (must_plan) {
        wy_plan(mind, record, now);
    }
}

// Whether the key alone shows that the record's actor lives, which saves reading the record. It does while the whole of
// the present id fits in a key, since the earlier ids of that slot were smaller.
static bool surely_stands(const Scene *scene, const RecordRef *ref) {
    return wy_actor_lives(scene, ref->key);
}

void wy_mind_review(const Mind *mind, uint32_t review, double now) {
    bool sides = (review & (REVIEW_OWN | REVIEW_SIDES)) != 0;
    for (uint32_t place = 0; place < mind->records->count; place++) {
        Record *record = wy_record_at(mind, place);
        if ((!sides && surely_stands(mind->scene, &wy_refs(mind)[place])) || !record->target) {
            continue;
        }
        if (!wy_target_stands(mind->scene, record->target)) {
            wy_forget(mind, record, now, WARY_REASON_REMOVED, false);
        } else if (sides) {
            review_sides(mind, record, (review & REVIEW_OWN) != 0, now);
        }
    }
    if (sides) {
        wy_note_changes(mind->observer, EVERY_PLACE);
    }
}
