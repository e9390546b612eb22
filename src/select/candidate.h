// Filtering and scoring one record by itself. It is inline, since most selectors do it in every step.
#ifndef WY_CANDIDATE_H
#define WY_CANDIDATE_H

#include "select/rank.h"

WY_INLINE int32_t wy_tag_rejection(const Scene *scene, const TagFilter *filter, const Record *record) {
    if (!wy_has_actor(record)) {
        return !filter->tags || wy_tags_match(&scene->registry.names, filter->tags, NULL, 0) ? WARY_REJECTED_NONE
                                                                                             : WARY_REJECTED_TAGS;
    }
    uint32_t slot = wy_id_slot(record->target);
    uint32_t flags = record->flags & RECORD_ITEM ? wy_body(scene, slot)->flags : 0U;
    if ((flags & BODY_ITEM) && filter->items && wy_actor_matches(scene, slot, filter->items)) {
        return WARY_REJECTED_NONE;
    }
    if (wy_is_plain_item(flags)) {
        return WARY_REJECTED_ITEMS;
    }
    bool matches =
        !filter->tags || (!wy_tag_query_is_false(filter->tags) && wy_actor_matches(scene, slot, filter->tags));
    return matches ? WARY_REJECTED_NONE : WARY_REJECTED_TAGS;
}

WY_INLINE bool wy_is_sensed_as_asked(const Ranking *ranking, const Record *record) {
    const Selector *selector = ranking->selector;
    if (!selector->sensed_by_any && !selector->sensed_by_all) {
        return true;
    }
    uint32_t contacts = wy_senses_with(record, ENTRY_CONTACT);
    return (!selector->sensed_by_any || (contacts & selector->sensed_by_any)) &&
           (contacts & selector->sensed_by_all) == selector->sensed_by_all;
}

WY_INLINE int32_t wy_own_rejection(const Ranking *ranking, const Record *record) {
    const Selector *selector = ranking->selector;
    if (!(record->relation & selector->def.relations)) {
        return WARY_REJECTED_RELATION;
    }
    if (record->stage < selector->def.min_stage) {
        return WARY_REJECTED_STAGE;
    }
    int32_t by_tags = wy_tag_rejection(ranking->mind->scene, &selector->filter, record);
    if (by_tags != WARY_REJECTED_NONE) {
        return by_tags;
    }
    return wy_is_sensed_as_asked(ranking, record) ? WARY_REJECTED_NONE : WARY_REJECTED_SENSED_BY;
}

// Whether a record passes the filters that depend on it alone: all but `line_of_sight` and the tests.
WY_INLINE bool wy_is_eligible(const Ranking *ranking, const Record *record) {
    return wy_own_rejection(ranking, record) == WARY_REJECTED_NONE &&
           wy_target_stands(ranking->mind->scene, record->target);
}

WY_INLINE uint32_t wy_urgency(const Profile *profile, const Record *record) {
    if ((record->flags & RECORD_ITEM) || (record->marks & MARK_BYSTANDER) || wy_meter_of(record)->gain == 0) {
        return WARY_URGENCY_HARMLESS;
    }
    // An attacker presses until the hit is forgotten, or he is seen to have gone since.
    double lost_at = -WY_NEVER, hit_at = -WY_NEVER;
    WY_EACH_ENTRY(entry, record) {
        if (profile->senses_with[TRAIT_LOOKS] >> entry->sense & 1) {
            if (entry->flags & ENTRY_CONTACT) {
                return WARY_URGENCY_PRESSING;
            }
            lost_at = wy_max(lost_at, entry->end);
        } else if ((profile->senses_with[TRAIT_HURTS] >> entry->sense & 1) && (entry->flags & ENTRY_HELD)) {
            hit_at = wy_max(hit_at, entry->time);
        }
    }
    return hit_at > lost_at && !(record->marks & MARK_MISSING) ? WARY_URGENCY_PRESSING : WARY_URGENCY_POSSIBLE;
}

WY_INLINE uint32_t wy_tier(const Ranking *ranking, const Record *record) {
    const Selector *selector = ranking->selector;
    return selector->threats_first ? wy_urgency(ranking->mind->profile, record)
                                   : selector->dominant_first && wy_is_dominant(ranking->mind->profile, record);
}

// It fills the members one by one. Copying a struct that was just built would stall the processor.
WY_INLINE void wy_start_candidate(const Ranking *ranking, const Record *record, wary_candidate *detail,
                                  Candidate *candidate) {
    const Profile *profile = ranking->mind->profile;
    const Selector *selector = ranking->selector;
    bool by_tests = selector->has_scores && !selector->query;
    candidate->record = record;
    candidate->score = by_tests ? 0 : wy_perception_score(profile, record, ranking->now);
    candidate->detail = detail;
    candidate->tier = wy_tier(ranking, record);
}

// For a selector that can be bounded: scores an eligible record as wy_score_candidates() would. False if a test
// rejects it.
WY_INLINE bool wy_score_alone(const Ranking *ranking, const Record *record, Candidate *candidate) {
    const Selector *selector = ranking->selector;
    if (selector->has_filters && !wy_passes_tests(ranking, record, NULL)) {
        return false;
    }
    wy_start_candidate(ranking, record, NULL, candidate);
    if (selector->has_scores) {
        candidate->score = wy_sum_results(ranking->mind, selector, record, ranking->now);
    }
    return true;
}

#endif
