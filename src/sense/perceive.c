// Records are visited in their own order and newcomers from the nearest, so the grid's order never shows in events.
#include "sense/perceive.h"

#include "sense/refresh.h"
#include "sense/sight.h"

// Marks a sighting that has found its record.
enum { TAKEN = UINT16_MAX };

// Why a check no longer finds a target. Where every cheaper test passes, the rays must have failed.
static int32_t loss_reason(const Mind *mind, const Delivery *delivery, const Record *record, const Sense *sense) {
    if (!wy_has_actor(record)) {
        return WARY_REASON_ENDED;
    }
    const Scene *scene = mind->scene;
    uint32_t target = wy_id_slot(record->target);
    Pairing pairing = {scene, sense, mind->slot, target, wy_body(scene, target)};
    if (sense->def.type == WARY_SENSE_SMELL) {
        Ray unused;
        int32_t reason = wy_judge(&pairing, delivery->reported, &unused).reason;
        return reason == WARY_REASON_NOTHING || reason == WARY_REASON_NONE ? WARY_REASON_ENDED : reason;
    }
    Verdict verdict;
    int32_t fault = wy_admission_fault(scene, sense, mind->slot, target, true);
    if (fault == WARY_REASON_NONE && wy_sees_as_evidence(sense, pairing.target_body)) {
        return WARY_REASON_ENDED;
    }
    return fault ? fault : wy_reaches(&pairing, &verdict) ? WARY_REASON_OCCLUDED : verdict.reason;
}

// Ends the contacts of these senses that this step's check has not refreshed.
static bool end_contacts(const Mind *mind, const Delivery *delivery, Record *record, uint32_t senses, double now) {
    bool ended = false;
    for (; senses; senses &= senses - 1) {
        uint32_t s = wy_lowest_bit(senses);
        if (wy_is_checked_contact(&record->entries[s]) && record->entries[s].time != now) {
            wy_contact_end(mind, record, s, now, loss_reason(mind, delivery, record, &mind->profile->senses[s]));
            ended = true;
        }
    }
    return ended;
}

static bool is_evidence(const Mind *mind, const Sighting *sighting) {
    return wy_sees_as_evidence(sighting->sense, wy_body(mind->scene, sighting->target));
}

// Returns how many sightings it took.
static uint32_t update_record(const Mind *mind, const Delivery *delivery, Record *record, double now) {
    uint32_t target = wy_has_actor(record) ? wy_id_slot(record->target) : UINT32_MAX;
    uint32_t unseen = delivery->due & wy_looking_senses(mind->profile);
    uint32_t taken = 0;
    bool changes_course = false;
    for (uint32_t i = 0; i < delivery->sighting_count; i++) {
        Sighting *sighting = &delivery->sightings[i];
        if (sighting->target == target && !is_evidence(mind, sighting)) {
            unseen &= ~(1U << sighting->sense->index);
            changes_course |= !sighting->deferred && wy_refresh(mind, record, sighting, now);
            sighting->ray_count = TAKEN;
            taken++;
        }
    }
    if (end_contacts(mind, delivery, record, unseen, now) || changes_course) {
        wy_plan(mind, record, now);
    }
    return taken;
}

static void notice_evidence(const Mind *mind, const Sighting *sighting, Stimulus *stimulus, double now) {
    const Sense *sense = sighting->sense;
    const Traits *traits = wy_traits(mind->scene, sighting->target);
    // A nearer item of the same name may have been noticed in this very step.
    Record *record = wy_has_noticed(mind, traits->evidence) ? NULL : wy_record_for(mind, stimulus, CLAIM_SENSED, now);
    if (record) {
        stimulus->position = wy_body(mind->scene, sighting->target)->position;
        stimulus->placed = stimulus->is_seen_evidence = true;
        stimulus->raw = sighting->raw;
        stimulus->cap = 1;
        stimulus->detail = traits->alarm;
        stimulus->duration = sense->def.duration;
        stimulus->evidence = traits->evidence;
        wy_note_motion(sense, record, wy_body(mind->scene, sighting->target));
        wy_land(mind, record, stimulus, now);
    }
}

// Returns whether the memory has turned a threat away.
static bool meet(const Mind *mind, const Sighting *sighting, bool is_closed, double now) {
    Stimulus stimulus = {.sense = sighting->sense->index,
                         .source = wy_actor_id(mind->scene, sighting->target),
                         .distance = sighting->distance};
    if (is_evidence(mind, sighting)) {
        notice_evidence(mind, sighting, &stimulus, now);
        return is_closed;
    }
    Record *record =
        is_closed ? wy_find_record(mind, stimulus.source) : wy_record_for(mind, &stimulus, CLAIM_SENSED, now);
    if (record) {
        wy_refresh(mind, record, sighting, now);
        wy_plan(mind, record, now);
    }
    return is_closed || (!record && wy_is_threat(mind, stimulus.source));
}

static void meet_newcomers(const Mind *mind, const Delivery *delivery, double now) {
    SortKey *newcomers = delivery->newcomers->items;
    uint32_t count = 0;
    for (uint32_t i = 0; i < delivery->sighting_count; i++) {
        const Sighting *sighting = &delivery->sightings[i];
        if (sighting->ray_count != TAKEN && !sighting->deferred) {
            newcomers[count++] = (SortKey){wy_sort_bits(sighting->distance), 0, i};
        }
    }
    // Most come alone, and have no tie to break.
    for (uint32_t i = 0; count > 1 && i < count; i++) {
        newcomers[i].second = (uint32_t)wy_traits(mind->scene, delivery->sightings[newcomers[i].index].target)->serial;
    }
    wy_sort(newcomers, count);
    bool is_closed = false;
    for (uint32_t i = 0; i < count; i++) {
        is_closed = meet(mind, &delivery->sightings[newcomers[i].index], is_closed, now);
    }
}

static void end_stale_scents(const Mind *mind, const Delivery *delivery, uint32_t noses, double now) {
    for (uint32_t i = 0; i < mind->records->count; i++) {
        Record *record = wy_record_at(mind, i);
        if (end_contacts(mind, delivery, record, noses, now)) {
            wy_plan(mind, record, now);
        }
    }
}

void wy_perceive(const Mind *mind, const Delivery *delivery, double now) {
    uint32_t taken = 0;
    for (uint32_t i = 0; delivery->due && i < mind->records->count; i++) {
        Record *record = wy_record_at(mind, i);
        taken += record->target ? update_record(mind, delivery, record, now) : 0;
    }
    if (taken < delivery->sighting_count) {
        meet_newcomers(mind, delivery, now);
    }
    for (uint32_t i = 0; i < delivery->stimulus_count; i++) {
        const Stimulus *stimulus = &delivery->stimuli[i];
        wy_sense_type(mind->profile->senses[stimulus->sense].def.type)->land(mind, stimulus, now);
    }
    uint32_t noses = delivery->due & mind->profile->senses_of_type[WARY_SENSE_SMELL];
    if (noses) {
        end_stale_scents(mind, delivery, noses, now);
    }
}

// Grace is for a target that slipped out of view. It must not give away one that hid or died, nor serve a sleeper.
static bool is_in_grace(const Mind *mind, const Record *record, double now) {
    const Body *observer = wy_body(mind->scene, mind->slot);
    for (uint32_t s = 0; s < mind->profile->sense_count; s++) {
        const Entry *entry = &record->entries[s];
        if ((entry->flags & (ENTRY_USED | ENTRY_CONTACT)) == ENTRY_USED && wy_sense_is_on(observer, s) &&
            !wy_reached(entry->end + mind->profile->senses[s].def.grace, now)) {
            return wy_body(mind->scene, wy_id_slot(record->target))->flags & BODY_PERCEIVABLE;
        }
    }
    return false;
}

void wy_follow_ramps(const Mind *mind, double now) {
    for (uint32_t i = 0; i < mind->records->count; i++) {
        Record *record = wy_record_at(mind, i);
        if (record->flags & RECORD_RAMPING) {
            wy_plan(mind, record, now);
        }
        if (mind->profile->has_grace && wy_actor_lives(mind->scene, record->target) && is_in_grace(mind, record, now)) {
            record->told = (Fix){.position = wy_body(mind->scene, wy_id_slot(record->target))->position, .time = now};
            record->flags |= RECORD_TOLD;
        }
    }
}
