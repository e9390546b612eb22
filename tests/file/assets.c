// Names, extends, includes, anchors and presets.
#include "support.h"

TEST(maps_merge_lists_replace_and_null_removes) {
    wary_file *file = parse("wary: 1\n"
                            "profiles:\n"
                            "  elite:\n"
                            "    extends: guard\n"
                            "    senses: {eyes: {range: 45, fov: null, detects: [friendly]}, ears: null}\n"
                            "    awareness: {thresholds: {aware: 0.8}}\n"
                            "    relay: null\n"
                            "  guard:\n"
                            "    senses: {ears: {type: hearing}, eyes: easy}\n"
                            "    awareness: {gain: 3, thresholds: {alerted: 0.3}}\n"
                            "    relay: {}\n"
                            "senses: {easy: {type: sight, range: 20, fov: 90, weight: 2}}\n");
    const wary_profile_def *elite = def_of(file, WARY_DEF_PROFILE, "elite");
    assert_string_equal(elite->name, "elite");
    assert_int_equal(elite->sense_count, 1);
    assert_string_equal(elite->senses[0].name, "eyes");
    assert_true(elite->senses[0].range == 45 && elite->senses[0].fov == 120 && elite->senses[0].weight == 2);
    assert_int_equal(elite->senses[0].detects, WARY_FRIENDLY);
    assert_true(elite->awareness->gain == 3 && elite->awareness->alerted == 0.3 && elite->awareness->aware == 0.8);
    assert_null(elite->relay);
    const wary_profile_def *guard = def_of(file, WARY_DEF_PROFILE, "guard");
    assert_true(guard->senses[1].range == 20 && guard->relay);
    wary_file_destroy(file);
}

TEST(a_name_or_extends_replaces_what_is_inherited) {
    wary_file *file = parse("wary: 1\n"
                            "senses: {plain: {type: sight}}\n"
                            "profiles:\n"
                            "  base: {senses: {a: {type: sight, fov: 10}, b: {type: sight, fov: 10}}}\n"
                            "  child: {extends: base, senses: {a: plain, b: {extends: plain, range: 5}}}\n");
    const wary_profile_def *child = def_of(file, WARY_DEF_PROFILE, "child");
    assert_true(child->senses[0].fov == 120 && child->senses[1].fov == 120 && child->senses[1].range == 5);
    wary_file_destroy(file);
}

TEST(each_form_of_a_key_is_read) {
    wary_file *file = parse("wary: 1\n"
                            "curves: {ramp: [[0, 0], [1, 1]], soft: {extends: ramp, interpolation: smooth}}\n"
                            "awareness: {staged: {decay: {aware: 0.01}}}\n"
                            "senses: {ears: {type: hearing, normalize: binary, memory: forever, age_curve: soft,\n"
                            "                tags: {all: [unit, {none: [unit.flying]}]}, items: false}}\n"
                            "selectors:\n"
                            "  s: {sensed_by: {all: [a, b]}, relations: hostile, tests: [{test: age, shape: ramp},\n"
                            "      {test: age, shape: sqrt, normalize: [2, 4]}, {test: mine, shape: [[0, -1]]}]}\n");
    const wary_sense_def *ears = def_of(file, WARY_DEF_SENSE, "ears");
    assert_string_equal(ears->normalize, "binary");
    assert_string_equal(ears->tags, "all(unit, none(unit.flying))");
    assert_string_equal(ears->items, "any()");
    assert_true(ears->memory == WARY_UNLIMITED && ears->max_awareness == 0.9);
    assert_true(ears->age_curve->interpolation == WARY_CURVE_SMOOTH && ears->age_curve->key_count == 2);
    const wary_awareness_def *staged = def_of(file, WARY_DEF_AWARENESS, "staged");
    assert_true(staged->stage_decay[WARY_AWARE] == 0.01 && staged->stage_decay[WARY_ALERTED] == WARY_UNSET);
    const wary_selector_def *s = def_of(file, WARY_DEF_SELECTOR, "s");
    assert_true(s->sensed_by_count == 0 && s->sensed_by_all_count == 2 && s->relations == WARY_HOSTILE);
    assert_true(s->tests[0].shape_curve && !s->tests[1].shape_curve && s->tests[1].shape == WARY_RESPONSE_SQRT);
    assert_true(s->tests[1].normalize_range[1] == 4 && s->tests[2].shape_curve->keys[1] == -1);
    wary_file_destroy(file);
}

TEST(anchors_and_merge_keys_work) {
    wary_file *file = parse("wary: 1\n"
                            "senses:\n"
                            "  a: &a {type: sight, range: &far 50, fov: 60}\n"
                            "  b: {fov: 10, <<: *a, lose_range: *far}\n");
    const wary_sense_def *b = def_of(file, WARY_DEF_SENSE, "b");
    assert_true(b->range == 50 && b->fov == 10 && b->lose_range == 50);
    wary_file_destroy(file);
}

TEST(includes_are_relative_read_once_and_come_second) {
    const char *top = "wary: 1\ninclude: ['lib\\a b.yaml', ./lib/../b.yaml]\nsenses: {eyes: {extends: eyes, fov: 1}}";
    wary_file *file;
    wary_file_error error;
    succeed(load_files(FILES("game/main.yaml", top, "game/lib/a b.yaml",
                             "wary: 1\ninclude: ../../base.yaml\nsenses: {a: eyes}", "game/b.yaml",
                             "wary: 1\ninclude: ../base.yaml\nsenses: {b: a}", "base.yaml",
                             "wary: 1\nsenses: {eyes: {type: sight, range: 7}}"),
                       &file, &error),
            &error);
    const wary_sense_def *eyes = def_of(file, WARY_DEF_SENSE, "eyes");
    const wary_sense_def *b = def_of(file, WARY_DEF_SENSE, "b");
    assert_true(eyes->range == 7 && eyes->fov == 1 && b->range == 7 && b->fov == 120);
    assert_string_equal(wary_file_asset_at(file, 0)->file, "game/lib/a b.yaml");
    assert_string_equal(wary_file_asset_at(file, 2)->name, "eyes");
    assert_null(wary_file_asset_at(file, 3));
    wary_file_destroy(file);
}

static void assert_refused(const char *const *files, const char *text) {
    wary_file *file;
    wary_file_error error;
    assert_int_not_equal(load_files(files, &file, &error), WARY_OK);
    assert_contains(error.text, text);
}

TEST(mistakes_in_includes_name_their_own_file) {
    const char *top = "wary: 1\ninclude: [a.yaml, b.yaml]";
    const char *sense = "wary: 1\nsenses: {s: {type: sight}}";
    assert_refused(FILES("m.yaml", top), "m.yaml:2:11: cannot read 'a.yaml': no such file");
    assert_refused(FILES("m.yaml", top, "a.yaml", "wary: 1\ninclude: m.yaml"),
                   "a.yaml:2:10: the includes form a cycle");
    assert_refused(FILES("m.yaml", top, "a.yaml", "wary: 1\nlevel: {}"), "a.yaml:2:1: 'level' belongs to a scenario");
    assert_refused(FILES("m.yaml", top, "a.yaml", sense, "b.yaml", sense),
                   "b.yaml:2:10: duplicate sense 's': it is already at a.yaml:2");
}

TEST(presets_are_described_and_can_be_extended_under_their_own_name) {
    wary_file *presets;
    assert_int_equal(wary_file_create(NULL, &presets, NULL, 0), WARY_OK);
    for (uint32_t i = 0; wary_file_asset_at(presets, i); i++) {
        assert_true(wary_file_asset_at(presets, i)->preset && *wary_file_asset_at(presets, i)->description);
    }
    wary_file *file = parse("wary: 1\nsenses: {normal_eyes: {extends: normal_eyes, fov: 3, description: Mine}}");
    const wary_sense_def *mine = def_of(file, WARY_DEF_SENSE, "normal_eyes");
    const wary_sense_def *preset = def_of(presets, WARY_DEF_SENSE, "normal_eyes");
    assert_true(mine->fov == 3 && preset->fov != 3 && mine->range == preset->range);
    assert_string_equal(wary_file_asset_find(file, WARY_DEF_SENSE, "normal_eyes")->description, "Mine");
    wary_file_destroy(file);
    wary_file_destroy(presets);
}

static void assert_place(const wary_file *file, const char *path, uint32_t line, uint32_t column) {
    wary_file_error place;
    assert_int_equal(wary_file_locate(file, WARY_DEF_PROFILE, "elite", path, &place, sizeof place), WARY_OK);
    assert_int_equal(place.line, line);
    assert_int_equal(place.column, column);
}

TEST(a_path_is_located_through_extends) {
    wary_file *file = parse("wary: 1\n"
                            "senses: {easy: {type: sight, range: 20, cones: [{}, {fov: 5}]}}\n"
                            "profiles:\n"
                            "  guard: {senses: {left.eye: easy, other: normal_eyes}}\n"
                            "  elite: {extends: guard, senses: {left.eye: {fov: 10}}}\n");
    assert_place(file, "senses.left.eye.range", 2, 37);
    assert_place(file, "senses.left.eye.cones[1].fov", 2, 59);
    assert_place(file, "senses.left.eye.fov", 5, 52);
    assert_place(file, "senses.left.eye.grace", 5, 46);
    assert_place(file, "senses.other.type", 4, 43);
    assert_place(file, "awareness.gain", 5, 10);
    assert_int_equal(wary_file_locate(file, WARY_DEF_PROFILE, "nobody", "", NULL, 0), WARY_NOT_FOUND);
    wary_file_destroy(file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maps_merge_lists_replace_and_null_removes),
        cmocka_unit_test(a_name_or_extends_replaces_what_is_inherited),
        cmocka_unit_test(each_form_of_a_key_is_read),
        cmocka_unit_test(anchors_and_merge_keys_work),
        cmocka_unit_test(includes_are_relative_read_once_and_come_second),
        cmocka_unit_test(mistakes_in_includes_name_their_own_file),
        cmocka_unit_test(presets_are_described_and_can_be_extended_under_their_own_name),
        cmocka_unit_test(a_path_is_located_through_extends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
