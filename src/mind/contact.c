#include "mind/contact.h"

bool wy_contact_begin(const Mind *mind, Record *record, const Sense *sense, double now) {
    Entry *entry = &record->entries[sense->index];
    if (entry->flags & ENTRY_CONTACT) {
        return false;
    }
    uint32_t flags = (entry->flags & ENTRY_COUNTED) | ENTRY_USED | ENTRY_HELD | ENTRY_CONTACT;
    *entry = (Entry){.flags = flags | (sense->def.mode == WARY_MODE_INSTANT ? ENTRY_PENDING : 0U),
                     .start = now,
                     .end = WY_NEVER,
                     .cap = 1};
    wy_emit(mind, WARY_EVENT_SENSED, now, record->target)->name = sense->name;
    return true;
}

void wy_contact_end(const Mind *mind, Record *record, uint32_t sense, double now, int32_t reason) {
    Entry *entry = &record->entries[sense];
    entry->flags &= ~(uint32_t)(ENTRY_CONTACT | ENTRY_PENDING | ENTRY_COUNTS | ENTRY_STEADY | ENTRY_DRIVES);
    entry->end = now;
    wary_event *event = wy_emit(mind, WARY_EVENT_LOST, now, record->target);
    event->name = mind->profile->senses[sense].name;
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

bool wy_land(const Mind *mind, Record *record, const Stimulus *stimulus, double now) {
    const Sense *sense = &mind->profile->senses[stimulus->sense];
    Entry *entry = &record->entries[stimulus->sense];
    bool reported = stimulus->duration != WY_NEVER;
    bool begun = wy_contact_begin(mind, record, sense, now);
    entry->end = entry->end == WY_NEVER ? now + stimulus->duration : wy_max(entry->end, now + stimulus->duration);
    entry->tag = stimulus->tag;
    entry->raw = stimulus->raw;
    entry->distance = stimulus->distance;
    entry->base = wy_base_score(sense, stimulus->raw, stimulus->distance);
    entry->position = stimulus->position;
    entry->time = now;
    entry->cap = stimulus->cap;
    entry->detail = stimulus->detail;

    bool adds = stimulus->is_seen_evidence || (reported && sense->def.mode == WARY_MODE_INSTANT && !stimulus->muted);
    entry->flags &= ~(uint32_t)(ENTRY_PLACED | ENTRY_MUTED | (begun && reported ? ENTRY_PENDING : 0));
    entry->flags |= (stimulus->placed ? ENTRY_PLACED : 0U) | (stimulus->muted ? ENTRY_MUTED : 0U) |
                    (stimulus->is_seen_evidence ? ENTRY_EVIDENCE : 0U) | (adds ? ENTRY_PENDING : 0U);
    if (!(wy_checked_senses(mind->profile) >> stimulus->sense & 1)) {
        wy_latest(mind)[stimulus->sense] =
            (Latest){stimulus->source, stimulus->position, now, stimulus->raw, stimulus->tag,
                     record->relation, stimulus->placed};
    }
    bool is_news = stimulus->evidence && !wy_has_noticed(mind, stimulus->evidence);
    if (is_news) {
        wy_emit(mind, WARY_EVENT_EVIDENCE, now, record->target)->name = stimulus->evidence;
    }
    wy_plan(mind, record, now);
    bool counts = (entry->flags & ENTRY_COUNTS) || (sense->def.contact_curve && entry->base > 0 && record->gain > 0);
    if (is_news) {
        wy_note_add(mind, (Note){.kind = NOTE_EVIDENCE, .tag = stimulus->evidence, .until = WY_NEVER, .amount = 1},
                    now);
    }
    return counts;
}

static int32_t contact_fault(const Mind *mind, const Record *record, uint32_t sense) {
    if (!wy_sense_is_on(wy_body(mind->scene, mind->slot), sense)) {
        return WARY_REASON_DISABLED;
    }
    if (!wy_has_actor(record)) {
        return WARY_REASON_NONE;
    }
    int32_t fault =
        wy_standing_fault(mind->scene, mind->slot, &mind->profile->senses[sense], wy_id_slot(record->target));
    bool ignored = fault == WARY_REASON_RELATION && (record->entries[sense].flags & ENTRY_EVIDENCE);
    return ignored ? WARY_REASON_NONE : fault;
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

static bool review_sides(const Mind *mind, Record *record, double now) {
    bool changed = false;
    if (wy_has_actor(record)) {
        Regard regard = wy_regard(mind->scene, mind->slot, wy_id_slot(record->target));
        changed = regard.gain != record->gain;
        record->gain = regard.gain;
        record->relation = (uint16_t)regard.relation;
        wy_note_kind(mind->scene, record);
        hurry_choices(mind, record);
    }
    for (uint32_t s = 0; s < mind->profile->sense_count; s++) {
        int32_t fault = record->entries[s].flags & ENTRY_CONTACT ? contact_fault(mind, record, s) : WARY_REASON_NONE;
        if (fault != WARY_REASON_NONE) {
            wy_contact_end(mind, record, s, now, fault);
            changed = true;
        }
    }
    return changed;
}

void wy_mind_review(const Mind *mind, uint32_t review, double now) {
    bool own = (review & REVIEW_OWN) != 0;
    for (uint32_t i = 0; i < mind->records->count; i++) {
        Record *record = wy_record_at(mind, i);
        if (!record->target) {
            continue;
        }
        if (!wy_target_stands(mind->scene, record->target)) {
            wy_forget(mind, record, now, WARY_REASON_REMOVED, false);
        } else if ((own || (review & REVIEW_SIDES)) && (review_sides(mind, record, now) || own)) {
            wy_plan(mind, record, now);
        }
    }
}
