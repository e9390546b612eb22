// Records as the host reads them, the blackboard's own keys, crowds, and changes of profile.
#include "dice.h"
#include "groups.h"
#include "support.h"

static void prediction_follows_the_last_seen_velocity(void **state) {
    (void)state;
    Duel duel = new_duel("senses: {eyes: {type: sight}, ears: {type: hearing}}");
    wary_world *world = duel.world;
    double guess[3], radius;
    assert_int_equal(wary_record_predict(world, duel.guard, duel.thief, 0, 9, guess, NULL), WARY_NOT_FOUND);
    OK(world, wary_actor_move(world, duel.thief, NULL, XYZ(0, 0, 5), XYZ(0, 0, 2)));
    run(world, 0.1);
    OK(world, wary_actor_move(world, duel.thief, XYZ(-10, 0, 0), XYZ(1, 0, 0), XYZ(7, 0, 0)));
    run(world, 0.9);

    wary_record record = record_of(world, duel.guard, duel.thief);
    ASSERT_AT(record.velocity, 0, 0, 2);
    ASSERT_AT(record.facing, 0, 0, 1);
    ASSERT_NEAR(record.position_time, 0);
    OK(world, wary_record_predict(world, duel.guard, duel.thief, 0.5, 9, guess, &radius));
    ASSERT_AT(guess, 10, 0, 3);
    ASSERT_NEAR(radius, 3);
    OK(world, wary_record_predict(world, duel.guard, duel.thief, 5, 2, guess, NULL));
    ASSERT_AT(guess, 10, 0, 4);

    // A noise tells where, but not how fast.
    make_noise(world, duel.thief);
    run(world, 0.1);
    ASSERT_AT(record_of(world, duel.guard, duel.thief).position, -10, 0, 0);
    ASSERT_AT(record_of(world, duel.guard, duel.thief).velocity, 0, 0, 2);
    wary_world_destroy(world);
}

static void hearing_error_is_bounded_and_stored_as_uncertainty(void **state) {
    (void)state;
    Duel duel = new_duel("senses: {ears: {type: hearing, error: 0.2}}");
    double farthest = 0, sum[3] = {0};
    for (int i = 0; i < 400; i++) {
        make_noise(duel.world, duel.thief);
        run(duel.world, 0.1);
        wary_record record = record_of(duel.world, duel.guard, duel.thief);
        ASSERT_NEAR(record.uncertainty, 2);
        ASSERT_NEAR(record.score, 0.5);
        ASSERT_AT(value_of(duel.world, duel.guard, "ears.position").vector, record.position[0], 0, record.position[2]);
        farthest = fmax(farthest, hypot(record.position[0] - 10, record.position[2]));
        sum[0] += record.position[0];
        sum[2] += record.position[2];
    }
    assert_true(farthest > 1.9 && farthest <= 2);
    ASSERT_WITHIN(sum[0] / 400, 10, 0.2);
    ASSERT_WITHIN(sum[2] / 400, 0, 0.2);
    wary_world_destroy(duel.world);
}

static void an_entry_holds_one_senses_latest_stimulus(void **state) {
    (void)state;
    Duel duel = new_duel("senses: {ears: {type: hearing, weight: 2, memory: 1}}");
    wary_noise_def noise = noise_from(duel.thief);
    noise.tag = name_of(duel.world, "cough");
    run(duel.world, 1);
    OK(duel.world, wary_report_noise(duel.world, &noise));
    run(duel.world, 0.8);
    wary_entry entry;
    wary_name ears = name_of(duel.world, "ears");
    OK(duel.world, wary_entry_get(duel.world, duel.guard, duel.thief, ears, &entry, sizeof entry));
    assert_true(entry.known && entry.has_position && !entry.in_contact && entry.tag == noise.tag);
    ASSERT_AT(entry.position, 10, 0, 0);
    ASSERT_AT(XYZ(entry.strength, entry.score, entry.distance), 0.5, 1, 10);
    ASSERT_AT(XYZ(entry.time, entry.contact_seconds, entry.age), 1, 0.5, 0.3);
    run(duel.world, 0.7);
    OK(duel.world, wary_entry_get(duel.world, duel.guard, duel.thief, ears, &entry, sizeof entry));
    assert_false(entry.known);
    wary_world_destroy(duel.world);
}

static void a_dog_can_follow_a_trail_to_its_end(void **state) {
    (void)state;
    Duel duel = new_duel("senses: {nose: {type: smell}}");
    wary_world *world = duel.world;
    wary_id cook = add_thief(world, 50, 50);
    for (int i = 0; i < 5; i++) {
        leave_scent(world, duel.thief, 5 + 3 * i, i);
        leave_scent(world, cook, 50, i);
        run(world, 0.5);
    }
    wary_trail_point point;
    wary_name nose = name_of(world, "nose");
    assert_int_equal(wary_trail_next(world, duel.guard, nose, duel.thief, &point, sizeof point), WARY_NOT_FOUND);
    move_to(world, duel.guard, 5, 0);
    for (int i = 1; i < 5; i++) {
        run(world, 0.1);
        OK(world, wary_trail_next(world, duel.guard, nose, duel.thief, &point, sizeof point));
        ASSERT_AT(point.position, 5 + 3 * i, 0, i);
        ASSERT_NEAR(point.time, 0.5 * i);
        ASSERT_NEAR(point.intensity, 1 - (wary_world_time(world) - point.time) / 10);
        OK(world, wary_actor_move(world, duel.guard, point.position, NULL, NULL));
    }
    run(world, 0.1);
    assert_int_equal(wary_trail_next(world, duel.guard, nose, duel.thief, &point, sizeof point), WARY_NOT_FOUND);
    wary_world_destroy(world);
}

static void a_trail_laid_all_at_once_can_be_followed(void **state) {
    (void)state;
    Duel duel = new_duel("senses: {nose: {type: smell}}");
    for (int i = 0; i < 4; i++) {
        leave_scent(duel.world, duel.thief, 3 * i, 0);
    }
    wary_trail_point point;
    for (int i = 1; i < 4; i++) {
        run(duel.world, 0.1);
        OK(duel.world,
           wary_trail_next(duel.world, duel.guard, name_of(duel.world, "nose"), duel.thief, &point, sizeof point));
        ASSERT_AT(point.position, 3 * i, 0, 0);
        move_to(duel.world, duel.guard, 3 * i, 0);
    }
    wary_world_destroy(duel.world);
}

static void a_hud_can_ask_who_is_aware_of_the_player(void **state) {
    (void)state;
    Duel duel = new_duel(SLOW_GUARD);
    wary_world *world = duel.world;
    wary_id profile = wary_profile_find(world, "guard");
    wary_id told = add_observer(world, profile, 50, 0);
    add_observer(world, profile, 60, 0);
    run(world, 2);
    tell(world, duel.guard, told, 0);
    run(world, 1);

    wary_record records[3];
    uint32_t count;
    OK(world, wary_records_about(world, duel.thief, records, sizeof *records, COUNT(records), &count));
    assert_int_equal(count, 2);
    assert_true(records[0].observer == duel.guard && records[0].visible && records[0].told_by == 0);
    ASSERT_AT(XYZ(records[0].awareness, records[0].evidence_time, records[0].hops), 0.3, 3, 0);
    assert_true(records[1].observer == told && !records[1].visible && records[1].told_by == duel.guard);
    ASSERT_AT(XYZ(records[1].awareness, records[1].evidence_time, records[1].hops), 0.2, 2, 1);
    OK(world, wary_records_about(world, duel.thief, NULL, sizeof *records, 0, &count));
    assert_int_equal(count, 2);
    wary_world_destroy(world);
}

static void the_host_keeps_its_own_keys_beside_the_built_in_ones(void **state) {
    (void)state;
    Duel duel = new_duel(SLOW_GUARD);
    wary_world *world = duel.world;
    wary_id guards[] = {duel.guard, add_observer(world, wary_profile_find(world, "guard"), 50, 0)};
    wary_name post = name_of(world, "post"), keys[32];
    wary_value place = {.type = WARY_VALUE_VECTOR, .vector = {1, 2, 3}}, values[2];
    OK(world, wary_blackboard_set(world, guards[0], post, &place, sizeof place));
    assert_int_equal(wary_blackboard_set(world, guards[0], name_of(world, "eyes.time"), &place, sizeof place),
                     WARY_INVALID);
    OK(world, wary_actor_set_profile(world, guards[0], define_profile(world, "deaf", "senses: {lens: {type: sight}}")));
    OK(world, wary_blackboard_read(world, guards, 2, post, values, sizeof *values));
    assert_memory_equal(&values[0], &place, sizeof place);
    assert_int_equal(values[1].type, WARY_VALUE_NULL);

    uint32_t count;
    OK(world, wary_blackboard_keys(world, guards[0], keys, COUNT(keys), &count));
    assert_int_equal(count, 5 + 5 + 6 + 1);
    assert_string_equal(wary_name_text(world, keys[0]), "awareness");
    assert_string_equal(wary_name_text(world, keys[count - 2]), "lens.strength");
    assert_int_equal(keys[count - 1], post);
    OK(world, wary_blackboard_set(world, guards[0], post, &values[1], sizeof place));
    OK(world, wary_blackboard_keys(world, guards[0], keys, COUNT(keys), &count));
    assert_int_equal(count, 5 + 5 + 6);
    wary_world_destroy(world);
}

enum { CROWD = 100 };

static void a_crowd_causes_no_churn_and_hides_no_threat(void **state) {
    (void)state;
    wary_world *world = new_world();
    wary_id guard = add_guard(world, "senses: {eyes: {type: sight}, pain: {type: damage}}, awareness: {gain: 0.1}");
    wary_id crowd[CROWD];
    for (uint32_t i = 0; i < CROWD; i++) {
        crowd[i] = add_thief(world, 25 - 0.1 * i, 0);
    }
    run(world, 0.1);
    assert_int_equal(count_events(world, WARY_EVENT_SENSED), 16);
    assert_true(record_of(world, guard, crowd[CROWD - 1]).visible);

    // All but the nearest mill about.
    Dice dice = {.state = 1};
    for (int step = 0; step < 30; step++) {
        for (uint32_t i = 0; i + 1 < CROWD; i++) {
            move_to(world, crowd[i], roll(&dice, 16, 25), 0);
        }
        run(world, 0.1);
        assert_int_equal(count_events(world, WARY_EVENT_SENSED) + count_events(world, WARY_EVENT_LOST), 0);
    }
    wary_id sniper = add_thief(world, -200, 0);
    hit(world, guard, sniper, 1);
    run(world, 0.1);
    for (uint32_t i = 0; i < 20; i++) {
        move_to(world, crowd[i], 12 - 0.5 * i, 0);
        run(world, 0.1);
        assert_true(record_of(world, guard, crowd[i]).visible && record_of(world, guard, sniper).known);
    }
    assert_int_equal(counters_of(world).records, 16);
    wary_world_destroy(world);
}

static void a_noisy_crowd_causes_no_churn_either(void **state) {
    (void)state;
    wary_world *world = new_world();
    wary_id guard = add_guard(world, "senses: {ears: {type: hearing}, nose: {type: smell, range: 30}}, max_records: 4");
    wary_id crowd[20];
    for (uint32_t i = 0; i < COUNT(crowd); i++) {
        crowd[i] = add_thief(world, 15 - 0.5 * i, 0);
        leave_scent(world, crowd[i], 15 - 0.5 * i, 0);
    }
    for (int step = 0; step < 20; step++) {
        for (uint32_t i = 0; i < COUNT(crowd); i++) {
            make_noise(world, crowd[i]);
        }
        run(world, 0.1);
        assert_true(record_of(world, guard, crowd[COUNT(crowd) - 1]).known);
        assert_true(step == 0 || count_events(world, WARY_EVENT_FORGOTTEN) == 0);
    }
    wary_world_destroy(world);
}

static void friends_and_pickups_never_crowd_out_an_enemy(void **state) {
    (void)state;
    wary_world *world = new_world();
    wary_id guard =
        add_guard(world, "senses: {eyes: {type: sight, detects: [hostile, neutral, friendly], items: coin}},"
                         "max_records: 3");
    for (int i = 1; i < 10; i++) {
        wary_actor_def coin = actor_at("coin", i, 0);
        coin.item = 1;
        coin.tags = (const char *[]){"coin"};
        coin.tag_count = 1;
        add_actor(world, &coin);
        add_observer(world, 0, i, 0.5);
    }
    run(world, 1);
    wary_id thief = add_thief(world, 29, 0);
    run(world, 0.1);
    assert_int_equal(value_of(world, guard, "focus.target").id, thief);
    run(world, 0.1);
    assert_null(wary_event_at(world, 0));
    wary_world_destroy(world);
}

static void change_profile(const Duel *duel, bool by_reload, const char *fields) {
    wary_id profile = define_profile(duel->world, by_reload ? "guard" : "other", fields);
    OK(duel->world, by_reload ? WARY_OK : wary_actor_set_profile(duel->world, duel->guard, profile));
}

static void a_new_profile_keeps_what_the_observer_knows(void **state) {
    (void)state;
    for (int by_reload = 0; by_reload < 2; by_reload++) {
        Duel duel =
            new_duel("senses: {ears: {type: hearing, duration: 9}, eyes: {type: sight}}, awareness: {gain: 0.1}");
        wary_world *world = duel.world;
        wary_id heard = add_thief(world, -5, 0);
        make_noise(world, heard);
        run(world, 2);
        change_profile(&duel, by_reload,
                       "senses: {eyes: {type: sight, weight: 2}, nose: {type: smell}}, awareness: {gain: 0.1}");
        ASSERT_NEAR(record_of(world, duel.guard, duel.thief).awareness, 0.2);
        assert_int_equal(value_of(world, duel.guard, "focus.target").id, duel.thief);

        run(world, 0.1);
        wary_event lost = only_event(world, WARY_EVENT_LOST);
        assert_true(lost.target == heard && lost.reason == WARY_REASON_PROFILE && lost.name == name_of(world, "ears"));
        assert_int_equal(count_events(world, WARY_EVENT_SENSED) + count_events(world, WARY_EVENT_TARGET), 0);
        run(world, 2.9);
        ASSERT_NEAR(record_of(world, duel.guard, duel.thief).awareness, 0.8);
        ASSERT_NEAR(record_of(world, duel.guard, heard).awareness, 0.2);
        ASSERT_AT(record_of(world, duel.guard, heard).position, -5, 0, 0);
        wary_world_destroy(world);
    }
}

static void a_new_profiles_rules_apply_at_once(void **state) {
    (void)state;
    for (int by_reload = 0; by_reload < 2; by_reload++) {
        Duel duel = new_duel(SLOW_GUARD);
        wary_id nearer = add_thief(duel.world, 4, 0);
        run(duel.world, 3);
        change_profile(&duel, by_reload,
                       "senses: {eyes: {type: sight, range: 5}}, awareness: {gain: 0, thresholds: {alerted: 0.2}}");
        run(duel.world, 0.1);
        assert_int_equal(only_event(duel.world, WARY_EVENT_LOST).reason, WARY_REASON_RANGE);
        assert_int_equal(record_of(duel.world, duel.guard, nearer).stage, WARY_ALERTED);

        change_profile(&duel, by_reload, "senses: {eyes: {type: sight, range: 5}}, max_records: 1");
        run(duel.world, 0.1);
        assert_int_equal(only_event(duel.world, WARY_EVENT_FORGOTTEN).target, duel.thief);
        assert_int_equal(record_of(duel.world, duel.guard, nearer).stage, WARY_AWARE);
        wary_world_destroy(duel.world);
    }
}

int test_memory(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(prediction_follows_the_last_seen_velocity),
        cmocka_unit_test(hearing_error_is_bounded_and_stored_as_uncertainty),
        cmocka_unit_test(an_entry_holds_one_senses_latest_stimulus),
        cmocka_unit_test(a_dog_can_follow_a_trail_to_its_end),
        cmocka_unit_test(a_trail_laid_all_at_once_can_be_followed),
        cmocka_unit_test(a_hud_can_ask_who_is_aware_of_the_player),
        cmocka_unit_test(the_host_keeps_its_own_keys_beside_the_built_in_ones),
        cmocka_unit_test(a_crowd_causes_no_churn_and_hides_no_threat),
        cmocka_unit_test(a_noisy_crowd_causes_no_churn_either),
        cmocka_unit_test(friends_and_pickups_never_crowd_out_an_enemy),
        cmocka_unit_test(a_new_profile_keeps_what_the_observer_knows),
        cmocka_unit_test(a_new_profiles_rules_apply_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
