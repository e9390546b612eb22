// Records are visited in their own order and newcomers from the nearest, so the grid's order never shows in events.
#include "sense/perceive.h"

#include "sense/refresh.h"
#include "sense/sight.h"

// Without `examine_evidence`, evidence lands as a stimulus does, and is never in a checked contact.
static bool is_noticed_at_a_glance(const Sense *sense, const Body *target) {
    return wy_sees_as_evidence(sense, target) && !sense->profile->def.examine_evidence;
}

// Why a check no longer finds a target. Where every cheaper test passes, the rays must have failed.
static int32_t loss_reason(const Mind *mind, const Percepts *percepts, const Record *record, const Sense *sense) {
    if (!wy_has_actor(record)) {
        return WARY_REASON_ENDED;
    }
    const Scene *scene = mind->scene;
    uint32_t target = wy_id_slot(record->target);
    Pairing pairing = wy_pairing(scene, sense, mind->slot, target);
    if (!wy_type_has(sense->def.type, TRAIT_LOOKS)) {
        int32_t fault = wy_sense_fault(&pairing);
        return fault ? fault : wy_sense_type(sense->def.type)->loss_reason(&pairing, percepts->reported);
    }
    Finding finding;
    int32_t fault = wy_admission_fault(scene, sense, mind->slot, target, true);
    if (fault == WARY_REASON_NONE && is_noticed_at_a_glance(sense, pairing.target_body)) {
        return WARY_REASON_ENDED;
    }
    return fault ? fault : wy_reaches(&pairing, &finding) ? WARY_REASON_OCCLUDED : finding.reason;
}

// Ends a contact that a check has not found, or lets it go on through a gap. Returns whether that changes the entry.
static bool lose(const Mind *mind, const Percepts *percepts, Record *record, Entry *entry, double now) {
    const Sense *sense = &mind->profile->senses[entry->sense];
    int32_t reason = loss_reason(mind, percepts, record, sense);
    if (sense->def.max_gap <= WY_INSTANT || (reason != WARY_REASON_OCCLUDED && reason != WARY_REASON_DARK)) {
        wy_contact_end(mind, record, entry, now, reason);
        return true;
    }
    if (entry->flags & ENTRY_IN_GAP) {
        return false;
    }
    entry->flags |= (uint16_t)(ENTRY_IN_GAP | (reason == WARY_REASON_DARK ? ENTRY_DARK_GAP : 0));
    entry->end = now;
    mind->observer->flags |= sense->def.grace > 0 ? OBSERVER_FOLLOWING : 0U;
    return true;
}

// Ends the contacts of these senses that this step's check has not refreshed, and plans the record if any did or
// `must_plan`. Returns how many checked contacts it still has.
static uint32_t end_contacts(const Mind *mind, const Percepts *percepts, Record *record, uint32_t senses,
                             bool must_plan, double now) {
    uint32_t contacts = 0;
    WY_EACH_ENTRY(entry, record) {
        if (wy_is_checked_contact(entry) & (entry->time != now) & (senses >> entry->sense & 1)) {
            must_plan |= lose(mind, percepts, record, entry, now);
        }
        contacts += wy_is_checked_contact(entry);
    }
    if (must_plan) {
        wy_plan(mind, record, now);
    }
    return contacts;
}

// Makes the entry one of a piece of evidence, or of a person again. Returns whether that changes it.
static bool note_examining(const Mind *mind, const Record *record, Entry *entry, const Traits *piece) {
    Entry before = *entry;
    double alarm = wy_detail_of(record, entry);
    entry->flags =
        (uint16_t)((entry->flags & ~(ENTRY_EXAMINED | ENTRY_CAPPED)) | (piece ? ENTRY_EXAMINED | ENTRY_CAPPED : 0));
    entry->tag = piece ? piece->evidence : 0;
    if (piece) {
        *wy_detail(entry) = wy_min(piece->alarm, 1);
    }
    if (piece && record->place != NO_PLACE) {
        wy_begin_examining(mind, piece->evidence, record->target);
    }
    return entry->flags != before.flags || entry->tag != before.tag || wy_detail_of(record, entry) != alarm;
}

bool wy_take_sighting(const Mind *mind, Record **record, const Sighting *sighting, const Body *target, double now) {
    const Sense *sense = sighting->sense;
    bool examines = wy_sees_as_evidence(sense, target) && mind->profile->def.examine_evidence;
    Perceived perceived;
    bool learns = mind->profile->perceived_count > 0 && (*record)->place != NO_PLACE &&
                  wy_has_new_attributes(mind->scene, mind->profile, *record, &perceived);
    uint32_t parts = wy_sighting_parts(sense) | (examines ? PART_DETAILS : 0U) | (learns ? PART_PERCEIVED : 0U);
    *record = wy_record_with(mind, *record, parts, (int32_t)sense->index);
    if (learns) {
        *(Perceived *)wy_part(*record, PART_PERCEIVED) = perceived;
    }
    double base = wy_sighting_score(sighting, *record, target, now);
    wy_write_motion(sense, *record, target, now);
    Entry *entry = wy_entry(*record, sense->index);
    bool begins = !(entry->flags & ENTRY_CONTACT);
    if (begins) {
        wy_contact_begin(mind, *record, entry, now);
    }
    // A contact that was about to end goes on: one in a gap, or one with evidence from before a retuning.
    uint32_t ending = entry->flags & (ENTRY_IN_GAP | (examines ? ENTRY_EVIDENCE : 0U));
    bool changes_course = begins || base != entry->base || ending;
    entry->end = ending ? WY_NEVER : entry->end;
    entry->flags = (uint16_t)((entry->flags & ~(ending | ENTRY_DARK_GAP | ENTRY_ESCAPED)) | ENTRY_PLACED);
    (*record)->marks &= (uint8_t)~MARK_MISSING;
    wy_write_sighting(entry, sighting, target, base, now);
    if (WY_RARELY(examines || (entry->flags & ENTRY_EXAMINED))) {
        changes_course |=
            note_examining(mind, *record, entry, examines ? wy_traits(mind->scene, sighting->target) : NULL);
    }
    if (begins) {
        wy_announce_contact(mind, *record, entry, now);
    }
    return changes_course;
}

static bool is_evidence(const Mind *mind, const Sighting *sighting) {
    return is_noticed_at_a_glance(sighting->sense, wy_body(mind->scene, sighting->target));
}

// Gives each sighting its record's place, or NO_PLACE. Returns the places, and says whether any has none.
static PlaceSet match_sightings(const Mind *mind, const Percepts *percepts, bool *has_newcomers) {
    PlaceSet places = 0;
    for (uint32_t i = 0; i < percepts->sighting_count; i++) {
        Sighting *sighting = &percepts->sightings[i];
        wary_id target = wy_actor_id(mind->scene, sighting->target);
        bool is_blocked = sighting->state == SIGHTING_BLOCKED;
        uint32_t place = is_blocked || is_evidence(mind, sighting) ? NO_PLACE : wy_find_place(mind, target);
        sighting->place = (uint16_t)place;
        places |= place == NO_PLACE ? 0 : wy_place_bit(place);
        *has_newcomers |= place == NO_PLACE && !is_blocked;
    }
    return places;
}

// Returns how many checked contacts the record still has.
static uint32_t update_record(const Mind *mind, const Percepts *percepts, uint32_t place, double now) {
    Record *record = wy_record_at(mind, place);
    uint32_t unseen = percepts->due & wy_looking_senses(mind->profile);
    bool changes_course = false;
    for (uint32_t i = 0; i < percepts->sighting_count; i++) {
        const Sighting *sighting = &percepts->sightings[i];
        if (sighting->place == place) {
            unseen &= ~(1U << sighting->sense->index);
            changes_course |= sighting->state == SIGHTING_PERCEIVED &&
                              wy_take_sighting(mind, &record, sighting, wy_body(mind->scene, sighting->target), now);
        }
    }
    return end_contacts(mind, percepts, record, unseen, changes_course, now);
}

// Another sense may have found it in this very step.
static bool is_found_already(const Mind *mind, const Sighting *sighting) {
    const Scene *scene = mind->scene;
    return wy_sees_as_evidence(sighting->sense, wy_body(scene, sighting->target)) &&
           wy_has_noticed(mind, wy_traits(scene, sighting->target)->evidence, wy_actor_id(scene, sighting->target));
}

static void notice_evidence(const Mind *mind, const Sighting *sighting, Stimulus *stimulus, double now) {
    const Sense *sense = sighting->sense;
    const Traits *traits = wy_traits(mind->scene, sighting->target);
    // A nearer item of the same name may have been noticed in this very step.
    Record *record =
        wy_has_noticed(mind, traits->evidence, 0) ? NULL : wy_record_for(mind, stimulus, CLAIM_SENSED, now);
    if (record) {
        const Body *target = wy_body(mind->scene, sighting->target);
        stimulus->position = target->position;
        stimulus->placed = stimulus->is_seen_evidence = true;
        stimulus->raw = sighting->raw;
        stimulus->cap = 1;
        stimulus->detail = traits->alarm;
        stimulus->duration = sense->def.duration;
        stimulus->evidence = traits->evidence;
        record = wy_record_with(mind, record, PART_MOTION | PART_DETAILS, (int32_t)sense->index);
        *(Motion *)wy_part(record, PART_MOTION) = (Motion){target->velocity, target->facing};
        wy_land(mind, record, stimulus, now);
    }
}

// `is_closed` says that the memory has turned a threat away, and so admits nobody further off. Returns the same.
static bool meet(const Mind *mind, const Sighting *sighting, bool is_closed, double now) {
    Stimulus stimulus = {.sense = sighting->sense->index,
                         .source = wy_actor_id(mind->scene, sighting->target),
                         .distance = sighting->distance};
    if (is_evidence(mind, sighting)) {
        notice_evidence(mind, sighting, &stimulus, now);
        return is_closed;
    }
    if (is_found_already(mind, sighting)) {
        return is_closed;
    }
    Record *record =
        is_closed ? wy_find_record(mind, stimulus.source) : wy_record_for(mind, &stimulus, CLAIM_SENSED, now);
    if (record) {
        wy_take_sighting(mind, &record, sighting, wy_body(mind->scene, sighting->target), now);
        wy_plan(mind, record, now);
    }
    return is_closed || (!record && wy_is_threat(mind, stimulus.source));
}

WY_OUT_OF_LINE void meet_newcomers(const Mind *mind, const Percepts *percepts, double now) {
    SortKey *newcomers = percepts->newcomers->items;
    uint32_t count = 0;
    for (uint32_t i = 0; i < percepts->sighting_count; i++) {
        const Sighting *sighting = &percepts->sightings[i];
        if (sighting->place == NO_PLACE && sighting->state == SIGHTING_PERCEIVED) {
            newcomers[count++] = (SortKey){wy_sort_bits(sighting->distance), 0, i};
        }
    }
    // Most come alone, and have no tie to break.
    for (uint32_t i = 0; count > 1 && i < count; i++) {
        newcomers[i].second = (uint32_t)wy_traits(mind->scene, percepts->sightings[newcomers[i].index].target)->serial;
    }
    wy_sort(newcomers, count);
    bool is_closed = false;
    for (uint32_t i = 0; i < count; i++) {
        is_closed = meet(mind, &percepts->sightings[newcomers[i].index], is_closed, now);
    }
}

static void take_sightings(const Mind *mind, const Percepts *percepts, double now) {
    Observer *observer = mind->observer;
    bool has_newcomers = false;
    PlaceSet sighted = match_sightings(mind, percepts, &has_newcomers);
    PlaceSet places = sighted | observer->contacts;
    PlaceSet contacts = 0;
    uint32_t count = 0;
    WY_EACH_PLACE(place, places, mind->records->count) {
        uint32_t own = update_record(mind, percepts, place, now);
        contacts |= own > 0 ? wy_place_bit(place) : 0;
        count += own;
    }
    observer->contacts = contacts;
    observer->contact_count = count;
    wy_note_changes(observer, sighted);
    if (has_newcomers) {
        meet_newcomers(mind, percepts, now);
    }
}

void wy_perceive(const Mind *mind, const Percepts *percepts, double now) {
    if (percepts->due) {
        take_sightings(mind, percepts, now);
    }
    for (uint32_t i = 0; i < percepts->stimulus_count; i++) {
        const Stimulus *stimulus = &percepts->stimuli[i];
        wy_sense_type(mind->profile->senses[stimulus->sense].def.type)->land(mind, stimulus, now);
    }
    // The other checked senses, such as smell, refresh their contacts through stimuli.
    uint32_t others = percepts->due & ~wy_looking_senses(mind->profile);
    WY_EACH_PLACE(place, others ? mind->observer->contacts : 0, mind->records->count) {
        end_contacts(mind, percepts, wy_record_at(mind, place), others, false, now);
    }
}
