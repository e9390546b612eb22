#include "sense/sense.h"

const SenseType *wy_sense_type(int32_t type) {
    static const SenseType *const TYPES[] = {&wy_sight, &wy_hearing, &wy_damage, &wy_proximity, &wy_smell, &wy_custom};
    return TYPES[type];
}

bool wy_interval_is_up(const Span *span, double interval, uint32_t ordinal) {
    double phase = (double)wy_phase_of(ordinal) / 4294967296.0;
    return interval <= WY_INSTANT || floor((span->start + WY_INSTANT) / interval - phase) >
                                         floor((span->previous_start + WY_INSTANT) / interval - phase);
}

static int32_t evidence_fault(const Scene *scene, uint32_t observer, uint32_t target) {
    if (!(wy_body(scene, target)->flags & BODY_PERCEIVABLE)) {
        return WARY_REASON_HIDDEN;
    }
    Mind mind = wy_mind_open(scene, observer, NULL);
    wary_id piece = mind.profile->def.examine_evidence ? wy_actor_id(scene, target) : 0;
    return wy_has_noticed(&mind, wy_traits(scene, target)->evidence, piece) ? WARY_REASON_NOTICED : WARY_REASON_NONE;
}

static int32_t tracking_fault(const Scene *scene, uint32_t observer, uint32_t target) {
    Mind mind = wy_mind_open(scene, observer, NULL);
    const Record *record = wy_find_record(&mind, wy_actor_id(scene, target));
    return record && (record->flags & RECORD_TRACKED) ? WARY_REASON_NONE : WARY_REASON_UNTRACKED;
}

bool wy_filter_admits(const Scene *scene, const Sense *sense, uint32_t target, bool in_person) {
    bool is_item = wy_body(scene, target)->flags & BODY_ITEM;
    if (is_item && sense->filter.items && wy_actor_matches(scene, target, sense->filter.items)) {
        return true;
    }
    return !(is_item && in_person) && (!sense->filter.tags || wy_actor_matches(scene, target, sense->filter.tags));
}

int32_t wy_filtered_fault(const Scene *scene, const Sense *sense, uint32_t observer, uint32_t target, uint32_t relation,
                          bool in_person) {
    const Body *body = wy_body(scene, target);
    if (in_person && (body->flags & (BODY_EVIDENCE | BODY_TAMPERED)) == BODY_EVIDENCE) {
        return WARY_REASON_UNTAMPERED;
    }
    int32_t fault;
    if (wy_sees_as_evidence(sense, body)) {
        fault = evidence_fault(scene, observer, target);
    } else {
        fault = wy_standing_fault(sense, body, relation);
        fault = fault || wy_filter_admits(scene, sense, target, in_person) ? fault : WARY_REASON_TAGS;
    }
    bool must_be_tracked = sense->profile->def.tracking == WARY_TRACKING_MANUAL;
    return !fault && must_be_tracked ? tracking_fault(scene, observer, target) : fault;
}

int32_t wy_stimulus_fault(const Scene *scene, uint32_t observer, const Sense *sense, wary_id source, wary_name tag) {
    if (!wy_sense_is_on(wy_body(scene, observer), sense->index)) {
        return WARY_REASON_DISABLED;
    }
    int32_t fault = source ? wy_admission_fault(scene, sense, observer, wy_id_slot(source), false)
                    : sense->profile->def.tracking == WARY_TRACKING_MANUAL ? WARY_REASON_UNTRACKED
                                                                           : WARY_REASON_NONE;
    return fault || wy_tag_weight(&scene->registry.names, sense, tag) > 0 ? fault : WARY_REASON_TAGS;
}

// A point of the unit disc on the ground, which keeps a 2D game in its plane.
static Vec3 random_offset(const Scene *scene, uint64_t key) {
    Vec3 across = wy_cross(scene->up, (Vec3){1, 0, 0});
    for (uint64_t draw = 0;; draw += 2) {
        double x = 2 * wy_random(wy_hash(key, draw)) - 1;
        double y = 2 * wy_random(wy_hash(key, draw + 1)) - 1;
        if (x * x + y * y <= 1) {
            return wy_add((Vec3){x, 0, 0}, wy_scale(across, y));
        }
    }
}

void wy_misplace(const Scene *scene, const Sense *sense, uint64_t serial, Stimulus *stimulus) {
    double error = sense->def.error * stimulus->distance;
    if (error > 0) {
        uint64_t key = wy_hash(wy_hash(scene->globals->seed, serial), wy_traits(scene, stimulus->observer)->serial);
        stimulus->position = wy_add(stimulus->position, wy_scale(random_offset(scene, key), error));
    }
}

Stimulus *wy_add_stimulus(Gatherer *gatherer, uint32_t observer, const Sense *sense, wary_id source,
                          const Vec3 *position) {
    Stimulus *stimulus = WY_PUSH(wy_allocator(gatherer->scene), gatherer->stimuli);
    if (!stimulus) {
        return NULL;
    }
    *stimulus = (Stimulus){
        .observer = observer, .sense = sense->index, .source = source, .cap = 1, .duration = sense->def.duration};
    if (position) {
        stimulus->placed = true;
        stimulus->position = *position;
        stimulus->distance = wy_distance(*position, wy_body(gatherer->scene, observer)->position);
    }
    return stimulus;
}

int32_t wy_sense_fault(const Pairing *pairing) {
    const Sense *sense = pairing->sense;
    bool in_person = wy_looking_senses(sense->profile) >> sense->index & 1;
    return wy_sense_is_on(pairing->observer_body, sense->index)
               ? wy_admission_fault(pairing->scene, sense, pairing->observer, pairing->target, in_person)
               : WARY_REASON_DISABLED;
}

Finding wy_judge(const Pairing *pairing, const Reported *reported, Ray *ray) {
    Finding finding = wy_untested(wy_sense_fault(pairing));
    *ray = (Ray){.transmission = 1};
    if (finding.reason == WARY_REASON_NONE) {
        wy_sense_type(pairing->sense->def.type)->judge(pairing, reported, &finding, ray);
    }
    return finding;
}
