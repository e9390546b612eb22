// Selectors that nothing can pass. Allies may relay any non-friend, so only `sensed_by` ties those to the senses.
#include "check/checker.h"

enum { CODE = WARY_WARNING_NO_CANDIDATE };

static bool is_empty(Extent extent) {
    return wy_above(extent.low, extent.high);
}

// Whether a candidate's contact with this sense could pass the selector's relations and tags.
static bool can_supply(const Checker *checker, const Selector *selector, const Sense *sense) {
    int32_t relations = selector->def.relations;
    if (!wy_filters_everything(sense) && (relations & WARY_NEUTRAL)) {
        return true;
    }
    const TagFilter *asked = &selector->filter;
    const TagFilter *given = &sense->filter;
    bool by_items =
        asked->items && ((given->items && wy_tags_can_match(checker, asked->items, given->items, NULL)) ||
                         (!wy_senses_in_person(sense) && wy_tags_can_match(checker, asked->items, given->tags, NULL)));
    return (relations & sense->def.detects) && (by_items || wy_tags_can_match(checker, asked->tags, given->tags, NULL));
}

// A bit for each sense that can.
static uint32_t suppliers(const Checker *checker, const Selector *selector) {
    uint32_t senses = 0;
    for (uint32_t i = 0; i < checker->profile->sense_count; i++) {
        senses |= (uint32_t)can_supply(checker, selector, &checker->profile->senses[i]) << i;
    }
    return senses;
}

// Whether the host is plainly the one to make its records.
static bool is_fed_by_host(const Profile *profile) {
    return profile->sense_count == 0 || profile->def.tracking == WARY_TRACKING_MANUAL;
}

static bool wants_actors(const Checker *checker, const Selector *selector) {
    return wy_tags_can_match(checker, selector->filter.tags, NULL, NULL);
}

static bool check_admission(Checker *checker, const Selector *selector, const Where *where) {
    const TagNode *items = selector->filter.items;
    if (selector->def.relations == 0) {
        wy_warn(checker, CODE, where, "relations", "is empty, so nobody is a candidate");
        wy_remedy(checker, "list hostile, neutral or friendly");
    } else if (!wants_actors(checker, selector) && !(items && wy_tags_can_match(checker, items, NULL, NULL))) {
        wy_warn(checker, CODE, where, "tags", "admits no actor, and the selector admits no item either");
        wy_remedy(checker, "add an items query, or remove tags");
    } else {
        return true;
    }
    return false;
}

static bool check_supply(Checker *checker, const Selector *selector, const Where *where) {
    uint32_t able = suppliers(checker, selector);
    bool unsupplied = !able && !is_fed_by_host(checker->profile);
    if ((selector->sensed_by_any && !(selector->sensed_by_any & able)) || (selector->sensed_by_all & ~able)) {
        wy_warn(checker, CODE, where, "sensed_by", "asks for a sense that perceives nothing that the selector admits");
        wy_remedy(checker, "make the sense's detects, tags and items overlap the selector's relations, tags and items");
    } else if (unsupplied && selector->def.relations == WARY_FRIENDLY) {
        wy_warn(checker, CODE, where, "relations", "admits only friends, but no sense perceives such a friend");
        wy_remedy(checker, "add friendly to a sense's detects");
    } else if (unsupplied && !wants_actors(checker, selector)) {
        wy_warn(checker, CODE, where, "items", "is all that the selector admits, but no sense notices such an item");
        wy_remedy(checker, "give a sight or proximity sense the same items query, and keep neutral in relations");
    } else {
        return true;
    }
    return false;
}

static bool notices_items(const Checker *checker, const Selector *selector) {
    const Profile *profile = checker->profile;
    bool noticed = is_fed_by_host(profile);
    for (uint32_t i = 0; i < profile->sense_count; i++) {
        const Sense *sense = &profile->senses[i];
        noticed |=
            wy_type_has(sense->def.type, TRAIT_HOSTED) ||
            (sense->filter.items && wy_tags_can_match(checker, selector->filter.items, sense->filter.items, NULL));
    }
    return noticed;
}

// Eyes, points and radii can put two positions any distance apart. Only `from_eye` says that they count.
static double reach_between_positions(const Sense *sense) {
    return sense->def.from_eye ? WY_NEVER : sense->reach;
}

// The furthest that a candidate can be, which is limited only while it must be in a contact that is always fresh.
static double furthest(const Profile *profile, const Selector *selector, const Test *test) {
    double by_any = selector->sensed_by_any ? 0 : WY_NEVER;
    double by_all = WY_NEVER;
    for (uint32_t i = 0; i < profile->sense_count; i++) {
        const Sense *sense = &profile->senses[i];
        bool read = test->sense == NO_SENSE ? profile->dominant == (int32_t)i : test->sense == (int32_t)i;
        bool fresh = wy_senses_in_person(sense) && !(profile->periodic_senses >> i & 1);
        double reach =
            fresh && (read || test->def->data == WARY_DATA_ACTOR) ? reach_between_positions(sense) : WY_NEVER;
        by_any = selector->sensed_by_any >> i & 1 ? wy_max(by_any, reach) : by_any;
        by_all = selector->sensed_by_all >> i & 1 ? wy_min(by_all, reach) : by_all;
    }
    return wy_min(by_any, by_all);
}

static bool reads_only_entry(const Test *test) {
    return test->sense != NO_SENSE && test->reads_memory && !test->def->fallback;
}

static double best_score(const Profile *profile, const Test *test) {
    double of_entry = test->sense == NO_SENSE ? 0 : wy_best_entry_score(&profile->senses[test->sense]);
    return reads_only_entry(test) ? of_entry : wy_max(of_entry, wy_best_perception_score(profile));
}

Extent wy_value_extent(const Profile *profile, const Selector *selector, const Test *test) {
    const Awareness *awareness = &profile->awareness;
    uint32_t damage_senses = profile->senses_with[TRAIT_HURTS];
    switch (test->kind) {
    case TEST_DISTANCE:
        return (Extent){0, furthest(profile, selector, test)};
    case TEST_ANGLE:
    case TEST_FACING:
        return (Extent){0, 180};
    case TEST_AWARENESS:
        return (Extent){wy_max(awareness->thresholds[selector->def.min_stage] - awareness->hysteresis, 0), 1};
    case TEST_SCORE:
        return (Extent){0, best_score(profile, test)};
    case TEST_AGE:
        return (Extent){0, reads_only_entry(test) ? profile->senses[test->sense].def.memory : WY_NEVER};
    case TEST_DAMAGE:
        damage_senses &= reads_only_entry(test) ? 1U << test->sense : damage_senses;
        return damage_senses ? (Extent){0, WY_NEVER} : (Extent){1, 0};
    case TEST_MISSING:
        return (Extent){0, profile->absence_senses != 0};
    case TEST_NEED:
        return selector->filter.items ? (Extent){-WY_NEVER, 1} : (Extent){1, 0};
    default:
        return (Extent){-WY_NEVER, WY_NEVER};
    }
}

static Extent passing(Extent extent, const wary_test_def *def) {
    return (Extent){def->min == WARY_UNSET ? extent.low : wy_max(extent.low, def->min),
                    def->max == WARY_UNSET ? extent.high : wy_min(extent.high, def->max)};
}

static bool reads_the_same(const Test *a, const Test *b) {
    return a->kind == b->kind && a->sense == b->sense && a->function == b->function && a->def->data == b->def->data &&
           a->def->fallback == b->def->fallback;
}

// Begins a warning, and returns its remedy, if the test passes nothing; else NULL.
static const char *filter_fault(Checker *checker, const Selector *selector, const Test *test, const Where *where) {
    const wary_test_def *def = test->def;
    Extent values = wy_value_extent(checker->profile, selector, test);
    Extent passed = passing(values, def);
    if (is_empty(values)) {
        wy_warn(checker, CODE, where, "", "never has data, so it rejects every candidate");
        return test->kind == TEST_NEED ? "give the selector an items query" : "give it a damage sense to read";
    }
    if (test->kind == TEST_NEED && !notices_items(checker, selector)) {
        wy_warn(checker, CODE, where, "", "passes only pickups, but no sense notices them");
        return "add a sense with the same items query, such as the preset pickup_sensor";
    }
    if (is_empty(passed)) {
        bool low = passed.low > values.high;
        wy_warn(checker, CODE, where, low ? "min" : "max", "is %g, but a candidate's %s is never %s %.3g",
                low ? def->min : def->max, def->test, low ? "above" : "under", low ? values.high : values.low);
        return "min and max are in the test's own unit, before it is normalised: bring them within its values";
    }
    if (test->kind == TEST_AWARENESS && checker->profile->awareness.two_stage && passed.low > 0 && passed.high < 1) {
        wy_warn(checker, CODE, where, "", "passes neither 0 nor 1, and the meter of a two-stage profile is no other");
        return "give the profile an awareness block";
    }
    for (const Test *other = selector->tests; other < test && selector->def.filter_mode == WARY_FILTER_ALL; other++) {
        if (other->filters && reads_the_same(other, test) && is_empty(passing(passed, other->def))) {
            wy_warn(checker, CODE, where, "", "passes no value that tests[%d] also passes",
                    (int)(other - selector->tests));
            return "make them overlap, or set filter_mode: any";
        }
    }
    return NULL;
}

static bool check_tests(Checker *checker, const Selector *selector, const Where *where) {
    const char *remedy = NULL;
    for (uint32_t i = 0; i < selector->test_count; i++) {
        if (!selector->tests[i].filters) {
            continue;
        }
        Where place = wy_where("%s.tests[%u]", where->path, (unsigned)i);
        remedy = filter_fault(checker, selector, &selector->tests[i], &place);
        // Under `all` one fault decides, and under `any` one test without a fault.
        if ((remedy != NULL) == (selector->def.filter_mode == WARY_FILTER_ALL)) {
            break;
        }
    }
    if (remedy) {
        wy_remedy(checker, "%s", remedy);
    }
    return !remedy;
}

bool wy_check_filters(Checker *checker, const Selector *selector, const Where *where) {
    return wy_check_tags(checker, CODE, where, &selector->filter) && check_admission(checker, selector, where) &&
           check_supply(checker, selector, where) && check_tests(checker, selector, where);
}
