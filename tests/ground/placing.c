// Places: generators, tests, switching, allies' claims, and asking once.
#include "support.h"

#include <math.h>
#include <stdio.h>

#define WATCHER "senses: {eyes: {type: sight, fov: 360}}, "

enum { MOST_CANDIDATES = 4000 };

typedef struct Table {
    wary_place_candidate rows[MOST_CANDIDATES];
    uint32_t count, accepted;
} Table;

static const Table *table_of(const Duel *duel) {
    static Table table;
    OK(duel->world, wary_place_candidates(duel->world, duel->guard, name_of(duel->world, "spot"), table.rows,
                                          sizeof *table.rows, MOST_CANDIDATES, &table.count));
    assert_true(table.count <= MOST_CANDIDATES);
    for (table.accepted = 0; table.accepted < table.count && !table.rows[table.accepted].rejection;) {
        table.accepted++;
    }
    return &table;
}

static wary_value spot_of(const Duel *duel, wary_id observer) {
    return value_of(duel->world, observer, "spot.position");
}

static void add_item(wary_world *world, const char *tag, const double position[3]) {
    wary_actor_def def = actor_at(NULL, 0, 0);
    memcpy(def.position, position, sizeof def.position);
    def.item = 1;
    def.tags = &tag;
    def.tag_count = 1;
    add_actor(world, &def);
}

static void each_generator_lays_its_points_round_its_centre(void **state) {
    (void)state;
    const struct {
        const char *fields;
        double x, least, most;
        uint32_t fewest, most_points;
    } cases[] = {{"generator: ring, radius: 5, spacing: 1, around: target", 10, 5, 5, 31, 31},
                 {"generator: grid, radius: 2, spacing: 1, around: given", -7, 0, 2, 13, 13},
                 {"generator: grid, radius: 2, min_radius: 1.5, spacing: 1", 0, 2, 2, 4, 4},
                 {"radius: 9, min_radius: 3", 0, 3, 9, 50, 90},
                 {"generator: cover, radius: 9", 0, 5, 9, 12, 28},
                 {"generator: points, items: post, radius: 9", 0, 4, 4, 1, 1}};
    for (uint32_t i = 0; i < COUNT(cases); i++) {
        char fields[200];
        snprintf(fields, sizeof fields, WATCHER "places: {spot: {%s}}", cases[i].fields);
        Duel duel = new_duel(fields);
        add_box(duel.world, XYZ(-1, 0, 6), XYZ(1, 3, 8));
        add_item(duel.world, "post", XYZ(0, 0, -4));
        add_item(duel.world, "post", XYZ(0, 0, -14));
        add_item(duel.world, "coin", XYZ(0, 0, -3));
        wary_value centre = {.type = WARY_VALUE_VECTOR, .vector = {-7, 0, 0}};
        OK(duel.world,
           wary_blackboard_set(duel.world, duel.guard, name_of(duel.world, "spot.around"), &centre, sizeof centre));
        run(duel.world, 0.5);
        const Table *table = table_of(&duel);
        assert_in_range(table->accepted, cases[i].fewest, cases[i].most_points);
        for (uint32_t row = 0; row < table->accepted; row++) {
            double distance = hypot(table->rows[row].position[0] - cases[i].x, table->rows[row].position[2]);
            assert_true(distance > cases[i].least - 1e-6 && distance < cases[i].most + 1e-6);
        }
        assert_true(table->rows[0].chosen);
        assert_memory_equal(table->rows[0].position, spot_of(&duel, duel.guard).vector, sizeof(double[3]));
        wary_world_destroy(duel.world);
    }
}

static double eastness(void *context, const wary_world *world, wary_id observer, const double *position) {
    (void)world;
    (void)observer;
    ++*(uint32_t *)context;
    return position[0];
}

// The guard is at the origin, and the thief at x = 10, facing +x. A waist-high wall stands before the point, at (4, 6).
static void each_test_measures_what_it_says(void **state) {
    (void)state;
    wary_world *world = new_world();
    uint32_t calls = 0;
    OK(world, wary_register_place_test(world, "eastness", eastness, &calls));
    Duel duel = {
        world,
        add_guard(world, WATCHER
                  "places: {spot: {generator: points, items: post, tests: [{test: distance}, {test: walk},"
                  "{test: threat_distance}, {test: flank}, {test: height}, {test: allies}, {test: lead}, {test: "
                  "hidden}, {test: hidden, crouched: true},"
                  "{test: sees}, {test: sees, crouched: true}, {test: light}, {test: exposure}, {test: eastness}]}}"),
        add_thief(world, 10, 0)};
    add_box(world, XYZ(4.6, 0, 4), XYZ(5, 1.1, 8));
    add_item(world, "post", XYZ(4, 0, 6));
    add_observer(world, 0, 1, 10);
    OK(world, wary_world_set_ambient(world, 0.4));
    run(world, 0.5);
    const double own = hypot(4, 6), theirs = hypot(6, 6);
    const double expected[][2] = {
        {own, 0}, {own, 1}, {theirs, 0}, {135, 0}, {0, 0},   {5, 0},     {theirs + 0.5 - own, 1.5},
        {0, 0},   {1, 0},   {1, 0},      {0, 0},   {0.4, 0}, {own, 1.5}, {4, 0}};
    const wary_place_candidate *row = table_of(&duel)->rows;
    assert_int_equal(row->test_count, COUNT(expected));
    for (uint32_t i = 0; i < COUNT(expected); i++) {
        ASSERT_WITHIN(row->values[i], expected[i][0], expected[i][1] + 1e-5);
    }
    wary_world_destroy(world);
}

static void threats_are_where_they_are_remembered(void **state) {
    (void)state;
    Duel duel = new_duel(WATCHER "places: {spot: cover}");
    add_box(duel.world, XYZ(-1, 0, 3), XYZ(1, 2, 5));
    run(duel.world, 0.5);
    wary_value before = spot_of(&duel, duel.guard);
    assert_true(before.type == WARY_VALUE_VECTOR && before.vector[0] < -1);
    OK(duel.world, wary_actor_set(duel.world, duel.thief, WARY_PROPERTY_PERCEIVABLE, 0));
    move_to(duel.world, duel.thief, -10, 4);
    run(duel.world, 3);
    assert_memory_equal(before.vector, spot_of(&duel, duel.guard).vector, sizeof before.vector);
    OK(duel.world, wary_actor_set(duel.world, duel.thief, WARY_PROPERTY_PERCEIVABLE, 1));
    run(duel.world, 1.2);
    assert_true(spot_of(&duel, duel.guard).vector[0] > 1);
    OK(duel.world, wary_forget(duel.world, duel.guard, 0));
    OK(duel.world, wary_actor_destroy(duel.world, duel.thief));
    run(duel.world, 0.3);
    assert_int_equal(spot_of(&duel, duel.guard).type, WARY_VALUE_NULL);
    wary_world_destroy(duel.world);
}

static void ducking_does_not_change_the_choice(void **state) {
    (void)state;
    Duel duel = new_duel(WATCHER "places: {spot: cover}");
    add_box(duel.world, XYZ(1, 0, 2), XYZ(2, 1.1, 4));
    run(duel.world, 1.5);
    double standing = value_of(duel.world, duel.guard, "spot.score").number;
    wary_actor_def def;
    OK(duel.world, wary_actor_get(duel.world, duel.guard, &def, sizeof def));
    def.eye.up = 0.8;
    OK(duel.world, wary_actor_update(duel.world, duel.guard, &def));
    run(duel.world, 1.5);
    assert_true(standing > 4 && value_of(duel.world, duel.guard, "spot.score").number == standing);
    wary_world_destroy(duel.world);
}

static void cover_that_cannot_be_reached_is_none_and_a_far_wall_gives_some(void **state) {
    (void)state;
    Duel duel = new_duel(WATCHER "places: {spot: cover}");
    wary_occluder_def glass = box_def(XYZ(-300, 0, 2), XYZ(300, 3, 2.2));
    glass.passes_sight = 1;
    glass.solid = 1;
    add_shape(duel.world, glass);
    add_box(duel.world, XYZ(-1, 0, 4), XYZ(1, 2, 6));
    run(duel.world, 1);
    assert_int_equal(spot_of(&duel, duel.guard).type, WARY_VALUE_NULL);
    move_to(duel.world, duel.thief, 28, 0);
    add_box(duel.world, XYZ(20, 0, -2.5), XYZ(21, 3, -1.5));
    run(duel.world, 1.2);
    assert_true(spot_of(&duel, duel.guard).vector[2] < -3);
    wary_world_destroy(duel.world);
}

static void allies_never_take_the_same_spot(void **state) {
    (void)state;
    Duel duel = new_duel(WATCHER "places: {spot: {extends: cover, apart: 1}}");
    add_box(duel.world, XYZ(2, 0, 2), XYZ(2.5, 2, 5));
    wary_id guards[6] = {duel.guard};
    for (int i = 1; i < 6; i++) {
        guards[i] = add_observer(duel.world, wary_profile_find(duel.world, "guard"), 0, 0);
    }
    for (int step = 0; step < 60; step++) {
        move_to(duel.world, duel.thief, 10, -0.1 * step);
        run(duel.world, 0.1);
        for (int pair = 0; pair < 36; pair++) {
            wary_value a = spot_of(&duel, guards[pair / 6]), b = spot_of(&duel, guards[pair % 6]);
            assert_true(pair / 6 == pair % 6 || !a.type || !b.type ||
                        hypot(a.vector[0] - b.vector[0], a.vector[2] - b.vector[2]) >= 1);
            assert_true(a.type || step < 5);
        }
    }
    wary_world_destroy(duel.world);
}

static uint32_t count_switches(const char *rules) {
    char fields[300];
    snprintf(fields, sizeof fields,
             WATCHER
             "places: {spot: {interval: 0.25, tests: [{test: threat_distance, normalize: [0, 10], factor: -1}], %s}}",
             rules);
    Duel duel = new_duel(fields);
    uint32_t switches = 0;
    for (int step = 0; step < 100; step++) {
        move_to(duel.world, duel.thief, 3, -10 + 0.2 * step);
        run(duel.world, 0.1);
        switches += count_events(duel.world, WARY_EVENT_PLACE);
    }
    wary_world_destroy(duel.world);
    return switches;
}

static void a_place_is_kept_by_the_rules_of_selectors(void **state) {
    (void)state;
    assert_in_range(count_switches("switch: {delta: 0}"), 10, 12);
    assert_in_range(count_switches("switch: {cooldown: 4}"), 3, 3);
    assert_in_range(count_switches("switch: {delta: 0.45}"), 3, 5);
    assert_in_range(count_switches("pick: any"), 1, 1);
    assert_in_range(count_switches("pick: any, keep: false"), 35, 40);
}

static wary_place_query_def query_for(wary_id actor) {
    wary_place_query_def query;
    wary_place_query_def_init(&query, sizeof query);
    query.actor = actor;
    return query;
}

// A step stops testing early, and wary_place_candidates() does not.
static void stopping_early_finds_the_best_for_random_tests(void **state) {
    (void)state;
    static const char *const TESTS[] = {"walk", "flank", "lead",     "hidden",
                                        "sees", "light", "exposure", "threat_distance"};
    for (uint64_t seed = 0; seed < seed_count(40); seed++) {
        Dice dice = {seed, false};
        char fields[900];
        int length = snprintf(fields, sizeof fields, WATCHER "places: {spot: {generator: %s, radius: 7, tests: [",
                              one_in(&dice, 2) ? "cover" : "reachable");
        for (int i = 0; i < 4; i++) {
            const char *test = TESTS[roll_below(&dice, COUNT(TESTS))];
            const char *mode = one_in(&dice, 4) ? "both" : "score";
            const char *crouched = one_in(&dice, 2) ? "true" : "false";
            length +=
                snprintf(fields + length, sizeof fields - (size_t)length,
                         "{test: %s, mode: %s, crouched: %s, factor: %g},", test, mode, crouched, roll(&dice, -2, 2));
        }
        snprintf(fields + length, sizeof fields - (size_t)length, "]}}");
        Duel duel = new_duel(fields);
        for (int i = 0; i < 5; i++) {
            double x = roll(&dice, -7, 7), z = roll(&dice, 1, 6) * (i % 2 ? -1.3 : 1);
            add_box(duel.world, XYZ(x, 0, z), XYZ(x + 1, roll(&dice, 0.9, 2.5), z + 1));
        }
        run(duel.world, 0.1);
        const Table *table = table_of(&duel);
        assert_false(table->count > 0 && table->rows[0].chosen);
        run(duel.world, 0.2);
        assert_int_equal(spot_of(&duel, duel.guard).type == WARY_VALUE_VECTOR, table->accepted > 0);
        ASSERT_NEAR(value_of(duel.world, duel.guard, "spot.score").number,
                    table->accepted > 0 ? table->rows[0].score : 0);
        wary_world_destroy(duel.world);
    }
}

static void the_host_asks_once_without_a_profile_and_changes_nothing(void **state) {
    (void)state;
    wary_world *world = new_world_with(WARY_UP_Z, 1, 100);
    uint32_t calls = 0;
    OK(world, wary_register_place_test(world, "eastness", eastness, &calls));
    wary_place_test_def tests[2];
    wary_place_test_def_init(&tests[0], sizeof *tests);
    wary_place_test_def_init(&tests[1], sizeof *tests);
    tests[0].test = "eastness";
    tests[0].mode = WARY_TEST_FILTER;
    tests[0].max = -300;
    tests[1].test = "distance";
    tests[1].factor = -1;
    wary_place_def def;
    wary_place_def_init(&def, sizeof def);
    def.tests = tests;
    def.test_count = 2;
    wary_place_query_def query = query_for(add_thief(world, 0, 0));
    uint64_t hash = wary_world_hash(world);
    wary_place_candidate found;
    OK(world, wary_place_find(world, &def, &query, NULL, 0, &found, sizeof found));
    assert_true(found.chosen && found.position[0] <= -300 && found.position[0] > -520 && found.position[2] == 0);
    // Of over a hundred candidates, the host's test saw only the nearest.
    assert_in_range(calls, 1, 24);

    def.generator = WARY_GENERATOR_POINTS;
    OK(world,
       wary_place_find(world, &def, &query, (double[]){-900, 0, 0, 100, 0, 0, -400, 100, 0}, 3, &found, sizeof found));
    ASSERT_AT(found.position, -400, 100, 0);
    OK(world, wary_place_find(world, &def, &query, NULL, 0, &found, sizeof found));
    assert_false(found.chosen);
    assert_true(wary_world_hash(world) == hash && !wary_name_find(world, "query"));

    def.around = WARY_AROUND_GIVEN;
    assert_int_equal(wary_place_find(world, &def, &query, NULL, 0, &found, sizeof found), WARY_INVALID);
    ASSERT_HAS(wary_world_error(world), "query.around is missing");
    tests[1].test = "distanse";
    assert_int_equal(wary_place_find(world, &def, &query, NULL, 0, &found, sizeof found), WARY_INVALID);
    ASSERT_HAS(wary_world_error(world), "place.tests[1].test is \"distanse\"");
    wary_world_destroy(world);
}

static void a_place_is_explained(void **state) {
    (void)state;
    Duel duel = new_duel(WATCHER "places: {spot: cover, post: {around: given}}");
    char text[2000];
    OK(duel.world, wary_explain_plans(duel.world, duel.guard, text, sizeof text, NULL));
    assert_string_equal(text, "spot: no place; it knows of no threat at stage suspicious or above\n"
                              "post: no place; the blackboard has no position in post.around\n");
    add_box(duel.world, XYZ(-1, 0, 3), XYZ(1, 2, 5));
    run(duel.world, 0.5);
    OK(duel.world, wary_explain_plans(duel.world, duel.guard, text, sizeof text, NULL));
    ASSERT_HAS(text, ", the best candidate; ");
    ASSERT_HAS(text, " rejected by hidden\n  * (");
    wary_world_destroy(duel.world);
}

static void a_place_that_a_profile_loses_is_given_up(void **state) {
    (void)state;
    Duel duel = new_duel(WATCHER "places: {spot: {}}");
    run(duel.world, 0.3);
    define_profile(duel.world, "guard", "senses: {eyes: {type: sight}}");
    uint32_t given_up = 0;
    for (int step = 0; step < 5; step++) {
        run(duel.world, 0.1);
        given_up +=
            count_events(duel.world, WARY_EVENT_PLACE) && !only_event(duel.world, WARY_EVENT_PLACE).has_position;
    }
    assert_int_equal(given_up, 1);
    wary_world_destroy(duel.world);
}

int test_placing(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_generator_lays_its_points_round_its_centre),
        cmocka_unit_test(each_test_measures_what_it_says),
        cmocka_unit_test(threats_are_where_they_are_remembered),
        cmocka_unit_test(ducking_does_not_change_the_choice),
        cmocka_unit_test(cover_that_cannot_be_reached_is_none_and_a_far_wall_gives_some),
        cmocka_unit_test(allies_never_take_the_same_spot),
        cmocka_unit_test(a_place_is_kept_by_the_rules_of_selectors),
        cmocka_unit_test(stopping_early_finds_the_best_for_random_tests),
        cmocka_unit_test(the_host_asks_once_without_a_profile_and_changes_nothing),
        cmocka_unit_test(a_place_is_explained),
        cmocka_unit_test(a_place_that_a_profile_loses_is_given_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
