// Playing a recording with a file's profiles.
#include "game.h"

#include <math.h>

#define GUARD(range, gain)                                                                                             \
    "wary: 1\nprofiles:\n  guard: {senses: {eyes: {type: sight, range: " #range "}}, awareness: {gain: " #gain "}}\n"

static void retune(wary_player *player, const wary_file *file) {
    wary_file_error error;
    succeed(wary_player_retune(player, file, &error, sizeof error), &error);
}

static double awareness_at(wary_player *player, double time) {
    seek(player, time);
    wary_record record = {0};
    wary_record_get(wary_player_world(player), wary_player_id(player, wary_player_cast_at(player, 0)),
                    wary_player_id(player, "thief"), &record, sizeof record);
    return record.awareness;
}

static const wary_profile_def *profile_of(const wary_player *player, const char *name) {
    const wary_world *world = wary_player_world(player);
    return wary_profile_get(world, wary_profile_find(world, name));
}

TEST(other_tuning_holds_through_seeks_until_it_is_taken_off) {
    Tape tape = record_game(0);
    wary_player *player = open_tape(tape, 0);
    wary_file *file = parse(GUARD(20, 0.1));
    retune(player, file);
    assert_near(awareness_at(player, 605), 0.5);
    assert_near(awareness_at(player, 601.5), 0.15);
    assert_near(awareness_at(player, 604), 0.4);
    retune(player, NULL);
    wary_file_destroy(file);
    assert_near(awareness_at(player, 601.5), 0.75);
    wary_player_destroy(player);
    free(tape.bytes);
}

TEST(a_ray_that_the_game_never_cast_gives_a_line) {
    Tape tape = record_game(0);
    wary_file *file = parse(GUARD(40, 0.5));
    for (int use_occluders = 0; use_occluders < 2; use_occluders++) {
        wary_player_def def = {sizeof def, .rate = WARY_UNSET, .use_occluders = use_occluders};
        wary_player *player;
        assert_int_equal(wary_player_open(tape.bytes, tape.length, &def, &player, NULL, 0), WARY_OK);
        retune(player, file);
        char *lines = play_out(player);
        assert_int_equal(count_of(lines, "\"event\":\"unanswered\""), !use_occluders);
        assert_contains(lines, use_occluders
                                   ? "\"target\":\"sniper\""
                                   : "{\"t\":600.125,\"event\":\"unanswered\",\"step\":1,\"cause\":\"a sight");
        wary_player_destroy(player);
        free(lines);
    }
    wary_file_destroy(file);
    free(tape.bytes);
}

TEST(a_profile_that_the_game_creates_later_is_retuned) {
    Tape tape = record_game(0);
    wary_player *player = open_tape(tape, 0);
    wary_file *file = parse("wary: 1\nprofiles: {hound: {senses: {nose: {type: proximity, range: 0.5}}}}");
    retune(player, file);
    assert_int_equal(progress_of(player).step, 0);
    seek(player, 604);
    assert_near(profile_of(player, "hound")->senses[0].range, 0.5);
    wary_player_destroy(player);
    wary_file_destroy(file);
    free(tape.bytes);
}

// The game has its own stealth_guard and normal_eyes, and has given both of its observers those eyes.
static Tape record_own_presets(void) {
    wary_file *file = parse("wary: 1\nduration: 1\n"
                            "senses: {normal_eyes: {type: sight, range: 7}}\n"
                            "profiles:\n"
                            "  stealth_guard: {senses: {eyes: {type: sight, range: 3}}}\n"
                            "  boss: {senses: {eyes: {type: sight}}}\n"
                            "actors: {a: {profile: stealth_guard}, b: {profile: boss}}\n");
    wary_player *live = play(file, 10);
    for (uint32_t i = 0; i < 2; i++) {
        assert_int_equal(wary_file_apply(file, WARY_DEF_SENSE, "normal_eyes", wary_player_world(live),
                                         wary_player_id(live, wary_player_cast_at(live, i)), NULL, NULL, 0),
                         WARY_OK);
    }
    Tape tape = {0};
    record_player(live, &tape);
    seek(live, 1);
    wary_player_destroy(live);
    wary_file_destroy(file);
    return tape;
}

TEST(a_preset_never_replaces_what_was_recorded) {
    Tape tape = record_own_presets();
    wary_player *player = open_tape(tape, 0);
    wary_file *file = parse("wary: 1\nprofiles: {boss: {extends: stealth_guard, awareness: {gain: 0.25}}}");
    retune(player, file);
    seek(player, 1);
    assert_near(profile_of(player, "boss")->awareness->gain, 0.25);
    assert_near(profile_of(player, "boss + senses.eyes = normal_eyes")->awareness->gain, 0.25);
    assert_near(profile_of(player, "boss + senses.eyes = normal_eyes")->senses[0].range, 7);
    assert_near(profile_of(player, "stealth_guard")->senses[0].range, 3);
    assert_int_equal(profile_of(player, "stealth_guard + senses.eyes = normal_eyes")->sense_count, 1);

    wary_file *own = parse("wary: 1\nsenses: {normal_eyes: {type: sight, range: 9}}\nprofiles: {boss: {}}");
    retune(player, own);
    assert_near(profile_of(player, "stealth_guard + senses.eyes = normal_eyes")->senses[0].range, 9);
    wary_player_destroy(player);
    wary_file_destroy(file);
    wary_file_destroy(own);
    free(tape.bytes);
}

TEST(a_file_that_cannot_apply_is_refused_and_the_games_tuning_stays) {
    static const char *const CASES[][2] = {
        {"wary: 1\nprofiles: {gaurd: {}}", "(text):2:12: the recording has no profile called 'gaurd', nor any other "
                                           "that this file writes; did you mean 'guard'? It has: guard, hound"},
        {"wary: 1\nsenses: {eyes: {type: sight}}", "(text): it writes no profiles"},
        {"wary: 1\nprofiles:\n  guard: {selectors: {focus: {tests: [{test: absent}]}}}",
         "(text):3:46: in profile 'guard'"}};
    Tape tape = record_game(0);
    wary_player *player = open_tape(tape, 0);
    wary_file_error error;
    for (size_t i = 0; i < COUNT(CASES); i++) {
        wary_file *good = parse(GUARD(20, 0.1));
        wary_file *bad = parse(CASES[i][0]);
        retune(player, good);
        assert_int_equal(wary_player_retune(player, bad, &error, sizeof error), WARY_BAD_DATA);
        assert_contains(error.text, CASES[i][1]);
        wary_file_destroy(good);
        wary_file_destroy(bad);
        assert_near(awareness_at(player, 604), 1);
        seek(player, 0);
    }
    wary_player_destroy(player);
    free(tape.bytes);

    wary_file *file = parse("{wary: 1, duration: 1}");
    player = play(file, 10);
    assert_int_equal(wary_player_retune(player, file, &error, sizeof error), WARY_INVALID);
    assert_contains(error.text, "wary_file_reload()");
    wary_player_destroy(player);
    wary_file_destroy(file);
}

TEST(a_recorded_name_is_matched_without_what_was_added_to_it) {
    wary_file *file = parse("{wary: 1, profiles: {guard: {}, guard 0123456789ab: {}, boss: {extends: stealth_guard}}}");
    const char *const MATCHES[][2] = {{"guard", "guard"},
                                      {"guard + senses.eyes = hard_eyes", "guard"},
                                      {"guard 3f2a9c01b7de", "guard"},
                                      {"guard 3f2a9c01b7de, 2", "guard"},
                                      {"guard 0123456789ab", "guard 0123456789ab"},
                                      {"guard 2", ""},
                                      {"guard 3f2a9c01b7de x", ""},
                                      {"stealth_guard", ""}};
    for (size_t i = 0; i < sizeof MATCHES / sizeof *MATCHES; i++) {
        const wary_asset *asset = wary_file_replacement(file, MATCHES[i][0]);
        assert_string_equal(asset ? asset->name : "", MATCHES[i][1]);
    }
    wary_file_destroy(file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(other_tuning_holds_through_seeks_until_it_is_taken_off),
        cmocka_unit_test(a_ray_that_the_game_never_cast_gives_a_line),
        cmocka_unit_test(a_profile_that_the_game_creates_later_is_retuned),
        cmocka_unit_test(a_recorded_name_is_matched_without_what_was_added_to_it),
        cmocka_unit_test(a_preset_never_replaces_what_was_recorded),
        cmocka_unit_test(a_file_that_cannot_apply_is_refused_and_the_games_tuning_stays)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
