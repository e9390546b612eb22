// Most of the time a selector keeps its target. Showing that needs only the target's own score, and a bound on what any
// rival could score. One bound lasts for many steps: it allows for a little time passing and the observer moving a
// little, and a rival whose record changes raises it.
#include "mind/prefetch.h"
#include "select/rank.h"

// The longer and wider these are, the less often a bound is made, and the more often it is too loose to decide.
static const double BOUND_SECONDS = 0.4, BOUND_METERS = 0.8;

static bool may_pass(const wary_test_def *def, ValueRange range) {
    return range.most != WARY_UNSET && (def->min == WARY_UNSET || wy_at_least(range.most, def->min)) &&
           (def->max == WARY_UNSET || !wy_above(range.least, def->max));
}

// The most that a record can score while the bound holds; -WY_NEVER if a test is sure to reject it.
static double most_score(const Ranking *ranking, const Record *record, const RivalBound *bound) {
    const Selector *selector = ranking->selector;
    const Profile *profile = ranking->mind->profile;
    Subject subject = wy_subject(ranking->mind, record, ranking->now);
    subject.from = wy_widen(bound->center);
    double most = selector->has_scores ? 0
                  : wy_score_is_moving(profile, record, ranking->now)
                      ? WY_NEVER
                      : wy_perception_score(profile, record, ranking->now);
    bool any_passes = false, all_pass = true;
    for (const Test *test = selector->tests; test < selector->tests + selector->test_count; test++) {
        ValueRange range = wy_test_range(&subject, test, bound->until, BOUND_METERS);
        most += test->scores ? wy_most_result(test, range) : 0;
        if (test->filters) {
            any_passes |= may_pass(test->def, range);
            all_pass &= may_pass(test->def, range);
        }
    }
    bool needs_any = selector->has_filters && selector->def.filter_mode == WARY_FILTER_ANY;
    return (needs_any ? any_passes : all_pass) ? most : -WY_NEVER;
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
    float *most = &bound->most[selector->dominant_first && wy_is_dominant(mind->profile, record)];
    if (score > *most) {
        *most = rounded_up(score);
    }
}

static bool holds(const Ranking *ranking, const RivalBound *bound) {
    Vec3 way = wy_sub(wy_body(ranking->mind->scene, ranking->mind->slot)->position, wy_widen(bound->center));
    return bound->until == WY_NEVER ||
           (ranking->now < bound->until && wy_dot(way, way) < 0.99 * BOUND_METERS * BOUND_METERS);
}

bool wy_bound_rivals(const Ranking *ranking, Choice *choice, PlaceSet changed) {
    const Mind *mind = ranking->mind;
    RivalBound *bound = &choice->rivals;
    if (changed == EVERY_PLACE || !holds(ranking, bound)) {
        *bound = (RivalBound){.until = WY_NEVER, .most = {-INFINITY, -INFINITY}};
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
    return changed != EVERY_PLACE || holds(ranking, bound);
}
