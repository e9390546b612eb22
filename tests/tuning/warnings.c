// Each fault gives exactly its warning, and its sound neighbour gives none.
#include "support.h"

#define EYES(fields) "senses: {eyes: {type: sight, " fields "}}"
#define EARS(fields) "senses: {ears: {type: hearing, " fields "}}"
#define TOUCH(fields) "senses: {touch: {type: proximity, " fields "}}"
#define BUCKET(fields) ", awareness: {drain: always, " fields "}"
#define METER ", awareness: {}"
#define SELECT(fields) ", selectors: {s: {" fields "}}"
#define CHOOSE(fields) EYES("") SELECT(fields)
#define TWO_EYES "senses: {a: {type: sight}, b: {type: sight}}"
#define FILTER(fields) "tests: [{mode: filter, " fields "}]"

static const struct {
    const char *profile, *name, *path, *says;
} FAULTS[] = {
    {EARS("") METER, "stage_capped", "senses.ears.max_awareness", "0.9, under the threshold of 0.95"},
    {"senses: {a: {type: sight, max_awareness: 0.2}, b: {type: smell, max_awareness: 0.4}}" METER, "stage_capped",
     "senses.b.max_awareness", "make it alerted"},
    {"senses: {a: {type: sight, max_awareness: 0.6}, b: {type: damage, mode: none}}" METER, "stage_capped",
     "senses.a.max_awareness", "make it aware"},
    {EYES("full_score: 2") METER, "stage_capped", "senses.eyes.full_score", "make it aware"},
    {EARS("tags: gunshot"), "noise_tag", "senses.ears.tags", "not the noise's own"},
    {EARS("tags: {none: [step.carpet]}"), "noise_tag", "senses.ears.tags", "step.carpet"},
    {EYES("") BUCKET("gain: 0.1, decay: 0.1"), "stage_drained", "awareness.decay", "make it suspicious"},
    {EYES("") BUCKET("decay: {alerted: 2}"), "stage_drained", "awareness.decay.alerted", "make it aware"},
    {EYES("cones: [{strength: 0.05}]") BUCKET(""), "stage_drained", "awareness.decay", "at most 0.05"},
    {EYES("near: 10, distance_curve: [[0, 1], [10, 0.1]]") BUCKET(""), "stage_drained", "awareness.decay", "most 0.1"},
    {TWO_EYES ", combine: max" BUCKET("decay: 1.5"), "stage_drained", "awareness.decay", "at most 1,"},
    {TWO_EYES ", score_normalization: clamp" BUCKET("decay: 1.5"), "stage_drained", "awareness.decay", "at most 1,"},
    {"senses: {a: {type: sight}, b: {type: hearing, weight: 3}}, score_normalization: weights" BUCKET("decay: 0.3"),
     "stage_drained", "awareness.decay", "at most 0.25, so no sense can make it aware"},
    {"senses: {a: {type: sight}, b: {type: sight, max_awareness: 0.6}}" BUCKET("decay: 1.5"), "stage_drained",
     "awareness.decay", "make it aware"},
    {"senses: {a: {type: sight}, b: {type: damage}}" BUCKET("decay: 2"), "stage_drained", "awareness.decay",
     "only the instant senses"},
    {EYES("") ", awareness: {gain: 0}", "no_gain", "awareness.gain", "is 0"},
    {EYES("awareness_weight: 0") METER, "no_gain", "senses.eyes.awareness_weight", "is 0"},
    {EYES("mode: instant, awareness_gain: 0") METER, "no_gain", "senses.eyes.awareness_gain", "is 0"},

    {EYES("lose_range: 10"), "lose_range", "senses.eyes.lose_range", "10 m, under the range of 30"},
    {EYES("cones: [{range: 5}, {range: 20, lose_range: 8}]"), "lose_range", "senses.eyes.cones[1].lose_range", "20"},
    {EYES("lose_range: 4, cones: [{range: 5}, {range: 20}]"), "lose_range", "senses.eyes.lose_range", "range of 5"},
    {EYES("lose_fov: 90"), "lose_fov", "senses.eyes.lose_fov", "under the fov of 120"},
    {EYES("cones: [{}, {range: 10, fov: 60}]"), "hidden_cone", "senses.eyes.cones[1]", "never used"},
    {EYES("cones: [{near: 8}, {range: 10}, {fov: 60}]"), "hidden_cone", "senses.eyes.cones[2]", "never used"},
    {EYES("cones: [{}, {fov: 60, vertical_fov: 60}]"), "hidden_cone", "senses.eyes.cones[1]", "never used"},
    {EYES("cones: [{vertical_fov: 70}, {fov: 60}]"), "hidden_cone", "senses.eyes.cones[1]", "never used"},
    {EYES("cones: [{fov: 360}, {back_offset: 2}]"), "hidden_cone", "senses.eyes.cones[1]", "never used"},

    {EYES("near: 40") METER, "blind", "senses.eyes.near", "whole range"},
    {EYES("range: 0"), "blind", "senses.eyes.range", "is 0"},
    {EYES("cones: [{fov: 0}, {}]"), "blind", "senses.eyes.cones[0].fov", "is 0"},
    {EYES("tags: {all: [unit.tank, {none: [unit]}]}"), "blind", "senses.eyes.tags", "contradicts"},
    {EARS("min_loudness: 0.5, max_loudness: 0.2"), "blind", "senses.ears.max_loudness", "louder than 0.5"},
    {EARS("range: 0"), "blind", "senses.ears.range", "is 0"},
    {TOUCH("detects: []"), "blind", "senses.touch.detects", "empty"},
    {TOUCH("tags: false"), "blind", "senses.touch.tags", "no item"},
    {TOUCH("range: 0"), "blind", "senses.touch.range", "is 0"},

    {EYES("distance_curve: [[30, 0], [50, 1]]") METER, "zero_curve", "senses.eyes.distance_curve", "from 0 to 30"},
    {EYES("near: 2, distance_curve: [[0, 1], [1, 0]]"), "zero_curve", "senses.eyes.distance_curve", "from 2 to 30"},
    {EYES("strength_curve: [[1, 0], [2, 1]]"), "zero_curve", "senses.eyes.strength_curve", "from 0 to 1"},
    {TOUCH("strength_curve: [[0, 1], [1, 0]]"), "zero_curve", "senses.touch.strength_curve", "at 1"},
    {EYES("contact_curve: [[0, 0]]"), "zero_curve", "senses.eyes.contact_curve", "from 0 on"},
    {EYES("age_curve: [[0, 0], [5, 1]]"), "zero_curve", "senses.eyes.age_curve", "at 0"},
    {CHOOSE("tests: [{test: distance, shape: [[1, 0], [30, 1]]}]"), "zero_curve", "selectors.s.tests[0].shape", "0"},

    {EYES("min_score: 1"), "never_counts", "senses.eyes.min_score", "at most 1"},
    {EYES("min_score: 0.3, strength_curve: [[0, 1], [1, 0]]"), "never_counts", "senses.eyes.min_score", "most 0.25"},
    {EYES("weight: 0"), "never_counts", "senses.eyes.weight", "every score 0"},
    {EYES("strength: 0"), "never_counts", "senses.eyes.strength", "every score 0"},
    {TOUCH("normalize: [1, 5]"), "never_counts", "senses.touch.normalize", "every score 0"},

    {CHOOSE("relations: []"), "no_candidate", "selectors.s.relations", "empty"},
    {CHOOSE("relations: [friendly]"), "no_candidate", "selectors.s.relations", "only friends"},
    {CHOOSE("tags: false"), "no_candidate", "selectors.s.tags", "no item"},
    {CHOOSE("tags: {all: [a], none: [a]}"), "no_candidate", "selectors.s.tags", "contradicts"},
    {TOUCH("") SELECT("tags: false, items: cover"), "no_candidate", "selectors.s.items", "no sense notices"},
    {EYES("detects: [neutral]") SELECT("relations: [hostile], sensed_by: eyes"), "no_candidate",
     "selectors.s.sensed_by", "perceives nothing"},
    {TOUCH("tags: {none: [cat]}") SELECT("tags: cat, sensed_by: {all: [touch]}"), "no_candidate",
     "selectors.s.sensed_by", "perceives nothing"},
    {"extends: stealth_guard, selectors: {s: needed_pickup}", "no_candidate", "selectors.s.tests[0]", "pickups"},
    {EYES("") ", selectors: {s: whoever_hurt_me}", "no_candidate", "selectors.s.tests[0]", "never has data"},
    {CHOOSE(FILTER("test: need")), "no_candidate", "selectors.s.tests[0]", "never has data"},
    {CHOOSE(FILTER("test: awareness, min: 50")), "no_candidate", "selectors.s.tests[0].min", "never above 1"},
    {CHOOSE(FILTER("test: awareness, min: 0.2, max: 0.8")), "no_candidate", "selectors.s.tests[0]", "two-stage"},
    {CHOOSE(FILTER("test: angle, min: 200")), "no_candidate", "selectors.s.tests[0].min", "never above 180"},
    {CHOOSE(FILTER("test: age, max: -1")), "no_candidate", "selectors.s.tests[0].max", "never under 0"},
    {CHOOSE(FILTER("test: score, min: 2")), "no_candidate", "selectors.s.tests[0].min", "never above 1"},
    {CHOOSE("sensed_by: eyes, " FILTER("test: distance, min: 50")), "no_candidate", "selectors.s.tests[0].min", "30"},
    {CHOOSE("min_stage: alerted, " FILTER("test: awareness, max: 0.3")) METER, "no_candidate",
     "selectors.s.tests[0].max", "never under 0.5"},
    {CHOOSE("tests: [{test: distance, mode: both, max: 5}, {test: distance, mode: filter, min: 9}]"), "no_candidate",
     "selectors.s.tests[1]", "tests[0]"},
    {CHOOSE("filter_mode: any, tests: [{test: damage, mode: filter}, {test: angle, mode: filter, max: -5}]"),
     "no_candidate", "selectors.s.tests[1].max", "never under 0"},

    {CHOOSE("tests: [{test: damage}]"), "dead_test", "selectors.s.tests[0]", "never has data"},
    {CHOOSE("tests: [{test: age, normalize: [2, 2]}]"), "dead_test", "selectors.s.tests[0].normalize", "both ends"},
    {CHOOSE("engage_above: 1"), "engage_score", "selectors.s.engage_above", "more than 1"},
    {CHOOSE("engage_above: 3, tests: [{test: age, factor: -2}, {test: angle, range: [0, 0.5]}]"), "engage_score",
     "selectors.s.engage_above", "more than 2.5"},
    {CHOOSE("engage_above: 0.5, tests: [{test: awareness, normalize: [0, 100]}]"), "engage_score",
     "selectors.s.engage_above", "more than 0.01"},
    {CHOOSE("engage_above: 0.5, tests: [{test: distance, normalize: relative}]"), "engage_relative",
     "selectors.s.engage_above", "relative"},
    {CHOOSE("engage_above: 0.5, tests: [{test: attribute, name: threat}]"), "engage_relative",
     "selectors.s.engage_above", "absolute"},
    {CHOOSE("tests: [{test: distance}], switch: {delta: 2}"), "never_switches", "selectors.s.switch.delta", "than 1"},
    {EYES("") ", relay: {hops: 0}", "silent_relay", "relay.hops", "is 0"},
    {EYES("") ", relay: {fidelity: 0}", "silent_relay", "relay.fidelity", "is 0"},
    {EYES("") ", relay: {radius: 0}", "silent_relay", "relay.radius", "is 0"},
    {CHOOSE("tests: [{test: distance, max: 10}]"), "no_effect", "selectors.s.tests[0].max", "mode is score"},
    {CHOOSE("query: mine"), "no_effect", "selectors.s.query", "never called"},
    {EYES("full_motion: 20"), "no_effect", "senses.eyes.full_motion", "without a motion_curve"},
    {EARS("detour: 1"), "no_effect", "senses.ears.detour", "without paths"},
    {EARS("remember_via: true"), "no_effect", "senses.ears.remember_via", "without paths"},
    {EARS("paths: true, remember_via: true, occlusion: false"), "no_effect", "senses.ears.remember_via",
     "comes straight"},
    {EYES("") ", wariness: {}", "no_effect", "wariness.acuity", "aware at once"},
    {EYES("motion_curve: [[0, 0]]"), "zero_curve", "senses.eyes.motion_curve", "from 0 on"},
    {EYES("distance_curve: [[0, 1], [5, 0]], motion_curve: [[0, 1], [1, 3]], full_motion: 20") BUCKET("decay: 1.5"),
     "stage_drained", "awareness.decay", "at most 1.01"},
};

static const char *const SOUND[] = {
    "",
    "awareness: {}, relay: {}",
    EARS(""),
    EARS("tags: player, tag_weights: {gunshot: 2}"),
    EYES("full_score: 1") METER,
    EARS("") ", awareness: {thresholds: {aware: 0.9}}",
    EYES("mode: none, weight: 0") METER,
    EYES("max_awareness: 0.1, awareness_weight: 0"),
    EYES("") ", tracking: manual" METER,
    EYES("mode: instant") BUCKET("gain: 0, decay: 5"),
    EYES("") BUCKET("gain: 0.11"),
    EYES("") BUCKET("decay: {aware: 5}"),
    EYES("") ", awareness: {gain: 0.01, decay: 5}",
    EYES("contact_curve: [[0, 0], [9, 20]]") BUCKET("decay: 5"),
    EYES("motion_curve: [[0, 0], [5, 3]]") BUCKET("decay: 2"),
    EYES("motion_curve: [[0, 0]], full_motion: 20"),
    EYES("") ", wariness: {acuity: 3}" BUCKET("decay: 2"),
    EYES("") ", wariness: {acuity: 1}",
    EARS("paths: true, detour: 1, remember_via: true"),
    EYES("max_strength: 3") BUCKET("decay: 2"),
    EYES("strength: 0.01, normalize: binary") BUCKET(""),
    EYES("strength: 0.01, normalize: mine") BUCKET(""),
    EYES("") ", score_normalization: mine" BUCKET("decay: 5"),
    TWO_EYES BUCKET("decay: 1.5"),
    "senses: {a: {type: sight}, b: {type: hearing}}" BUCKET("decay: {unaware: 2, suspicious: 2}"),
    EYES("tags: false") BUCKET("decay: 5"),

    EYES("lose_range: 30, lose_fov: 120"),
    EYES("lose_range: 10, cones: [{range: 5, fov: 200}, {range: 20}]"),
    EYES("lose_range: 10, cones: [{lose_range: 40}]"),
    EYES("cones: [{range: 10, fov: 60}, {}]"),
    EYES("cones: [{near: 3}, {range: 10}]"),
    EYES("cones: [{}, {range: 10, back_offset: 1}]"),
    EYES("cones: [{}, {range: 10, lose_range: 35}]"),
    EYES("cones: [{}, {fov: 110, vertical_fov: 110}]"),
    EYES("cones: [{vertical_fov: 40}, {fov: 60}]"),
    EYES("cones: [{fov: 30, strength: 0}, {}]"),
    EYES("lose_range: 40, distance_curve: [[30, 0], [50, 1]]"),
    EYES("distance_curve: [[4, 0], [5, 1], [6, 0]]"),
    EYES("mode: none, age_curve: [[0, 0], [5, 1]]"),
    EYES("normalize: [1, 0]"),
    EYES("normalize: [10, 100], min_light: 20"),
    EARS("detects: [], distance_curve: [[500, 0], [600, 1]]"),
    "senses: {nose: {type: smell, distance_curve: [[1, 0], [2, 1]]}}",

    CHOOSE("tags: false, items: corpse"),
    CHOOSE("relations: [friendly]") ", tracking: manual",
    EYES("detects: [friendly]") SELECT("relations: [hostile]"),
    EYES("tags: unit") SELECT("relations: [hostile], tags: boss, sensed_by: eyes"),
    CHOOSE(FILTER("test: distance, min: 50")),
    EYES("interval: 1") SELECT("sensed_by: eyes, " FILTER("test: distance, min: 31")),
    CHOOSE("min_stage: alerted, " FILTER("test: awareness, max: 0.3")) ", awareness: {hysteresis: 0.3}",
    CHOOSE("filter_mode: any, tests: [{test: age, mode: filter, max: 1}, {test: age, mode: filter, min: 3}]"),
    CHOOSE("filter_mode: any, tests: [{test: age, mode: filter}, {test: damage, mode: filter}]"),
    CHOOSE("tests: [{test: attribute, name: a, mode: filter, max: 1}, {test: attribute, name: b, mode: both, min: 2}]"),
    CHOOSE("tests: [{test: damage, mode: disabled, min: 1}]"),
    EYES("") ", selectors: {s: most_threatening}",
    CHOOSE("engage_above: 0.99"),
    TWO_EYES SELECT("engage_above: 1.5"),
    CHOOSE("engage_above: 50") ", score_normalization: mine",
    CHOOSE("engage_above: 50, method: query"),
    CHOOSE("tests: [{test: distance, normalize: relative}]"),
    CHOOSE("engage_above: -1, tests: [{test: distance, normalize: relative}]"),
    CHOOSE("engage_above: 0.5, tests: [{test: attribute, name: a, mode: filter}, {test: age}]"),
    CHOOSE("tests: [{test: distance, range: [-1, 1]}], switch: {delta: 2}"),
};

static uint32_t check(const wary_profile_def *profile, const wary_check_def *def, wary_warning *first) {
    uint32_t count = 99;
    *first = (wary_warning){0};
    OK(wary_check(profile, def, first, sizeof *first, 1, &count));
    return count;
}

TEST(each_fault_gives_its_warning) {
    // These two come from no valid profile, and have tests of their own.
    uint32_t codes = 1U << WARY_WARNING_INVALID | 1U << WARY_WARNING_BURIED_EYE;
    for (uint32_t i = 0; i < COUNT(FAULTS); i++) {
        wary_warning warning;
        uint32_t count = check(profile_from(FAULTS[i].profile), NULL, &warning);
        if (count != 1 || strcmp(wary_warning_name(warning.code), FAULTS[i].name) != 0 ||
            strcmp(warning.path, FAULTS[i].path) != 0 || !strstr(warning.message, FAULTS[i].says) || !*warning.remedy) {
            fail_msg("%s\ngave %u: %s %s [%s]", FAULTS[i].profile, count, warning.path, warning.message,
                     wary_warning_name(warning.code));
        }
        codes |= 1U << warning.code;
    }
    for (int32_t code = 0; *wary_warning_name(code) != '?'; code++) {
        assert_true(codes >> code & 1);
    }
}

TEST(sound_profiles_give_none) {
    for (uint32_t i = 0; i < COUNT(SOUND); i++) {
        wary_warning warning;
        if (check(profile_from(SOUND[i]), NULL, &warning) != 0) {
            fail_msg("%s\ngave: %s %s", SOUND[i], warning.path, warning.message);
        }
    }
}

TEST(an_invalid_def_is_a_warning) {
    wary_profile_def profile;
    wary_profile_def_init(&profile, sizeof profile);
    profile.max_records = -4;
    wary_warning warning;
    assert_int_equal(check(&profile, NULL, &warning), 1);
    assert_int_equal(warning.code, WARY_WARNING_INVALID);
    assert_string_equal(warning.path, "max_records");
}

TEST(acuity_counts) {
    const wary_profile_def *profile = profile_from(EYES("") BUCKET("decay: 1.5"));
    wary_check_def def;
    wary_check_def_init(&def, sizeof def);
    wary_warning warning;
    assert_int_equal(check(profile, &def, &warning), 1);
    def.acuity = 2;
    assert_int_equal(check(profile, &def, &warning), 0);
}

TEST(the_list_keeps_to_its_room) {
    const wary_profile_def *profile = profile_from(EYES("lose_range: 1, lose_fov: 1") ", relay: {hops: 0}");
    int32_t codes[3] = {-1, -1, -1};
    uint32_t count = 0;
    OK(wary_check(profile, NULL, (wary_warning *)codes, sizeof *codes, 2, &count));
    assert_int_equal(count, 3);
    assert_memory_equal(codes, ((int32_t[]){WARY_WARNING_LOSE_RANGE, WARY_WARNING_LOSE_FOV, -1}), sizeof codes);

    wary_check_def def;
    wary_check_def_init(&def, sizeof def);
    def.acuity = NAN;
    assert_int_equal(wary_check(profile, &def, NULL, 0, 0, &count), WARY_INVALID);
    assert_int_equal(wary_check(NULL, NULL, NULL, 0, 0, &count), WARY_INVALID);
    assert_int_equal(wary_check(profile, NULL, NULL, 0, 1, &count), WARY_INVALID);
    assert_int_equal(wary_check(profile, NULL, NULL, 0, 0, NULL), WARY_INVALID);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_fault_gives_its_warning),
                                       cmocka_unit_test(sound_profiles_give_none),
                                       cmocka_unit_test(an_invalid_def_is_a_warning), cmocka_unit_test(acuity_counts),
                                       cmocka_unit_test(the_list_keeps_to_its_room)};
    return cmocka_run_group_tests(tests, NULL, free_profile);
}
