// Wariness where a scenario cannot reach: in very long steps, in forecasts, and through changes of profile.
#include "groups.h"
#include "support.h"

#define WARY_GUARD SLOW_GUARD ", wariness: {fade: 10}"

static double wariness_of(wary_world *world, wary_id observer) {
    return value_of(world, observer, "wariness").number;
}

// The nearer thief's stages speed up the meter of the further one, whose record is the older.
static Duel two_thieves(wary_id *further) {
    Duel duel = new_duel("senses: {eyes: {type: sight, distance_curve: [[10, 1], [20, 0.2]]}}, awareness: {gain: 0.1},"
                         "wariness: {fade: 10}");
    *further = add_thief(duel.world, 20, 0);
    OK(duel.world, wary_track(duel.world, duel.guard, *further));
    return duel;
}

static void one_long_step_is_as_good_as_many(void **state) {
    (void)state;
    wary_id further;
    Duel ticked = two_thieves(&further), leaping = two_thieves(&further);
    run(ticked.world, 12);
    OK(leaping.world, wary_step(leaping.world, 12));
    double meter = record_of(ticked.world, ticked.guard, further).awareness;
    assert_true(meter > 0.3 && meter < 0.5);
    ASSERT_NEAR(record_of(leaping.world, leaping.guard, further).awareness, meter);
    ASSERT_NEAR(wariness_of(leaping.world, leaping.guard), wariness_of(ticked.world, ticked.guard));
    wary_world_destroy(ticked.world);
    wary_world_destroy(leaping.world);
}

static void forecasts_allow_for_its_rising_and_fading(void **state) {
    (void)state;
    Duel duel = new_duel(WARY_GUARD);
    wary_world *world = duel.world;
    OK(world, wary_wariness_set(world, duel.guard, 0.5, WARY_UNSET));
    double foreseen;
    OK(world, wary_exposure(world, duel.thief, WARY_AWARE, XYZ(10, 0, 0), &foreseen, 1));
    ASSERT_NEAR(wariness_of(world, duel.guard), 0.5);
    char text[1024];
    OK(world, wary_explain(world, duel.guard, duel.thief, text, sizeof text, NULL));
    ASSERT_HAS(text, "at a wariness of 0.5, meters rise 1.5 times as fast");
    while (record_of(world, duel.guard, duel.thief).stage < WARY_AWARE) {
        run(world, 0.1);
    }
    ASSERT_NEAR(only_event(world, WARY_EVENT_STAGE).time, foreseen);
    assert_true(foreseen < 7);
    wary_world_destroy(world);
}

static void it_carries_over_to_a_profile_that_has_it(void **state) {
    (void)state;
    wary_world *world = new_world();
    wary_id guard = add_guard(world, WARY_GUARD);
    OK(world, wary_wariness_set(world, guard, 1, 0.25));
    run(world, 1.1);
    define_profile(world, "guard", SLOW_GUARD ", wariness: {fade: 100}");
    ASSERT_NEAR(wariness_of(world, guard), 0.89);
    run(world, 9);
    ASSERT_NEAR(wariness_of(world, guard), 0.8);
    OK(world, wary_step(world, 3600));
    ASSERT_NEAR(wariness_of(world, guard), 0.25);

    // Without the block, the key is the game's own, as it was in release 1.0.
    define_profile(world, "guard", SLOW_GUARD);
    assert_int_equal(value_of(world, guard, "wariness").type, WARY_VALUE_NULL);
    wary_value own = {.type = WARY_VALUE_NUMBER, .number = 7};
    OK(world, wary_blackboard_set(world, guard, name_of(world, "wariness"), &own, sizeof own));
    assert_int_equal(wary_wariness_set(world, guard, 1, 0), WARY_INVALID);
    ASSERT_HAS(wary_world_error(world), "give it a `wariness` block");
    wary_id thief = add_thief(world, 10, 0);
    run(world, 1);
    ASSERT_NEAR(record_of(world, guard, thief).awareness, 0.1);

    // Nor does the block take the key from a game that uses it.
    define_profile(world, "guard", WARY_GUARD);
    ASSERT_NEAR(wariness_of(world, guard), 7);
    own.number = 8;
    OK(world, wary_blackboard_set(world, guard, name_of(world, "wariness"), &own, sizeof own));
    ASSERT_NEAR(wariness_of(world, guard), 8);
    OK(world, wary_blackboard_set(world, guard, name_of(world, "wariness"), &(wary_value){0}, sizeof own));
    ASSERT_NEAR(wariness_of(world, guard), 0);
    wary_world_destroy(world);
}

int test_wariness(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(one_long_step_is_as_good_as_many),
                                       cmocka_unit_test(forecasts_allow_for_its_rising_and_fading),
                                       cmocka_unit_test(it_carries_over_to_a_profile_that_has_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
