// The player: paths, the script, seeking, taking over, JSON lines and verdicts.
#include "story.h"
#include "support.h"

#define WATCH "wary: 1\nduration: 2\nprofiles: {p: {senses: {eyes: {type: sight}}, awareness: {gain: 0.4}}}\n"
#define PAIR "actors: {guard: {profile: p, team: a}, thief: {team: b, position: [10, 0]}}\n"

static void finish(wary_player *player, wary_file *file) {
    wary_player_destroy(player);
    wary_file_destroy(file);
}

static wary_actor_def actor_of(wary_player *player, const char *name) {
    wary_actor_def def;
    assert_int_equal(wary_actor_get(wary_player_world(player), wary_player_id(player, name), &def, sizeof def),
                     WARY_OK);
    return def;
}

static void assert_vector(const double *vector, double x, double y, double z) {
    if (fabs(vector[0] - x) + fabs(vector[1] - y) + fabs(vector[2] - z) > 1e-5) {
        fail_msg("[%g, %g, %g] is not [%g, %g, %g]", vector[0], vector[1], vector[2], x, y, z);
    }
}

// After the step from `time`, the actor stands where it was put for that step.
static wary_actor_def actor_at(wary_player *player, const char *name, double time) {
    seek(player, time);
    assert_int_equal(wary_player_step(player, NULL, 0), WARY_OK);
    return actor_of(player, name);
}

TEST(paths_loop_end_and_restart_alike_at_any_rate) {
    wary_file *file = parse("wary: 1\nduration: 20\n"
                            "actors:\n"
                            "  loops: {path: {points: [[2, 0], [2, 0], [2, 3]], speed: 1, loop: true}}\n"
                            "  ends: {path: {points: [[1, 0], [1, -0.01]], speed: 1}}\n"
                            "  stays: {facing: [0, 1], path: {points: [[0, 0]], loop: true}}\n"
                            "script:\n"
                            "  - {at: 10, set: {actor: loops, position: [2, 9]}}\n"
                            "  - {at: 12, set: {actor: loops, path: null}}\n"
                            "  - {at: 12, set: {actor: ends, path: {points: [[9, -0.01]], speed: 2}}}\n"
                            "up: z\n");
    for (int rate = 1; rate < 100; rate *= 7) {
        wary_player *player = play(file, rate);
        assert_vector(actor_at(player, "loops", 1).position, 1, 0, 0);
        assert_vector(actor_at(player, "loops", 6).position, 2, 2, 0);
        assert_vector(actor_of(player, "loops").velocity, 0, -1, 0);
        assert_vector(actor_of(player, "ends").facing, 0, -1, 0);
        assert_vector(actor_of(player, "ends").velocity, 0, 0, 0);
        assert_vector(actor_of(player, "stays").facing, 0, 1, 0);
        assert_vector(actor_at(player, "loops", 9).position, 2, 1, 0);
        assert_vector(actor_at(player, "loops", 14).position, 2, 7, 0);
        assert_vector(actor_of(player, "loops").velocity, 0, 0, 0);
        assert_vector(actor_of(player, "ends").position, 5, -0.01, 0);
        wary_player_destroy(player);
    }
    wary_file_destroy(file);
}

TEST(set_changes_only_what_it_names) {
    wary_file *file =
        parse("wary: 1\nduration: 1\n"
              "actors: {a: {light: 0.5, camouflage: 0.25, tags: [x], attributes: {kept: 1, gone: 2}}}\n"
              "script: [{at: 0, set: {actor: a, light: null, eye: 1, attributes: {gone: null, new: 3}}}]");
    wary_player *player = play(file, 10);
    wary_actor_def a = actor_at(player, "a", 0);
    assert_true(a.light == WARY_UNSET && a.camouflage == 0.25 && a.eye.up == 1 && a.tag_count == 1);
    assert_true(a.attribute_count == 2 && a.attributes[0].value + a.attributes[1].value == 4);
    assert_string_equal(a.name, "a");
    finish(player, file);
}

TEST(repeats_faster_than_the_step_all_happen) {
    wary_file *file = parse("wary: 1\nduration: 2\nprofiles: {p: {senses: {pain: {type: damage}}}}\n" PAIR
                            "script: [{at: 0.1, every: 0.03, until: 1, damage: {target: guard, source: thief}}]\n"
                            "expect: [{at: 2, observer: guard, fact: pain.strength, is: 31}]");
    for (int rate = 2; rate < 500; rate *= 5) {
        wary_player *player = play(file, rate);
        seek(player, 2);
        wary_expectation expectation;
        wary_player_expectation(player, 0, &expectation, sizeof expectation);
        assert_int_equal(expectation.outcome, WARY_OUTCOME_HELD);
        wary_player_destroy(player);
    }
    wary_file_destroy(file);
}

static const char *lines_of(wary_player *player) {
    const char *text;
    assert_int_equal(wary_player_lines(player, &text, NULL), WARY_OK);
    return text;
}

TEST(seeking_back_gives_the_same_steps_again) {
    enum { STEPS = 40 };
    wary_file *file = parse(STORY);
    wary_player *player = play(file, 10);
    static char lines[STEPS + 1][4096];
    uint64_t hashes[STEPS + 1];
    for (int step = 0; step <= STEPS; step++) {
        seek(player, step / 10.0);
        snprintf(lines[step], sizeof lines[step], "%s", lines_of(player));
        hashes[step] = wary_world_hash(wary_player_world(player));
    }
    for (int jump = 1, step = 0; jump < 90; jump++, step = (step + 17) % (STEPS + 1)) {
        seek(player, step / 10.0);
        assert_int_equal(wary_world_hash(wary_player_world(player)), hashes[step]);
        assert_string_equal(lines_of(player), lines[step]);
    }
    wary_expectation expectation;
    wary_player_expectation(player, 0, &expectation, sizeof expectation);
    assert_int_equal(expectation.outcome, WARY_OUTCOME_HELD);
    finish(player, file);
}

TEST(a_save_carries_on_in_another_player) {
    wary_file *file = parse(STORY);
    wary_player *first = play(file, 60);
    wary_player *second = play(file, 60);
    wary_player *slower = play(file, 30);
    seek(first, 1.5);
    static unsigned char bytes[1 << 16];
    uint64_t length;
    assert_int_equal(wary_player_save(first, bytes, 8, &length), WARY_LIMIT);
    assert_int_equal(wary_player_save(first, bytes, sizeof bytes, &length), WARY_OK);
    assert_int_equal(wary_player_load(slower, bytes, length, NULL, 0), WARY_BAD_DATA);
    bytes[40] ^= 1;
    assert_int_equal(wary_player_load(second, bytes, length, NULL, 0), WARY_BAD_DATA);
    bytes[40] ^= 1;
    assert_int_equal(wary_player_load(second, bytes, length, NULL, 0), WARY_OK);
    seek(first, 4);
    seek(second, 4);
    assert_string_equal(lines_of(first), lines_of(second));
    wary_player_destroy(slower);
    wary_player_destroy(second);
    finish(first, file);
}

TEST(a_taken_actor_ignores_its_path_and_script) {
    wary_file *file = parse(STORY);
    wary_player *player = play(file, 10);
    assert_int_equal(wary_player_take(player, "thief", 1), WARY_OK);
    assert_int_equal(wary_player_take(player, "nobody", 1), WARY_NOT_FOUND);
    seek(player, 3);
    assert_vector(actor_of(player, "thief").position, 10, 0, 0);
    wary_world *world = wary_player_world(player);
    wary_entry entry;
    wary_entry_get(world, wary_player_id(player, "guard"), wary_player_id(player, "thief"),
                   wary_name_find(world, "ears"), &entry, sizeof entry);
    assert_false(entry.known);
    finish(player, file);
}

TEST(the_level_can_be_read_for_drawing) {
    wary_file *file = parse(STORY);
    wary_player *player = play(file, 10);
    seek(player, 2.5);
    wary_occluder_def gate;
    wary_occluder_def pillar;
    wary_occluder_get(wary_player_world(player), wary_player_occluder_at(player, 0), &pillar, sizeof pillar);
    wary_occluder_get(wary_player_world(player), wary_player_occluder_at(player, 1), &gate, sizeof gate);
    assert_true(pillar.endless && pillar.owner == wary_player_id(player, "late"));
    assert_string_equal(gate.name, "gate");
    // Its centre, at x = 5, has stayed put through the turn, and then moved by the offset.
    assert_vector(gate.position, 5, 0, 6);
    assert_int_equal(wary_player_mesh(player, gate.mesh)->indices[5], 5);
    assert_true(!wary_player_occluder_at(player, 2) && wary_player_zone_at(player, 0) &&
                !wary_player_zone_at(player, 1));
    finish(player, file);
}

TEST(json_lines_have_the_documented_form) {
    wary_file *file = parse(WATCH "actors: {guard: {profile: p, team: a}, \"<\\\"\\e>\": {position: [10, 0]}}");
    wary_player *player = play(file, 1);
    seek(player, 2);
    const char *lines = lines_of(player);
    assert_contains(lines,
                    "{\"t\":1.25,\"event\":\"stage\",\"observer\":\"guard\",\"target\":\"<\\\"\\u001b>\","
                    "\"from\":\"suspicious\",\"to\":\"alerted\","
                    "\"position\":[10,0,0],\"tag\":null,\"strength\":1}\n"
                    "{\"t\":2,\"event\":\"state\",\"observer\":\"guard\",\"records\":[{\"target\":\"<\\\"\\u001b>\","
                    "\"awareness\":0.8,\"stage\":\"alerted\",\"score\":1,\"position\":[10,0,0]}],\"blackboard\":{");
    assert_contains(lines, "\"eyes.tag\":null");
    assert_contains(lines,
                    "\"candidates\":{\"focus\":{\"<\\\"\\u001b>\":1}}}\n{\"t\":2,\"event\":\"end\",\"steps\":2,");
    finish(player, file);
}

TEST(every_kind_of_expectation_can_miss) {
    static const char *const MISSES[][3] = {
        {"guard's record of thief at 1 s", "awareness 0.403, position null", "awareness 0.4, position [10, 0, 0]"},
        {"guard's record of ?1 at 1 s", "known true", "known false (there is no record)"},
        {"guard's focus.target at 1 s", "null", "thief"},
        {"guard's candidates for focus at 1 s", "{}", "{thief: 1}"},
        {"guard's candidates for focus at 1 s", "{thief: 0.9}", "{thief: 1}"},
        {"stage events with to alerted", "1, at 1.4 s", "1, at 1.25 s"},
        {"stage events", "1", "2, at 0.125, 1.25 s"},
    };
    wary_file *file =
        parse(WATCH PAIR "expect:\n"
                         "- {at: 1, observer: guard, target: thief, awareness: 0.403, score: 1, position: ~}\n"
                         "- {at: 1, observer: guard, target: '?1', known: true}\n"
                         "- {at: 1, observer: guard, fact: focus.target, is: null}\n"
                         "- {at: 1, observer: guard, selector: focus, scores: {}}\n"
                         "- {at: 1, observer: guard, selector: focus, scores: {thief: 0.9}}\n"
                         "- {event: stage, to: alerted, times: [1.4]}\n"
                         "- {event: stage, count: 1}\n");
    wary_player *player = play(file, 10);
    wary_expectation expectation;
    wary_player_expectation(player, 0, &expectation, sizeof expectation);
    assert_int_equal(expectation.outcome, WARY_OUTCOME_PENDING);
    seek(player, 2);
    for (uint32_t i = 0; i < COUNT(MISSES); i++) {
        assert_int_equal(wary_player_expectation(player, i, &expectation, sizeof expectation), WARY_OK);
        assert_true(expectation.outcome == WARY_OUTCOME_MISSED && expectation.line == 6 + i);
        assert_string_equal(expectation.subject, MISSES[i][0]);
        assert_string_equal(expectation.expected, MISSES[i][1]);
        assert_string_equal(expectation.actual, MISSES[i][2]);
    }
    assert_int_equal(wary_player_expectation(player, COUNT(MISSES), &expectation, sizeof expectation), WARY_NOT_FOUND);
    finish(player, file);
}

TEST(a_failing_entry_names_its_line_and_is_then_passed) {
    wary_file *file = parse(WATCH PAIR "script:\n- {at: 0, remove: {actor: thief}}\n- {at: 1, noise: {source: thief}}");
    wary_player *player = play(file, 10);
    wary_file_error error;
    assert_int_equal(wary_player_seek(player, 2, &error, sizeof error), WARY_BAD_DATA);
    assert_string_equal(error.text, "(text):7:18: at 1 s, 'thief' has been removed");
    assert_string_equal(wary_player_name(player, wary_player_id(player, "thief")), "thief");
    assert_string_equal(wary_player_name(player, wary_player_id(player, "?12")), "?12");
    seek(player, 2);
    finish(player, file);
}

static double destroy_player(void *context, const wary_world *world, wary_id observer, wary_id target) {
    wary_player_destroy(*(wary_player **)context);
    return world && observer != target;
}

static void register_test(void *context, wary_world *world) {
    wary_register_test(world, "mine", destroy_player, context);
}

TEST(functions_are_registered_first_and_cannot_destroy_the_player) {
    wary_file *file =
        parse("wary: 1\nduration: 1\nactors: {a: {profile: {selectors: {s: {tests: [{test: mine}]}}}}, b: {}}\n"
              "script: [{at: 0, track: {observer: a, target: b}}]");
    wary_player *player;
    wary_file_error error;
    assert_int_equal(wary_player_create(file, NULL, &player, &error, sizeof error), WARY_BAD_DATA);
    assert_contains(error.text, ":3:55: in profile 'actors.a.profile', selectors.s.tests[0].test is \"mine\"");
    wary_player_def def;
    wary_player_def_init(&def, sizeof def);
    def.setup = register_test;
    def.context = &player;
    def.sample = 1;
    succeed(wary_player_create(file, &def, &player, &error, sizeof error), &error);
    seek(player, 1);
    assert_contains(lines_of(player), "\"s.target\":\"b\",\"s.score\":1");
    finish(player, file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_loop_end_and_restart_alike_at_any_rate),
        cmocka_unit_test(set_changes_only_what_it_names),
        cmocka_unit_test(repeats_faster_than_the_step_all_happen),
        cmocka_unit_test(seeking_back_gives_the_same_steps_again),
        cmocka_unit_test(a_save_carries_on_in_another_player),
        cmocka_unit_test(a_taken_actor_ignores_its_path_and_script),
        cmocka_unit_test(the_level_can_be_read_for_drawing),
        cmocka_unit_test(json_lines_have_the_documented_form),
        cmocka_unit_test(every_kind_of_expectation_can_miss),
        cmocka_unit_test(a_failing_entry_names_its_line_and_is_then_passed),
        cmocka_unit_test(functions_are_registered_first_and_cannot_destroy_the_player),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
