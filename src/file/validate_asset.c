#include "file/validate_asset.h"

#include "file/defs.h"

// No file can hold this name: it is not UTF-8.
#define PART "\xff"

typedef struct Stand {
    wary_profile_def profile;
    wary_sense_def senses[WARY_MAX_SENSES];
    wary_selector_def selector;
    wary_test_def test;
} Stand;

static void add_sense(Stand *stand, const char *name) {
    if (name && stand->profile.sense_count < WARY_MAX_SENSES &&
        wy_find_part(&stand->profile, WARY_DEF_SENSE, name) < 0) {
        wary_sense_def *sense = &stand->senses[stand->profile.sense_count++];
        wary_sense_def_init(sense, sizeof *sense, WARY_SENSE_CUSTOM);
        sense->name = name;
    }
}

// A selector on its own may name any sense.
static void add_named_senses(Stand *stand, const wary_selector_def *selector) {
    for (uint32_t i = 0; i < selector->sensed_by_count; i++) {
        add_sense(stand, selector->sensed_by[i]);
    }
    for (uint32_t i = 0; i < selector->sensed_by_all_count; i++) {
        add_sense(stand, selector->sensed_by_all[i]);
    }
    for (uint32_t i = 0; i < selector->test_count; i++) {
        add_sense(stand, selector->tests[i].sense);
    }
}

// Returns how paths into the asset then start.
static const char *mount(Stand *stand, int32_t kind, const void *def) {
    wary_profile_def_init(&stand->profile, sizeof stand->profile);
    wary_selector_def_init(&stand->selector, sizeof stand->selector);
    stand->profile.senses = stand->senses;
    stand->profile.selectors = &stand->selector;
    stand->profile.selector_count = 1;
    stand->selector.name = PART PART;
    switch (kind) {
    case WARY_DEF_SENSE:
        stand->senses[stand->profile.sense_count++] = *(const wary_sense_def *)def;
        stand->senses[0].name = PART;
        return "senses." PART ".";
    case WARY_DEF_AWARENESS:
        stand->profile.awareness = def;
        return "awareness.";
    case WARY_DEF_SELECTOR:
        stand->selector = *(const wary_selector_def *)def;
        stand->selector.name = PART;
        add_named_senses(stand, def);
        return "selectors." PART ".";
    case WARY_DEF_CURVE:
        wary_test_def_init(&stand->test, sizeof stand->test);
        stand->test.test = "distance";
        stand->test.shape_curve = def;
        stand->selector.name = PART;
        stand->selector.tests = &stand->test;
        stand->selector.test_count = 1;
        return "selectors." PART ".tests[0].shape.";
    default:
        stand->profile = *(const wary_profile_def *)def;
        return "";
    }
}

bool wy_validate_asset(Loader *loader, const Asset *asset) {
    Stand stand;
    wary_problem problem;
    const char *start = mount(&stand, asset->shown.kind, asset->shown.def);
    return wary_profile_validate(NULL, &stand.profile, &problem, sizeof problem) == WARY_OK ||
           wy_report_problem(&loader->report, asset, &problem, strlen(start));
}
