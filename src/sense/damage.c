// Damage: hits add up for each attacker over a window. Range, cone and walls do not matter.
#include "sense/report.h"

static bool gather(Gatherer *gatherer) {
    return wy_gather_reports(gatherer, WARY_SENSE_DAMAGE);
}

static bool hurts_enough(const Sense *sense, double sum) {
    return wy_at_least(sum, sense->def.threshold);
}

static void land(const Mind *mind, const Stimulus *stimulus, double now) {
    const Sense *sense = &mind->profile->senses[stimulus->sense];
    Stimulus hit = *stimulus;
    hit.raw += wy_damage_sum(mind, sense, stimulus->source, now);
    Note note = {.kind = NOTE_HIT,
                 .sense = sense->name,
                 .source = stimulus->source,
                 .until = now + sense->def.window,
                 .amount = stimulus->raw};
    wy_note_add(mind, note, now);
    // Selectors read the sum even while it is too small to land.
    wy_note_changes(mind->observer, EVERY_PLACE);
    if (!hurts_enough(sense, hit.raw)) {
        return;
    }
    bool is_accident = mind->profile->def.keep_threats && hit.source &&
                       wy_regard(mind->scene, mind->slot, wy_id_slot(hit.source)).gain == 0;
    Record *record = wy_record_for_report(mind, &hit, is_accident ? CLAIM_SENSED : CLAIM_URGENT, now);
    if (record) {
        wy_land(mind, record, &hit, now);
    }
}

static void judge(const Pairing *pairing, const Reported *reported, Finding *finding, Ray *ray) {
    (void)reported;
    (void)ray;
    const Scene *scene = pairing->scene;
    Mind mind = wy_mind_open(scene, pairing->observer, NULL);
    finding->strength = wy_damage_sum(&mind, pairing->sense, wy_actor_id(scene, pairing->target), scene->globals->now);
    if (finding->strength == 0) {
        finding->reason = WARY_REASON_NOTHING;
    } else if (!hurts_enough(pairing->sense, finding->strength)) {
        wy_fail(finding, WARY_REASON_WEAK, finding->strength, pairing->sense->def.threshold);
    }
}

const SenseType wy_damage = {.gather = gather, .land = land, .judge = judge};
