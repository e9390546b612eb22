#include "select/rivals.h"

#include "mind/prefetch.h"
#include "select/candidate.h"

// The most that a record can score while the bound holds; -WY_NEVER if a test is sure to reject it.
static double most_score(const Ranking *ranking, const Record *record, const RivalBound *bound) {
    const Selector *selector = ranking->selector;
    const Profile *profile = ranking->mind->profile;
    Leeway leeway = {bound->until, bound->center, BOUND_METERS};
    double most =
        selector->test_count > 0 ? wy_most_results(ranking->mind, selector, record, ranking->now, &leeway) : 0;
    if (selector->has_scores || most == -WY_NEVER) {
        return most;
    }
    return wy_score_is_moving(profile, record, ranking->now) ? WY_NEVER
                                                             : wy_perception_score(profile, record, ranking->now);
}

// A float that is surely no less.
static float rounded_up(double score) {
    return fabs(score) < 1e30 ? (float)(score + fabs(score) * 1.2e-7 + 1e-10) : score > 0 ? INFINITY : -1e30F;
}

static void add_rival(const Ranking *ranking, const Record *record, RivalBound *bound) {
    const Selector *selector = ranking->selector;
    const Mind *mind = ranking->mind;
    // Without tests, and with a score that stands still, a rival's bound lasts until its record changes.
    if (bound->until == WY_NEVER &&
        (selector->test_count > 0 || wy_score_is_moving(mind->profile, record, ranking->now))) {
        bound->until = ranking->now + BOUND_SECONDS;
        bound->center = wy_narrow(wy_body(mind->scene, mind->slot)->position);
    }
    double score = most_score(ranking, record, bound);
    float *most = &bound->most[wy_tier(ranking, record)];
    if (score > *most) {
        *most = rounded_up(score);
    }
}

bool wy_update_rival_bound(const Ranking *ranking, Choice *choice, PlaceSet changed) {
    const Mind *mind = ranking->mind;
    RivalBound *bound = &choice->rivals;
    if (changed == EVERY_PLACE || !wy_rival_bound_holds(ranking, bound)) {
        *bound = (RivalBound){.until = WY_NEVER, .most = {-INFINITY, -INFINITY, -INFINITY, -INFINITY}};
        changed = EVERY_PLACE;
        wy_prefetch_records(mind);
    }
    WY_EACH_PLACE(place, changed, mind->records->count) {
        const Record *record = wy_record_at(mind, place);
        if (record->target != choice->target && wy_is_eligible(ranking, record)) {
            add_rival(ranking, record, bound);
        }
    }
    // Far from the origin, a float cannot say where the observer is.
    return changed != EVERY_PLACE || wy_rival_bound_holds(ranking, bound);
}
