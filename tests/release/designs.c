// Random profiles, in which every field of release 1.0 varies.
#include "story.h"

enum { SENSES = 9, SELECTORS = 3, TESTS = 5, CONES = 3, KEYS = 4, CURVES = 4 * SENSES + SELECTORS * TESTS };

typedef struct Design {
    Random random;
    double oddness; // multiplies the chance that a field leaves its default, so that some profiles are nearly plain
    wary_profile_def def;
    wary_sense_def senses[SENSES];
    const char *sense_names[SENSES];
    wary_cone_def cones[SENSES][CONES];
    wary_awareness_def awareness;
    wary_relay_def relay;
    wary_selector_def selectors[SELECTORS];
    wary_test_def tests[SELECTORS][TESTS];
    wary_curve_def curves[CURVES];
    double keys[CURVES][2 * KEYS];
    uint32_t curve_count;
    wary_curve_def fading;
} Design;

static const char *const TAG_QUERIES[] = {"none(sly)", "any(sly, armed)", "all(armed.rifle, none(sly))", "any()"};
static const char *const ITEM_QUERIES[] = {"pickup", "pickup", "pickup.health", "all()"};

static bool odd(Design *design, double probability) {
    return chance(&design->random, probability * design->oddness);
}

static void tweak(Design *design, double probability, double *value, double low, double high) {
    vary(&design->random, probability * design->oddness, value, low, high);
}

static void tweak_choice(Design *design, double probability, int32_t *value, int32_t first, int32_t last) {
    if (odd(design, probability)) {
        *value = first + (int32_t)below(&design->random, (uint32_t)(last - first + 1));
    }
}

static void tweak_period(Design *design, double *interval, int32_t *every) {
    tweak(design, 0.2, interval, 0.1, 0.7);
    tweak_choice(design, *interval == 0 ? 0.15 : 0, every, 2, 5);
}

static const wary_curve_def *maybe_curve(Design *design, double probability, double width) {
    if (!chance(&design->random, probability)) {
        return NULL;
    }
    Random *random = &design->random;
    double *keys = design->keys[design->curve_count];
    wary_curve_def *curve = &design->curves[design->curve_count++];
    wary_curve_def_init(curve, sizeof *curve);
    curve->interpolation = (int32_t)below(random, WARY_CURVE_SMOOTH + 1);
    curve->key_count = 1 + below(random, KEYS);
    curve->keys = keys;
    for (uint32_t i = 0; i < 2 * curve->key_count; i += 2) {
        keys[i] = i ? keys[i - 2] + between(random, width / 10, width / 2) : width / 5 * below(random, 2);
        keys[i + 1] = chance(random, 0.15) ? 0 : between(random, 0.1, 1.3);
    }
    return curve;
}

static void design_cone(Design *design, wary_cone_def *cone) {
    wary_cone_def_init(cone, sizeof *cone);
    Random *random = &design->random;
    vary(random, 0.7, &cone->range, 3, 30);
    vary(random, 0.7, &cone->fov, 20, 360);
    vary(random, 0.2, &cone->vertical_fov, 10, 180);
    vary(random, 0.3, &cone->lose_range, 3, 36);
    vary(random, 0.3, &cone->lose_fov, 20, 360);
    vary(random, 0.2, &cone->back_offset, 0, 3);
    vary(random, 0.2, &cone->near_radius, 0, 3);
    vary(random, 0.6, &cone->strength, 0.2, 1.4);
}

static void design_sight(Design *design, wary_sense_def *sense, wary_cone_def *cones) {
    Random *random = &design->random;
    vary(random, 0.8, &sense->range, 6, 30);
    vary(random, 0.8, &sense->fov, 40, 300);
    sense->fov = odd(design, 0.1) ? 180 * (1 + below(random, 2)) : sense->fov;
    vary(random, 0.4, &sense->lose_range, sense->range - 1, sense->range + 8);
    vary(random, 0.4, &sense->lose_fov, sense->fov - 10, 360);
    sense->range = odd(design, 0.03) ? WARY_UNLIMITED : sense->range;
    tweak(design, 0.25, &sense->vertical_fov, 10, 150);
    tweak(design, 0.25, &sense->back_offset, 0, 3);
    tweak(design, 0.25, &sense->near_radius, 0, 3);
    tweak(design, 0.2, &sense->strength, 0.3, 1.5);
    tweak(design, 0.25, &sense->min_visible, 0, 0.8);
    tweak(design, 0.25, &sense->min_light, 0, 0.6);
    tweak(design, 0.3, &sense->grace, 0, 1.5);
    sense->cone_count = odd(design, 0.3) ? 1 + below(random, CONES) : 0;
    sense->cones = sense->cone_count ? cones : NULL;
    for (uint32_t i = 0; i < sense->cone_count; i++) {
        design_cone(design, &cones[i]);
    }
}

static void design_by_type(Design *design, wary_sense_def *sense, wary_cone_def *cones) {
    switch (sense->type) {
    case WARY_SENSE_SIGHT:
        design_sight(design, sense, cones);
        break;
    case WARY_SENSE_HEARING:
        tweak(design, 0.3, &sense->range, 4, 25);
        tweak(design, 0.3, &sense->min_loudness, 0, 0.3);
        tweak(design, 0.2, &sense->max_loudness, 0.4, 1.2);
        tweak(design, 0.5, &sense->error, 0, 0.4);
        tweak(design, 0.5, &sense->repeat_window, 0, 2);
        sense->occlusion = !odd(design, 0.3);
        break;
    case WARY_SENSE_DAMAGE:
        tweak(design, 0.8, &sense->window, 0.3, 4);
        tweak(design, 0.4, &sense->threshold, 0, 40);
        break;
    case WARY_SENSE_PROXIMITY:
        sense->range = between(&design->random, 0.5, 9);
        sense->occlusion = !odd(design, 0.4);
        break;
    case WARY_SENSE_SMELL:
        sense->range = between(&design->random, 0, 4);
        tweak(design, 0.4, &sense->min_intensity, 0, 0.5);
        break;
    default:
        break;
    }
}

static void design_sense(Design *design, const char *name, int32_t type) {
    Random *random = &design->random;
    uint32_t index = design->def.sense_count++;
    wary_sense_def *sense = &design->senses[index];
    wary_sense_def_init(sense, sizeof *sense, type);
    sense->name = design->sense_names[index] = name;
    design_by_type(design, sense, design->cones[index]);

    tweak_choice(design, 0.3, &sense->detects, 1, 7);
    sense->tags = odd(design, 0.15) ? ONE_OF(random, TAG_QUERIES) : NULL;
    sense->items = odd(design, 0.4) ? ONE_OF(random, ITEM_QUERIES) : NULL;
    tweak_period(design, &sense->interval, &sense->every);
    vary(random, 0.6, &sense->duration, 0, 1.2);
    vary(random, 0.8, &sense->memory, 0, 3);
    sense->memory = odd(design, 0.08) ? WARY_UNLIMITED : sense->memory;

    sense->normalize = !odd(design, 0.2) ? NULL : chance(random, 0.5) ? "binary" : "saturate";
    tweak(design, 0.15, &sense->normalize_range[0], 0, 0.3);
    tweak(design, 0.25, &sense->normalize_range[1], 0.5, 2 * sense->normalize_range[1]);
    tweak(design, 0.25, &sense->max_strength, 0.4, 1.6);
    tweak(design, 0.5, &sense->weight, 0.2, 1.6);
    sense->strength_curve = maybe_curve(design, 0.25 * design->oddness, 1);
    sense->distance_curve = maybe_curve(design, 0.5, 30);
    sense->contact_curve = maybe_curve(design, 0.3, 2);
    sense->age_curve = maybe_curve(design, 0.3 * design->oddness, 2);

    tweak_choice(design, 0.35, &sense->mode, WARY_MODE_CONTINUOUS, WARY_MODE_NONE);
    tweak(design, 0.3, &sense->awareness_weight, 0, 1.6);
    tweak(design, 0.7, &sense->awareness_gain, 0, 0.7);
    sense->scale_gain = odd(design, 0.35);
    tweak(design, 0.4, &sense->max_awareness, 0.1, 1);
    tweak(design, 0.25, &sense->min_score, 0, 0.5);
    // A fault of release 1.0, which need not be kept: a lasting contact is held to `min_score` without the factor that
    // the age curve has at 0. It cannot show while that factor is 1.
    if (sense->age_curve && sense->min_score > 0) {
        design->keys[sense->age_curve - design->curves][1] = 1;
    }
}

static void design_awareness(Design *design) {
    wary_awareness_def *awareness = &design->awareness;
    Random *random = &design->random;
    wary_awareness_def_init(awareness, sizeof *awareness);
    vary(random, 0.9, &awareness->gain, 0.1, 3);
    vary(random, 0.9, &awareness->decay, 0, 0.9);
    vary(random, 0.8, &awareness->forget_delay, 0, 1.5);
    vary(random, 0.8, &awareness->aware_duration, 0, 3);
    for (int stage = WARY_UNAWARE; stage <= WARY_AWARE; stage++) {
        tweak(design, 0.25, &awareness->stage_decay[stage], 0, 0.9);
    }
    awareness->drain = odd(design, 0.3) ? WARY_DRAIN_ALWAYS : WARY_DRAIN_IDLE;
    awareness->can_forget = !odd(design, 0.15);
    tweak(design, 0.5, &awareness->hysteresis, 0, 0.35);
    tweak(design, 0.6, &awareness->suspicious, 0.01, 0.35);
    tweak(design, 0.6, &awareness->alerted, 0.4, 0.65);
    tweak(design, 0.6, &awareness->aware, 0.7, 1);
    awareness->aware = odd(design, 0.15) ? 1 : awareness->aware;
    design->def.awareness = awareness;
}

static void design_relay(Design *design, bool crowded) {
    wary_relay_def *relay = &design->relay;
    wary_relay_def_init(relay, sizeof *relay);
    vary(&design->random, crowded ? 1 : 0.6, &relay->radius, 3, 14);
    tweak_choice(design, 0.7, &relay->stage, WARY_SUSPICIOUS, WARY_AWARE);
    tweak_choice(design, 0.6, &relay->hops, 0, 3);
    tweak(design, 0.6, &relay->delay, 0, 1.5);
    tweak(design, 0.5, &relay->fidelity, 0.3, 1);
    tweak(design, 0.6, &relay->repeat, 0.2, 2);
    relay->repeat = odd(design, 0.2) ? 0 : relay->repeat;
    design->def.relay = relay;
}

static const char *any_sense(Design *design) {
    return design->sense_names[below(&design->random, design->def.sense_count)];
}

static void design_test(Design *design, wary_test_def *test) {
    static const struct {
        const char *test, *attribute;
        double scale; // about the greatest value that it gives
    } KINDS_OF_TEST[] = {{"distance", NULL, 30},     {"distance", NULL, 15},   {"angle", NULL, 180},
                         {"facing", NULL, 180},      {"awareness", NULL, 1},   {"score", NULL, 1.5},
                         {"age", NULL, 3},           {"damage", NULL, 60},     {"need", NULL, 1},
                         {"attribute", "threat", 1}, {"attribute", "fame", 1}, {"grudge", NULL, 1}};
    Random *random = &design->random;
    uint32_t kind = below(random, COUNT(KINDS_OF_TEST));
    double scale = KINDS_OF_TEST[kind].scale;
    wary_test_def_init(test, sizeof *test);
    test->test = KINDS_OF_TEST[kind].test;
    test->name = KINDS_OF_TEST[kind].attribute;
    vary(random, 0.9, &test->factor, -2, 2);
    tweak_choice(design, 0.35, &test->mode, WARY_TEST_FILTER, WARY_TEST_DISABLED);
    if (test->mode != WARY_TEST_SCORE) {
        vary(random, 0.5, &test->min, 0, 0.3 * scale);
        vary(random, 0.6, &test->max, 0.5 * scale, scale);
    }
    if (odd(design, 0.3)) {
        test->normalize = chance(random, 0.5) ? "absolute" : "relative";
    } else if (chance(random, 0.6)) {
        bool reversed = odd(design, 0.15);
        test->normalize_range[reversed] = between(random, 0, 0.3 * scale);
        test->normalize_range[!reversed] = between(random, 0.5 * scale, scale);
    }
    tweak_choice(design, 0.6, &test->shape, WARY_RESPONSE_INVERSE, WARY_RESPONSE_CONSTANT);
    test->shape_curve = maybe_curve(design, 0.2 * design->oddness, 1);
    tweak(design, 0.25, &test->range[0], -0.5, 1);
    tweak(design, 0.25, &test->range[1], 0, 2);
    test->sense = odd(design, 0.2) ? any_sense(design) : NULL;
    test->data = odd(design, 0.15) ? WARY_DATA_ACTOR : WARY_DATA_MEMORY;
    test->fallback = odd(design, 0.2);
}

static void design_filters(Design *design, wary_selector_def *selector) {
    Random *random = &design->random;
    uint32_t senses = design->def.sense_count;
    tweak_choice(design, 0.3, &selector->relations, 1, 7);
    tweak_choice(design, 0.4, &selector->min_stage, WARY_SUSPICIOUS, WARY_AWARE);
    selector->tags = odd(design, 0.15) ? ONE_OF(random, TAG_QUERIES) : NULL;
    selector->items = odd(design, 0.4) ? ONE_OF(random, ITEM_QUERIES) : NULL;
    selector->line_of_sight = odd(design, 0.15);
    selector->filter_mode = odd(design, 0.25) ? WARY_FILTER_ANY : WARY_FILTER_ALL;
    if (odd(design, 0.15)) {
        selector->sensed_by = design->sense_names;
        selector->sensed_by_count = 1 + below(random, senses);
    } else if (odd(design, 0.08)) {
        selector->sensed_by_all = design->sense_names;
        selector->sensed_by_all_count = senses > 1 ? 2 : 1;
    }
}

static void design_selector(Design *design, const char *name) {
    Random *random = &design->random;
    wary_test_def *tests = design->tests[design->def.selector_count];
    wary_selector_def *selector = &design->selectors[design->def.selector_count++];
    wary_selector_def_init(selector, sizeof *selector);
    selector->name = name;
    design_filters(design, selector);
    tweak_choice(design, 0.15, &selector->method, WARY_METHOD_MANUAL, WARY_METHOD_QUERY);
    selector->query = selector->method == WARY_METHOD_QUERY ? "shortlist" : NULL;
    tweak_choice(design, 0.3, &selector->dominant_first, 0, 1);
    tweak_choice(design, 0.35, &selector->pick, WARY_PICK_BEST_5, WARY_PICK_ANY);
    selector->keep = !odd(design, 0.25);
    vary(random, 0.4, &selector->switch_cooldown, 0, 2);
    vary(random, 0.4, &selector->switch_delta, 0, 0.5);
    vary(random, 0.3, &selector->switch_ratio, 0.8, 2);
    tweak(design, 0.4, &selector->engage_above, -0.2, 1.2);
    tweak_choice(design, 0.5, &selector->engage_stage, WARY_UNAWARE, WARY_ALERTED);
    tweak_period(design, &selector->interval, &selector->every);
    selector->test_count = chance(random, 0.25) ? 0 : 1 + below(random, TESTS);
    selector->tests = tests;
    for (uint32_t i = 0; i < selector->test_count; i++) {
        design_test(design, &tests[i]);
    }
}

static void design_senses(Design *design) {
    static const struct {
        const char *name;
        int32_t type;
        double probability;
    } OFFERED[SENSES] = {
        {"eyes", WARY_SENSE_SIGHT, 0.9},   {"ears", WARY_SENSE_HEARING, 0.7},    {"glimpse", WARY_SENSE_SIGHT, 0.35},
        {"pain", WARY_SENSE_DAMAGE, 0.6},  {"touch", WARY_SENSE_PROXIMITY, 0.5}, {"nose", WARY_SENSE_SMELL, 0.4},
        {"sixth", WARY_SENSE_CUSTOM, 0.4}, {"hunch", WARY_SENSE_CUSTOM, 0.15},   {"sonar", WARY_SENSE_HEARING, 0.1}};
    // The order varies, because a new profile must find the old one's senses by name.
    uint32_t first = odd(design, 0.4) ? below(&design->random, SENSES) : 0;
    bool eyes_only = chance(&design->random, 0.2);
    for (uint32_t i = 0; i < SENSES && !eyes_only; i++) {
        uint32_t offer = (first + i) % SENSES;
        if (chance(&design->random, OFFERED[offer].probability)) {
            design_sense(design, OFFERED[offer].name, OFFERED[offer].type);
        }
    }
    if (design->def.sense_count == 0) {
        design_sense(design, "eyes", WARY_SENSE_SIGHT);
    }
}

static void design_profile(Design *design, bool crowded) {
    static const char *const SELECTOR_NAMES[SELECTORS] = {"focus", "rival", "prize"};
    static const char *const NORMALIZATIONS[] = {"clamp", "weights", "saturate"};
    static const int32_t MEMORIES[] = {1, 2, 2, 3, 5, 8, 16, 16, 33, 70, 150, WARY_MAX_RECORDS};
    Random *random = &design->random;
    wary_profile_def *def = &design->def;
    wary_profile_def_init(def, sizeof *def);
    def->senses = design->senses;
    def->selectors = design->selectors;
    design->oddness = chance(random, 0.4) ? 0.15 : 1;
    design_senses(design);
    uint32_t first = below(random, SELECTORS);
    for (uint32_t count = below(random, SELECTORS + 1); count > 0; count--) {
        design_selector(design, SELECTOR_NAMES[(first + count) % SELECTORS]);
    }
    if (chance(random, 0.85)) {
        design_awareness(design);
    }
    if (chance(random, 0.4)) {
        design_relay(design, crowded);
    }
    def->dominant = odd(design, 0.25) ? any_sense(design) : NULL;
    def->combine = odd(design, 0.3) ? WARY_COMBINE_MAX : WARY_COMBINE_SUM;
    def->score_normalization = odd(design, 0.4) ? ONE_OF(random, NORMALIZATIONS) : NULL;
    def->tracking = odd(design, 0.08) ? WARY_TRACKING_MANUAL : WARY_TRACKING_AUTOMATIC;
    def->max_records = ONE_OF(random, MEMORIES);
}

// Long contacts whose scores vary smoothly, and selectors whose every threshold is within their range. A selector that
// rests while nothing can change its choice then has only its own bounds to wake it.
static void calm_down(Design *design) {
    static const double FADING[] = {0, 1.2, 20, 0.1};
    Random *random = &design->random;
    wary_curve_def *fading = &design->fading;
    wary_curve_def_init(fading, sizeof *fading);
    fading->keys = FADING;
    fading->key_count = COUNT(FADING) / 2;

    design->def.sense_count = design->def.selector_count = design->curve_count = 0;
    design->def.dominant = NULL;
    design->def.max_records = 16;
    design->def.score_normalization = chance(random, 0.4) ? "weights" : design->def.score_normalization;
    design->awareness.gain /= 4;
    design->oddness = 0.05;
    design_sense(design, "eyes", WARY_SENSE_SIGHT);
    wary_sense_def *eyes = design->senses;
    eyes->fov = chance(random, 0.7) ? 360 : eyes->fov;
    eyes->range = 25;
    eyes->distance_curve = fading;
    vary(random, 0.6, &eyes->weight, 0.2, 1.6);

    design->oddness = chance(random, 0.5) ? 0.05 : 0.6;
    design_selector(design, "focus");
    wary_selector_def *selector = design->selectors;
    selector->test_count = chance(random, 0.4) ? 0 : selector->test_count;
    selector->line_of_sight = chance(random, 0.15);
    selector->engage_stage = chance(random, 0.6) ? WARY_UNAWARE : selector->engage_stage;
    vary(random, 0.6, &selector->engage_above, 0.2, 1);
    vary(random, 0.3, &selector->switch_ratio, 1.1, 3);
}

// Remembers everyone that it has seen, so that a dense crowd gives it more than 64 records.
static void lengthen_memory(Design *design) {
    design->def.max_records = 70 + (int32_t)below(&design->random, 60);
    design->def.tracking = WARY_TRACKING_AUTOMATIC;
    for (uint32_t i = 0; i < design->def.sense_count; i++) {
        design->senses[i].memory += 10;
        design->senses[i].detects = WARY_HOSTILE | WARY_NEUTRAL | WARY_FRIENDLY;
    }
}

void define_profile(Story *story, uint32_t index) {
    static const char *const PRESETS[PROFILES] = {"stealth_guard_1", "shooter_bot_1", "guard_dog_1"};
    static const char *const NAMES[PROFILES] = {"red", "green", "blue"};
    wary_id *profile = &story->profiles[index];
    if (story->setting.presets) {
        MUST(story, wary_file_profile(story->presets, PRESETS[index], story->world, profile, NULL, 0));
        return;
    }
    Design design = {.random = {story->plot.designs[index], story->plot.random.tenths}};
    design_profile(&design, story->setting.kind == KIND_CROWD);
    if (story->setting.kind == KIND_CALM) {
        calm_down(&design);
    } else if (story->setting.kind == KIND_CROWD && index == 0) {
        lengthen_memory(&design);
    }
    design.def.name = NAMES[index];
    if (*profile) {
        MUST(story, wary_profile_update(story->world, *profile, &design.def));
    } else {
        MUST(story, wary_profile_create(story->world, &design.def, profile));
    }
}
