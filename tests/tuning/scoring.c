// What each selector test reads, and how its value becomes a score, as wary_candidates() reports them.
#include "support.h"

#define V "test: attribute, name: v"

static void assert_test(const wary_candidate *found, uint32_t test, double value, double contribution) {
    assert_near(found->values[test], value);
    assert_near(found->contributions[test], contribution);
}

TEST(every_test_has_its_value_and_default_bounds) {
    Arena arena = open_arena(1);
    add_observer(&arena, profile_from("senses: {eyes: {type: sight, range: 40}, pain: {type: damage, mode: none}}, "
                                      "awareness: {gain: 0.5}, selectors: {s: {tests: [{test: distance}, "
                                      "{test: angle}, {test: facing}, {test: awareness}, {test: score}, {test: age}, "
                                      "{test: damage}, {" V "}, {test: need}]}}"));
    wary_id enemy = add_enemy(&arena, 10, 10, 7);
    OK(wary_actor_set(arena.world, enemy, WARY_PROPERTY_LIGHT, 0.5));
    wary_hit_def hit;
    wary_hit_def_init(&hit, sizeof hit);
    hit.source = enemy;
    hit.target = arena.observer;
    hit.amount = 10;
    OK(wary_report_hit(arena.world, &hit));
    OK(wary_report_hit(arena.world, &hit));
    play(&arena, 10);
    OK(wary_actor_set(arena.world, enemy, WARY_PROPERTY_LIGHT, 0));
    OK(wary_actor_move(arena.world, enemy, (double[]){3, 0, 0}, (double[]){-1, 0, 0}, NULL));
    play(&arena, 15);

    const double expected[][2] = {{sqrt(200), sqrt(200) / 40},
                                  {45, 0.25},
                                  {135, 0.75},
                                  {0.25, 0.25},
                                  {0.7, 0.7},
                                  {1.5, 0.15},
                                  {20, 0.2},
                                  {7, 1},
                                  {WARY_UNSET, 0}};
    wary_candidate found = candidate(&arena, enemy);
    double total = 0;
    assert_int_equal(found.test_count, COUNT(expected));
    for (uint32_t i = 0; i < COUNT(expected); i++) {
        assert_test(&found, i, expected[i][0], expected[i][1]);
        total += expected[i][1];
    }
    assert_near(found.score, total);
    assert_near(choice_of(&arena).score, total);
    wary_world_destroy(arena.world);
}

enum { REJECTED = -9 };

// For three candidates whose attribute is 20, 40 and 100.
static const struct {
    const char *selector;
    double scores[3];
} SCORES[] = {
    {"tests: [{" V "}]", {0.2, 0.4, 1}},
    {"tests: [{" V ", normalize: relative}]", {0, 0.25, 1}},
    {"tests: [{" V ", normalize: [30, 70]}]", {0, 0.25, 1}},
    {"tests: [{" V ", normalize: [70, 30]}]", {1, 0.75, 0}},
    {"tests: [{" V ", normalize: [5, 5]}]", {0, 0, 0}},
    {"tests: [{" V ", shape: inverse}]", {0.8, 0.6, 0}},
    {"tests: [{" V ", shape: square}]", {0.04, 0.16, 1}},
    {"tests: [{" V ", shape: sqrt, normalize: relative}]", {0, 0.5, 1}},
    {"tests: [{" V ", shape: constant}]", {1, 1, 1}},
    {"tests: [{" V ", shape: [[0, 0], [0.4, 1], [1, -1]]}]", {0.5, 1, -1}},
    {"tests: [{" V ", range: [1, 3], factor: 2}]", {2.8, 3.6, 6}},
    {"tests: [{" V ", range: [1, 3], factor: -2}]", {5.2, 4.4, 2}},
    {"tests: [{" V ", max: 40}]", {0.2, 0.4, 1}},
    {"tests: [{" V ", mode: disabled, max: 40}]", {1, 1, 1}},
    {"tests: [{" V ", mode: filter, max: 40}]", {1, 1, REJECTED}},
    {"tests: [{" V ", mode: filter, min: 40, max: 40}]", {REJECTED, 1, REJECTED}},
    // The bounds come from those that pass.
    {"tests: [{" V ", mode: both, max: 40}]", {0.5, 1, REJECTED}},
    {"tests: [{" V ", mode: both, min: 40, normalize: relative}]", {REJECTED, 0, 1}},
    {"tests: [{" V ", mode: both, min: 100, normalize: relative}]", {REJECTED, REJECTED, 0}},
    {"tests: [{" V ", mode: filter, min: 30}, {" V ", mode: filter, max: 50}]", {REJECTED, 1, REJECTED}},
    {"filter_mode: any, tests: [{" V ", mode: filter, max: 30}, {" V ", mode: filter, min: 50}]", {1, REJECTED, 1}},
    {"filter_mode: any, tests: [{" V "}]", {0.2, 0.4, 1}},
    {"tests: [{test: attribute, name: missing, shape: constant}, {" V "}]", {0.2, 0.4, 1}},
    {"tests: [{test: attribute, name: missing, mode: filter}]", {REJECTED, REJECTED, REJECTED}},
};

TEST(modes_bounds_normalisations_and_shapes) {
    for (uint32_t row = 0; row < COUNT(SCORES); row++) {
        Arena arena = arena_with(SCORES[row].selector);
        wary_id enemies[3];
        for (uint32_t i = 0; i < 3; i++) {
            enemies[i] = add_enemy(&arena, 5, 0, (const double[]){20, 40, 100}[i]);
        }
        play(&arena, 1);
        for (uint32_t i = 0; i < 3; i++) {
            wary_candidate found = candidate(&arena, enemies[i]);
            double score = found.rejection == WARY_REJECTED_TEST ? REJECTED : found.score;
            if (fabs(score - SCORES[row].scores[i]) > 1e-6) {
                fail_msg("%s: candidate %u scores %g", SCORES[row].selector, i, score);
            }
        }
        wary_world_destroy(arena.world);
    }
}

TEST(a_test_reads_one_sense_the_record_or_the_actor) {
    Arena arena = arena_with("tests: [{test: distance}, {test: distance, sense: ears}, {test: distance, data: actor}, "
                             "{test: distance, sense: pain}, {test: distance, sense: pain, fallback: true}, "
                             "{test: score, sense: ears}, {test: age, sense: ears}, {test: age}]");
    wary_id enemy = add_enemy(&arena, 4, 0, WARY_UNSET);
    make_noise(&arena, enemy);
    play(&arena, 10);
    move(&arena, enemy, 10, 0);
    play(&arena, 10);
    move(&arena, enemy, 60, 0);
    play(&arena, 10);
    wary_candidate found = candidate(&arena, enemy);
    const double expected[][2] = {{10, 0.25}, {4, 0.1},   {60, 1},     {WARY_UNSET, 0},
                                  {60, 1},    {0.8, 0.8}, {2.5, 0.25}, {1, 0.1}};
    for (uint32_t i = 0; i < COUNT(expected); i++) {
        assert_test(&found, i, expected[i][0], expected[i][1]);
    }
    wary_world_destroy(arena.world);
}

static double from_context(void *context, const wary_world *world, wary_id actor) {
    (void)world, (void)actor;
    return *(const double *)context;
}

TEST(a_stored_attribute_comes_before_a_fetched_one) {
    Arena arena = arena_with("tests: [{" V ", normalize: [0, 10]}]");
    double fetched = 8;
    OK(wary_register_attribute(arena.world, "v", from_context, &fetched));
    wary_id stored = add_enemy(&arena, 5, 0, 3);
    wary_id bare = add_enemy(&arena, 5, 0, WARY_UNSET);
    play(&arena, 1);
    assert_near(candidate(&arena, stored).score, 0.3);
    assert_int_equal(choice_of(&arena).target, bare);
    fetched = NAN;
    play(&arena, 1);
    assert_near(candidate(&arena, bare).values[0], WARY_UNSET);
    assert_int_equal(choice_of(&arena).target, stored);
    wary_world_destroy(arena.world);
}

TEST(need_reads_the_observer) {
    Arena arena = arena_with("items: true, tests: [{test: need, mode: both, min: 0.01}]");
    wary_actor_def def;
    wary_actor_def_init(&def, sizeof def);
    def.item = 1;
    def.gives = "ammo";
    wary_id shells;
    OK(wary_actor_create(arena.world, &def, &shells));
    set_attribute(&arena, arena.observer, "ammo", 10);
    play(&arena, 1);
    assert_int_equal(choice_of(&arena).target, 0);
    double most = 40;
    OK(wary_register_attribute(arena.world, "max_ammo", from_context, &most));
    play(&arena, 1);
    assert_near(choice_of(&arena).score, 0.75);
    assert_true(choice_of(&arena).engage);
    wary_world_destroy(arena.world);
}

static double twice_v(void *context, const wary_world *world, wary_id observer, wary_id target) {
    assert_int_equal(observer, ((const Arena *)context)->observer);
    double value;
    OK(wary_actor_get_attribute(world, target, wary_name_find(world, "v"), &value));
    return value == WARY_UNSET ? value : 2 * value;
}

TEST(a_registered_test_filters_and_scores) {
    Arena arena = open_arena(1);
    const wary_profile_def *profile =
        choosing_by("tests: [{test: age, mode: filter}, {test: twice, mode: both, max: 50}]");
    assert_int_not_equal(wary_profile_create(arena.world, profile, &(wary_id){0}), WARY_OK);
    OK(wary_register_test(arena.world, "twice", twice_v, &arena));
    add_observer(&arena, profile);
    wary_id high = add_enemy(&arena, 5, 0, 26);
    wary_id bare = add_enemy(&arena, 5, 0, WARY_UNSET);
    wary_id low = add_enemy(&arena, 5, 0, 5);
    wary_id best = add_enemy(&arena, 5, 0, 20);
    play(&arena, 1);

    wary_candidate ranked[4];
    uint32_t count;
    OK(wary_candidates(arena.world, arena.observer, arena.selector, ranked, sizeof *ranked, 4, &count));
    assert_int_equal(count, 4);
    assert_true(ranked[0].target == best && ranked[0].chosen && ranked[1].target == low && !ranked[1].chosen);
    assert_test(&ranked[1], 1, 10, 0.25);
    assert_int_equal(ranked[1].failed_test, -1);
    assert_int_equal(candidate(&arena, high).failed_test, 1);
    assert_near(candidate(&arena, high).values[1], 52);
    assert_int_equal(candidate(&arena, bare).rejection, WARY_REJECTED_TEST);
    wary_world_destroy(arena.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_test_has_its_value_and_default_bounds),
                                       cmocka_unit_test(modes_bounds_normalisations_and_shapes),
                                       cmocka_unit_test(a_test_reads_one_sense_the_record_or_the_actor),
                                       cmocka_unit_test(a_stored_attribute_comes_before_a_fetched_one),
                                       cmocka_unit_test(need_reads_the_observer),
                                       cmocka_unit_test(a_registered_test_filters_and_scores)};
    return cmocka_run_group_tests(tests, NULL, free_profile);
}
