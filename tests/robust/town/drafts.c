#include "robust/town/drafts.h"

static const double FALLING_KEYS[] = {0, 1, 0.4, 0.9, 6, 0.6, 25, 0.2};
static const char *const SENSED_BY[] = {"eyes", "ears"};

static wary_sense_def *add_sense(Draft *draft, const char *name, int32_t type) {
    wary_sense_def *sense = &draft->senses[draft->profile.sense_count++];
    wary_sense_def_init(sense, sizeof *sense, type);
    sense->name = name;
    sense->memory = 0.9;
    return sense;
}

static wary_selector_def *add_selector(Draft *draft, const char *name, int32_t pick) {
    wary_selector_def *selector = &draft->selectors[draft->profile.selector_count++];
    selector->name = name;
    selector->pick = pick;
    return selector;
}

static void draft_tests(Draft *draft) {
    static const char *const kinds[] = {"distance", "angle",  "facing",    "awareness", "score",
                                        "age",      "damage", "attribute", "hunch",     "need"};
    for (uint32_t i = 0; i < COUNT(kinds); i++) {
        wary_test_def_init(&draft->tests[i], sizeof draft->tests[i]);
        draft->tests[i].test = kinds[i];
        draft->tests[i].shape = (int32_t)(i % 4);
    }
    draft->tests[0].factor = -2;
    draft->tests[1].mode = WARY_TEST_BOTH;
    draft->tests[1].max = 170;
    draft->tests[2].fallback = 1;
    draft->tests[4].normalize = "relative";
    draft->tests[5].shape_curve = &draft->curves[WARY_CURVE_SMOOTH];
    draft->tests[7].name = "threat";
}

static void draft_places(Draft *draft) {
    static const char *const names[] = {"roam", "orbit", "post", "nook", "stash"};
    static const char *const kinds[] = {"hidden", "walk", "lead",   "exposure", "light",    "threat_distance",
                                        "flank",  "sees", "height", "allies",   "distance", "hunch"};
    for (uint32_t i = 0; i < COUNT(kinds); i++) {
        wary_place_test_def_init(&draft->place_tests[i], sizeof draft->place_tests[i]);
        draft->place_tests[i].test = kinds[i];
        draft->place_tests[i].crouched = i == 0;
    }
    draft->place_tests[0].mode = WARY_TEST_BOTH;
    draft->place_tests[1].factor = -1;
    draft->place_tests[6].shape_curve = &draft->curves[WARY_CURVE_SMOOTH];
    draft->place_tests[10].normalize = "relative";
    for (uint32_t i = 0; i < COUNT(draft->places); i++) {
        wary_place_def *place = &draft->places[i];
        wary_place_def_init(place, sizeof *place);
        place->name = names[i];
        place->generator = (int32_t)i;
        place->radius = 3;
        place->max_walk = 5;
        place->min_stage = WARY_ALERTED;
        place->tests = &draft->place_tests[i == WARY_GENERATOR_COVER ? 0 : 4 + i];
        place->test_count = 4;
        place->pick = (int32_t)i % 3;
        place->switch_cooldown = 0.4 * i;
    }
    draft->places[WARY_GENERATOR_RING].around = WARY_AROUND_TARGET;
    draft->places[WARY_GENERATOR_POINTS].items = "any(pickup, cover)";
    draft->places[WARY_GENERATOR_POINTS].radius = 9;
    wary_search_def_init(&draft->search, sizeof draft->search);
    draft->search.duration = 4;
    draft->search.radius = 7;
    draft->search.max_searchers = 2;
}

static void draft_guard(Draft *draft) {
    draft->profile.name = "guard";
    draft->profile.relay = &draft->relay;
    draft->relay.stage = WARY_ALERTED;
    draft->relay.radius = 9;
    draft->relay.delay = 0.23;
    draft->relay.fidelity = 0.9;
    draft->relay.repeat = 0.7;
    draft->relay.hops = 2;
    draft->relay.max_recipients = 2;
    draft->relay.news_only = 1;
    draft->relay.shout = 1;
    draft->profile.evidence_memory = 1.5;
    draft->profile.in_saves = 1;
    draft->profile.wariness = &draft->wariness;
    draft->profile.search = &draft->search;
    draft->profile.places = &draft->places[WARY_GENERATOR_COVER];
    draft->profile.place_count = 1;

    wary_sense_def *eyes = add_sense(draft, "eyes", WARY_SENSE_SIGHT);
    eyes->range = 14;
    eyes->lose_range = 16;
    eyes->grace = 0.3;
    eyes->distance_curve = &draft->curves[WARY_CURVE_SMOOTH];
    eyes->age_curve = &draft->curves[WARY_CURVE_LINEAR];
    eyes->motion_curve = &draft->curves[WARY_CURVE_LINEAR];
    eyes->full_motion = 7;
    eyes->cones = draft->cones;
    eyes->cone_count = 2;
    draft->cones[0].fov = 57;
    draft->cones[0].vertical_fov = 33;
    draft->cones[1].fov = 163;
    draft->cones[1].back_offset = 0.5;
    draft->cones[1].strength = 0.4;
    wary_sense_def *ears = add_sense(draft, "ears", WARY_SENSE_HEARING);
    ears->paths = 1;
    ears->error = 0.2;
    ears->repeat_window = 0.4;
    add_sense(draft, "pain", WARY_SENSE_DAMAGE)->threshold = 5;
    wary_sense_def *reach = add_sense(draft, "reach", WARY_SENSE_PROXIMITY);
    reach->range = 8;
    reach->items = "any(pickup, cover)";
    reach->tags = "any()";
    reach->mode = WARY_MODE_NONE;
    reach->interval = 0.21;

    wary_selector_def *enemy = add_selector(draft, "enemy", WARY_PICK_BEST);
    enemy->tests = draft->tests;
    enemy->test_count = 7;
    enemy->switch_cooldown = 0.3;
    enemy->switch_ratio = 1.1;
    enemy->max_engaged = 1;
    wary_selector_def *pickup = add_selector(draft, "pickup", WARY_PICK_BEST_25);
    pickup->items = "pickup";
    pickup->tests = &draft->tests[9];
    pickup->test_count = 1;
    wary_selector_def *shot = add_selector(draft, "shot", WARY_PICK_TOP_25);
    shot->line_of_sight = 1;
    shot->sensed_by = SENSED_BY;
    shot->sensed_by_count = COUNT(SENSED_BY);
    shot->keep = 0;
    shot->interval = 0.15;
}

static void draft_hound(Draft *draft) {
    draft->profile.name = "hound";
    draft->profile.max_records = 4;
    draft->profile.search = &draft->search;
    draft->profile.places = draft->places;
    draft->profile.place_count = 3;
    draft->profile.score_normalization = "weights";
    draft->awareness.drain = WARY_DRAIN_ALWAYS;
    wary_sense_def *nose = add_sense(draft, "nose", WARY_SENSE_SMELL);
    nose->range = 5;
    nose->every = 2;
    nose->contact_curve = &draft->curves[WARY_CURVE_STEP];
    add_sense(draft, "ears", WARY_SENSE_HEARING)->scale_gain = 1;
    add_sense(draft, "whiskers", WARY_SENSE_PROXIMITY)->range = 5;
    add_selector(draft, "whim", WARY_PICK_ANY)->keep = 0;
    add_selector(draft, "prey", WARY_PICK_BEST_5)->keep = 0;
    add_selector(draft, "rival", WARY_PICK_TOP_5);
}

// The one that calls the host in every way.
static void draft_turret(Draft *draft) {
    draft->profile.name = "turret";
    draft->profile.awareness = NULL;
    draft->profile.places = &draft->places[WARY_GENERATOR_POINTS];
    draft->profile.place_count = 1;
    draft->profile.combine = WARY_COMBINE_MAX;
    draft->profile.score_normalization = "soften";
    wary_sense_def *eyes = add_sense(draft, "eyes", WARY_SENSE_SIGHT);
    eyes->range = 12;
    eyes->fov = 300;
    eyes->near_radius = 1;
    eyes->normalize = "soften";
    add_sense(draft, "radar", WARY_SENSE_CUSTOM)->interval = 0.17;
    wary_selector_def *aim = add_selector(draft, "aim", WARY_PICK_BEST);
    aim->tests = &draft->tests[7];
    aim->test_count = 2;
    add_selector(draft, "triage", WARY_PICK_BEST)->method = WARY_METHOD_QUERY;
}

static void draft_stalker(Draft *draft) {
    draft->profile.name = "stalker";
    draft->profile.tracking = WARY_TRACKING_MANUAL;
    draft->awareness.can_forget = 0;
    add_sense(draft, "eyes", WARY_SENSE_SIGHT)->fov = 360;
    add_sense(draft, "omen", WARY_SENSE_CUSTOM);
    add_selector(draft, "mark", WARY_PICK_BEST)->method = WARY_METHOD_MANUAL;
}

void draft_profile(Draft *draft, Role role) {
    wary_profile_def_init(&draft->profile, sizeof draft->profile);
    draft->profile.senses = draft->senses;
    draft->profile.selectors = draft->selectors;
    draft->profile.awareness = &draft->awareness;
    wary_awareness_def_init(&draft->awareness, sizeof draft->awareness);
    draft->awareness.gain = 2.3;
    draft->awareness.decay = 0.7;
    draft->awareness.forget_delay = 0.3;
    draft->awareness.aware_duration = 0.6;
    draft->awareness.hysteresis = 0.02;
    wary_wariness_def_init(&draft->wariness, sizeof draft->wariness);
    draft->wariness.fade = 3;
    wary_relay_def_init(&draft->relay, sizeof draft->relay);
    for (uint32_t i = 0; i < COUNT(draft->curves); i++) {
        wary_curve_def_init(&draft->curves[i], sizeof draft->curves[i]);
        draft->curves[i].interpolation = (int32_t)i;
        draft->curves[i].keys = FALLING_KEYS;
        draft->curves[i].key_count = COUNT(FALLING_KEYS) / 2;
    }
    for (uint32_t i = 0; i < COUNT(draft->cones); i++) {
        wary_cone_def_init(&draft->cones[i], sizeof draft->cones[i]);
    }
    for (uint32_t i = 0; i < COUNT(draft->selectors); i++) {
        wary_selector_def_init(&draft->selectors[i], sizeof draft->selectors[i]);
    }
    draft_tests(draft);
    draft_places(draft);
    static void (*const roles[ROLE_COUNT])(Draft *) = {draft_guard, draft_hound, draft_turret, draft_stalker};
    roles[role](draft);
}
