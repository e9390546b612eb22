// Why a selector has, or has not, taken its best candidate.
#include "explain/explain.h"

const char *wary_verdict_name(int32_t verdict) {
    static const char *const NAMES[] = {"best", "empty",  "cooldown", "delta", "ratio",
                                        "pool", "manual", "waiting",  NULL};
    return wy_word_at(NAMES, verdict);
}

static Obstacle obstacle_to_best(const Ranking *ranking, uint32_t pool, wary_id chosen) {
    const Candidate *best = ranking->ranker->candidates.items;
    const Candidate *current = wy_find_candidate(ranking->ranker, chosen);
    if (pool == 0) {
        return (Obstacle){.verdict = WARY_VERDICT_EMPTY};
    }
    if (current == best) {
        return (Obstacle){.verdict = WARY_VERDICT_BEST};
    }
    if (ranking->selector->def.method == WARY_METHOD_MANUAL) {
        return (Obstacle){.verdict = WARY_VERDICT_MANUAL};
    }
    if (current && current < best + pool) {
        return (Obstacle){.verdict = WARY_VERDICT_POOL, .value = pool};
    }
    Obstacle obstacle = current ? wy_switch_obstacle(ranking, current, best) : (Obstacle){.verdict = WARY_VERDICT_BEST};
    if (obstacle.verdict != WARY_VERDICT_BEST) {
        return obstacle;
    }
    // The best could take over, but a draw may fall on one of the pool that cannot.
    bool is_certain = !current || wy_switch_obstacle(ranking, current, best + pool - 1).verdict == WARY_VERDICT_BEST;
    return is_certain ? (Obstacle){.verdict = WARY_VERDICT_WAITING}
                      : (Obstacle){.verdict = WARY_VERDICT_POOL, .value = pool};
}

wary_status wy_explain_selector(wary_world *world, const Mind *mind, const Selector *selector,
                                wary_selector_report *report) {
    Ranking ranking = {.mind = mind, .selector = selector};
    uint32_t pool;
    WY_TRY(wy_rank_now(world, &ranking, &pool));
    wary_id chosen = wy_describe_choice(mind, selector).target;
    Obstacle obstacle = obstacle_to_best(&ranking, pool, chosen);
    *report = (wary_selector_report){.chosen = chosen,
                                     .best = pool > 0 ? ranking.ranker->candidates.items[0].record->target : 0,
                                     .value = obstacle.value,
                                     .limit = obstacle.limit,
                                     .selector = selector->name,
                                     .verdict = obstacle.verdict};
    wy_word_selector(world, mind, report);
    return WARY_OK;
}

wary_status wary_explain_selectors(wary_world *world, wary_id observer, wary_selector_report *reports, uint32_t stride,
                                   uint32_t capacity, uint32_t *count) {
    Mind mind;
    Listing listing = {reports, stride, capacity, count};
    WY_TRY(wy_begin_question(world, observer, NULL, &mind));
    WY_TRY(wy_listing_begin(world, &listing));
    for (uint32_t i = 0; i < mind.profile->selector_count; i++) {
        wary_selector_report report;
        WY_TRY(wy_explain_selector(world, &mind, &mind.profile->selectors[i], &report));
        wy_listing_add(&listing, &report, sizeof report);
    }
    return WARY_OK;
}
