// Actors with `reacts`: where they tread, what they cannot know, saves, tick rates, and being played by hand.
#include "support.h"

#include <math.h>
#include <stdbool.h>

// Two rooms and a yard, with a door and a pillar. The thief shows himself, and is gone at 2 s along `escape`.
#define HOUSE(reacts, escape)                                                                                          \
    "wary: 1\nduration: 60\n"                                                                                          \
    "profiles: {guard: {extends: stealth_guard, awareness: {gain: 5}, search: {duration: 20}}}\n"                      \
    "level:\n"                                                                                                         \
    "  boxes:\n"                                                                                                       \
    "    - {min: [-0.2, -0.2], max: [24, 0]}\n    - {min: [-0.2, 12], max: [24, 12.2]}\n"                              \
    "    - {min: [-0.2, 0], max: [0, 12]}\n    - {min: [24, 0], max: [24.2, 12]}\n"                                    \
    "    - {min: [8, 0], max: [8.2, 5]}\n    - {min: [8, 7], max: [8.2, 12]}\n"                                        \
    "    - {min: [16, 0], max: [16.2, 1]}\n    - {min: [16, 3], max: [16.2, 12]}\n"                                    \
    "    - {min: [16, 1], max: [16.2, 3], door: true}\n    - {min: [11, 8], max: [12.5, 9.5]}\n"                       \
    "actors:\n"                                                                                                        \
    "  a: {profile: guard, team: g, position: [1, 6], path: {points: [[3, 6], [3, 10]], loop: true}, "                 \
    "reacts: " reacts "}\n"                                                                                            \
    "  b: {profile: guard, team: g, position: [2, 1], reacts: " reacts "}\n"                                           \
    "  thief: {team: t, position: [14, 6]}\n"                                                                          \
    "script: [{at: 2, set: {actor: thief, perceivable: false, path: {points: " escape "}}}]\n"

static const char STORY[] = HOUSE("true", "[[14, 11]]");

static wary_pose pose_of(const wary_player *player, const char *name) {
    wary_pose pose = {.actor = wary_player_id(player, name)};
    assert_int_equal(wary_poses_get(wary_player_world(player), &pose, sizeof pose, 1), WARY_OK);
    return pose;
}

static double distance(const double a[3], const double b[3]) {
    return hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}

static void step(wary_player *player) {
    wary_file_error error;
    succeed(wary_player_step(player, &error, sizeof error), &error);
}

static bool is_clear(const wary_player *player, const double from[3], const double to[3]) {
    wary_ray ray = {.from = {from[0], 1, from[2]}, .to = {to[0], 1, to[2]}, .purpose = WARY_RAY_SOLID};
    assert_int_equal(wary_rays_cast(wary_player_world(player), &ray, sizeof ray, 1, 0), WARY_OK);
    return ray.transmission > 0;
}

TEST(guards_keep_to_their_speeds_and_cross_no_wall) {
    wary_file *file = parse(STORY);
    for (int rate = 10; rate <= 250; rate *= 5) {
        wary_player *player = play(file, rate);
        double farthest = 0;
        for (int i = 0; i < 60 * rate; i++) {
            wary_pose before = pose_of(player, "b");
            step(player);
            wary_pose after = pose_of(player, "b");
            double cosine = before.facing[0] * after.facing[0] + before.facing[2] * after.facing[2];
            assert_true(distance(before.position, after.position) <= 3.0 / rate + 1e-6);
            assert_true(cosine >= cos((360.0 / rate + 1) * acos(-1) / 180));
            // A coarse step may span a corner.
            assert_true(rate == 10 || is_clear(player, before.position, after.position));
            farthest = fmax(farthest, after.position[0]);
        }
        assert_true(farthest > 9);
        assert_near(distance(pose_of(player, "b").position, (double[]){2, 0, 1}), 0);
        assert_near(pose_of(player, "a").position[0], 3);
        wary_player_destroy(player);
    }
    wary_file_destroy(file);
}

TEST(a_corner_is_given_room) {
    wary_file *file =
        parse("wary: 1\nduration: 9\nlevel: {boxes: [{min: [3, -9], max: [6, 2]}]}\n"
              "actors: {a: {profile: shooter_bot, team: g, reacts: true}, b: {team: t, position: [9, 0]}}\n"
              "script: [{at: 0, set_awareness: {observer: a, target: b, amount: 1, position: [9, 0]}}]");
    wary_player *player = play(file, 60);
    for (int i = 0; i < 6 * 60; i++) {
        step(player);
        const wary_pose pose = pose_of(player, "a");
        assert_true(hypot(fmax(fabs(pose.position[0] - 4.5) - 1.5, 0), fmax(pose.position[2] - 2, 0)) > 0.3);
    }
    assert_near(distance(pose_of(player, "a").position, (double[]){9, 0, 0}), 1);
    wary_player_destroy(player);
    wary_file_destroy(file);
}

TEST(where_the_thief_really_went_changes_nothing) {
    wary_file *files[] = {parse(STORY), parse(HOUSE("true", "[[14, 2], [22, 2]]"))};
    wary_player *first = play(files[0], 20), *second = play(files[1], 20);
    for (int i = 0; i < 40 * 20; i++) {
        step(first);
        step(second);
        assert_true(distance(pose_of(first, "a").position, pose_of(second, "a").position) == 0);
    }
    wary_player_destroy(first);
    wary_player_destroy(second);
    wary_file_destroy(files[0]);
    wary_file_destroy(files[1]);
}

TEST(a_save_from_any_moment_runs_on_alike) {
    wary_file *file = parse(STORY);
    wary_player *first = play(file, 15), *second = play(file, 15);
    static unsigned char bytes[1 << 18];
    uint64_t length;
    for (int stretch = 0; stretch < 60; stretch++) {
        assert_int_equal(wary_player_save(first, bytes, sizeof bytes, &length), WARY_OK);
        seek(second, 0);
        assert_int_equal(wary_player_load(second, bytes, length, NULL, 0), WARY_OK);
        for (int i = 0; i < 13; i++) {
            step(first);
            step(second);
        }
        assert_int_equal(wary_world_hash(wary_player_world(first)), wary_world_hash(wary_player_world(second)));
    }
    wary_file *still = parse(HOUSE("false", "[[14, 11]]"));
    wary_player *other = play(still, 15);
    assert_int_equal(wary_player_load(other, bytes, length, NULL, 0), WARY_BAD_DATA);
    wary_player_destroy(other);
    wary_player_destroy(first);
    wary_player_destroy(second);
    wary_file_destroy(still);
    wary_file_destroy(file);
}

TEST(a_taken_guard_is_left_alone_and_walks_back_when_let_go) {
    wary_file *file = parse(STORY);
    wary_player *player = play(file, 20);
    seek(player, 5);
    assert_true(distance(pose_of(player, "b").position, (double[]){2, 0, 1}) > 1);
    const double far_room[] = {22, 0, 10};
    wary_player_take(player, "b", 1);
    wary_actor_move(wary_player_world(player), wary_player_id(player, "b"), far_room, NULL, NULL);
    seek(player, 30);
    assert_near(distance(pose_of(player, "b").position, far_room), 0);
    wary_player_take(player, "b", 0);
    for (int i = 0; i < 30 * 20; i++) {
        wary_pose before = pose_of(player, "b");
        step(player);
        assert_true(is_clear(player, before.position, pose_of(player, "b").position));
    }
    assert_near(distance(pose_of(player, "b").position, (double[]){2, 0, 1}), 0);
    wary_player_destroy(player);
    wary_file_destroy(file);
}

TEST(a_guard_tells_whom_he_pursues) {
    wary_file *file = parse(HOUSE("{reach: 1.5}", "[[14, 11]]"));
    wary_player *player = play(file, 30);
    wary_id guard = wary_player_id(player, "a"), thief = wary_player_id(player, "thief");
    double reach;
    assert_int_equal(wary_player_pursued(player, guard, &reach), 0);
    seek(player, 1.9);
    assert_int_equal(wary_player_pursued(player, guard, &reach), thief);
    assert_near(reach, 1.5);
    assert_int_equal(wary_player_pursued(player, thief, &reach), 0);
    assert_near(reach, 0);
    wary_player_take(player, "a", 1);
    assert_int_equal(wary_player_pursued(player, guard, NULL), 0);
    wary_player_destroy(player);
    wary_file_destroy(file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(guards_keep_to_their_speeds_and_cross_no_wall),
        cmocka_unit_test(a_corner_is_given_room),
        cmocka_unit_test(where_the_thief_really_went_changes_nothing),
        cmocka_unit_test(a_save_from_any_moment_runs_on_alike),
        cmocka_unit_test(a_taken_guard_is_left_alone_and_walks_back_when_let_go),
        cmocka_unit_test(a_guard_tells_whom_he_pursues),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
