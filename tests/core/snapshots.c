// A restored world goes on exactly as the original did.
#include "groups.h"
#include "story.h"

enum { FURTHER_STEPS = 1000 };

static void play_step(Story *story) {
    OK(story->world, wary_step(story->world, roll_or(&story->dice, 4, 0, 0.2, 1 / 30.0)));
    // Acting last leaves stimuli and events pending when a snapshot is taken.
    if (one_in(&story->dice, 3)) {
        story_act(story);
    }
}

static uint64_t digest_step(const wary_world *world) {
    return digest_events(world) ^ wary_world_hash(world);
}

static void play_on(Story story, uint32_t steps, uint64_t *digests) {
    for (uint32_t step = 0; step < steps; step++) {
        play_step(&story);
        digests[step] = digest_step(story.world);
    }
}

static void assert_replays(Story story, uint32_t steps, const uint64_t *digests, uint64_t seed) {
    for (uint32_t step = 0; step < steps; step++) {
        play_step(&story);
        if (digests[step] != digest_step(story.world)) {
            fail_msg("seed %d differs %u steps after the restore", (int)seed, step + 1);
        }
    }
}

// Its names and profile slots are in another order than the original's.
static Story in_fresh_world(Story story) {
    story.world = new_world();
    name_of(story.world, "something else");
    define_profile(story.world, "unused", SLOW_GUARD);
    define_profile(story.world, "third", SLOW_GUARD);
    story_furnish(&story);
    return story;
}

static void check_restores(Story story, uint32_t steps, wary_checkpoint *checkpoint, uint64_t seed) {
    static uint64_t digests[FURTHER_STEPS];
    uint64_t hash = wary_world_hash(story.world);
    Save save = save_of(story.world);
    OK(story.world, wary_checkpoint_take(story.world, checkpoint));
    play_on(story, steps, digests);

    OK(story.world, wary_load(story.world, save.bytes, save.length));
    assert_int_equal(wary_world_hash(story.world), hash);
    assert_replays(story, steps, digests, seed);

    Story fresh = in_fresh_world(story);
    OK(fresh.world, wary_load(fresh.world, save.bytes, save.length));
    assert_int_equal(wary_world_hash(fresh.world), hash);
    assert_replays(fresh, steps, digests, seed);
    wary_world_destroy(fresh.world);
    free(save.bytes);

    OK(story.world, wary_checkpoint_restore(story.world, checkpoint));
    assert_int_equal(wary_world_hash(story.world), hash);
    assert_replays(story, steps, digests, seed);
    OK(story.world, wary_checkpoint_restore(story.world, checkpoint));
}

static void restore_along_a_story(uint64_t seed, uint32_t first, uint32_t last, uint32_t further) {
    Story story = story_begin(new_world(), seed, EVERYTHING & ~RELOADING);
    wary_checkpoint *checkpoint;
    OK(story.world, wary_checkpoint_create(story.world, &checkpoint));
    for (uint32_t step = 0; step <= last; step++) {
        if (step >= first) {
            check_restores(story, further, checkpoint, seed);
        }
        play_step(&story);
    }
    wary_checkpoint_destroy(checkpoint);
    wary_world_destroy(story.world);
}

static void a_restored_world_agrees_for_a_thousand_steps(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < seed_count(3); seed++) {
        uint32_t step = roll_below(&(Dice){.state = seed}, 300);
        restore_along_a_story(seed, step, step, FURTHER_STEPS);
    }
}

static void any_step_can_be_restored(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < seed_count(3); seed++) {
        restore_along_a_story(~seed, 0, 100, 6);
    }
}

static void the_hash_tells_worlds_apart(void **state) {
    (void)state;
    Duel duel = new_duel(SLOW_GUARD);
    wary_world *world = duel.world;
    wary_id door = add_door(world, 5, 0, 0);
    wary_value flag = {.type = WARY_VALUE_FLAG, .number = 1};
    uint64_t hashes[16], *next = hashes;
    *next++ = wary_world_hash(world);
    move_to(world, duel.thief, 10, 1e-9);
    *next++ = wary_world_hash(world);
    make_noise(world, duel.thief);
    *next++ = wary_world_hash(world);
    leave_scent(world, duel.thief, 1, 1);
    *next++ = wary_world_hash(world);
    OK(world, wary_occluder_enable(world, door, 0));
    *next++ = wary_world_hash(world);
    OK(world, wary_world_set_din(world, 0.1));
    *next++ = wary_world_hash(world);
    OK(world, wary_blackboard_set(world, duel.guard, name_of(world, "bored"), &flag, sizeof flag));
    *next++ = wary_world_hash(world);
    OK(world, wary_awareness_increase(world, duel.guard, duel.thief, 0.01, 1, NULL));
    *next++ = wary_world_hash(world);
    OK(world, wary_actor_set_attribute(world, duel.thief, name_of(world, "health"), 3));
    *next++ = wary_world_hash(world);
    for (const uint64_t *hash = hashes + 1; hash < next; hash++) {
        assert_int_not_equal(hash[0], hash[-1]);
    }
    wary_world_destroy(world);
}

static void a_checkpoint_is_refused_after_a_reload(void **state) {
    (void)state;
    Duel duel = new_duel(SLOW_GUARD);
    wary_checkpoint *checkpoint;
    OK(duel.world, wary_checkpoint_create(duel.world, &checkpoint));
    OK(duel.world, wary_checkpoint_take(duel.world, checkpoint));
    define_profile(duel.world, "guard", "senses: {ears: {type: hearing}}");
    uint64_t hash = wary_world_hash(duel.world);
    assert_int_equal(wary_checkpoint_restore(duel.world, checkpoint), WARY_BAD_DATA);
    ASSERT_HAS(wary_world_error(duel.world), "profile");
    assert_int_equal(wary_world_hash(duel.world), hash);
    wary_world_destroy(duel.world);
    wary_checkpoint_destroy(checkpoint);
}

int test_snapshots(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restored_world_agrees_for_a_thousand_steps),
        cmocka_unit_test(any_step_can_be_restored),
        cmocka_unit_test(the_hash_tells_worlds_apart),
        cmocka_unit_test(a_checkpoint_is_refused_after_a_reload),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
