// What a game needs beside the meters: full events, velocities, an honest account of a noise, and a check of an eye.
#include "groups.h"
#include "support.h"

#include <stdlib.h>

static void set_user_data(wary_world *world, wary_id actor, uint64_t user_data) {
    wary_actor_def def;
    OK(world, wary_actor_get(world, actor, &def, sizeof def));
    def.user_data = user_data;
    OK(world, wary_actor_update(world, actor, &def));
}

static void reload(wary_world *world) {
    Save save = save_of(world);
    OK(world, wary_load(world, save.bytes, save.length));
    free(save.bytes);
}

static void events_carry_the_stimulus_in_the_hosts_units(void **state) {
    (void)state;
    wary_world *world = new_world_with(WARY_UP_Y, 0, 100);
    wary_id guard = add_guard(world, "senses: {ears: {type: hearing, stimulus_events: true}}, awareness: {}");
    wary_noise_def noise = noise_from(add_thief(world, 500, 0));
    noise.tag = name_of(world, "step");
    OK(world, wary_report_noise(world, &noise));
    run(world, 0.1);
    const int32_t types[] = {WARY_EVENT_SENSED, WARY_EVENT_STIMULUS, WARY_EVENT_STAGE, WARY_EVENT_TARGET};
    for (uint32_t i = 0; i < COUNT(types); i++) {
        wary_event event = only_event(world, types[i]);
        assert_true(event.has_position && event.tag == noise.tag);
        ASSERT_AT(event.position, 500, 0, 0);
        ASSERT_NEAR(event.strength, 0.75);
    }
    // A direct call's event waits for the step, and moves with the world meanwhile.
    OK(world, wary_forget(world, guard, noise.source));
    OK(world, wary_world_shift(world, XYZ(1000, 0, 0)));
    reload(world);
    run(world, 0.1);
    ASSERT_AT(only_event(world, WARY_EVENT_FORGOTTEN).position, 1500, 0, 0);
    wary_world_destroy(world);
}

static void events_carry_the_user_data_of_actors_just_destroyed(void **state) {
    (void)state;
    for (int destroys_guard = 0; destroys_guard < 2; destroys_guard++) {
        Duel duel = new_duel(SLOW_GUARD);
        set_user_data(duel.world, duel.guard, 7);
        set_user_data(duel.world, duel.thief, UINT64_MAX);
        run(duel.world, 0.1);
        assert_int_equal(only_event(duel.world, WARY_EVENT_SENSED).target_data, UINT64_MAX);
        OK(duel.world, wary_actor_destroy(duel.world, duel.thief));
        set_user_data(duel.world, add_thief(duel.world, -50, 0), 99); // it takes the thief's slot
        OK(duel.world, destroys_guard ? wary_actor_destroy(duel.world, duel.guard) : WARY_OK);
        reload(duel.world);
        run(duel.world, 0.1);
        wary_event lost = only_event(duel.world, WARY_EVENT_LOST), cleared = only_event(duel.world, WARY_EVENT_TARGET);
        assert_true(lost.observer_data == 7 && lost.target_data == UINT64_MAX && lost.other_data == 0);
        assert_true(cleared.target_data == 0 && cleared.other_data == UINT64_MAX);
        wary_world_destroy(duel.world);
    }
}

static void a_full_memory_still_tells_of_each_noise(void **state) {
    (void)state;
    Duel duel = new_duel("senses: {eyes: {type: sight}, ears: {type: hearing, stimulus_events: true}}, max_records: 1");
    run(duel.world, 0.1);
    wary_id other = add_thief(duel.world, -15, 0);
    make_noise(duel.world, other);
    run(duel.world, 0.1);
    assert_int_equal(only_event(duel.world, WARY_EVENT_STIMULUS).target, other);
    assert_false(record_of(duel.world, duel.guard, other).known);
    wary_world_destroy(duel.world);
}

#define WATCHER "extends: stealth_guard, awareness: {aware_duration: 60}"

static void velocities_are_derived_but_not_from_a_teleport(void **state) {
    (void)state;
    for (int rate = 10; rate <= 240; rate += 115) {
        Duel duel = new_duel(WATCHER);
        for (int step = 0; step <= rate; step++) {
            move_to(duel.world, duel.thief, 9 - 3.0 * step / rate, 0); // the glimpse joins in on the way
            OK(duel.world, wary_step(duel.world, 1.0 / rate));
            ASSERT_WITHIN(record_of(duel.world, duel.guard, duel.thief).velocity[0], step ? -3 : 0, 1e-4);
        }
        move_to(duel.world, duel.thief, 16, 0);
        OK(duel.world, wary_step(duel.world, 1.0 / rate));
        ASSERT_AT(record_of(duel.world, duel.guard, duel.thief).velocity, 0, 0, 0);
        OK(duel.world, wary_actor_move(duel.world, duel.thief, NULL, NULL, XYZ(0, 0, 40)));
        OK(duel.world, wary_step(duel.world, 1.0 / rate));
        ASSERT_AT(record_of(duel.world, duel.guard, duel.thief).velocity, 0, 0, 40);
        wary_world_destroy(duel.world);
    }
}

// The metres that a prediction adds to the remembered position, if the thief is heard this long after he was seen.
static double extrapolated(double seconds) {
    Duel duel = new_duel(WATCHER);
    OK(duel.world, wary_actor_move(duel.world, duel.thief, NULL, NULL, XYZ(0, 0, 4)));
    run(duel.world, 4);
    move_to(duel.world, duel.thief, -6, 0);
    run(duel.world, seconds);
    make_noise(duel.world, duel.thief);
    run(duel.world, 0.1);
    double position[3];
    OK(duel.world, wary_record_predict(duel.world, duel.guard, duel.thief, 0.9, WARY_UNLIMITED, position, NULL));
    double meters = position[2] - record_of(duel.world, duel.guard, duel.thief).position[2];
    wary_world_destroy(duel.world);
    return meters;
}

static void an_old_velocity_does_not_apply_to_a_fresh_noise(void **state) {
    (void)state;
    ASSERT_NEAR(extrapolated(0.5), 4);
    ASSERT_NEAR(extrapolated(9), 0);
}

static wary_sense_report report_on(const Duel *duel, wary_id target) {
    wary_sense_report report;
    uint32_t count;
    OK(duel->world, wary_explain_senses(duel->world, duel->guard, target, &report, sizeof report, 1, &count));
    return report;
}

static void a_noise_is_explained_as_it_was_judged(void **state) {
    (void)state;
    Duel duel = new_duel("senses: {ears: {type: hearing, min_loudness: 0.2, memory: 0}}");
    wary_id door = add_door(duel.world, 5, 0, 0.2);
    make_noise(duel.world, duel.thief);
    run(duel.world, 1);
    move_to(duel.world, duel.guard, 9, 0);
    reload(duel.world);
    assert_string_equal(
        report_on(&duel, duel.thief).text,
        "missed from 10 m: too faint at 0.1, not above min_loudness 0.2, muffled by `door` at (5, 1.4, 0) (1 s ago)");
    ASSERT_NEAR(report_on(&duel, duel.thief).distance, 10);
    OK(duel.world, wary_occluder_enable(duel.world, door, 0));
    ASSERT_HAS(report_on(&duel, duel.thief).text, "muffled by something that has since moved");

    move_to(duel.world, duel.guard, -30, 0);
    make_noise(duel.world, duel.thief);
    run(duel.world, 1);
    move_to(duel.world, duel.guard, 9, 0);
    assert_int_equal(report_on(&duel, duel.thief).reason, WARY_REASON_RANGE);
    ASSERT_NEAR(report_on(&duel, duel.thief).noise_time, 1);

    make_noise(duel.world, duel.thief);
    run(duel.world, 1);
    move_to(duel.world, duel.guard, -30, 0);
    ASSERT_HAS(report_on(&duel, duel.thief).text, "heard at 0.95");

    OK(duel.world, wary_actor_set(duel.world, duel.guard, WARY_PROPERTY_PERCEIVING, 0));
    move_to(duel.world, duel.guard, 9, 0);
    make_noise(duel.world, duel.thief);
    run(duel.world, 1);
    OK(duel.world, wary_actor_set(duel.world, duel.guard, WARY_PROPERTY_PERCEIVING, 1));
    assert_int_equal(report_on(&duel, duel.thief).reason, WARY_REASON_DISABLED);
    wary_world_destroy(duel.world);
}

static void throw_bottle(wary_world *world, double x) {
    wary_noise_def noise = noise_from(0);
    memcpy(noise.position, XYZ(x, 0, 0), sizeof noise.position);
    noise.tag = name_of(world, "bottle");
    OK(world, wary_report_noise(world, &noise));
}

static void a_noise_without_a_source_can_be_asked_about(void **state) {
    (void)state;
    Duel duel = new_duel("senses: {ears: {type: hearing, min_loudness: 0.3}}, awareness: {}");
    assert_string_equal(report_on(&duel, 0).text, "no noise without a source has reached it");
    throw_bottle(duel.world, 50);
    run(duel.world, 0.1);
    ASSERT_HAS(report_on(&duel, 0).text, "missed: out of range: 50 m away, beyond the noise's radius of 20 m");
    throw_bottle(duel.world, 16);
    throw_bottle(duel.world, 900);
    run(duel.world, 0.1);
    assert_string_equal(report_on(&duel, 0).text,
                        "missed from 16 m: too faint at 0.2, not above min_loudness 0.3 (`bottle`, 0.1 s ago)");
    throw_bottle(duel.world, 4);
    run(duel.world, 0.1);
    assert_string_equal(report_on(&duel, 0).text, "in contact at 4 m: raw 0.8 = score 0.8");
    wary_meter_report meter;
    OK(duel.world, wary_explain_meter(duel.world, duel.guard, 0, &meter, sizeof meter));
    ASSERT_NEAR(meter.awareness, 0.3);
    wary_world_destroy(duel.world);
}

static void the_latest_noises_are_listed_as_heard_or_missed(void **state) {
    (void)state;
    Duel duel = new_duel("senses: {ears: {type: hearing, min_loudness: 0.3}}, awareness: {}");
    wary_noise_report reports[10];
    uint32_t count;
    throw_bottle(duel.world, 16);
    throw_bottle(duel.world, 4);
    OK(duel.world, wary_explain_noises(duel.world, duel.guard, 0, 0, reports, sizeof *reports, 10, &count));
    assert_int_equal(count, 0);
    OK(duel.world, wary_step(duel.world, 0.5));
    OK(duel.world, wary_explain_noises(duel.world, duel.guard, 0, 0, reports, sizeof *reports, 10, &count));
    assert_int_equal(count, 2);
    assert_string_equal(reports[0].text, "heard from 4 m, at a loudness of 0.8");
    assert_string_equal(reports[1].text, "missed from 16 m: too faint at 0.2, not above min_loudness 0.3");
    assert_true(reports[0].reason == WARY_REASON_NONE && reports[1].reason == WARY_REASON_WEAK);

    throw_bottle(duel.world, 25);
    OK(duel.world, wary_step(duel.world, 0.5));
    assert_string_equal(
        report_on(&duel, duel.thief).text,
        "the target has made no noise; `bottle`, without a source, 1 s ago, was heard from 4 m, at a loudness of 0.8");
    OK(duel.world, wary_explain_noises(duel.world, duel.guard, 0.5, 0, reports, sizeof *reports, 10, &count));
    assert_string_equal(reports[0].text, "missed: out of range: 25 m away, beyond the noise's radius of 20 m");
    make_noise(duel.world, duel.thief);
    make_noise(duel.world, duel.guard);
    OK(duel.world, wary_step(duel.world, 0.5));
    OK(duel.world, wary_explain_noises(duel.world, duel.guard, 0, 0, reports, sizeof *reports, 10, &count));
    assert_int_equal(count, 3);
    assert_true(reports[0].source == duel.thief && reports[0].time == 1 && reports[0].reason == WARY_REASON_NONE);
    assert_true(reports[1].position[0] == 25 && reports[1].reason == WARY_REASON_RANGE);
    assert_true(reports[2].position[0] == 4 && reports[2].reason == WARY_REASON_NONE);
    OK(duel.world, wary_explain_noises(duel.world, duel.guard, 0.5, 1, reports, sizeof *reports, 10, &count));
    assert_true(count == 1 && reports[0].tag == name_of(duel.world, "bottle") && reports[0].time == 0.5);

    // Far noises, however many, do not push a near one off the list.
    for (int i = 0; i < 20; i++) {
        throw_bottle(duel.world, 900 + i);
    }
    OK(duel.world, wary_step(duel.world, 0.5));
    OK(duel.world, wary_explain_noises(duel.world, duel.guard, 0, 0, reports, sizeof *reports, 10, &count));
    assert_true(count == 8 && reports[7].position[0] == 4);
    assert_int_equal(wary_explain_noises(duel.world, duel.guard, NAN, 0, NULL, sizeof *reports, 0, &count),
                     WARY_INVALID);
    wary_world_destroy(duel.world);
}

static void a_test_that_never_ran_has_no_value(void **state) {
    (void)state;
    Duel duel = new_duel("senses: {eyes: {type: sight, full_clarity: 0.6}}");
    OK(duel.world, wary_actor_set(duel.world, duel.thief, WARY_PROPERTY_LIGHT, 0.1));
    wary_sense_report report = report_on(&duel, duel.thief);
    assert_string_equal(report.text, "too dark: lit 0.1, needs 0.2 at this distance");
    assert_true(report.lit == 0.1 && report.cone_strength == 1 && report.visible == WARY_UNSET);
    move_to(duel.world, duel.thief, -10, 0);
    report = report_on(&duel, duel.thief);
    assert_true(report.lit == WARY_UNSET && report.cone_strength == WARY_UNSET && report.visible == WARY_UNSET);
    wary_world_destroy(duel.world);
}

static double always_five(void *context, const wary_world *world, wary_id observer, wary_id target) {
    (void)context, (void)world, (void)observer, (void)target;
    return 5;
}

static void a_games_own_test_and_key_called_missing_stay_its_own(void **state) {
    (void)state;
    wary_world *world = new_world();
    OK(world, wary_register_test(world, "missing", always_five, NULL));
    wary_id guard = add_guard(
        world, "senses: {eyes: {type: sight}}, selectors: {focus: {tests: [{test: missing, normalize: [0, 10]}]}}");
    add_thief(world, 5, 0);
    run(world, 0.1);
    ASSERT_NEAR(value_of(world, guard, "focus.score").number, 0.5);
    wary_value value = {.type = WARY_VALUE_NUMBER, .number = 3};
    OK(world, wary_blackboard_set(world, guard, name_of(world, "focus.missing"), &value, sizeof value));
    wary_world_destroy(world);
}

// A hollow box of triangles, or with `is_mesh` false a box.
static void add_block(wary_world *world, bool is_mesh, const double center[3], const double half[3]) {
    static const uint32_t FACES[] = {0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                     2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 3, 7, 1, 7, 5};
    float corners[24];
    for (int i = 0; i < 24; i++) {
        corners[i] = (float)((i / 3 >> i % 3 & 1) ? half[i % 3] : -half[i % 3]);
    }
    wary_mesh_def mesh;
    wary_mesh_def_init(&mesh, sizeof mesh);
    mesh.vertices = corners;
    mesh.indices = FACES;
    mesh.vertex_count = 8;
    mesh.triangle_count = 12;
    wary_occluder_def def;
    wary_occluder_def_init(&def, sizeof def);
    def.shape = is_mesh ? WARY_SHAPE_MESH : WARY_SHAPE_BOX;
    OK(world, is_mesh ? wary_mesh_create(world, &mesh, &def.mesh) : WARY_OK);
    memcpy(def.position, center, sizeof def.position);
    memcpy(def.half_extents, half, sizeof def.half_extents);
    OK(world, wary_occluder_create(world, &def, &(wary_id){0}));
}

static void eye_is(wary_world *world, const double position[3], const char *words) {
    wary_actor_def def = actor_at(NULL, 0, 0);
    memcpy(def.position, position, sizeof def.position);
    wary_warning warning = {0};
    uint32_t count;
    OK(world, wary_check_eye(world, add_actor(world, &def), &warning, sizeof warning, 1, &count));
    assert_int_equal(count, words != NULL);
    ASSERT_HAS(warning.message, words ? words : "");
}

static void an_eye_above_the_ceiling_or_in_a_wall_is_found(void **state) {
    (void)state;
    for (int is_mesh = 0; is_mesh < 2; is_mesh++) {
        wary_world *world = new_world();
        add_block(world, is_mesh, XYZ(0, -0.2, 0), XYZ(20, 0.2, 20));
        add_block(world, is_mesh, XYZ(0, 3.1, 0), XYZ(20, 0.1, 20));
        add_block(world, is_mesh, XYZ(5, 1.5, 0), XYZ(0.15, 1.5, 10));
        add_block(world, is_mesh, XYZ(-5, 1.5, 0), XYZ(0.5, 1.5, 0.5));
        add_block(world, is_mesh, XYZ(30, 1, 0), XYZ(0.2, 0.02, 1));
        add_block(world, is_mesh, XYZ(30.5, 0.7, 0), XYZ(0.3, 0.02, 1));
        add_block(world, is_mesh, XYZ(30, -5, 0), XYZ(5, 0.02, 5));
        add_block(world, is_mesh, XYZ(50, 0, 0), XYZ(5, 0.02, 5));
        eye_is(world, XYZ(30, 0.85, 0), NULL);  // sunk into an open stair
        eye_is(world, XYZ(50, -0.15, 0), NULL); // and into a floor with nothing under it
        eye_is(world, XYZ(0, 0, 0), NULL);
        eye_is(world, XYZ(0, -0.1, 0), NULL);
        eye_is(world, XYZ(4.8, 0, 0), NULL);
        eye_is(world, XYZ(0, 2.5, 0), "0.5 m up, so it looks out from the other side");
        eye_is(world, XYZ(0, 2.95, 0), "0.05 m up");
        eye_is(world, XYZ(5, 0, 0), "inside");
        eye_is(world, XYZ(-5, 0, 0), "inside");
        wary_world_destroy(world);
    }
}

int test_host_needs(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_carry_the_stimulus_in_the_hosts_units),
        cmocka_unit_test(events_carry_the_user_data_of_actors_just_destroyed),
        cmocka_unit_test(a_full_memory_still_tells_of_each_noise),
        cmocka_unit_test(velocities_are_derived_but_not_from_a_teleport),
        cmocka_unit_test(an_old_velocity_does_not_apply_to_a_fresh_noise),
        cmocka_unit_test(a_noise_is_explained_as_it_was_judged),
        cmocka_unit_test(a_noise_without_a_source_can_be_asked_about),
        cmocka_unit_test(the_latest_noises_are_listed_as_heard_or_missed),
        cmocka_unit_test(a_test_that_never_ran_has_no_value),
        cmocka_unit_test(a_games_own_test_and_key_called_missing_stay_its_own),
        cmocka_unit_test(an_eye_above_the_ceiling_or_in_a_wall_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
