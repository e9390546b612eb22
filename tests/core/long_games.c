// What comes and goes leaves nothing behind: bursts, actors, occluders, scents and evidence.
#include "api/world.h"
#include "groups.h"
#include "story.h"

#include <stdio.h>
#include <stdlib.h>

static void *count_allocation(void *context, uint64_t bytes) {
    *(uint64_t *)context += bytes;
    return malloc((size_t)bytes);
}

static void count_free(void *context, void *block, uint64_t bytes) {
    *(uint64_t *)context -= bytes;
    free(block);
}

static wary_world *new_counted_world(uint64_t *held) {
    wary_world_def def;
    wary_world_def_init(&def, sizeof def);
    def.allocate = count_allocation;
    def.free = count_free;
    def.allocator_context = held;
    *held = 0;
    wary_world *world;
    OK(NULL, wary_world_create(&def, &world, NULL, 0));
    return world;
}

static uint64_t save_length(const wary_world *world) {
    uint64_t length;
    OK(world, wary_save(world, NULL, 0, &length));
    return length;
}

static void a_burst_of_events_gives_its_memory_back_by_itself(void **state) {
    (void)state;
    uint64_t held;
    wary_world *world = new_counted_world(&held);
    wary_id profile = define_profile(world, "guard", "senses: {eyes: {type: sight}}, relay: {delay: 1, repeat: 1}");
    for (int i = 0; i < 20; i++) {
        add_observer(world, profile, 0, 0.1 * i);
    }
    add_thief(world, 10, 0);
    run(world, 3);
    uint64_t before = held;
    OK(world, wary_step(world, 200));
    assert_true(count_events(world, WARY_EVENT_RELAYED) > 70000 && held > 10 * before);
    // The memory goes in one of these steps, whose own events must outlive that.
    for (int second = 0; second < 3; second++) {
        OK(world, wary_step(world, 1));
        assert_int_equal(count_events(world, WARY_EVENT_RELAYED), 20 * 19);
    }
    assert_true(held < 2 * before);
    wary_world_destroy(world);
}

static void faded_scents_give_their_memory_back_by_themselves(void **state) {
    (void)state;
    uint64_t held;
    wary_world *world = new_counted_world(&held);
    wary_id dog = add_guard(world, "senses: {nose: {type: smell}}"), thief = add_thief(world, 50, 0);
    wary_scent_def scent;
    wary_scent_def_init(&scent, sizeof scent);
    scent.source = thief;
    scent.lifetime = 1;
    run(world, 0.1);
    uint64_t before = held;
    for (int i = 0; i < 10000; i++) {
        OK(world, wary_report_scent(world, &scent));
    }
    scent.lifetime = 100;
    OK(world, wary_report_scent(world, &scent));
    assert_true(held > 5 * before);
    run(world, 3.5);
    assert_true(held < before + 10000);
    move_to(world, dog, 50, 0);
    run(world, 0.1);
    assert_int_equal(only_event(world, WARY_EVENT_SENSED).target, thief);
    wary_world_destroy(world);
}

enum { VISITORS = 5000 };

static void trimming_gives_back_what_visitors_took(void **state) {
    (void)state;
    uint64_t held;
    wary_world *world = new_counted_world(&held);
    wary_id guard = add_guard(world, SLOW_GUARD), thief = add_thief(world, 10, 0), door = add_door(world, 5, 0.5, 0);
    run(world, 1);
    uint64_t before = held, length_before = save_length(world);
    static wary_id actors[VISITORS], walls[VISITORS];
    for (int i = 0; i < VISITORS; i++) {
        actors[i] = add_observer(world, wary_profile_find(world, "guard"), -100 - i, 0);
        walls[i] = add_door(world, -100.5 - i, 0, 0);
    }
    run(world, 0.1);
    wary_checkpoint *checkpoint;
    OK(world, wary_checkpoint_create(world, &checkpoint));
    OK(world, wary_checkpoint_take(world, checkpoint));
    uint64_t crowded_hash = wary_world_hash(world);
    for (int round = 0; round < 2; round++) {
        OK(world, wary_checkpoint_restore(world, checkpoint));
        assert_int_equal(wary_world_hash(world), crowded_hash);
        for (int i = 0; i < VISITORS; i++) {
            OK(world, wary_actor_destroy(world, actors[i]));
            OK(world, wary_occluder_destroy(world, walls[i]));
        }
        run(world, 0.9);
        assert_int_equal(world->stepper.runs.count, 1);
        assert_int_equal(world->stepper.runs.items[0].end, 2);
        OK(world, wary_world_trim(world));
    }
    wary_checkpoint_destroy(checkpoint);
    assert_true(held <= before);
    assert_int_equal(save_length(world), length_before);

    // The dropped slots come back, but not their ids.
    for (int i = 0; i < VISITORS; i++) {
        add_thief(world, -100, 0);
        assert_false(wary_actor_exists(world, actors[i]));
    }
    run(world, 1);
    ASSERT_NEAR(record_of(world, guard, thief).awareness, 0.15);
    OK(world, wary_occluder_destroy(world, door));
    wary_world_destroy(world);
}

static void those_who_remain_among_vacant_slots_go_on_perceiving(void **state) {
    (void)state;
    wary_world *world = new_world();
    wary_id profile = define_profile(world, "guard", SLOW_GUARD), ids[1200];
    static const uint32_t REMAINING[] = {0, 63, 64, 200, 255, 256, 700, 1023, 1199};
    for (uint32_t i = 0; i < COUNT(ids); i++) {
        ids[i] = add_observer(world, profile, 0, 0);
    }
    wary_id thief = add_thief(world, 10, 0);
    for (uint32_t i = 0, kept = 0; i < COUNT(ids); i++) {
        if (i == REMAINING[kept]) {
            kept++;
        } else {
            OK(world, wary_actor_destroy(world, ids[i]));
        }
    }
    run(world, 1);
    OK(world, wary_world_trim(world));
    run(world, 1);
    for (uint32_t i = 0; i < COUNT(REMAINING); i++) {
        ASSERT_NEAR(record_of(world, ids[REMAINING[i]], thief).awareness, 0.2);
    }
    assert_int_equal(wy_id_slot(add_thief(world, 0, 0)), 1);
    wary_world_destroy(world);
}

static void trimming_keeps_the_latest_events(void **state) {
    (void)state;
    Duel duel = new_duel(SLOW_GUARD);
    run(duel.world, 0.1);
    uint64_t digest = digest_events(duel.world);
    OK(duel.world, wary_world_trim(duel.world));
    assert_int_equal(only_event(duel.world, WARY_EVENT_SENSED).target, duel.thief);
    assert_int_equal(digest_events(duel.world), digest);
    wary_world_destroy(duel.world);
}

static wary_id add_evidence(wary_world *world, const char *name) {
    wary_actor_def def = actor_at(NULL, 5, 0);
    def.item = def.tampered = 1;
    def.evidence = name;
    return add_actor(world, &def);
}

static uint32_t evidence_events_during(wary_world *world, int tenths) {
    uint32_t count = 0;
    for (int i = 0; i < tenths; i++) {
        run(world, 0.1);
        count += count_events(world, WARY_EVENT_EVIDENCE);
    }
    return count;
}

static void evidence_is_remembered_until_a_while_after_its_last_piece_goes(void **state) {
    (void)state;
    wary_world *world = new_world();
    add_guard(world, SLOW_GUARD ", evidence_memory: 2");
    wary_id first = add_evidence(world, "body"), second = add_evidence(world, "body");
    assert_int_equal(evidence_events_during(world, 50), 1);
    OK(world, wary_actor_destroy(world, first));
    assert_int_equal(evidence_events_during(world, 50), 0);
    OK(world, wary_actor_destroy(world, second));
    run(world, 1);
    add_evidence(world, "body");
    assert_int_equal(evidence_events_during(world, 10), 0);
    assert_int_equal(evidence_events_during(world, 1), 1);
    wary_world_destroy(world);
}

static void each_noise_renews_the_memory_of_its_evidence(void **state) {
    (void)state;
    Duel duel = new_duel("senses: {ears: {type: hearing}}, evidence_memory: 2");
    wary_noise_def shot = noise_from(duel.thief);
    shot.radius = 50;
    shot.evidence = name_of(duel.world, "gunfire");
    static const int GAPS[] = {15, 15, 20, 1};
    for (uint32_t i = 0; i < COUNT(GAPS); i++) {
        OK(duel.world, wary_report_noise(duel.world, &shot));
        assert_int_equal(evidence_events_during(duel.world, GAPS[i]), i == 0 || i == 3);
    }
    wary_world_destroy(duel.world);
}

// Returns how many were noticed.
static uint32_t parade_evidence(wary_world *world, int first, int end) {
    uint32_t noticed = 0;
    for (int i = first; i < end; i++) {
        char name[32];
        snprintf(name, sizeof name, "clue %04d", i);
        wary_id piece = add_evidence(world, name);
        noticed += evidence_events_during(world, 1);
        OK(world, wary_actor_destroy(world, piece));
    }
    return noticed;
}

static void evidence_that_has_gone_leaves_the_save(void **state) {
    (void)state;
    wary_world *world = new_world();
    add_guard(world, SLOW_GUARD ", evidence_memory: 2");
    assert_int_equal(parade_evidence(world, 0, 100), 100);
    uint64_t length = save_length(world);
    assert_int_equal(parade_evidence(world, 100, 3000), 2900);
    assert_int_equal(save_length(world), length);
    wary_world_destroy(world);
}

static void by_default_no_evidence_is_ever_noticed_twice(void **state) {
    (void)state;
    wary_world *world = new_world();
    add_guard(world, SLOW_GUARD);
    assert_int_equal(parade_evidence(world, 0, 500), 500);
    Save save = save_of(world);
    OK(world, wary_load(world, save.bytes, save.length));
    assert_int_equal(parade_evidence(world, 0, 510), 10);
    free(save.bytes);
    wary_world_destroy(world);
}

int test_long_games(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_burst_of_events_gives_its_memory_back_by_itself),
        cmocka_unit_test(faded_scents_give_their_memory_back_by_themselves),
        cmocka_unit_test(trimming_gives_back_what_visitors_took),
        cmocka_unit_test(those_who_remain_among_vacant_slots_go_on_perceiving),
        cmocka_unit_test(trimming_keeps_the_latest_events),
        cmocka_unit_test(evidence_is_remembered_until_a_while_after_its_last_piece_goes),
        cmocka_unit_test(each_noise_renews_the_memory_of_its_evidence),
        cmocka_unit_test(evidence_that_has_gone_leaves_the_save),
        cmocka_unit_test(by_default_no_evidence_is_ever_noticed_twice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
