#include "select/rank.h"

#include "mind/prefetch.h"
#include "profile/shaping.h"
#include "select/candidate.h"

void wy_ranker_free(const Allocator *allocator, Ranker *ranker) {
    WY_RELEASE(allocator, ranker->candidates);
    WY_RELEASE(allocator, ranker->targets);
    WY_RELEASE(allocator, ranker->scores);
    ranker->room = 0;
}

// For a record without an actor, the ray goes to the remembered position.
static bool has_line_of_sight(const Ranking *ranking, const Record *record) {
    const Scene *scene = ranking->mind->scene;
    uint32_t observer = ranking->mind->slot;
    Ray rays[WARY_MAX_POINTS];
    if (wy_has_actor(record)) {
        const Body *target = wy_body(scene, wy_id_slot(record->target));
        ranking->ranker->rays += target->point_count;
        return wy_visibility(scene, observer, wy_id_slot(record->target), target, WARY_RAY_SELECTOR, rays) > 0;
    }
    Fix fix;
    if (!wy_record_fix(ranking->mind->profile, record, &fix)) {
        return false;
    }
    wary_ray staging;
    rays[0] = (Ray){.from = wy_eye_of(scene, observer),
                    .to = fix.position,
                    .observer = wy_actor_id(scene, observer),
                    .purpose = WARY_RAY_SELECTOR};
    ranking->ranker->rays++;
    wy_cast(scene, rays, 1, &staging);
    return rays[0].transmission > 0;
}

bool wy_passes_tests(const Ranking *ranking, const Record *record, wary_candidate *detail) {
    const Selector *selector = ranking->selector;
    int32_t first_failed = -1;
    bool any_passed = false;
    Subject subject = wy_subject(ranking->mind, record, ranking->now);
    for (uint32_t t = 0; t < selector->test_count; t++) {
        if (!selector->tests[t].filters) {
            continue;
        }
        double value = wy_test_value(&subject, &selector->tests[t]);
        bool passed = wy_value_passes(selector->tests[t].def, value);
        any_passed |= passed;
        first_failed = passed || first_failed >= 0 ? first_failed : (int32_t)t;
        if (detail) {
            detail->values[t] = value;
        }
    }
    bool passes = selector->def.filter_mode == WARY_FILTER_ANY ? any_passed : first_failed < 0;
    if (detail && !passes) {
        detail->failed_test = first_failed;
    }
    return passes;
}

static int32_t rejection_of(const Ranking *ranking, const Record *record, wary_candidate *detail) {
    const Selector *selector = ranking->selector;
    int32_t rejection = wy_own_rejection(ranking, record);
    if (rejection != WARY_REJECTED_NONE) {
        return rejection;
    }
    if (selector->def.line_of_sight && !has_line_of_sight(ranking, record)) {
        return WARY_REJECTED_LINE_OF_SIGHT;
    }
    return !selector->has_filters || wy_passes_tests(ranking, record, detail) ? WARY_REJECTED_NONE : WARY_REJECTED_TEST;
}

static void filter_records(const Ranking *ranking) {
    const Mind *mind = ranking->mind;
    Candidate *candidates = ranking->ranker->candidates.items;
    uint32_t count = 0;
    for (uint32_t i = 0; i < mind->records->count; i++) {
        const Record *record = wy_record_at(mind, i);
        wary_candidate *detail = ranking->details ? &ranking->details[i] : NULL;
        if (!wy_target_stands(mind->scene, record->target)) {
            continue;
        }
        int32_t rejection = rejection_of(ranking, record, detail);
        if (detail) {
            detail->rejection = rejection;
        }
        if (rejection == WARY_REJECTED_NONE) {
            wy_start_candidate(ranking, record, detail, &candidates[count++]);
        }
    }
    ranking->ranker->candidates.count = count;
}

static void add_test(const Ranking *ranking, uint32_t index) {
    const Test *test = &ranking->selector->tests[index];
    Candidate *candidates = ranking->ranker->candidates.items;
    uint32_t count = ranking->ranker->candidates.count;
    double least = WY_NEVER;
    double greatest = -WY_NEVER;
    for (uint32_t i = 0; i < count; i++) {
        Subject subject = wy_subject(ranking->mind, candidates[i].record, ranking->now);
        candidates[i].value = wy_test_value(&subject, test);
        if (candidates[i].value != WARY_UNSET) {
            least = wy_min(least, candidates[i].value);
            greatest = wy_max(greatest, candidates[i].value);
        }
    }
    Scaling scaling = wy_scaling_among(test, least, greatest);
    for (uint32_t i = 0; i < count; i++) {
        double result = candidates[i].value == WARY_UNSET
                            ? 0
                            : wy_test_result(test, candidates[i].value, scaling.low, scaling.scale);
        candidates[i].score += result;
        if (candidates[i].detail) {
            candidates[i].detail->values[index] = candidates[i].value;
            candidates[i].detail->contributions[index] = result;
        }
    }
}

static void run_query(const Ranking *ranking) {
    const Scene *scene = ranking->mind->scene;
    const Function *query = ranking->selector->query;
    Ranker *ranker = ranking->ranker;
    Candidate *candidates = ranker->candidates.items;
    for (uint32_t i = 0; i < ranker->candidates.count; i++) {
        ranker->targets.items[i] = candidates[i].record->target;
        ranker->scores.items[i] = candidates[i].score;
    }
    query->call.query(query->context, scene->world, wy_actor_id(scene, ranking->mind->slot), ranker->targets.items,
                      ranker->scores.items, ranker->candidates.count);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < ranker->candidates.count; i++) {
        candidates[i].score = ranker->scores.items[i];
        if (fabs(candidates[i].score) <= FAR_OFF) {
            candidates[kept++] = candidates[i];
        } else if (candidates[i].detail) {
            candidates[i].detail->rejection = WARY_REJECTED_QUERY;
        }
    }
    ranker->candidates.count = kept;
}

void wy_score_candidates(const Ranking *ranking) {
    const Selector *selector = ranking->selector;
    wy_prefetch_records(ranking->mind);
    filter_records(ranking);
    if (selector->query && ranking->ranker->candidates.count > 0) {
        run_query(ranking);
    }
    for (uint32_t t = 0; t < selector->test_count; t++) {
        if (selector->tests[t].scores) {
            add_test(ranking, t);
        }
    }
}

// Records without an actor come after every actor, in their own order.
static uint64_t seniority(const Scene *scene, const Record *record) {
    return wy_has_actor(record) ? wy_traits(scene, wy_id_slot(record->target))->serial
                                : UINT64_MAX / 2 + record->target;
}

bool wy_outranks(const Ranking *ranking, const Candidate *a, const Candidate *b) {
    if (a->tier != b->tier) {
        return a->tier > b->tier;
    }
    if (wy_leads(a->score, b->score) || wy_leads(b->score, a->score)) {
        return a->score > b->score;
    }
    wary_id current = wy_choices(ranking->mind)[ranking->selector->index].target;
    if (a->record->target == current || b->record->target == current) {
        return a->record->target == current;
    }
    return seniority(ranking->mind->scene, a->record) < seniority(ranking->mind->scene, b->record);
}

static uint32_t count_pool(const Candidate *candidates, uint32_t count, int32_t pick) {
    double least = wy_least_in_pool(pick, candidates[0].score);
    count = wy_most_in_pool(pick, count);
    uint32_t pool = least == -WY_NEVER ? count : 1;
    while (pool < count && candidates[pool].tier == candidates[0].tier && !wy_leads(least, candidates[pool].score)) {
        pool++;
    }
    return pool;
}

uint32_t wy_sort_candidates(const Ranking *ranking) {
    Candidate *candidates = ranking->ranker->candidates.items;
    uint32_t count = ranking->ranker->candidates.count;
    if (count == 0) {
        return 0;
    }
    for (uint32_t i = 1; i < count; i++) {
        Candidate candidate = candidates[i];
        uint32_t at = i;
        for (; at > 0 && wy_outranks(ranking, &candidate, &candidates[at - 1]); at--) {
            candidates[at] = candidates[at - 1];
        }
        candidates[at] = candidate;
    }
    return count_pool(candidates, count, ranking->selector->def.pick);
}
