// Making a recording: the writer, the ring, sizes and refusals.
#include "groups.h"
#include "stakeout.h"

#include <stdlib.h>

static wary_recording_status status_of(const wary_world *world) {
    wary_recording_status status;
    OK(world, wary_recording_get(world, &status, sizeof status));
    return status;
}

static void a_ring_keeps_its_seconds_and_little_more(void **state) {
    (void)state;
    Duel duel = new_stakeout(SLOW_GUARD, true);
    wary_recording_def def = tape_def(NULL, WARY_UNSET);
    def.seconds = 4;
    OK(duel.world, wary_recording_start(duel.world, &def));
    for (uint32_t step = 1; step <= 200; step++) {
        play_stakeout(&duel, 1);
        wary_recording_status status = status_of(duel.world);
        assert_in_range(status.steps, step < 40 ? step : 40, 60);
        ASSERT_NEAR(status.seconds, (double)status.steps / 10);
        Tape tape = tape_of_ring(duel.world);
        assert_int_equal(tape.length, status.bytes);
        wary_replay *replay = tape_open(&tape);
        assert_int_equal(progress_of(replay).steps, status.steps);
        ASSERT_NEAR(progress_of(replay).end_time, wary_world_time(duel.world));
        wary_replay_destroy(replay);
        tape_free(&tape);
    }
    wary_world_destroy(duel.world);
}

static wary_id place_sheet(wary_world *world, float x, wary_id *mesh) {
    wary_mesh_def def;
    wary_mesh_def_init(&def, sizeof def);
    // The second triangle has no area, so the level drops it; but it is part of the mesh's fingerprint.
    def.vertices = (const float[]){x, -9, -20, x, -9, 20, x, 20, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    def.vertex_count = 6;
    def.triangle_count = 2;
    wary_occluder_def sheet;
    wary_occluder_def_init(&sheet, sizeof sheet);
    sheet.shape = WARY_SHAPE_MESH;
    sheet.passes_sight = 0.5;
    OK(world, wary_mesh_create(world, &def, &sheet.mesh));
    *mesh = sheet.mesh;
    wary_id occluder;
    OK(world, wary_occluder_create(world, &sheet, &occluder));
    return occluder;
}

// Two of the three are alike and have no name, so a save cannot tell them apart.
static void a_ring_holds_the_meshes_that_have_been_streamed_out(void **state) {
    (void)state;
    Duel duel = new_stakeout(SLOW_GUARD, false);
    wary_id meshes[3], occluders[3];
    for (int i = 0; i < 3; i++) {
        occluders[i] = place_sheet(duel.world, i < 2 ? 3 : 4, &meshes[i]);
    }
    wary_recording_def def = tape_def(NULL, 1);
    OK(duel.world, wary_recording_start(duel.world, &def));
    for (int i = 0; i < 3; i++) {
        play_stakeout(&duel, 15);
        OK(duel.world, wary_occluder_destroy(duel.world, occluders[i]));
        OK(duel.world, wary_mesh_destroy(duel.world, meshes[i]));
    }
    play_stakeout(&duel, 5);
    Tape tape = tape_of_ring(duel.world);
    wary_replay *replay = tape_open(&tape);
    wary_world *world = wary_replay_world(replay);
    const uint32_t steps[] = {50, 20, 1, 35, 50}, mesh_counts[] = {0, 2, 3, 1, 0};
    for (uint32_t i = 0; i < COUNT(steps); i++) {
        OK(world, wary_replay_seek(replay, steps[i]));
        uint32_t count;
        OK(world, wary_world_list(world, WARY_DEF_MESH, NULL, 0, &count));
        assert_int_equal(count, mesh_counts[i]);
    }
    require_faithful(replay);
    assert_int_equal(wary_world_hash(world), wary_world_hash(duel.world));
    wary_replay_destroy(replay);
    tape_free(&tape);
    wary_world_destroy(duel.world);
}

static void a_world_lists_what_it_holds_and_a_mesh_its_triangles(void **state) {
    (void)state;
    wary_world *world = new_world_with(WARY_UP_Y, 0, 4);
    wary_id mesh, listed[2] = {0}, occluder = place_sheet(world, 3, &mesh);
    uint32_t count;
    OK(world, wary_world_list(world, WARY_DEF_OCCLUDER, listed, 2, &count));
    assert_true(count == 1 && listed[0] == occluder);
    assert_int_equal(wary_world_list(world, WARY_DEF_NOISE, listed, 2, &count), WARY_INVALID);
    float corners[9];
    OK(world, wary_mesh_triangles(world, mesh, corners, 1, &count));
    assert_int_equal(count, 1);
    assert_memory_equal(corners, ((float[]){3, -9, -20, 3, -9, 20, 3, 20, 0}), sizeof corners);
    assert_int_equal(wary_mesh_triangles(world, occluder, corners, 1, &count), WARY_STALE_ID);
    wary_world_destroy(world);
}

static void a_writer_that_fails_ends_the_recording_and_not_the_game(void **state) {
    (void)state;
    Duel duel = new_stakeout(SLOW_GUARD, true), unrecorded = new_stakeout(SLOW_GUARD, true);
    Tape tape = {.most_bytes = 100};
    wary_recording_def def = tape_def(&tape, WARY_UNLIMITED);
    assert_int_equal(wary_recording_start(duel.world, &def), WARY_INVALID);
    assert_int_equal(tape.closings, 0);
    tape.length = 0;
    tape.most_bytes = 4000;
    OK(duel.world, wary_recording_start(duel.world, &def));
    play_stakeout(&duel, 100);
    play_stakeout(&unrecorded, 100);
    assert_int_equal(wary_world_hash(duel.world), wary_world_hash(unrecorded.world));
    wary_recording_status status = status_of(duel.world);
    assert_true(!status.recording && status.failure == WARY_INVALID && status.bytes == tape.length);
    ASSERT_HAS(status.cause, "its writer could take no more");
    assert_int_equal(wary_recording_stop(duel.world), WARY_INVALID);
    assert_int_equal(tape.closings, 1);
    assert_int_equal(status_of(duel.world).failure, WARY_OK);

    wary_replay *replay = tape_open(&tape);
    assert_true(progress_of(replay).cut_short && status.steps > 0 && progress_of(replay).steps == status.steps);
    wary_replay_destroy(replay);
    tape_free(&tape);
    wary_world_destroy(duel.world);
    wary_world_destroy(unrecorded.world);
}

static int32_t meddle(void *world, const void *bytes, uint64_t length) {
    (void)bytes;
    (void)length;
    assert_int_equal(wary_step(world, 1), WARY_BUSY);
    assert_int_equal(wary_recording_stop(world), WARY_BUSY);
    assert_int_equal(wary_world_destroy(world), WARY_BUSY);
    return 1;
}

static void mistakes_are_refused_with_their_cause(void **state) {
    (void)state;
    Duel duel = new_stakeout(SLOW_GUARD, false);
    wary_world *world = duel.world;
    uint64_t length;
    assert_int_equal(wary_recording_read(world, NULL, 0, &length), WARY_NOT_FOUND);
    ASSERT_HAS(wary_world_error(world), "call wary_recording_start() first");
    wary_recording_def def = {0};
    assert_int_equal(wary_recording_start(world, &def), WARY_INVALID);
    ASSERT_HAS(wary_world_error(world), "wary_recording_def_init()");
    def = tape_def(NULL, NAN);
    assert_int_equal(wary_recording_start(world, &def), WARY_INVALID);
    ASSERT_HAS(wary_world_error(world), "recording.keyframes");

    OK(world, wary_recording_start(world, NULL));
    assert_int_equal(wary_recording_start(world, NULL), WARY_INVALID);
    char few[16];
    assert_int_equal(wary_recording_read(world, few, sizeof few, &length), WARY_LIMIT);
    OK(world, wary_recording_stop(world));
    OK(world, wary_recording_stop(world));

    def = tape_def(NULL, 1);
    def.write = meddle;
    def.context = world;
    OK(world, wary_recording_start(world, &def));
    play_stakeout(&duel, 2);
    assert_int_equal(wary_recording_read(world, NULL, 0, &length), WARY_NOT_FOUND);
    OK(world, wary_world_destroy(world));
}

enum { RUNNERS = 50 };

// Each runs a hilly circle of its own, so that all nine numbers of its pose change in every step.
static void pose_runner(wary_pose *pose, uint32_t runner, double time) {
    double radius = 5 + runner, speed = 1.5 + runner % 5, angle = runner + speed / radius * time;
    double position[] = {radius * cos(angle), 2 + sin(5 * angle), radius * sin(angle)};
    double way[] = {-sin(angle), 5 / radius * cos(5 * angle), cos(angle)};
    for (int axis = 0; axis < 3; axis++) {
        pose->position[axis] = (float)position[axis];
        pose->facing[axis] = (float)(way[axis] / sqrt(1 + way[1] * way[1]));
        pose->velocity[axis] = (float)(way[axis] * speed);
    }
}

// A tenth of a minute, with steps that vary by a fifth. Half are moved one by one.
static void fifty_actors_take_under_5_mb_a_minute_without_loss(void **state) {
    (void)state;
    wary_world *world = new_world();
    wary_id profile = define_profile(world, "guard", SLOW_GUARD);
    wary_pose poses[RUNNERS];
    for (uint32_t i = 0; i < RUNNERS; i++) {
        poses[i].actor = i % 10 ? add_observer(world, profile, 0, 0) : add_thief(world, 0, 0);
    }
    Tape tape = {0};
    wary_recording_def def = tape_def(&tape, WARY_UNSET);
    OK(world, wary_recording_start(world, &def));
    for (uint32_t step = 0; step < 360; step++) {
        for (uint32_t i = 0; i < RUNNERS; i++) {
            pose_runner(&poses[i], i, wary_world_time(world));
        }
        OK(world, wary_poses_set(world, poses, sizeof *poses, RUNNERS / 2));
        for (const wary_pose *pose = poses + RUNNERS / 2; pose < poses + RUNNERS; pose++) {
            OK(world, wary_actor_move(world, pose->actor, pose->position, pose->facing, pose->velocity));
        }
        OK(world, wary_step(world, (float)((1 + 0.1 * sin(step * step)) / 60)));
    }
    assert_in_range(tape.length, 1, 500000);
    wary_replay *replay = tape_open(&tape);
    OK(wary_replay_world(replay), wary_replay_seek(replay, 360));
    require_faithful(replay);
    assert_int_equal(wary_world_hash(wary_replay_world(replay)), wary_world_hash(world));
    assert_true(progress_of(replay).dt == 0);
    wary_replay_destroy(replay);
    wary_world_destroy(world);
    tape_free(&tape);
}

int test_recording(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_ring_keeps_its_seconds_and_little_more),
                                       cmocka_unit_test(a_ring_holds_the_meshes_that_have_been_streamed_out),
                                       cmocka_unit_test(a_world_lists_what_it_holds_and_a_mesh_its_triangles),
                                       cmocka_unit_test(a_writer_that_fails_ends_the_recording_and_not_the_game),
                                       cmocka_unit_test(mistakes_are_refused_with_their_cause),
                                       cmocka_unit_test(fifty_actors_take_under_5_mb_a_minute_without_loss)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
