#include "profile/profile.h"

#include "profile/builder.h"
#include "profile/def.h"

// How long an increase or a message keeps a two-stage profile aware.
static const double TWO_STAGE_MEMORY = 5;

static const double USUAL_MAX_SPEED = 100;

static TagFilter build_filter(ProfileBuilder *builder, const char *tags, const char *items) {
    TagFilter filter;
    filter.tags = wy_profile_query(builder, tags);
    filter.items = wy_profile_query(builder, items);
    return filter;
}

static double given_or(double value, double otherwise) {
    return value == WARY_UNSET ? otherwise : value;
}

static Cone build_cone(const wary_sense_def *sense, const wary_cone_def *def, bool in_contact) {
    Cone cone = {.range = given_or(def->range, sense->range),
                 .fov = given_or(def->fov, sense->fov),
                 .vertical_fov = given_or(def->vertical_fov, sense->vertical_fov),
                 .near_radius = given_or(def->near_radius, sense->near_radius),
                 .back_offset = given_or(def->back_offset, sense->back_offset),
                 .strength = given_or(def->strength, sense->strength)};
    // A smaller limit in contact would lose and regain the target in every other step.
    if (in_contact) {
        cone.range = wy_max(cone.range, given_or(def->lose_range, sense->lose_range));
        cone.fov = wy_max(cone.fov, given_or(def->lose_fov, sense->lose_fov));
    }
    cone.round = cone.vertical_fov == WARY_UNSET;
    cone.is_shaped = !cone.round || cone.back_offset > 0;
    cone.vertical_fov = given_or(cone.vertical_fov, 0);
    cone.nearest = wy_least_equal(cone.near_radius);
    cone.farthest = wy_greatest_equal(cone.range);
    cone.cos_half_fov = wy_cos_degrees(cone.fov / 2) - WY_COS_SLACK;
    cone.cos_half_vertical = wy_cos_degrees(cone.vertical_fov / 2) - WY_COS_SLACK;
    return cone;
}

// The cosine of the widest angle off the facing that the cone holds.
static double widest_cos(const Cone *cone) {
    if (cone->back_offset > 0) {
        return -1;
    }
    return cone->round || cone->cos_half_fov < 0 ? cone->cos_half_fov : cone->cos_half_fov * cone->cos_half_vertical;
}

static void build_cones(ProfileBuilder *builder, Sense *sense) {
    wary_cone_def inherited;
    wary_cone_def_init(&inherited, sizeof inherited);
    uint32_t count = sense->def.cone_count ? sense->def.cone_count : 1;
    Cone *cones = wy_profile_part(builder, 2 * count, sizeof *cones);
    if (!cones) {
        return;
    }
    sense->cones = sense->lose_cones = cones;
    sense->cone_count = count;
    sense->reach = 0;
    double widest = 1;
    for (uint32_t i = 0; i < count; i++) {
        const wary_cone_def *def = sense->def.cone_count ? &sense->def.cones[i] : &inherited;
        cones[i] = build_cone(&sense->def, def, false);
        const Cone *wider = &cones[count + i];
        cones[count + i] = build_cone(&sense->def, def, true);
        if (wider->range != cones[i].range || wider->fov != cones[i].fov) {
            sense->lose_cones = cones + count;
        }
        sense->reach = wy_max(sense->reach, wider->range);
        widest = wy_min(widest, widest_cos(wider));
    }
    widest = wy_max(widest - WY_TOLERANCE, -1);
    sense->reach_cos = (float)widest;
    sense->reach_sin = (float)sqrt(1 - widest * widest);
}

static void build_tag_weights(ProfileBuilder *builder, Sense *sense) {
    uint32_t count = sense->def.tag_weight_count;
    TagWeight *weights = count > 0 ? wy_profile_part(builder, count, sizeof *weights) : NULL;
    sense->tag_weights = weights;
    sense->other_weight = 1;
    for (uint32_t i = 0; weights && i < count; i++) {
        const wary_attribute *given = &sense->def.tag_weights[i];
        weights[i] = (TagWeight){wy_profile_name(builder, given->name), given->value};
        sense->other_weight = strcmp(given->name, "other") == 0 ? given->value : sense->other_weight;
    }
}

// A motion curve needs speeds even from a host that sends no velocities, and those are worked out only under a limit.
static double max_speed_of(const wary_sense_def *def) {
    return def->motion_curve && def->max_speed == WARY_UNLIMITED ? USUAL_MAX_SPEED : def->max_speed;
}

static void build_sense(ProfileBuilder *builder, uint32_t index, Sense *sense) {
    Profile *profile = builder->profile;
    const wary_sense_def *def = &profile->def.senses[index];
    *sense = (Sense){.def = *def, .profile = profile, .index = index, .reach = def->range, .reach_cos = -1};
    sense->name = wy_profile_name(builder, def->name);
    sense->filter = build_filter(builder, def->tags, def->items);
    sense->alarms = wy_profile_query(builder, def->alarms);
    build_tag_weights(builder, sense);
    sense->ray_purpose = def->solids ? WARY_RAY_SOLID : wy_sense_types[def->type].ray_purpose;
    sense->admits_by_relation = !def->tags && profile->def.tracking != WARY_TRACKING_MANUAL;
    sense->farthest = wy_greatest_equal(def->range);
    sense->least_lit = wy_max(wy_least_equal(def->min_light), DBL_MIN);
    sense->least_visible = wy_max(wy_least_equal(def->min_visible), DBL_MIN);
    sense->most_idle_score = wy_greatest_equal(def->min_score);
    sense->binary = def->normalize && strcmp(def->normalize, "binary") == 0;
    if (!def->normalize) {
        sense->normalize_scale = wy_clamp(1 / (def->normalize_range[1] - def->normalize_range[0]), -1e200, 1e200);
    } else if (!sense->binary) {
        sense->normalizer = wy_profile_function(builder, FUNCTION_NORMALIZER, def->normalize);
    }
    sense->sees = wy_type_has(def->type, TRAIT_SEES);
    if (wy_type_has(def->type, TRAIT_HOSTED)) {
        sense->function = wy_profile_function(builder, FUNCTION_SENSE, def->function ? def->function : def->name);
    } else if (sense->sees) {
        build_cones(builder, sense);
    }

    profile->senses_of_type[def->type] |= 1U << index;
    for (int trait = 0; trait < TRAIT_COUNT; trait++) {
        profile->senses_with[trait] |= (uint32_t)wy_type_has(def->type, (SenseTrait)trait) << index;
    }
    profile->periodic_senses |= (uint32_t)(def->interval > 0 || def->every > 1) << index;
    profile->absence_senses |= (uint32_t)(def->notices_absence != 0) << index;
    profile->max_speed = sense->sees ? wy_min(profile->max_speed, max_speed_of(def)) : profile->max_speed;
    profile->score_divisor += def->weight * def->max_strength;
    sense->has_time_curves = def->contact_curve || def->age_curve;
    profile->has_time_curves |= sense->has_time_curves;
    profile->has_grace |= def->grace > 0;
    // Four of its own, and a stretch of its contact curve may take the meter through every stage and back.
    profile->events_per_record += 4 + 6 * (def->contact_curve ? def->contact_curve->key_count + 1 : 1);
}

static double longest_range(const Profile *profile) {
    double longest = 0;
    for (uint32_t i = 0; i < profile->sense_count; i++) {
        const Sense *sense = &profile->senses[i];
        for (uint32_t c = 0; c < (sense->cones ? sense->cone_count : 1); c++) {
            double range = sense->cones ? sense->cones[c].range : sense->def.range;
            longest = isfinite(range) ? wy_max(longest, range) : longest;
        }
    }
    return longest > 0 ? longest : 30;
}

static double default_high(const Profile *profile, TestKind kind) {
    // 0 stands for `absolute`.
    const double default_highs[TEST_REGISTERED + 1] = {[TEST_DISTANCE] = profile->longest_range,
                                                       [TEST_ANGLE] = 180,
                                                       [TEST_FACING] = 180,
                                                       [TEST_AWARENESS] = 1,
                                                       [TEST_SCORE] = 1,
                                                       [TEST_AGE] = 10,
                                                       [TEST_DAMAGE] = 100,
                                                       [TEST_NEED] = 1,
                                                       [TEST_MISSING] = 1};
    return default_highs[kind];
}

static void set_bounds(Test *test, double usual_low, double usual_high) {
    const wary_test_def *def = test->def;
    if (def->normalize) {
        test->bounds = (TestBounds)wy_word_index(wy_test_bounds_words, def->normalize);
    } else if (def->normalize_range[0] != WARY_UNSET) {
        test->bounds = BOUNDS_FIXED;
        test->low = def->normalize_range[0];
        test->high = def->normalize_range[1];
    } else {
        test->low = usual_low;
        test->high = usual_high;
        test->bounds = usual_high > usual_low ? BOUNDS_FIXED : BOUNDS_ABSOLUTE;
    }
}

void wy_shape_test(Test *test, double usual_low, double usual_high) {
    const wary_test_def *def = test->def;
    test->filters = def->mode == WARY_TEST_FILTER || def->mode == WARY_TEST_BOTH;
    test->scores = def->mode == WARY_TEST_SCORE || def->mode == WARY_TEST_BOTH;
    set_bounds(test, usual_low, usual_high);
    test->unit_scale = wy_unit_scale(test->low, test->high);
    test->is_linear = !def->shape_curve && def->shape == WARY_RESPONSE_LINEAR;
    test->result_at_0 = fabs(def->factor) * def->range[def->factor < 0];
    test->result_slope = def->factor * (def->range[1] - def->range[0]);
    int reversals = (test->unit_scale < 0) + (def->shape == WARY_RESPONSE_INVERSE) + (test->result_slope < 0);
    test->grows_with_value = reversals % 2 == 0;
}

static Test build_test(ProfileBuilder *builder, const wary_test_def *def) {
    int32_t built_in = wy_word_index(wy_test_words, def->test);
    bool is_registered = built_in < 0 || (built_in >= TEST_MISSING &&
                                          wy_function_is_registered(builder->registry, FUNCTION_TEST, def->test));
    Test test = {.def = def,
                 .kind = is_registered ? TEST_REGISTERED : (TestKind)built_in,
                 .reads_memory = def->data != WARY_DATA_ACTOR,
                 .reads_perceived = built_in == TEST_ATTRIBUTE && def->data == WARY_DATA_PERCEIVED,
                 .reads_truth = def->data == WARY_DATA_ACTOR || def->fallback};
    test.sense = wy_sense_named(builder->profile, wy_profile_name(builder, def->sense));
    if (test.kind == TEST_REGISTERED) {
        test.function = wy_profile_function(builder, FUNCTION_TEST, def->test);
    } else if (test.kind == TEST_ATTRIBUTE) {
        test.attribute = wy_profile_name(builder, def->name);
        test.function = wy_profile_function(builder, FUNCTION_ATTRIBUTE, def->name);
    }
    wy_shape_test(&test, 0, default_high(builder->profile, test.kind));
    return test;
}

static void list_if_perceived(Profile *profile, const Test *test) {
    bool is_new = test->reads_perceived;
    for (uint32_t i = 0; i < profile->perceived_count; i++) {
        is_new &= profile->perceived[i]->attribute != test->attribute;
    }
    if (is_new) {
        profile->perceived[profile->perceived_count++] = test;
    }
}

static uint32_t sense_bits(ProfileBuilder *builder, const char *const *names, uint32_t count) {
    uint32_t bits = 0;
    for (uint32_t i = 0; i < count; i++) {
        int32_t index = wy_sense_named(builder->profile, wy_profile_name(builder, names[i]));
        bits |= index >= 0 ? 1U << index : 0;
    }
    return bits;
}

static void build_selector(ProfileBuilder *builder, uint32_t index, Selector *selector) {
    const Profile *profile = builder->profile;
    const wary_selector_def *def = &profile->def.selectors[index];
    *selector = (Selector){.def = *def, .index = index};
    selector->name = wy_profile_name(builder, def->name);
    selector->filter = build_filter(builder, def->tags, def->items);
    selector->sensed_by_any = sense_bits(builder, def->sensed_by, def->sensed_by_count);
    selector->sensed_by_all = sense_bits(builder, def->sensed_by_all, def->sensed_by_all_count);
    if (def->method == WARY_METHOD_QUERY) {
        selector->query = wy_profile_function(builder, FUNCTION_QUERY, def->query ? def->query : def->name);
        selector->has_scores = true;
    } else if (def->test_count > 0) {
        Test *tests = wy_profile_part(builder, def->test_count, sizeof *tests);
        for (uint32_t i = 0; tests && i < def->test_count; i++) {
            tests[i] = build_test(builder, &def->tests[i]);
            list_if_perceived(builder->profile, &tests[i]);
            selector->has_filters |= tests[i].filters;
            selector->has_scores |= tests[i].scores;
        }
        selector->tests = tests;
        selector->test_count = def->test_count;
    }
    selector->dominant_first = def->dominant_first < 0 ? !selector->has_scores : def->dominant_first != 0;
    selector->threats_first = def->threats_first && def->dominant_first != 1;
    selector->dominant_first &= !selector->threats_first;
    builder->profile->limited_selectors |= (uint32_t)(def->max_engaged > 0) << index;
    selector->most_idle_score = wy_greatest_equal(def->engage_above);
    selector->runs_every_step = def->every == 1 && def->interval <= WY_INSTANT;
    selector->can_be_bounded =
        def->pick == WARY_PICK_BEST && !selector->query && !def->line_of_sight && !profile->score_normalizer;
    selector->follows_perception = selector->can_be_bounded && selector->test_count == 0 && selector->runs_every_step &&
                                   def->engage_within == WY_NEVER;
    for (uint32_t i = 0; selector->tests && i < selector->test_count; i++) {
        selector->can_be_bounded &= !selector->tests[i].scores || selector->tests[i].bounds == BOUNDS_FIXED;
    }
}

static Awareness build_awareness(const wary_awareness_def *def) {
    if (!def) {
        return (Awareness){.two_stage = true,
                           .can_forget = true,
                           .max_neutral = 1,
                           .forget_delay = TWO_STAGE_MEMORY,
                           .aware_duration = TWO_STAGE_MEMORY,
                           .thresholds = {0, 1, 1, 1}};
    }
    Awareness awareness = {.bucket = def->drain == WARY_DRAIN_ALWAYS,
                           .can_forget = def->can_forget != 0,
                           .gain = def->gain,
                           .max_neutral = def->max_neutral,
                           .hysteresis = def->hysteresis,
                           .thresholds = {0, def->suspicious, def->alerted, def->aware}};
    awareness.forget_delay = awareness.bucket ? 0 : def->forget_delay;
    awareness.aware_duration = awareness.bucket ? 0 : def->aware_duration;
    for (int stage = WARY_UNAWARE; stage <= WARY_AWARE; stage++) {
        awareness.decay[stage] = given_or(def->stage_decay[stage], def->decay);
        awareness.leak[stage] = awareness.bucket ? awareness.decay[stage] : 0;
    }
    awareness.decay[WARY_AWARE] = awareness.can_forget ? awareness.decay[WARY_AWARE] : 0;
    return awareness;
}

static void bound_stages(Awareness *awareness) {
    for (int stage = WARY_UNAWARE; stage <= WARY_AWARE; stage++) {
        double next = stage == WARY_AWARE ? WY_NEVER : awareness->two_stage ? 0 : awareness->thresholds[stage + 1];
        awareness->stays_from[stage] =
            stage == WARY_UNAWARE ? 0 : wy_max(awareness->thresholds[stage] - awareness->hysteresis, DBL_MIN);
        awareness->stays_below[stage] = next - METER_ROUNDING;
    }
}

static void build_profile(ProfileBuilder *builder) {
    Profile *profile = builder->profile;
    const wary_profile_def *def = &profile->def;
    Sense *senses = wy_profile_part(builder, def->sense_count, sizeof *senses);
    Selector *selectors = wy_profile_part(builder, def->selector_count, sizeof *selectors);
    if (!senses || !selectors) {
        return;
    }
    profile->name = wy_profile_name(builder, def->name);
    profile->awareness = build_awareness(def->awareness);
    bound_stages(&profile->awareness);
    profile->events_per_record = 8;
    profile->max_speed = WY_NEVER;
    profile->senses = senses;
    for (; profile->sense_count < def->sense_count; profile->sense_count++) {
        build_sense(builder, profile->sense_count, &senses[profile->sense_count]);
    }
    profile->longest_range = longest_range(profile);
    uint32_t eyes = profile->senses_with[TRAIT_SEES];
    profile->dominant = def->dominant ? wy_sense_named(profile, wy_profile_name(builder, def->dominant))
                        : eyes        ? (int32_t)wy_lowest_bit(eyes)
                                      : NO_SENSE;
    if (def->score_normalization) {
        int32_t built_in = wy_word_index(wy_score_normalization_words, def->score_normalization);
        profile->score_normalization = built_in < 0 ? SCORE_REGISTERED : (ScoreNormalization)built_in;
    }
    if (profile->score_normalization == SCORE_REGISTERED) {
        profile->score_normalizer = wy_profile_function(builder, FUNCTION_NORMALIZER, def->score_normalization);
    }
    profile->weighs_still_meters = profile->awareness.bucket || profile->score_normalizer;
    profile->selectors = selectors;
    for (; profile->selector_count < def->selector_count; profile->selector_count++) {
        build_selector(builder, profile->selector_count, &selectors[profile->selector_count]);
    }
    wy_build_places(builder);
}

Profile *wy_profile_create(Registry *registry, const wary_profile_def *def, const char *name) {
    wary_profile_def whole;
    wy_def_widen(WARY_DEF_PROFILE, def, &whole);
    whole.name = name;
    wary_selector_def focus;
    if (whole.selector_count == 0) {
        wary_selector_def_init(&focus, sizeof focus);
        focus.name = WY_DEFAULT_SELECTOR;
        whole.selectors = &focus;
        whole.selector_count = 1;
    }

    ProfileBuilder builder = {.registry = registry,
                              .profile = wy_allocate_zeroed(&registry->allocator, sizeof(Profile))};
    builder.failed = !builder.profile || !wy_profile_copy_def(&registry->allocator, builder.profile, &whole);
    if (!builder.failed) {
        build_profile(&builder);
    }
    if (builder.failed) {
        wy_profile_destroy(&registry->allocator, builder.profile);
        return NULL;
    }
    return builder.profile;
}

void wy_profile_destroy(const Allocator *allocator, Profile *profile) {
    if (!profile) {
        return;
    }
    wy_blocks_free(allocator, &profile->blocks);
    wy_free(allocator, profile);
}

int32_t wy_sense_named(const Profile *profile, wary_name name) {
    for (uint32_t i = 0; i < profile->sense_count; i++) {
        if (profile->senses[i].name == name) {
            return (int32_t)i;
        }
    }
    return NO_SENSE;
}

int32_t wy_selector_named(const Profile *profile, wary_name name) {
    for (uint32_t i = 0; i < profile->selector_count; i++) {
        if (profile->selectors[i].name == name) {
            return (int32_t)i;
        }
    }
    return -1;
}
