// Selectors whose scores cannot do what their settings ask of them.
#include "check/checker.h"

static Extent ordered(double a, double b) {
    return (Extent){wy_min(a, b), wy_max(a, b)};
}

static bool has_data(Extent values) {
    return values.low <= values.high;
}

static bool is_constant(const wary_test_def *def) {
    return (!def->shape_curve && def->shape == WARY_RESPONSE_CONSTANT) || def->range[0] == def->range[1] ||
           def->factor == 0;
}

static Extent unit_extent(const Test *test, Extent values) {
    if (test->bounds != BOUNDS_FIXED || test->low == test->high) {
        return (Extent){0, 1};
    }
    double width = test->high - test->low;
    return ordered(wy_clamp((values.low - test->low) / width, 0, 1), wy_clamp((values.high - test->low) / width, 0, 1));
}

static Extent shaped_extent(const wary_test_def *def, Extent unit) {
    if (def->shape_curve) {
        return wy_curve_extent(def->shape_curve, unit);
    }
    const Extent by_shape[] = {[WARY_RESPONSE_LINEAR] = unit,
                               [WARY_RESPONSE_INVERSE] = {1 - unit.high, 1 - unit.low},
                               [WARY_RESPONSE_SQUARE] = {unit.low * unit.low, unit.high * unit.high},
                               [WARY_RESPONSE_SQRT] = {sqrt(unit.low), sqrt(unit.high)},
                               [WARY_RESPONSE_CONSTANT] = {1, 1}};
    return by_shape[def->shape];
}

// What a test adds to a candidate for which it has data.
static Extent result_extent(const Test *test, Extent values) {
    const wary_test_def *def = test->def;
    Extent shaped = shaped_extent(def, unit_extent(test, values));
    double start = def->range[def->factor < 0];
    double width = def->range[def->factor >= 0] - start;
    return ordered(fabs(def->factor) * (start + width * shaped.low), fabs(def->factor) * (start + width * shaped.high));
}

typedef struct Scores {
    Extent extent;        // of any candidate
    double least_known;   // of one for which every test has data
    const Test *relative; // the first whose bounds come from the other candidates
    const Test *dead;     // the first that has no data, if none has any
} Scores;

static Scores scores_of(const Profile *profile, const Selector *selector) {
    Scores scores = {.extent = {0, selector->has_scores ? 0 : wy_best_perception_score(profile)}};
    bool alive = false;
    for (const Test *test = selector->tests; test && test < selector->tests + selector->test_count; test++) {
        Extent values = wy_value_extent(profile, selector, test);
        if (test->scores && !has_data(values) && !scores.dead) {
            scores.dead = test;
        } else if (test->scores && has_data(values)) {
            Extent result = result_extent(test, values);
            scores.extent.low += wy_min(result.low, 0);
            scores.extent.high += wy_max(result.high, 0);
            scores.least_known += result.low;
            bool relative = test->bounds != BOUNDS_FIXED && !is_constant(test->def);
            scores.relative = relative && !scores.relative ? test : scores.relative;
            alive = true;
        }
    }
    scores.dead = alive ? NULL : scores.dead;
    return scores;
}

static Where place_of_test(const Selector *selector, const Test *test) {
    return wy_where("selectors.%s.tests[%d]", selector->def.name, (int)(test - selector->tests));
}

void wy_check_shaping(Checker *checker, const Where *where, const Test *test, double min, double max) {
    const wary_test_def *def = test->def;
    if (def->mode == WARY_TEST_SCORE && (min != WARY_UNSET || max != WARY_UNSET)) {
        wy_warn(checker, WARY_WARNING_NO_EFFECT, where, min != WARY_UNSET ? "min" : "max",
                "has no effect, because the test's mode is score");
        wy_remedy(checker, "set mode: filter or mode: both to reject by it; to scale the score, use normalize");
    }
    if (!test->scores || is_constant(def)) {
        return;
    }
    Extent shape = wy_curve_extent(def->shape_curve, (Extent){0, 1});
    if (test->bounds == BOUNDS_FIXED && test->low == test->high) {
        wy_warn(checker, WARY_WARNING_DEAD_TEST, where, "normalize",
                "has both ends at %g, so every candidate scores alike", test->low);
        wy_remedy(checker, "give it the least and the greatest value that matter");
    } else if (shape.low == 0 && shape.high == 0) {
        wy_warn(checker, WARY_WARNING_ZERO_CURVE, where, "shape", "is 0 from 0 to 1, so every candidate scores alike");
        wy_remedy(checker, "give it a y other than 0 there; its x is the normalised value");
    }
}

// An `engage_above` of 0 is the default, which says nothing of whether the game reads `engage` at all.
static void check_engage(Checker *checker, const Selector *selector, const Where *where, const Scores *scores) {
    double above = selector->def.engage_above;
    if (above != 0 && !wy_above(scores->extent.high, above)) {
        wy_warn(checker, WARY_WARNING_ENGAGE_SCORE, where, "engage_above",
                "is %g, but no candidate can score more than %.3g, so it never engages", above, scores->extent.high);
        wy_remedy(checker, "lower it under %.3g", scores->extent.high);
    } else if (above != 0 && scores->relative && !wy_above(scores->least_known, above)) {
        wy_warn(checker, WARY_WARNING_ENGAGE_RELATIVE, where, "engage_above",
                "is a fixed %g, but tests[%d] is scaled by the candidates at hand (%s), so a lone one gets the same "
                "from it whatever its value",
                above, (int)(scores->relative - selector->tests), wy_test_bounds_words[scores->relative->bounds]);
        wy_remedy(checker, "give that test fixed bounds, as in normalize: [0, 100]");
    }
}

static void check_switch(Checker *checker, const Selector *selector, const Where *where, const Scores *scores) {
    const wary_selector_def *def = &selector->def;
    double lead = scores->extent.high - scores->extent.low;
    bool compares = def->method == WARY_METHOD_AUTOMATIC && (def->keep || def->pick == WARY_PICK_BEST);
    if (compares && lead > 0 && wy_above(def->switch_delta, lead)) {
        wy_warn(checker, WARY_WARNING_NEVER_SWITCHES, where, "switch.delta",
                "is %g, but no score can lead another by more than %.3g", def->switch_delta, lead);
        wy_remedy(checker, "delta is in points of score, so try %.2g; to keep a target for good, set cooldown: forever",
                  lead / 10);
    }
}

void wy_check_selector(Checker *checker, const Selector *selector) {
    Where where = wy_where("selectors.%s", selector->def.name);
    if (selector->def.query && selector->def.method == WARY_METHOD_AUTOMATIC) {
        wy_warn(checker, WARY_WARNING_NO_EFFECT, &where, "query", "is never called, because the method is automatic");
        wy_remedy(checker, "set method: query");
    }
    if (!wy_check_filters(checker, selector, &where) || selector->query) {
        return;
    }
    for (uint32_t i = 0; i < selector->test_count; i++) {
        const Test *test = &selector->tests[i];
        Where at = place_of_test(selector, test);
        wy_check_shaping(checker, &at, test, test->def->min, test->def->max);
    }
    Scores scores = scores_of(checker->profile, selector);
    if (scores.dead) {
        Where test = place_of_test(selector, scores.dead);
        wy_warn(checker, WARY_WARNING_DEAD_TEST, &test, "", "never has data, so every candidate scores 0");
        wy_remedy(checker, scores.dead->kind == TEST_NEED ? "give the selector an items query"
                                                          : "give it a damage sense to read");
        return;
    }
    check_engage(checker, selector, &where, &scores);
    check_switch(checker, selector, &where, &scores);
}
