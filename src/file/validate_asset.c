#include "file/validate_asset.h"

#include "file/defs.h"

// No file can hold this name: it is not UTF-8.
#define PLACEHOLDER "\xff"

typedef struct WrapperProfile {
    wary_profile_def profile;
    wary_sense_def senses[WARY_MAX_SENSES];
    wary_selector_def selector;
    wary_test_def test;
    wary_place_def place;
} WrapperProfile;

static void add_sense(WrapperProfile *wrapper, const char *name) {
    if (name && wrapper->profile.sense_count < WARY_MAX_SENSES &&
        wy_find_part(&wrapper->profile, WARY_DEF_SENSE, name) < 0) {
        wary_sense_def *sense = &wrapper->senses[wrapper->profile.sense_count++];
        wary_sense_def_init(sense, sizeof *sense, WARY_SENSE_CUSTOM);
        sense->name = name;
    }
}

// A selector on its own may name any sense.
static void add_named_senses(WrapperProfile *wrapper, const wary_selector_def *selector) {
    for (uint32_t i = 0; i < selector->sensed_by_count; i++) {
        add_sense(wrapper, selector->sensed_by[i]);
    }
    for (uint32_t i = 0; i < selector->sensed_by_all_count; i++) {
        add_sense(wrapper, selector->sensed_by_all[i]);
    }
    for (uint32_t i = 0; i < selector->test_count; i++) {
        add_sense(wrapper, selector->tests[i].sense);
    }
}

// Puts the def into the wrapper. Returns the path from the wrapper to it, which starts any problem's path.
static const char *wrap(WrapperProfile *wrapper, int32_t kind, const void *def) {
    wary_profile_def_init(&wrapper->profile, sizeof wrapper->profile);
    wary_selector_def_init(&wrapper->selector, sizeof wrapper->selector);
    wrapper->profile.senses = wrapper->senses;
    wrapper->profile.selectors = &wrapper->selector;
    wrapper->profile.selector_count = 1;
    wrapper->selector.name = PLACEHOLDER PLACEHOLDER;
    switch (kind) {
    case WARY_DEF_SENSE:
        wrapper->senses[wrapper->profile.sense_count++] = *(const wary_sense_def *)def;
        wrapper->senses[0].name = PLACEHOLDER;
        return "senses." PLACEHOLDER ".";
    case WARY_DEF_AWARENESS:
        wrapper->profile.awareness = def;
        return "awareness.";
    case WARY_DEF_SELECTOR:
        wrapper->selector = *(const wary_selector_def *)def;
        wrapper->selector.name = PLACEHOLDER;
        add_named_senses(wrapper, def);
        return "selectors." PLACEHOLDER ".";
    case WARY_DEF_PLACE:
        wrapper->place = *(const wary_place_def *)def;
        wrapper->place.name = PLACEHOLDER;
        // A place on its own may name any selector.
        wrapper->selector.name = wrapper->place.selector ? wrapper->place.selector : wrapper->selector.name;
        wrapper->profile.places = &wrapper->place;
        wrapper->profile.place_count = 1;
        return "places." PLACEHOLDER ".";
    case WARY_DEF_CURVE:
        wary_test_def_init(&wrapper->test, sizeof wrapper->test);
        wrapper->test.test = "distance";
        wrapper->test.shape_curve = def;
        wrapper->selector.name = PLACEHOLDER;
        wrapper->selector.tests = &wrapper->test;
        wrapper->selector.test_count = 1;
        return "selectors." PLACEHOLDER ".tests[0].shape.";
    default:
        wrapper->profile = *(const wary_profile_def *)def;
        return "";
    }
}

bool wy_validate_asset(Loader *loader, const Asset *asset) {
    WrapperProfile wrapper;
    wary_problem problem;
    const char *start = wrap(&wrapper, asset->info.kind, asset->info.def);
    return wary_profile_validate(NULL, &wrapper.profile, &problem, sizeof problem) == WARY_OK ||
           wy_report_problem(&loader->report, asset, &problem, strlen(start));
}
