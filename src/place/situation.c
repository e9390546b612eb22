// The threats that an observer remembers, and the centre of a place's candidates.
#include "place/siting.h"
#include "search/search.h"
#include "select/candidate.h"

static bool recall(const Mind *mind, const Record *record, Threat *threat) {
    Fix fix;
    if (!wy_record_fix(mind->profile, record, &fix) || wy_length(fix.position) > WARY_MAX_COORDINATE) {
        return false;
    }
    *threat = (Threat){wy_has_actor(record) ? record->target : 0, fix.position, wy_widen(wy_motion_of(record)->facing)};
    return true;
}

// Lower goes first: the more urgent, then the higher stage, then the nearer.
static SortKey priority_of(const Mind *mind, const Record *record, const Threat *threat) {
    uint64_t rank =
        (uint64_t)(WARY_URGENCY_PRESSING - wy_urgency(mind->profile, record)) * 4 + WARY_AWARE - record->stage;
    return (SortKey){rank << 60 |
                         wy_sort_bits(wy_distance(threat->position, wy_body(mind->scene, mind->slot)->position)) >> 4,
                     0, 0};
}

void wy_recall_threats(Situation *situation, const Selector *selector) {
    const wary_place_def *def = &situation->place->def;
    situation->threat_count = 0;
    if (!wy_body(situation->scene, situation->slot)->profile) {
        return;
    }
    Mind mind = wy_mind_open(situation->scene, situation->slot, NULL);
    wary_id target = selector ? wy_choices(&mind)[selector->index].target : 0;
    SortKey priorities[MOST_THREATS + 1];
    Threat threats[MOST_THREATS + 1];
    uint32_t count = 0;
    bool has_target = !selector;
    for (uint32_t place = 0; place < mind.records->count; place++) {
        const Record *record = wy_record_at(&mind, place);
        bool is_target = record->target == target && wy_target_stands(mind.scene, target);
        bool is_threat = record->stage > WARY_UNAWARE && wy_is_worth_seeking(mind.scene, record) &&
                         wy_urgency(mind.profile, record) > WARY_URGENCY_HARMLESS;
        Threat threat;
        if (record->stage < def->min_stage || !(is_target || is_threat) || !recall(&mind, record, &threat)) {
            continue;
        }
        has_target |= is_target;
        SortKey priority = is_target ? (SortKey){0} : priority_of(&mind, record, &threat);
        uint32_t at = count;
        for (; at > 0 && wy_key_before(priority, priorities[at - 1]); at--) {
            priorities[at] = priorities[at - 1];
            threats[at] = threats[at - 1];
        }
        priorities[at] = priority;
        threats[at] = threat;
        count += count < (uint32_t)def->max_threats;
    }
    situation->threat_count = has_target ? count : 0;
    wy_copy_items(situation->threats, threats, situation->threat_count, sizeof *threats);
}

Lack wy_find_center(Situation *situation, const double *given) {
    const Place *place = situation->place;
    if (place->needs_threat && situation->threat_count == 0) {
        return LACKS_THREAT;
    }
    if (place->def.around == WARY_AROUND_GIVEN) {
        situation->center = given ? wy_to_meters(situation->scene, given) : (Vec3){0, 0, 0};
        return given && wy_length(situation->center) <= 2 * WARY_MAX_COORDINATE ? LACKS_NOTHING : LACKS_CENTER;
    }
    situation->center = place->def.around == WARY_AROUND_TARGET ? situation->threats[0].position
                                                                : wy_body(situation->scene, situation->slot)->position;
    return LACKS_NOTHING;
}

Lack wy_size_up(const Mind *mind, const Place *place, Situation *situation) {
    *situation = (Situation){.scene = mind->scene,
                             .place = place,
                             .slot = mind->slot,
                             .held = wy_held_place(mind->scene->actors, mind->slot, place->name)};
    wy_recall_threats(situation, place->selector);
    const Fact *given = wy_find_fact(mind, place->around_key);
    return wy_find_center(situation, given && given->value.type == WARY_VALUE_VECTOR ? given->value.vector : NULL);
}
