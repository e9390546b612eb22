// Noises that go round corners. tests/scenarios has the shouts, and what a listener remembers.
#include "support.h"

#include <stdio.h>

// A guard at the origin and a thief 10 m along x.
static Duel new_listeners(const char *fields) {
    char profile[256];
    snprintf(profile, sizeof profile, "senses: {ears: {type: hearing, paths: true, %s}}", fields);
    return new_duel(profile);
}

static wary_sense_report explain(const Duel *duel) {
    wary_sense_report report;
    uint32_t count;
    OK(duel->world, wary_explain_senses(duel->world, duel->guard, duel->thief, &report, sizeof report, 1, &count));
    return report;
}

// How loud a noise of 20 m arrives.
static double hear(const Duel *duel) {
    run(duel->world, 1);
    make_noise(duel->world, duel->thief);
    run(duel->world, 0.1);
    wary_sense_report report = explain(duel);
    return report.in_contact ? report.raw : 0;
}

// By the formula, for the way through the wall's gap: two slants of 4.95 by 2 m, and 0.1 m between them.
static const double THROUGH_THE_GAP = 1 - (10 + 1.5 * 0.7775) / 20;

static double hear_past(wary_occluder_def def) {
    Duel duel = new_listeners("");
    add_wall_with_gap(duel.world);
    add_shape(duel.world, def);
    double loudness = hear(&duel);
    wary_world_destroy(duel.world);
    return loudness;
}

static void sound_takes_windows_doors_and_fences_but_not_walls(void **state) {
    (void)state;
    ASSERT_WITHIN(hear_past(in_the_gap(2, 3)), THROUGH_THE_GAP, 0.01);
    ASSERT_WITHIN(hear_past(in_the_gap(0, 1)), THROUGH_THE_GAP, 0.01);
    ASSERT_WITHIN(hear_past(in_the_gap(0.5, 3)), THROUGH_THE_GAP - 0.015, 0.012);
    ASSERT_NEAR(hear_past(in_the_gap(0.1, 3)), 0);
    wary_occluder_def def = in_the_gap(0, 3);
    def.passes_sound = 0.6;
    ASSERT_NEAR(hear_past(def), 0);
    def.door = true;
    ASSERT_WITHIN(hear_past(def), 0.6 * THROUGH_THE_GAP, 0.01);
    def.half_extents[0] = 0.8;
    ASSERT_WITHIN(hear_past(def), 0.6 * THROUGH_THE_GAP, 0.01);
    def = in_the_gap(0, 3);
    def.passes_sound = 0.9;
    ASSERT_WITHIN(hear_past(def), THROUGH_THE_GAP, 0.01); // a bush
    def.solid = true;
    ASSERT_WITHIN(hear_past(def), 0.9 * THROUGH_THE_GAP, 0.01);
}

static void a_wall_without_a_ceiling_is_a_wall_however_it_lies_on_the_cells(void **state) {
    (void)state;
    for (int i = 0; i < 24; i++) {
        Duel duel = new_listeners("");
        double x = 4 + 0.043 * i, thickness = i % 3 * 0.4;
        add_box(duel.world, XYZ(x, 0, -300), XYZ(x + thickness, 3, 300));
        ASSERT_NEAR(hear(&duel), 0);
        wary_ground_def rules = rules_of(duel.world);
        rules.max_sill = 3;
        OK(duel.world, wary_ground_set(duel.world, &rules));
        double way = hypot(x, 1.4) + thickness + hypot(10 - x - thickness, 1.8);
        ASSERT_WITHIN(hear(&duel), 1 - (10 + 1.5 * (way - hypot(10, 0.4))) / 20, 0.015);
        wary_world_destroy(duel.world);
    }
}

static void sound_comes_down_from_a_balcony_and_up_through_a_hatch(void **state) {
    (void)state;
    Duel duel = new_listeners("");
    wary_world *world = duel.world;
    add_box(world, XYZ(2, 3.8, -300), XYZ(300, 4, 300));
    OK(world, wary_actor_move(world, duel.thief, XYZ(10, 4, 0), NULL, NULL));
    double way = hypot(2, 2.4) + hypot(8, 1.2);
    ASSERT_WITHIN(hear(&duel), 1 - (hypot(10, 4) + 1.5 * (way - hypot(10, 3.6))) / 20, 0.015);

    add_box(world, XYZ(-300, 3.8, -300), XYZ(1, 4, 300));
    add_box(world, XYZ(1, 3.8, -300), XYZ(2, 4, -0.5));
    add_box(world, XYZ(1, 3.8, 0.5), XYZ(2, 4, 300));
    double open = hear(&duel);
    assert_true(open > 0.35);
    wary_occluder_def hatch = box_def(XYZ(1, 3.95, -0.5), XYZ(2, 4, 0.5));
    hatch.door = true;
    hatch.passes_sound = 0.5;
    wary_id id = add_shape(world, hatch);
    ASSERT_WITHIN(hear(&duel), open / 2, 0.02);
    ASSERT_NEAR(floor_under(world, XYZ(1.5, 5, 0)), 4);
    hatch.door = false;
    OK(world, wary_occluder_update(world, id, &hatch));
    ASSERT_NEAR(hear(&duel), 0);
    wary_world_destroy(world);
}

static void the_loudest_way_wins_be_it_a_wall_a_door_or_a_long_way_round(void **state) {
    (void)state;
    Duel duel = new_listeners("");
    wary_world *world = duel.world;
    add_box(world, XYZ(4.95, 0, -4), XYZ(5.05, 3, -0.5));
    wary_occluder_def door = in_the_gap(0, 3), wall = box_def(XYZ(4.95, 0, -0.5), XYZ(5.05, 3, 2));
    wary_id door_id = add_shape(world, door), wall_id = add_shape(world, wall);
    add_box(world, XYZ(4.95, 0, 3), XYZ(5.05, 3, 300));
    double long_way = 1 - (10 + 1.5 * (2 * hypot(4.95, 4) - 9.9)) / 20;
    door.door = true;
    for (int tenths = 0; tenths <= 10; tenths++) {
        door.passes_sound = tenths / 10.0;
        wall.passes_sound = tenths % 4 / 4.0;
        OK(world, wary_occluder_update(world, door_id, &door));
        OK(world, wary_occluder_update(world, wall_id, &wall));
        ASSERT_WITHIN(hear(&duel), fmax(fmax(long_way, door.passes_sound * THROUGH_THE_GAP), wall.passes_sound / 2),
                      0.012);
    }
    wary_world_destroy(world);
}

static void standing_against_a_shut_door_does_not_put_one_behind_it(void **state) {
    (void)state;
    for (int i = 0; i < 12; i++) {
        Duel duel = new_listeners("");
        double x = 5 + 0.043 * i;
        wary_occluder_def door = box_def(XYZ(x, 0, -300), XYZ(x + 0.02, 3, 300));
        door.door = true;
        door.passes_sound = 0.1;
        add_shape(duel.world, door);
        add_box(duel.world, XYZ(2, 0, -1), XYZ(2.1, 3, 1));
        move_to(duel.world, duel.thief, x - 0.03, 0);
        assert_true(hear(&duel) > 0.65);
        move_to(duel.world, duel.thief, x + 0.05, 0);
        ASSERT_WITHIN(hear(&duel), 0.07, 0.005);
        wary_world_destroy(duel.world);
    }
}

// Six sheets without thickness, tumbled any way, with the thief inside.
static void nothing_leaks_from_a_sealed_shell_at_any_tilt(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < seed_count(40); seed++) {
        Dice dice = {seed, false};
        Duel duel = new_listeners("");
        double turn[4], size = roll(&dice, 1, 2.5), center[3] = {roll(&dice, 6, 9), 1.2, roll(&dice, -1, 1)};
        for (int i = 0; i < 4; i++) {
            turn[i] = roll(&dice, -1, 1);
        }
        wary_id face = 0;
        for (int side = 0; side < 6; side++) {
            double corners[4][3];
            for (int i = 0; i < 4; i++) {
                corners[i][side % 3] = side < 3 ? size : -size;
                corners[i][(side + 1) % 3] = i < 2 ? size : -size;
                corners[i][(side + 2) % 3] = i == 1 || i == 2 ? size : -size;
            }
            face = add_quad(duel.world, (const double(*)[3])corners);
            OK(duel.world, wary_occluder_place(duel.world, face, center, turn));
        }
        wary_ground_def rules = rules_of(duel.world);
        rules.max_sill = 100;
        rules.plane = -5;
        OK(duel.world, wary_ground_set(duel.world, &rules));
        move_to(duel.world, duel.thief, center[0], center[2]);
        ASSERT_NEAR(hear(&duel), 0);
        OK(duel.world, wary_occluder_destroy(duel.world, face));
        assert_true(hear(&duel) > 0 || explain(&duel).way_length > 10);
        wary_world_destroy(duel.world);
    }
}

static uint64_t ways_sought(const char *fields, double x, double z, double passes_sound) {
    Duel duel = new_listeners(fields);
    wary_occluder_def wall = box_def(XYZ(4.95, 0, -1), XYZ(5.05, 3, 1));
    wall.passes_sound = passes_sound;
    add_shape(duel.world, wall);
    move_to(duel.world, duel.thief, x, z);
    make_noise(duel.world, duel.thief);
    run(duel.world, 0.1);
    uint64_t ways = counters_of(duel.world).ways;
    assert_int_equal(ways > 0, usage_of(duel.world).built > 0);
    wary_world_destroy(duel.world);
    return ways;
}

static void no_way_is_sought_where_it_could_change_nothing(void **state) {
    (void)state;
    assert_int_equal(ways_sought("", 10, 0, 0.5), 1);
    assert_int_equal(ways_sought("", 10, 5, 0.5), 0);
    assert_int_equal(ways_sought("", 21, 0, 0.5), 0);
    assert_int_equal(ways_sought("", 10, 0, 0.9), 0); // only a bush, so there is no ground
    assert_int_equal(ways_sought("min_loudness: 0.6", 10, 0, 0.5), 0);
    assert_int_equal(ways_sought("max_loudness: 0.2", 10, 0, 0.5), 0);
    assert_int_equal(ways_sought("occlusion: false", 10, 0, 0.5), 0);
    assert_int_equal(ways_sought("detects: friendly", 10, 0, 0.5), 0);
}

static void answer_from(void *physics, wary_ray *rays, uint32_t stride, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        wary_ray *ray = (wary_ray *)((char *)rays + (size_t)i * stride);
        OK(physics, wary_rays_cast(physics, ray, stride, 1, 0));
    }
}

static void a_host_with_its_own_rays_needs_occluders_and_keeps_the_last_word(void **state) {
    (void)state;
    Duel duel = new_listeners("");
    wary_world *physics = new_world();
    add_wall_with_gap(physics);
    OK(duel.world, wary_world_set_rays(duel.world, answer_from, physics));
    ASSERT_NEAR(hear(&duel), 0);
    add_box(duel.world, XYZ(-9, 0, -9), XYZ(-8, 1, -8));
    ASSERT_NEAR(hear(&duel), 0);
    add_wall_with_gap(duel.world);
    ASSERT_WITHIN(hear(&duel), THROUGH_THE_GAP, 0.01);
    add_shape(physics, in_the_gap(0, 3));
    ASSERT_NEAR(hear(&duel), 0);
    wary_world_destroy(duel.world);
    wary_world_destroy(physics);
}

static uint32_t count_way_lines(wary_world *world) {
    wary_drawing drawings[16];
    uint32_t count, lines = 0;
    OK(world, wary_draw(world, NULL, drawings, sizeof *drawings, COUNT(drawings), &count));
    for (uint32_t i = 0; i < count && i < COUNT(drawings); i++) {
        lines += drawings[i].kind == WARY_DRAW_WAYS;
    }
    return lines;
}

static void an_explanation_gives_the_way_and_what_it_cost(void **state) {
    (void)state;
    Duel duel = new_listeners("detour: 2");
    wary_world *world = duel.world;
    add_wall_with_gap(world);
    wary_occluder_def def = in_the_gap(0, 3);
    def.name = "gate";
    def.door = true;
    def.passes_sound = 0.5;
    wary_id gate = add_shape(world, def);
    double raw = hear(&duel);
    wary_sense_report report = explain(&duel);
    assert_true(report.came_round && report.way_passes == 0.5 && !report.blocker);
    ASSERT_NEAR(report.way_counted, 10 + 3 * (report.way_length - 10));
    ASSERT_NEAR(raw, 0.5 * (1 - report.way_counted / 20));
    wary_value via = value_of(world, duel.guard, "ears.via");
    ASSERT_AT(report.via, via.vector[0], via.vector[1], via.vector[2]);
    ASSERT_HAS(report.text, "through `gate`, which counts as 12.");
    wary_waypoint points[8];
    uint32_t count;
    OK(world, wary_explain_way(world, duel.guard, report.sense, duel.thief, points, sizeof *points, 8, &count));
    assert_true((int32_t)count == report.corners + 2 && count_way_lines(world) == count - 1);
    ASSERT_AT(points[0].position, 10, 1.2, 0);
    ASSERT_AT(points[count - 1].position, 0, 1.6, 0);

    // What was decided stands, though the way is no longer there to be shown.
    def.door = false;
    OK(world, wary_occluder_update(world, gate, &def));
    wary_sense_report later = explain(&duel);
    assert_true(later.came_round && later.way_length == report.way_length && later.corners == 0);
    assert_int_equal(count_way_lines(world), 0);
    ASSERT_NEAR(hear(&duel), 0);
    ASSERT_HAS(explain(&duel).text, "there is no way round");

    OK(world, wary_occluder_destroy(world, gate));
    move_to(world, duel.guard, 4, -5);
    move_to(world, duel.thief, 6, -5);
    ASSERT_NEAR(hear(&duel), 0);
    report = explain(&duel);
    assert_true(!report.came_round && report.reason == WARY_REASON_OCCLUDED && report.way_counted > 20);
    ASSERT_HAS(report.text, "the best way round is 14.");
    wary_world_destroy(world);
}

int test_sound(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sound_takes_windows_doors_and_fences_but_not_walls),
        cmocka_unit_test(a_wall_without_a_ceiling_is_a_wall_however_it_lies_on_the_cells),
        cmocka_unit_test(sound_comes_down_from_a_balcony_and_up_through_a_hatch),
        cmocka_unit_test(the_loudest_way_wins_be_it_a_wall_a_door_or_a_long_way_round),
        cmocka_unit_test(standing_against_a_shut_door_does_not_put_one_behind_it),
        cmocka_unit_test(nothing_leaks_from_a_sealed_shell_at_any_tilt),
        cmocka_unit_test(no_way_is_sought_where_it_could_change_nothing),
        cmocka_unit_test(a_host_with_its_own_rays_needs_occluders_and_keeps_the_last_word),
        cmocka_unit_test(an_explanation_gives_the_way_and_what_it_cost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
