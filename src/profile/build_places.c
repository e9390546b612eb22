// A profile's places, as a query reads them.
#include "base/text.h"
#include "profile/builder.h"
#include "profile/shaping.h"

static wary_test_def as_selector_test(const wary_place_test_def *def, PlaceTestKind kind) {
    wary_test_def test = {.size = sizeof test,
                          .mode = def->mode,
                          .min = def->min,
                          .max = def->max,
                          .normalize_range = {def->normalize_range[0], def->normalize_range[1]},
                          .factor = def->factor,
                          .range = {def->range[0], def->range[1]},
                          .test = def->test,
                          .normalize = def->normalize,
                          .shape_curve = def->shape_curve,
                          .shape = def->shape};
    // These read as questions, so as filters without limits they ask for a yes.
    if (def->min == WARY_UNSET && def->max == WARY_UNSET) {
        test.min = kind == PLACE_HIDDEN ? 1
                   : kind == PLACE_SEES ? 1.0 / MOST_THREATS
                   : kind == PLACE_LEAD ? 0
                                        : WARY_UNSET;
    }
    return test;
}

// A result is at its most at one end, or at a key of its curve. Without data it is 0.
static double most_result(const Test *test) {
    double most = wy_max(wy_max(wy_result_at(test, 0), wy_result_at(test, 1)), 0);
    const wary_curve_def *curve = test->def->shape_curve;
    for (uint32_t key = 0; curve && key < curve->key_count; key++) {
        most = wy_max(most, wy_result_at(test, wy_clamp(curve->keys[2 * key], 0, 1)));
    }
    return test->scores ? most : 0;
}

static void build_test(ProfileBuilder *builder, const Place *place, const wary_place_test_def *def, PlaceTest *test) {
    double radius = place->def.radius;
    const double usual[PLACE_REGISTERED + 1][2] = {[PLACE_DISTANCE] = {0, 2 * radius},
                                                   [PLACE_WALK] = {0, 2 * radius},
                                                   [PLACE_THREAT_DISTANCE] = {0, 30},
                                                   [PLACE_FLANK] = {0, 180},
                                                   [PLACE_HEIGHT] = {-5, 5},
                                                   [PLACE_ALLIES] = {0, 10},
                                                   [PLACE_LEAD] = {0, 20},
                                                   [PLACE_HIDDEN] = {0, 1},
                                                   [PLACE_SEES] = {0, 1},
                                                   [PLACE_LIGHT] = {0, 1},
                                                   [PLACE_EXPOSURE] = {0, radius},
                                                   [PLACE_REGISTERED] = {0, 1}};
    int32_t built_in = wy_word_index(wy_place_test_words, def->test);
    test->kind = built_in < 0 ? PLACE_REGISTERED : (PlaceTestKind)built_in;
    test->crouched = def->crouched != 0;
    test->as_test = as_selector_test(def, test->kind);
    test->test = (Test){.def = &test->as_test};
    test->test.function = built_in < 0 ? wy_profile_function(builder, FUNCTION_PLACE_TEST, def->test) : NULL;
    wy_shape_test(&test->test, usual[test->kind][0], usual[test->kind][1]);
    test->most = most_result(&test->test);
}

static void build_place(ProfileBuilder *builder, const wary_place_def *def, Place *place) {
    char key[WARY_MAX_NAME_BYTES + sizeof ".around"];
    Text text = wy_text(key, sizeof key);
    wy_write(&text, "%s.around", def->name);
    place->def = *def;
    place->name = wy_profile_name(builder, def->name);
    place->around_key = wy_profile_name(builder, key);
    int32_t selector =
        def->selector ? wy_selector_named(builder->profile, wy_profile_name(builder, def->selector)) : -1;
    place->selector = selector < 0 ? NULL : &builder->profile->selectors[selector];
    place->items = wy_profile_query(builder, def->items);
    place->needs_threat = def->around == WARY_AROUND_TARGET || def->min_stage > WARY_UNAWARE || def->selector;
    PlaceTest *tests = def->test_count > 0 ? wy_profile_part(builder, def->test_count, sizeof *tests) : NULL;
    for (uint32_t i = 0; tests && i < def->test_count; i++) {
        build_test(builder, place, &def->tests[i], &tests[i]);
    }
    place->tests = tests;
}

void wy_build_places(ProfileBuilder *builder) {
    Profile *profile = builder->profile;
    uint32_t count = profile->def.place_count;
    Place *places = count > 0 ? wy_profile_part(builder, count, sizeof *places) : NULL;
    profile->places = places;
    for (; places && profile->place_count < count; profile->place_count++) {
        build_place(builder, &profile->def.places[profile->place_count], &places[profile->place_count]);
    }
}

int32_t wy_place_named(const Profile *profile, wary_name name) {
    for (uint32_t i = 0; i < profile->place_count; i++) {
        if (profile->places[i].name == name) {
            return (int32_t)i;
        }
    }
    return -1;
}
