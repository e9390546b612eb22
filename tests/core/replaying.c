// Questioning a recording: explanations, divergence, other tuning and names.
#include "groups.h"
#include "stakeout.h"

typedef struct Explanation {
    char text[2048];
} Explanation;

static Explanation explain(wary_world *world, wary_id observer, wary_id target) {
    Explanation explanation;
    OK(world, wary_explain(world, observer, target, explanation.text, sizeof explanation.text, NULL));
    return explanation;
}

static Duel cast_of(const wary_replay *replay) {
    return (Duel){wary_replay_world(replay), wary_replay_id(replay, "guard"), wary_replay_id(replay, "thief")};
}

static wary_sense_report eyes_of(const Duel *duel) {
    wary_sense_report report;
    uint32_t count;
    OK(duel->world, wary_explain_senses(duel->world, duel->guard, duel->thief, &report, sizeof report, 1, &count));
    return report;
}

static void any_moment_is_explained_as_the_game_would_have(void **state) {
    (void)state;
    for (int host_rays = 0; host_rays < 2; host_rays++) {
        Tape tape = record_stakeout(WATCHFUL(0.3, 30), host_rays, 70);
        wary_replay *replay = tape_open(&tape);
        for (uint32_t step = 70; step > 0; step -= 10) {
            Duel live = new_stakeout(WATCHFUL(0.3, 30), host_rays), played = cast_of(replay);
            play_stakeout(&live, step);
            OK(played.world, wary_replay_seek(replay, wary_replay_step_at(replay, step / 10.0)));
            assert_string_equal(explain(played.world, played.guard, played.thief).text,
                                explain(live.world, live.guard, live.thief).text);
            assert_int_equal(eyes_of(&played).blocker, eyes_of(&live).blocker);
            wary_world_destroy(live.world);
        }
        wary_replay_destroy(replay);
        tape_free(&tape);
    }
}

// It looks in every fifth step, so in the others the host was asked nothing.
static void what_the_host_never_answered_is_not_guessed(void **state) {
    (void)state;
    Tape tape = record_stakeout("senses: {eyes: {type: sight, every: 5}}, awareness: {}", true, 30);
    wary_replay *replay = tape_open(&tape);
    Duel played = cast_of(replay);
    uint32_t unanswered = 0;
    for (uint32_t step = 20; step < 25; step++) {
        OK(played.world, wary_replay_seek(replay, step));
        wary_sense_report eyes = eyes_of(&played);
        assert_true(eyes.in_contact);
        if (eyes.reason != WARY_REASON_NONE) {
            assert_int_equal(eyes.reason, WARY_REASON_UNANSWERED);
            ASSERT_HAS(eyes.text, "the recording cannot tell");
            ASSERT_HAS(eyes.text, "in contact until its next check");
            unanswered++;
        }
    }
    assert_int_equal(unanswered, 4);
    wary_ray ray = {.to = {1, 2, 3}};
    double answer;
    assert_int_equal(wary_rays_cast(played.world, &ray, sizeof ray, 1, 0), WARY_NOT_FOUND);
    ASSERT_HAS(wary_world_error(played.world), "the recording cannot tell");
    assert_int_equal(wary_observer_sees(played.world, played.guard, XYZ(7, 0, 0), 1, &answer, 1), WARY_NOT_FOUND);
    assert_int_equal(wary_exposure(played.world, played.thief, WARY_AWARE, XYZ(7, 0, 0), &answer, 1), WARY_NOT_FOUND);
    require_faithful(replay);
    wary_replay_destroy(replay);
    tape_free(&tape);
}

static void the_first_step_that_diverges_is_named_and_the_replay_plays_on(void **state) {
    (void)state;
    static const char *const CAUSES[] = {"its events differ", "an awareness meter differs", "the hash of all state"};
    Tape tape = record_stakeout(SLOW_GUARD, false, 40);
    Duel live = new_stakeout(SLOW_GUARD, false);
    play_stakeout(&live, 40);
    for (uint32_t fault = 0; fault < COUNT(CAUSES); fault++) {
        wary_replay *replay = tape_open(&tape);
        Duel played = cast_of(replay);
        OK(played.world, wary_replay_seek(replay, 23));
        require_faithful(replay);
        OK(played.world, fault == 0   ? wary_forget(played.world, played.guard, played.thief)
                         : fault == 1 ? wary_awareness_decrease(played.world, played.guard, played.thief, 1e-9)
                                      : wary_world_set_din(played.world, 1e-9));
        while (wary_replay_step(replay) == WARY_OK) {
        }
        wary_replay_progress progress = progress_of(replay);
        assert_true(progress.step == 40 && progress.diverged_step == 24);
        ASSERT_NEAR(progress.diverged_time, 2.4);
        ASSERT_HAS(progress.divergence, CAUSES[fault]);
        // It took up the game's state at 3 s.
        assert_int_equal(wary_world_hash(played.world), wary_world_hash(live.world));
        wary_replay_destroy(replay);
    }
    wary_world_destroy(live.world);
    tape_free(&tape);
}

static wary_status retune_guard(void *fields, wary_world *world) {
    define_profile(world, "guard", fields);
    return WARY_OK;
}

static double awareness_in(const wary_replay *replay) {
    Duel played = cast_of(replay);
    return record_of(played.world, played.guard, played.thief).awareness;
}

static void other_tuning_gives_what_the_game_would_have_with_it(void **state) {
    (void)state;
    Tape tape = record_stakeout(WATCHFUL(0.3, 30), true, 40);
    wary_replay *replay = tape_open(&tape);
    wary_world *world = wary_replay_world(replay);
    OK(world, wary_replay_retune(replay, retune_guard, WATCHFUL(0.1, 20)));
    const uint32_t steps[] = {40, 15, 35};
    for (uint32_t i = 0; i < COUNT(steps); i++) {
        Duel live = new_stakeout(WATCHFUL(0.1, 20), true);
        play_stakeout(&live, steps[i]);
        OK(world, wary_replay_seek(replay, steps[i]));
        assert_true(awareness_in(replay) == record_of(live.world, live.guard, live.thief).awareness);
        wary_world_destroy(live.world);
    }
    require_faithful(replay);

    // From 3.5 s, he has had 2.5 s at 0.3 and then 0.5 s at 0.1.
    OK(world, wary_replay_retune(replay, retune_guard, WATCHFUL(0.1, 20)));
    assert_int_equal(progress_of(replay).step, 35);
    for (int i = 0; i < 2; i++) {
        OK(world, wary_replay_seek(replay, 40));
        ASSERT_NEAR(awareness_in(replay), 0.8);
        OK(world, wary_replay_seek(replay, 20));
        assert_false(progress_of(replay).retuned);
    }
    OK(world, wary_replay_retune(replay, NULL, NULL));
    OK(world, wary_replay_seek(replay, 40));
    ASSERT_NEAR(awareness_in(replay), 0.9);
    require_faithful(replay);
    wary_replay_destroy(replay);
    tape_free(&tape);
}

// The guard could not see as far as the thief, so nobody asked what lay between them.
static void other_tuning_that_needs_new_rays_says_so_unless_the_occluders_may_answer(void **state) {
    (void)state;
    Duel duel = new_stakeout(WATCHFUL(0.3, 5), true);
    add_door(duel.world, 5, 0, 0.5);
    OK(duel.world, wary_recording_start(duel.world, NULL));
    play_stakeout(&duel, 30);
    Tape tape = tape_of_ring(duel.world);
    wary_replay_def def;
    wary_replay_def_init(&def, sizeof def);
    for (; def.use_occluders < 2; def.use_occluders++) {
        wary_replay *replay;
        assert_int_equal(wary_replay_create(tape.bytes, tape.length, &def, &replay, NULL, 0), WARY_OK);
        OK(wary_replay_world(replay), wary_replay_retune(replay, retune_guard, WATCHFUL(0.3, 30)));
        OK(wary_replay_world(replay), wary_replay_seek(replay, 30));
        wary_replay_progress progress = progress_of(replay);
        assert_int_equal(progress.unanswered_step, !def.use_occluders);
        assert_int_equal(def.use_occluders ? progress.estimated : progress.unanswered, 30);
        assert_string_equal(progress.question, def.use_occluders ? "" : "a sight ray from guard to thief");
        ASSERT_NEAR(awareness_in(replay), def.use_occluders ? 0.6 : 0);
        OK(wary_replay_world(replay), wary_replay_seek(replay, 5));
        Duel played = cast_of(replay);
        ASSERT_HAS(eyes_of(&played).text, def.use_occluders ? "`door`" : "cannot tell");
        wary_replay_destroy(replay);
    }
    tape_free(&tape);
    wary_world_destroy(duel.world);
}

#define SHOUTER(gain) WATCHFUL(gain, 30) ", relay: {stage: aware, delay: 1.5, repeat: 0, shout: true}"

// He is aware at 2.94 s and not at 1.95, so he shouts in a step in which the game asked nothing about his mate.
static void a_shout_at_another_time_puts_nothing_in_doubt_until_it_arrives(void **state) {
    (void)state;
    Duel duel = new_stakeout(SHOUTER(1), true);
    wary_actor_def mate = actor_at("mate", -3, 3);
    mate.profile = wary_profile_find(duel.world, "guard");
    mate.team = "guards";
    mate.facing[0] = -1;
    add_actor(duel.world, &mate);
    OK(duel.world, wary_recording_start(duel.world, NULL));
    play_stakeout(&duel, 60);
    Tape tape = tape_of_ring(duel.world);
    wary_replay *replay = tape_open(&tape);
    OK(wary_replay_world(replay), wary_replay_retune(replay, retune_guard, SHOUTER(0.49)));
    OK(wary_replay_world(replay), wary_replay_seek(replay, 43));
    assert_true(awareness_in(replay) == 1 && progress_of(replay).unanswered > 0);
    assert_int_equal(progress_of(replay).unanswered_step, 0);
    OK(wary_replay_world(replay), wary_replay_seek(replay, 60));
    assert_int_equal(progress_of(replay).unanswered_step, 44);
    assert_string_equal(progress_of(replay).question, "the rays for a shout from guard to mate at 3.00 s");
    wary_replay_destroy(replay);
    tape_free(&tape);
    wary_world_destroy(duel.world);
}

// It plays two steps, goes back, and plays one: so it goes back over each keyframe.
static void other_tuning_lasts_in_a_game_that_rolls_back(void **state) {
    (void)state;
    Duel duel = new_stakeout(WATCHFUL(0.3, 30), true);
    Tape tape = {0};
    wary_recording_def def = tape_def(&tape, 0.5);
    wary_checkpoint *checkpoint;
    OK(duel.world, wary_checkpoint_create(duel.world, &checkpoint));
    OK(duel.world, wary_recording_start(duel.world, &def));
    for (int frame = 0; frame < 40; frame++) {
        OK(duel.world, wary_checkpoint_take(duel.world, checkpoint));
        play_stakeout(&duel, 2);
        OK(duel.world, wary_checkpoint_restore(duel.world, checkpoint));
        play_stakeout(&duel, 1);
    }
    wary_replay *replay = tape_open(&tape);
    assert_int_equal(wary_replay_step_at(replay, 1), 3 * 8 + 2);
    ASSERT_NEAR(wary_replay_time_at(replay, 0), 0);
    ASSERT_NEAR(wary_replay_time_at(replay, 3 * 8 + 2), 1);
    ASSERT_NEAR(wary_replay_time_at(replay, 3 * 8 + 3), 0.9);
    ASSERT_NEAR(wary_replay_time_at(replay, UINT32_MAX), 4);
    OK(wary_replay_world(replay), wary_replay_retune(replay, retune_guard, WATCHFUL(0.1, 30)));
    OK(wary_replay_world(replay), wary_replay_seek(replay, 120));
    ASSERT_NEAR(awareness_in(replay), 0.3);

    // Between a checkpoint and its restore, it goes back to the keyframe. That is at 2 s on the game's clock.
    OK(wary_replay_world(replay), wary_replay_seek(replay, 62));
    OK(wary_replay_world(replay), wary_replay_retune(replay, retune_guard, WATCHFUL(0.1, 30)));
    assert_int_equal(progress_of(replay).step, 60);
    OK(wary_replay_world(replay), wary_replay_seek(replay, 120));
    ASSERT_NEAR(awareness_in(replay), 0.5);
    wary_replay_destroy(replay);
    wary_checkpoint_destroy(checkpoint);
    wary_world_destroy(duel.world);
    tape_free(&tape);
}

static wary_status try_to_move(void *replay, wary_world *world) {
    (void)world;
    assert_int_equal(wary_replay_destroy(replay), WARY_BUSY);
    return wary_replay_step(replay);
}

static void a_failure_to_retune_is_the_callers_and_seeking_goes_on(void **state) {
    (void)state;
    Tape tape = record_stakeout(SLOW_GUARD, false, 5);
    wary_replay *replay = tape_open(&tape);
    assert_int_equal(wary_replay_retune(replay, try_to_move, replay), WARY_BUSY);
    assert_int_equal(wary_replay_step(replay), WARY_INVALID);
    OK(wary_replay_world(replay), wary_replay_retune(replay, NULL, NULL));
    assert_int_equal(wary_replay_seek(replay, 6), WARY_INVALID);
    OK(wary_replay_world(replay), wary_replay_seek(replay, 5));
    require_faithful(replay);
    wary_replay_destroy(replay);
    tape_free(&tape);
}

static void actors_go_by_names_that_tell_them_apart(void **state) {
    (void)state;
    Duel duel = new_stakeout(SLOW_GUARD, false);
    wary_world *world = duel.world;
    wary_recording_def def = tape_def(NULL, 0.2);
    def.cast = (const char *[]){"thief"};
    def.cast_count = 1;
    OK(world, wary_recording_start(world, &def));
    wary_actor_def nameless = actor_at(NULL, 0, 9), dog = actor_at("dog", 0, 9), bottle = actor_at("bottle", 0, 9);
    nameless.user_data = UINT64_MAX - 1;
    add_actor(world, &nameless);
    wary_id dogs[] = {add_actor(world, &dog), add_actor(world, &dog)}, bottles[2];
    for (int i = 0; i < 2; i++) {
        bottles[i] = add_actor(world, &bottle);
        play_stakeout(&duel, 5);
        OK(world, wary_actor_destroy(world, bottles[i]));
    }
    play_stakeout(&duel, 1);
    Tape tape = tape_of_ring(world);
    wary_replay *replay = tape_open(&tape);
    const char *const cast[] = {"thief", "guard", "actor@2", "dog@3", "dog@4", "bottle"};
    for (uint32_t i = 0; i < COUNT(cast); i++) {
        assert_string_equal(wary_replay_cast_at(replay, i), cast[i]);
    }
    assert_null(wary_replay_cast_at(replay, COUNT(cast)));
    assert_int_equal(wary_replay_id(replay, "bottle"), 0);
    for (int i = 1; i >= 0; i--) {
        OK(wary_replay_world(replay), wary_replay_seek(replay, 3 + 5 * (uint32_t)i));
        assert_int_equal(wary_replay_id(replay, "bottle"), bottles[i]);
        assert_string_equal(wary_replay_name(replay, bottles[1 - i]), "bottle");
        assert_int_equal(wary_replay_id(replay, cast[3 + i]), dogs[i]);
    }
    // No hash shows it.
    assert_int_equal(wary_actor_user_data(wary_replay_world(replay), wary_replay_id(replay, "actor@2")),
                     UINT64_MAX - 1);
    assert_string_equal(wary_replay_name(replay, 12345), "");
    wary_replay_destroy(replay);
    tape_free(&tape);
    wary_world_destroy(world);
}

int test_replaying(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_moment_is_explained_as_the_game_would_have),
        cmocka_unit_test(what_the_host_never_answered_is_not_guessed),
        cmocka_unit_test(the_first_step_that_diverges_is_named_and_the_replay_plays_on),
        cmocka_unit_test(other_tuning_gives_what_the_game_would_have_with_it),
        cmocka_unit_test(other_tuning_that_needs_new_rays_says_so_unless_the_occluders_may_answer),
        cmocka_unit_test(a_shout_at_another_time_puts_nothing_in_doubt_until_it_arrives),
        cmocka_unit_test(other_tuning_lasts_in_a_game_that_rolls_back),
        cmocka_unit_test(a_failure_to_retune_is_the_callers_and_seeking_goes_on),
        cmocka_unit_test(actors_go_by_names_that_tell_them_apart)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
