// Writing defs: only what differs, and reading it back gives the same def.
#include "support.h"

#include "file/defs.h"

static const char EVERYTHING[] =
    "wary: 1\n"
    "curves: {'no': [[0, 1e-9]], smooth: {keys: [[0, 0], [1, 1]], interpolation: smooth}}\n"
    "awareness: {empty: {}, staged: {decay: {aware: 0}, thresholds: {aware: 1}, forget_delay: forever}}\n"
    "profiles:\n"
    "  \"a \\\"b\\\": \\e\":\n"
    "    senses:\n"
    "      '007': {type: sight, cones: [{}, {fov: 5, range: unlimited}], age_curve: smooth, detects: []}\n"
    "      'null': {type: damage, normalize: [0, 1], tags: {any: ['true', {all: [a, false]}]}, items: true}\n"
    "      ears: {type: hearing, tag_weights: {'no': 0, 'a: b': 1.5, other: 2}, alarms: {any: [shot, cry]}}\n"
    "    awareness: {}\n"
    "    relay: {hops: 2}\n"
    "    selectors:\n"
    "      a: {sensed_by: {all: ['007']}, switch: {delta: 0.1}, dominant_first: false}\n"
    "      b: {sensed_by: ['null'], tests: [{test: age, shape: smooth, normalize: relative}, {test: need, min: 0}]}\n"
    "      c: {}\n"
    "    search: {duration: forever, investigate: 0}\n"
    "    places:\n"
    "      d: {extends: hide, selector: c, more_tests: [{test: height, shape: smooth, normalize: relative}]}\n"
    "      e: {generator: points, items: {any: [x, y]}, around: given, max_walk: 0}\n"
    "      f: {}\n"
    "  bare: {search: {}}\n";

static void assert_round_trips(const wary_file *file) {
    const wary_asset *asset;
    for (uint32_t i = 0; (asset = wary_file_asset_at(file, i / 2)) != NULL; i++) {
        char text[8192];
        uint32_t length;
        assert_int_equal(
            wary_def_write(asset->kind, asset->def, asset->name, (int32_t)i % 2, text, sizeof text, &length), WARY_OK);
        assert_int_equal(length, strlen(text));
        wary_file *again = parse(text);
        if (!wy_same_def(asset->kind, asset->def, def_of(again, asset->kind, asset->name))) {
            fail_msg("this reads back as another def:\n%s", text);
        }
        wary_file_destroy(again);
    }
}

TEST(every_form_and_every_preset_round_trips) {
    wary_file *file = parse(EVERYTHING);
    assert_round_trips(file);
    wary_file_destroy(file);
    assert_int_equal(wary_file_create(NULL, &file, NULL, 0), WARY_OK);
    assert_round_trips(file);
    wary_file_destroy(file);
}

// Whatever rows the field table gains, a changed number must survive being written and read.
TEST(every_number_of_every_sense_round_trips) {
    const wary_field *row;
    for (uint32_t i = 0; (row = wary_field_at(WARY_DEF_SENSE, i)) != NULL; i++) {
        for (int32_t type = 0; row->type == WARY_FIELD_NUMBER && type <= WARY_SENSE_CUSTOM; type++) {
            wary_sense_def sense;
            wary_sense_def_init(&sense, sizeof sense, type);
            *(double *)((char *)&sense + row->offset) = 1.0 / 3;
            char text[1024];
            wary_def_write(WARY_DEF_SENSE, &sense, "s", WARY_FORMAT_YAML, text, sizeof text, NULL);
            wary_file *file = parse(text);
            const char *read = def_of(file, WARY_DEF_SENSE, "s");
            assert_true(!wy_row_applies(row, type) || *(const double *)(read + row->offset) == 1.0 / 3);
            wary_file_destroy(file);
        }
    }
}

TEST(only_differences_are_written) {
    wary_awareness_def def;
    wary_awareness_def_init(&def, sizeof def);
    char text[256];
    uint32_t length;
    wary_def_write(WARY_DEF_AWARENESS, &def, NULL, WARY_FORMAT_YAML, text, sizeof text, &length);
    assert_string_equal(text, "{}\n");
    def.gain = 2;
    wary_def_write(WARY_DEF_AWARENESS, &def, "calm", WARY_FORMAT_YAML, text, sizeof text, &length);
    assert_string_equal(text, "wary: 1\nawareness:\n  calm:\n    gain: 2\n");
    def.decay = 0.5;
    def.stage_decay[WARY_AWARE] = 0;
    wary_def_write(WARY_DEF_AWARENESS, &def, NULL, WARY_FORMAT_JSON, text, sizeof text, &length);
    assert_string_equal(text,
                        "{\n  \"gain\": 2,\n"
                        "  \"decay\": {\"unaware\": 0.5, \"suspicious\": 0.5, \"alerted\": 0.5, \"aware\": 0}\n}\n");
    uint32_t full = length;
    wary_def_write(WARY_DEF_AWARENESS, &def, NULL, WARY_FORMAT_JSON, text, 3, &length);
    assert_true(length == full && strcmp(text, "{\n") == 0);
    def.gain = NAN;
    assert_int_equal(wary_def_write(WARY_DEF_AWARENESS, &def, NULL, 0, text, sizeof text, &length), WARY_INVALID);
    assert_int_equal(wary_def_write(WARY_DEF_ACTOR, &def, NULL, 0, text, sizeof text, &length), WARY_INVALID);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_and_every_preset_round_trips),
        cmocka_unit_test(every_number_of_every_sense_round_trips),
        cmocka_unit_test(only_differences_are_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
