#include "design.h"

static const wary_curve_def *design_curve(Curve *curve, Dice *dice, double width) {
    if (!one_in(dice, 3)) {
        return NULL;
    }
    wary_curve_def_init(&curve->def, sizeof curve->def);
    curve->def.interpolation = (int32_t)roll_below(dice, 3);
    curve->def.keys = curve->keys;
    curve->def.key_count = 1 + roll_below(dice, CURVE_KEYS);
    double x = roll_or(dice, 2, 0, width / 4, 0);
    for (uint32_t key = 0; key < curve->def.key_count; key++) {
        curve->keys[2 * key] = x;
        curve->keys[2 * key + 1] = one_in(dice, 5) ? 0 : roll(dice, 0.1, 1.2);
        x += roll(dice, width / 20, width / 3);
    }
    return &curve->def;
}

static void design_scoring(wary_sense_def *sense, Curve *curves, Dice *dice) {
    sense->normalize = one_in(dice, 6) ? "binary" : NULL;
    sense->normalize_range[1] *= roll_or(dice, 3, 0.5, 2, 1);
    sense->max_strength = roll_or(dice, 4, 0.5, 1.5, 1);
    sense->weight = roll_or(dice, 2, 0.3, 1.5, 1);
    sense->strength_curve = design_curve(&curves[0], dice, 1);
    sense->distance_curve = design_curve(&curves[1], dice, 30);
    sense->contact_curve = design_curve(&curves[2], dice, 2);
    sense->age_curve = design_curve(&curves[3], dice, 2);
    sense->mode = one_in(dice, 2) ? (int32_t)roll_below(dice, 3) : sense->mode;
    sense->awareness_weight = roll_or(dice, 3, 0.2, 1.5, 1);
    sense->awareness_gain = roll(dice, 0.05, 0.6);
    sense->scale_gain = one_in(dice, 3);
    sense->max_awareness = roll_or(dice, 2, 0.1, 1, 1);
    sense->min_score = roll_or(dice, 4, 0.05, 0.4, 0);
}

static void design_sight(wary_sense_def *sense, wary_cone_def cones[2], Dice *dice, uint32_t features) {
    sense->range = roll(dice, 8, 30);
    sense->fov = roll(dice, 60, 300);
    sense->vertical_fov = roll_or(dice, 4, 20, 120, sense->vertical_fov);
    sense->lose_range = roll_or(dice, 3, sense->range, 35, sense->lose_range);
    sense->lose_fov = roll_or(dice, 3, sense->fov, 360, sense->lose_fov);
    sense->back_offset = roll_or(dice, 4, 0, 2, 0);
    sense->near_radius = roll_or(dice, 4, 0, 3, 0);
    sense->min_visible = roll_or(dice, 4, 0, 0.6, 0);
    sense->min_light = roll_or(dice, 4, 0, 0.6, 0);
    sense->grace = features & CHEATING ? roll_or(dice, 2, 0, 1, 0) : 0;
    if (one_in(dice, 3)) {
        wary_cone_def_init(&cones[0], sizeof *cones);
        cones[1] = cones[0];
        cones[0].fov = 50;
        cones[1].range = 7;
        cones[1].strength = 0.4;
        sense->cones = cones;
        sense->cone_count = 2;
    }
}

static void design_own_fields(Design *design, wary_sense_def *sense, Dice *dice, uint32_t features) {
    switch (sense->type) {
    case WARY_SENSE_SIGHT:
        design_sight(sense, design->cones, dice, features);
        break;
    case WARY_SENSE_HEARING:
        sense->occlusion = !one_in(dice, 4);
        sense->min_loudness = roll_or(dice, 3, 0, 0.3, 0);
        sense->error = roll_or(dice, 2, 0, 0.3, 0);
        sense->repeat_window = roll_or(dice, 2, 0, LONGEST_SPAN, 0);
        break;
    case WARY_SENSE_DAMAGE:
        sense->window = roll(dice, 0.5, LONGEST_SPAN);
        sense->threshold = roll_or(dice, 2, 0, 40, 0);
        break;
    case WARY_SENSE_PROXIMITY:
        sense->range = roll(dice, 2, 7);
        sense->occlusion = !one_in(dice, 3);
        break;
    case WARY_SENSE_SMELL:
        sense->range = roll(dice, 0, 3);
        sense->min_intensity = roll_or(dice, 3, 0, 0.5, 0);
        break;
    default:
        break;
    }
}

static void design_sense(Design *design, uint32_t kind, Dice *dice, uint32_t features) {
    static const char *const NAMES[DESIGN_SENSES] = {"eyes", "ears", "pain", "touch", "nose", "sixth", "corner"};
    uint32_t index = design->def.sense_count++;
    wary_sense_def *sense = &design->senses[index];
    int32_t type = features & CUSTOM_ONLY ? WARY_SENSE_CUSTOM : (int32_t)kind % (WARY_SENSE_CUSTOM + 1);
    wary_sense_def_init(sense, sizeof *sense, type);
    sense->name = NAMES[kind];
    sense->duration = roll(dice, 0.05, 1);
    sense->memory = (features & STUBBORN) && one_in(dice, 8) ? WARY_UNLIMITED : roll(dice, 0, LONGEST_SPAN);
    design_scoring(sense, design->curves[index], dice);
    if (features & CUSTOM_ONLY) {
        return;
    }
    sense->detects = one_in(dice, 3) ? 1 + (int32_t)roll_below(dice, 7) : sense->detects;
    sense->tags = one_in(dice, 6) ? "none(sly)" : NULL;
    design_own_fields(design, sense, dice, features);
    if (type == WARY_SENSE_SIGHT || type == WARY_SENSE_PROXIMITY) {
        sense->items = one_in(dice, 2) ? "loot" : NULL;
    }
    if ((features & SAMPLING) && type != WARY_SENSE_HEARING && type != WARY_SENSE_DAMAGE) {
        sense->interval = roll_or(dice, 3, 0.05, 0.5, 0);
        sense->every = sense->interval == 0 && one_in(dice, 3) ? 3 : 1;
    }
}

static void design_awareness(wary_awareness_def *awareness, Dice *dice, uint32_t features) {
    wary_awareness_def_init(awareness, sizeof *awareness);
    awareness->drain = one_in(dice, 3) ? WARY_DRAIN_ALWAYS : WARY_DRAIN_IDLE;
    awareness->gain = roll(dice, 0.1, 1.5);
    awareness->decay = (features & STUBBORN) && one_in(dice, 4) ? 0 : roll(dice, SLOWEST_DECAY, 0.5);
    for (int stage = one_in(dice, 2) ? WARY_AWARE : -1; stage >= WARY_UNAWARE; stage--) {
        awareness->stage_decay[stage] = roll(dice, SLOWEST_DECAY, 0.7);
    }
    awareness->forget_delay = roll_or(dice, 2, 0, 1, 0);
    awareness->aware_duration = roll(dice, 0, LONGEST_SPAN);
    awareness->can_forget = !(features & STUBBORN) || !one_in(dice, 5);
    awareness->hysteresis = roll_or(dice, 2, 0, 0.3, 0);
    awareness->suspicious = roll(dice, 0.01, 0.3);
    awareness->alerted = roll(dice, 0.35, 0.6);
    awareness->aware = one_in(dice, 4) ? 1 : roll(dice, 0.65, 1);
}

static void design_relay(wary_relay_def *relay, Dice *dice) {
    wary_relay_def_init(relay, sizeof *relay);
    relay->stage = WARY_SUSPICIOUS + (int32_t)roll_below(dice, 3);
    relay->radius = roll_or(dice, 2, 5, 20, WARY_UNLIMITED);
    relay->delay = roll_or(dice, 2, 0, 1, 0);
    relay->fidelity = roll_or(dice, 2, 0.3, 1, 1);
    relay->hops = 1 + (int32_t)roll_below(dice, 3);
    relay->repeat = roll_or(dice, 2, 0.2, 1, 0);
}

static void make_test_fussy(const Design *design, wary_test_def *test, Curve *curve, Dice *dice) {
    bool is_angle = strcmp(test->test, "angle") == 0 || strcmp(test->test, "facing") == 0;
    double usual_most = is_angle ? 180 : strcmp(test->test, "distance") == 0 ? 20 : 1;
    if (one_in(dice, 8)) {
        test->test = "attribute";
        test->name = "threat";
        usual_most = 1;
    } else if (one_in(dice, 6)) {
        test->sense = design->senses[roll_below(dice, design->def.sense_count)].name;
        test->fallback = one_in(dice, 2);
    }
    test->normalize_range[0] = usual_most * roll_or(dice, 2, 0, 0.4, 0);
    test->normalize_range[1] = usual_most * roll(dice, 0.5, 2);
    test->shape = (int32_t)roll_below(dice, WARY_RESPONSE_CONSTANT + 1);
    test->shape_curve = one_in(dice, 5) ? design_curve(curve, dice, 1) : NULL;
    if (one_in(dice, 4)) {
        test->mode = one_in(dice, 2) ? WARY_TEST_FILTER : WARY_TEST_BOTH;
        *(one_in(dice, 2) ? &test->min : &test->max) = usual_most / 2;
    }
}

static void make_fussy(Design *design, uint32_t index, Dice *dice) {
    wary_selector_def *selector = &design->selectors[index];
    // One that switches at the least lead shows at once a bound that is too low.
    if (one_in(dice, 2)) {
        selector->switch_cooldown = selector->switch_delta = selector->interval = 0;
        selector->switch_ratio = 1;
        selector->line_of_sight = 0;
        selector->pick = WARY_PICK_BEST;
    }
    selector->min_stage = one_in(dice, 3) ? WARY_SUSPICIOUS : WARY_UNAWARE;
    selector->engage_above = roll_or(dice, 2, 0, 1, 0);
    selector->filter_mode = one_in(dice, 3) ? WARY_FILTER_ANY : WARY_FILTER_ALL;
    selector->dominant_first = (int32_t)roll_below(dice, 3) - 1;
    selector->tags = one_in(dice, 6) ? "plain" : NULL;
    if (one_in(dice, 6)) {
        selector->sensed_by = &design->senses[0].name;
        selector->sensed_by_count = 1;
    }
    for (uint32_t i = 0; i < selector->test_count; i++) {
        make_test_fussy(design, &design->tests[index][i], &design->shapes[index][i], dice);
    }
}

static void design_selector(Design *design, Dice *dice, uint32_t features) {
    static const char *const TESTS[] = {"distance", "angle", "facing", "awareness", "score", "age", "damage"};
    uint32_t index = design->def.selector_count++;
    wary_selector_def *selector = &design->selectors[index];
    wary_selector_def_init(selector, sizeof *selector);
    selector->name = index == 0 ? "focus" : "rival";
    selector->pick = one_in(dice, 3) ? (int32_t)roll_below(dice, WARY_PICK_ANY + 1) : WARY_PICK_BEST;
    selector->switch_cooldown = roll_or(dice, 2, 0, 2, 0);
    selector->switch_delta = roll_or(dice, 2, 0, 0.3, 0);
    selector->switch_ratio = roll_or(dice, 3, 1, 2, 1);
    selector->interval = features & SAMPLING ? roll_or(dice, 3, 0.1, 1, 0) : 0;
    selector->line_of_sight = (features & CHEATING) && one_in(dice, 4);
    selector->tests = design->tests[index];
    selector->test_count = roll_below(dice, DESIGN_TESTS + 1);
    for (uint32_t i = 0; i < selector->test_count; i++) {
        wary_test_def *test = &design->tests[index][i];
        wary_test_def_init(test, sizeof *test);
        test->test = TESTS[roll_below(dice, COUNT(TESTS))];
        test->factor = roll(dice, -1, 1);
        test->data = (features & CHEATING) && one_in(dice, 4) ? WARY_DATA_ACTOR : WARY_DATA_MEMORY;
    }
    if (features & FUSSY_SELECTORS) {
        make_fussy(design, index, dice);
    }
}

// The commonest profile in games.
static void simplify(Design *design, Dice *dice) {
    wary_sense_def *eyes = design->senses;
    wary_sense_def_init(eyes, sizeof *eyes, WARY_SENSE_SIGHT);
    eyes->name = "eyes";
    eyes->memory = roll(dice, 0, LONGEST_SPAN);
    eyes->distance_curve = design_curve(design->curves[0], dice, 40);
    design->def.sense_count = 1;
    design->def.selector_count = design->def.selector_count > 0;
    design->selectors[0].test_count = 0;
}

static void mend_sense(wary_sense_def *sense, Dice *dice, uint32_t features) {
    static const wary_attribute WEIGHTS[] = {
        {.name = "bang", .value = 2}, {.name = "other", .value = 0.5}, {.name = "step", .value = 0}};
    sense->full_score = roll_or(dice, 3, 0.1, 1, 0);
    sense->full_clarity = roll_or(dice, 2, 0.2, 1.2, 0);
    sense->from_eye = one_in(dice, 2);
    sense->max_gap = roll_or(dice, 2, 0.1, 0.5, 0);
    sense->max_speed = roll_or(dice, 2, 0.5, 30, WARY_UNLIMITED);
    // Whether a jump is a teleport is sampled, as all movement is.
    sense->grace = sense->max_speed == WARY_UNLIMITED || (features & SAMPLING) ? sense->grace : 0;
    sense->notices_absence = (features & SAMPLING) && one_in(dice, 2);
    sense->solids = one_in(dice, 2);
    sense->loudest = one_in(dice, 2);
    sense->paths = !one_in(dice, 3);
    sense->detour = roll_or(dice, 2, 0, 2, sense->detour);
    sense->remember_via = one_in(dice, 3);
    sense->stimulus_events = one_in(dice, 2);
    sense->alarms = one_in(dice, 2) ? "bang" : NULL;
    sense->tag_weights = WEIGHTS;
    sense->tag_weight_count = one_in(dice, 2) ? roll_below(dice, COUNT(WEIGHTS) + 1) : 0;
    sense->error = sense->type == WARY_SENSE_DAMAGE ? roll_or(dice, 2, 0, 0.3, 0) : sense->error;
}

static void design_wariness(wary_wariness_def *wariness, Dice *dice) {
    wary_wariness_def_init(wariness, sizeof *wariness);
    wariness->disturbance = roll(dice, 0, 0.3);
    wariness->alarm = roll(dice, 0, 0.4);
    wariness->evidence = roll(dice, 0, 1);
    wariness->floor = roll_or(dice, 2, 0, 1, 0);
    wariness->fade = one_in(dice, 6) ? WARY_UNLIMITED : roll(dice, 1, 12);
    wariness->acuity = roll(dice, 1, 3);
}

static void design_plans(Design *design, Dice *dice) {
    static const char *const TESTS[] = {"distance", "walk", "threat_distance", "flank",   "allies", "lead",
                                        "hidden",   "sees", "light",           "exposure"};
    wary_search_def_init(&design->search, sizeof design->search);
    design->search.duration = roll(dice, 1, LONGEST_SPAN);
    design->search.investigate = roll_or(dice, 2, 0, 2, 0);
    design->search.max_searchers = 1 + (int32_t)roll_below(dice, 3);
    design->search.radius = roll(dice, 4, 16);
    design->def.search = one_in(dice, 2) ? &design->search : NULL;
    wary_place_def *place = &design->place;
    wary_place_def_init(place, sizeof *place);
    place->name = "spot";
    place->generator = (int32_t)roll_below(dice, WARY_GENERATOR_POINTS);
    place->radius = roll(dice, 1, 4);
    place->min_stage = WARY_ALERTED;
    place->pick = (int32_t)roll_below(dice, WARY_PICK_ANY + 1);
    place->switch_cooldown = roll_or(dice, 2, 0, 2, 0);
    place->tests = design->place_tests;
    for (; place->test_count < DESIGN_TESTS; place->test_count++) {
        wary_place_test_def *test = &design->place_tests[place->test_count];
        wary_place_test_def_init(test, sizeof *test);
        test->test = TESTS[roll_below(dice, COUNT(TESTS))];
        test->factor = roll(dice, -2, 2);
    }
    design->def.places = place;
    design->def.place_count = one_in(dice, 4);
}

// Turns on some of the fields that release 1.0 lacks.
static void mend(Design *design, Dice *dice, uint32_t features) {
    wary_profile_def *def = &design->def;
    for (uint32_t i = 0; i < def->sense_count; i++) {
        mend_sense(&design->senses[i], dice, features);
        // A speed that is worked out from positions is sampled.
        design->senses[i].motion_curve = features & SAMPLING ? design_curve(&design->curves[i][4], dice, 4) : NULL;
        design->senses[i].full_motion = roll_or(dice, 2, 1, 20, 0);
    }
    for (uint32_t i = 0; i < def->selector_count; i++) {
        design->selectors[i].threats_first = one_in(dice, 2);
        design->selectors[i].max_engaged = (int32_t)roll_below(dice, 3);
        design->selectors[i].engage_within = roll_or(dice, 3, 0, 2, WARY_UNLIMITED);
        for (wary_test_def *test = design->tests[i]; test < design->tests[i] + design->selectors[i].test_count;
             test++) {
            if (one_in(dice, 3)) {
                test->test = one_in(dice, 2) ? "missing" : "attribute";
                test->name = "threat";
                test->data = WARY_DATA_PERCEIVED;
            }
        }
    }
    design->awareness.max_neutral = roll_or(dice, 2, 0, 1, 1);
    design_wariness(&design->wariness, dice);
    def->wariness = one_in(dice, 3) || (features & NEVER_WARY) ? NULL : &design->wariness;
    def->keep_threats = one_in(dice, 2);
    def->examine_evidence = one_in(dice, 2);
    if (features & SAMPLING) {
        design_plans(design, dice);
    }
}

void design_profile(Design *design, Dice *dice, uint32_t features) {
    static const char *const NORMALIZATIONS[] = {"none", "none", "clamp", "weights"};
    wary_profile_def *def = &design->def;
    wary_profile_def_init(def, sizeof *def);
    def->senses = design->senses;
    def->selectors = design->selectors;
    for (uint32_t kind = 0; kind < DESIGN_SENSES; kind++) {
        if (!one_in(dice, 4) || (kind + 1 == DESIGN_SENSES && def->sense_count == 0)) {
            design_sense(design, kind, dice, features);
        }
    }
    for (uint32_t count = roll_below(dice, DESIGN_SELECTORS + 1); count > 0; count--) {
        design_selector(design, dice, features);
    }
    if (!(features & CUSTOM_ONLY) && one_in(dice, 4)) {
        simplify(design, dice);
    }
    design_awareness(&design->awareness, dice, features);
    design_relay(&design->relay, dice);
    def->awareness = one_in(dice, 5) ? NULL : &design->awareness;
    def->relay = (features & RELAYING) && !one_in(dice, 3) ? &design->relay : NULL;
    def->combine = one_in(dice, 4) ? WARY_COMBINE_MAX : WARY_COMBINE_SUM;
    def->score_normalization = NORMALIZATIONS[roll_below(dice, COUNT(NORMALIZATIONS))];
    def->max_records = (features & CROWDING) && one_in(dice, 2) ? 1 + (int32_t)roll_below(dice, 5) : WARY_MAX_RECORDS;
    def->tracking = (features & SAMPLING) && one_in(dice, 8) ? WARY_TRACKING_MANUAL : WARY_TRACKING_AUTOMATIC;
    design->relay.max_recipients = one_in(dice, 2) ? 1 + (int32_t)roll_below(dice, 3) : 0;
    design->relay.news_only = (features & SAMPLING) && one_in(dice, 2);
    design->relay.shout = one_in(dice, 2);
    def->evidence_memory = roll_or(dice, 2, 1, LONGEST_SPAN, WARY_UNLIMITED);
    if (!(features & CUSTOM_ONLY) && !one_in(dice, 3)) {
        mend(design, dice, features);
    }
}
