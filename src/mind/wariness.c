#include "mind/wariness.h"

enum { STEPS_OF_FADING = 50 };

double wy_wariness_at(const Mind *mind, double now) {
    const Wariness *wariness = wy_wariness_of(mind);
    double faded = wariness->is_held ? 0 : wy_max(now - wariness->since, 0) / mind->profile->def.wariness->fade;
    return wy_max(wariness->level - faded, wariness->floor);
}

static void add(const Mind *mind, double amount, double now) {
    Wariness *wariness = wy_wariness_of(mind);
    wariness->level = wy_min(wy_wariness_at(mind, now) + amount, 1);
    wariness->since = wy_max(wariness->since, now);
    wariness->due = wy_min(wariness->due, now);
    mind->observer->wake = wy_min(mind->observer->wake, now);
}

void wy_note_stage_change(const Mind *mind, const Record *record, uint32_t stage, double now) {
    const wary_wariness_def *def = mind->profile->def.wariness;
    if (!def) {
        return;
    }
    double amount = 0;
    for (uint32_t entered = record->stage + 1U; entered <= stage && !(record->marks & MARK_BYSTANDER); entered++) {
        // A stimulus without a source has counted already, when it landed.
        amount += entered > WARY_SUSPICIOUS ? def->alarm : wy_has_actor(record) ? def->disturbance : 0;
    }
    // Even with nothing to add, the hold may begin or end.
    if (amount > 0 || (stage >= WARY_ALERTED) != (record->stage >= WARY_ALERTED)) {
        add(mind, amount, now);
    }
}

void wy_note_disturbance(const Mind *mind, double now) {
    if (mind->profile->def.wariness) {
        add(mind, mind->profile->def.wariness->disturbance, now);
    }
}

void wy_note_found_evidence(const Mind *mind, double alarm, double now) {
    const wary_wariness_def *def = mind->profile->def.wariness;
    if (def) {
        add(mind, def->evidence * wy_min(alarm, 1), now);
        Wariness *wariness = wy_wariness_of(mind);
        wariness->floor = wy_max(wariness->floor, def->floor * wy_min(alarm, 1));
    }
}

// The old profile has gone, but the time to the next step of fading still shows its pace.
void wy_interrupt_fading(Wariness *wariness, double now) {
    if (wariness->due > wariness->since) {
        double steps = (now - wariness->since) / (wariness->due - wariness->since);
        wariness->level = wy_max(wariness->level - steps / STEPS_OF_FADING, wariness->floor);
    }
    wariness->since = wariness->due = now;
}

bool wy_update_sharpening(const Mind *mind, bool is_held, double now) {
    const wary_wariness_def *def = mind->profile->def.wariness;
    Wariness *wariness = wy_wariness_of(mind);
    wariness->level = wy_wariness_at(mind, now);
    wariness->since = wy_max(wariness->since, now);
    wariness->is_held = is_held;
    bool fades = !is_held && wariness->level > wariness->floor;
    wariness->due = fades ? wariness->since + def->fade / STEPS_OF_FADING : WY_NEVER;
    mind->observer->wake = wy_min(mind->observer->wake, wariness->due);
    float before = mind->observer->sharpening;
    // Some hosts flush denormals to zero, so a float must never be one.
    double sharpening = (def->acuity - 1) * wariness->level;
    mind->observer->sharpening = sharpening > 1e-9 ? (float)sharpening : 0;
    return mind->observer->sharpening != before;
}

void wy_follow_wariness(const Mind *mind, double now) {
    bool is_held = false;
    for (uint32_t place = 0; place < mind->records->count; place++) {
        is_held |= wy_record_at(mind, place)->stage >= WARY_ALERTED;
    }
    if (wy_update_sharpening(mind, is_held, now)) {
        wy_restart_meters(mind, now);
    }
}
