#include "sense/report.h"

static bool add_report(Gatherer *gatherer, const Report *report, const Sense *sense) {
    const Scene *scene = gatherer->scene;
    uint32_t observer = wy_id_slot(report->observer);
    wary_id source = wy_live_source(scene, report->source);
    if ((report->sense && report->sense != sense->name) ||
        wy_stimulus_fault(scene, observer, sense, source, report->tag)) {
        return true;
    }
    const Vec3 *position = report->follows_source && source ? &wy_body(scene, wy_id_slot(source))->position
                           : report->placed                 ? &report->position
                                                            : NULL;
    Stimulus *stimulus = wy_add_stimulus(gatherer, observer, sense, source, position);
    if (stimulus) {
        wy_misplace(scene, sense, report->serial, stimulus);
        stimulus->raw = report->amount;
        stimulus->cap = report->cap;
        stimulus->duration = report->duration == WARY_UNSET ? stimulus->duration : report->duration;
        stimulus->tag = report->tag;
        stimulus->order = wy_reported_order(scene, report->serial);
    }
    return stimulus != NULL;
}

bool wy_gather_reports(Gatherer *gatherer, int32_t type) {
    const Scene *scene = gatherer->scene;
    for (uint32_t i = 0; i < gatherer->reported->reports.count; i++) {
        const Report *report = &gatherer->reported->reports.items[i];
        bool is_hit = report->sense == 0;
        if (is_hit != (type == WARY_SENSE_DAMAGE) || !wy_actor_lives(scene, report->observer)) {
            continue;
        }
        const Body *body = wy_body(scene, wy_id_slot(report->observer));
        const Profile *profile = body->profile ? wy_profile_of(scene, body) : NULL;
        for (uint32_t senses = profile ? profile->senses_of_type[type] : 0; senses; senses &= senses - 1) {
            if (!add_report(gatherer, report, &profile->senses[wy_lowest_bit(senses)])) {
                return false;
            }
        }
    }
    return true;
}
