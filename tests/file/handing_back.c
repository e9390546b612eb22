// Giving a taken actor back to the script, judged against a player in which he was never taken.
#include "support.h"

#include <math.h>
#include <stdbool.h>

static const char STORY[] =
    "wary: 1\nduration: 6\n"
    "actors:\n"
    "  thief: {position: [0, 0], attributes: {a: 1}, path: {points: [[2, 0], [2, 2]], speed: 2, loop: true}}\n"
    "script:\n"
    "  - {at: 0.5, set: {actor: thief, points: [0.5, 0.9], attributes: {b: 2, c: 3, d: 4, e: 5}}}\n"
    "  - {at: 1.2, every: 0.7, until: 2, set: {actor: thief, position: [5, 5]}}\n"
    "  - {at: 2.2, set: {actor: thief, perceivable: false, path: {points: [[5, 7]], speed: 9}}}\n"
    "  - {at: 3, set: {actor: thief, attributes: {a: null, f: 6, g: 7, h: 8, i: 9, j: 10, k: 11}}}\n"
    "  - {at: 4, remove: {actor: thief}}\n"
    "  - {at: 4.5, spawn: {actor: thief, position: [9, 9], path: {points: [[9, 0]]}}}\n"
    "  - {at: 5, spawn: {actor: late}}\n";

enum { RATE = 10, STEPS = 6 * RATE };

static void seek_step(wary_player *player, uint32_t step) {
    wary_file_error error;
    succeed(wary_player_seek_step(player, step, &error, sizeof error), &error);
}

static bool get_thief(const wary_player *player, wary_actor_def *def) {
    return wary_actor_get(wary_player_world(player), wary_player_id(player, "thief"), def, sizeof *def) == WARY_OK;
}

static void assert_same_thief(const wary_player *player, const wary_player *scripted) {
    wary_actor_def def, wanted;
    bool exists = get_thief(scripted, &wanted);
    assert_int_equal(get_thief(player, &def), exists);
    if (!exists) {
        return;
    }
    for (int i = 0; i < 3; i++) {
        assert_near(def.position[i], wanted.position[i]);
        assert_near(def.facing[i], wanted.facing[i]);
        assert_near(def.velocity[i], wanted.velocity[i]);
    }
    assert_int_equal(def.perceivable, wanted.perceivable);
    assert_int_equal(def.point_count, wanted.point_count);
    assert_int_equal(def.attribute_count, wanted.attribute_count);
}

TEST(handed_back_at_any_step_he_goes_on_as_if_never_taken) {
    wary_file *file = parse(STORY);
    for (uint32_t back = 1; back < STEPS; back++) {
        wary_player *player = play(file, RATE), *scripted = play(file, RATE);
        wary_player_take(player, "thief", 1);
        wary_actor_move(wary_player_world(player), wary_player_id(player, "thief"), (double[]){-7, 0, 3}, NULL, NULL);
        seek_step(player, back);
        assert_int_equal(wary_player_hand_back(player, "thief"), WARY_OK);
        for (uint32_t step = back + 1; step <= STEPS; step++) {
            seek_step(player, step);
            seek_step(scripted, step);
            assert_same_thief(player, scripted);
        }
        wary_player_destroy(player);
        wary_player_destroy(scripted);
    }
    wary_file_destroy(file);
}

TEST(asking_where_the_script_has_him_changes_nothing) {
    wary_file *file = parse(STORY);
    wary_player *player = play(file, RATE), *unasked = play(file, RATE);
    wary_pose pose;
    for (uint32_t step = 0; step < STEPS; step++) {
        assert_int_equal(wary_player_scripted_pose(player, "thief", &pose, sizeof pose), WARY_OK);
        assert_true(step != 5 || fabs(pose.position[0] - 1) < 1e-9);
        assert_true(step != 42 || fabs(pose.position[2] - 7) < 1e-9);
        assert_int_equal(wary_player_scripted_pose(player, "late", &pose, sizeof pose),
                         step > 5 * RATE ? WARY_OK : WARY_NOT_FOUND);
        seek_step(player, step + 1);
        seek_step(unasked, step + 1);
        assert_int_equal(wary_world_hash(wary_player_world(player)), wary_world_hash(wary_player_world(unasked)));
    }
    assert_int_equal(wary_player_hand_back(player, "nobody"), WARY_NOT_FOUND);
    assert_int_equal(wary_player_hand_back(NULL, "thief"), WARY_INVALID);
    assert_int_equal(wary_player_scripted_pose(player, "thief", NULL, 0), WARY_INVALID);
    wary_player_destroy(player);
    wary_player_destroy(unasked);
    wary_file_destroy(file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(handed_back_at_any_step_he_goes_on_as_if_never_taken),
        cmocka_unit_test(asking_where_the_script_has_him_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
