// Searches that are too short, and places that cannot be found.
#include "check/checker.h"

static void check_search(Checker *checker, const wary_search_def *def) {
    Where where = wy_where("search");
    if (def->duration < 2) {
        wy_warn(checker, WARY_WARNING_NO_EFFECT, &where, "duration",
                "is %g s, so a search ends before its searchers split up", def->duration);
        wy_remedy(checker, "it is in seconds from the latest news; try 30");
    }
}

// The values that a test can have, as far as the def says.
static Extent value_extent(const Place *place, const PlaceTest *test) {
    const wary_place_def *def = &place->def;
    bool is_ring = def->generator == WARY_GENERATOR_RING;
    switch (test->kind) {
    case PLACE_HIDDEN:
    case PLACE_SEES:
        return (Extent){0, 1};
    case PLACE_FLANK:
        return (Extent){0, 180};
    case PLACE_ALLIES:
        return (Extent){0, 30};
    case PLACE_DISTANCE:
        return (Extent){def->around != WARY_AROUND_OBSERVER
                            ? 0
                            : wy_max((is_ring ? def->radius : def->min_radius) - def->spacing, 0),
                        WY_NEVER};
    case PLACE_WALK:
        return (Extent){0, def->max_walk != WARY_UNSET ? def->max_walk : WY_NEVER};
    case PLACE_THREAT_DISTANCE:
    case PLACE_LIGHT:
    case PLACE_EXPOSURE:
        return (Extent){0, WY_NEVER};
    default:
        return (Extent){-WY_NEVER, WY_NEVER};
    }
}

static void check_place_test(Checker *checker, const Place *place, uint32_t index) {
    const wary_place_test_def *def = &place->def.tests[index];
    const PlaceTest *test = &place->tests[index];
    Where where = wy_where("places.%s.tests[%u]", place->def.name, index);
    Extent values = value_extent(place, test);
    wy_check_shaping(checker, &where, &test->test, def->min, def->max);
    if (test->test.filters && def->min != WARY_UNSET && def->min > values.high) {
        wy_warn(checker, WARY_WARNING_NO_CANDIDATE, &where, "min", "is %g, but %s is never above %g", def->min,
                def->test, values.high);
        wy_remedy(checker, "lower it");
    } else if (test->test.filters && def->max != WARY_UNSET && def->max < values.low) {
        wy_warn(checker, WARY_WARNING_NO_CANDIDATE, &where, "max", "is %g, but %s is never under %g", def->max,
                def->test, values.low);
        wy_remedy(checker, "raise it");
    } else if (def->mode == WARY_TEST_FILTER && test->as_test.min == WARY_UNSET && def->max == WARY_UNSET &&
               test->kind != PLACE_REGISTERED) {
        wy_warn(checker, WARY_WARNING_DEAD_TEST, &where, "mode",
                "is filter, but without min or max it rejects nothing");
        wy_remedy(checker, "give it the least or the greatest %s that will do", def->test);
    }
    if (test->crouched && (test->kind < PLACE_HIDDEN || test->kind > PLACE_EXPOSURE)) {
        wy_warn(checker, WARY_WARNING_NO_EFFECT, &where, "crouched", "has no effect on the test %s", def->test);
        wy_remedy(checker, "remove it; only hidden, sees, light and exposure depend on height");
    }
}

// Whether a filter of this kind and stance asks for at least this.
static bool demands(const Place *place, PlaceTestKind kind, bool crouched, double least) {
    bool found = false;
    for (const PlaceTest *test = place->tests; test && test < place->tests + place->def.test_count; test++) {
        found |= test->kind == kind && test->crouched == crouched && test->test.filters && test->as_test.min >= least;
    }
    return found;
}

static void check_place(Checker *checker, const Place *place) {
    const wary_place_def *def = &place->def;
    Where where = wy_where("places.%s", def->name);
    if (def->generator == WARY_GENERATOR_POINTS && !def->items) {
        wy_warn(checker, WARY_WARNING_NO_CANDIDATE, &where, "generator", "is points, but no items query says which");
        wy_remedy(checker, "tag your points' items, and name the tag, as in items: cover_spot");
    } else if (def->generator != WARY_GENERATOR_POINTS && def->items) {
        wy_warn(checker, WARY_WARNING_NO_EFFECT, &where, "items", "has no effect, because the generator is not points");
        wy_remedy(checker, "set generator: points");
    }
    if (demands(place, PLACE_HIDDEN, false, 1) && demands(place, PLACE_SEES, false, DBL_MIN)) {
        wy_warn(checker, WARY_WARNING_NO_CANDIDATE, &where, "tests",
                "ask for a place that is hidden from every threat and sees one, both standing");
        wy_remedy(checker, "give the hidden test crouched: true, for cover that can be fired over");
    }
    for (uint32_t i = 0; i < def->test_count; i++) {
        check_place_test(checker, place, i);
    }
}

void wy_check_plans(Checker *checker) {
    if (checker->profile->def.search) {
        check_search(checker, checker->profile->def.search);
    }
    for (uint32_t i = 0; i < checker->profile->place_count; i++) {
        check_place(checker, &checker->profile->places[i]);
    }
}
