// Time, intervals, the ray budget and the counters.
#include "dice.h"
#include "groups.h"
#include "support.h"

static void a_pause_only_delivers_the_events_of_direct_calls(void **state) {
    (void)state;
    Duel duel = new_duel("senses: {eyes: {type: sight}, ears: {type: hearing}}, awareness: {gain: 0}");
    make_noise(duel.world, duel.thief);
    OK(duel.world, wary_awareness_increase(duel.world, duel.guard, duel.thief, 0.1, 1, NULL));
    assert_int_equal(record_of(duel.world, duel.guard, duel.thief).stage, WARY_SUSPICIOUS);
    assert_null(wary_event_at(duel.world, 0));

    OK(duel.world, wary_step(duel.world, 0));
    assert_int_equal(only_event(duel.world, WARY_EVENT_STAGE).to_stage, WARY_SUSPICIOUS);
    assert_int_equal(count_events(duel.world, WARY_EVENT_SENSED), 0);
    assert_true(wary_world_time(duel.world) == 0 && wary_world_steps(duel.world) == 0);

    run(duel.world, 0.1);
    assert_int_equal(count_events(duel.world, WARY_EVENT_STAGE), 0);
    ASSERT_NEAR(record_of(duel.world, duel.guard, duel.thief).awareness, 0.4);
    wary_world_destroy(duel.world);
}

static void one_long_step_holds_a_whole_story(void **state) {
    (void)state;
    // Heard at 0, held until 0.5 + 2, and then falling from 0.3; the entry expires at 0.5 + 5.5.
    static const double TIMES[] = {0, 0, 0.5, 5, 6, 6};
    Duel duel = new_duel("senses: {ears: {type: hearing, memory: 5.5}}, awareness: {}");
    make_noise(duel.world, duel.thief);
    OK(duel.world, wary_step(duel.world, 3600));
    for (uint32_t i = 0; i < COUNT(TIMES); i++) {
        assert_non_null(wary_event_at(duel.world, i));
        ASSERT_NEAR(wary_event_at(duel.world, i)->time, TIMES[i]);
    }
    assert_null(wary_event_at(duel.world, COUNT(TIMES)));
    wary_world_destroy(duel.world);
}

static void time_does_not_drift_after_a_month(void **state) {
    (void)state;
    static const double MONTH = 30 * 86400;
    Duel duel = new_duel("senses: {eyes: {type: sight, interval: 0.25}}, awareness: {gain: 0.5}");
    move_to(duel.world, duel.thief, 10, 90);
    OK(duel.world, wary_step(duel.world, MONTH));
    // Adding 1/60 this often to a plain double of that size would be off by microseconds.
    for (int step = 0; step < 60 * 1000; step++) {
        OK(duel.world, wary_step(duel.world, 1 / 60.0));
    }
    ASSERT_WITHIN(wary_world_time(duel.world), MONTH + 1000, 1e-8);

    move_to(duel.world, duel.thief, 10, 0);
    double sensed = 0, aware = 0;
    uint64_t checks = 0;
    for (int step = 0; step < 600; step++) {
        OK(duel.world, wary_step(duel.world, 1 / 60.0));
        checks += counters_of(duel.world).rays;
        sensed = count_events(duel.world, WARY_EVENT_SENSED) ? only_event(duel.world, WARY_EVENT_SENSED).time : sensed;
        aware = count_events(duel.world, WARY_EVENT_STAGE) ? only_event(duel.world, WARY_EVENT_STAGE).time : aware;
    }
    assert_int_equal(checks, 40);
    ASSERT_WITHIN(aware - sensed, 1.9, 1e-6);
    wary_world_destroy(duel.world);
}

enum { PAIRS = 600 };

// The host's rays tell when each pair is checked. Each guard has one thief before it, with its index as user data.
typedef struct Watch {
    wary_world *world;
    wary_id guards[PAIRS], thieves[PAIRS];
    uint32_t pairs, step, rays;
    uint32_t last[PAIRS], checks[PAIRS], longest_wait[PAIRS];
    double transmission;
} Watch;

static void note_checks(void *context, wary_ray *rays, uint32_t stride, uint32_t count) {
    (void)stride;
    Watch *watch = context;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t pair = wary_actor_user_data(watch->world, rays[i].target);
        watch->last[pair] = watch->step;
        watch->checks[pair]++;
        rays[i].transmission = watch->transmission;
    }
    watch->rays += count;
}

static Watch *new_watch(const char *fields, uint32_t budget) {
    Watch *watch = calloc(1, sizeof *watch);
    watch->world = new_world();
    watch->transmission = 1;
    define_profile(watch->world, "guard", fields);
    OK(watch->world, wary_world_set_rays(watch->world, note_checks, watch));
    OK(watch->world, wary_world_set_ray_budget(watch->world, budget));
    return watch;
}

static void add_pairs(Watch *watch, uint32_t count, double distance, const char *team) {
    for (uint32_t end = watch->pairs + count; watch->pairs < end; watch->pairs++) {
        wary_actor_def thief = actor_at("thief", distance, 100.0 * watch->pairs);
        thief.team = team;
        thief.user_data = watch->pairs;
        watch->thieves[watch->pairs] = add_actor(watch->world, &thief);
        watch->guards[watch->pairs] =
            add_observer(watch->world, wary_profile_find(watch->world, "guard"), 0, thief.position[2]);
        watch->last[watch->pairs] = watch->step;
    }
}

static void watch_steps(Watch *watch, uint32_t steps, uint32_t least_rays, uint32_t most_rays) {
    for (; steps > 0; steps--) {
        watch->step++;
        watch->rays = 0;
        for (uint32_t i = 0; i < watch->pairs; i++) {
            uint32_t wait = watch->step - watch->last[i];
            watch->longest_wait[i] = wait > watch->longest_wait[i] ? wait : watch->longest_wait[i];
        }
        OK(watch->world, wary_step(watch->world, 1 / 60.0));
        assert_in_range(watch->rays, least_rays, most_rays);
    }
}

static void end_watch(Watch *watch, uint32_t longest_wait) {
    for (uint32_t i = 0; i < watch->pairs; i++) {
        assert_in_range(watch->longest_wait[i], 1, longest_wait);
    }
    wary_world_destroy(watch->world);
    free(watch);
}

static void observers_are_spread_evenly_over_the_period(void **state) {
    (void)state;
    static const char *const PROFILES[] = {"senses: {eyes: {type: sight, every: 12}}",
                                           "senses: {eyes: {type: sight, interval: 0.2}}"};
    for (uint32_t p = 0; p < COUNT(PROFILES); p++) {
        Watch *watch = new_watch(PROFILES[p], 0);
        add_pairs(watch, PAIRS / 2, 10, "thieves");
        watch_steps(watch, 29, 22, 28);
        add_pairs(watch, PAIRS / 2, 10, "thieves");
        watch_steps(watch, 36, 47, 53);
        for (uint32_t i = PAIRS / 2; i < PAIRS; i++) {
            assert_int_equal(watch->checks[i], 3);
        }
        end_watch(watch, 12);
    }
}

static void equal_pairs_share_the_ray_budget_in_turn(void **state) {
    (void)state;
    Watch *watch = new_watch(SLOW_GUARD, 20);
    add_pairs(watch, PAIRS, 20, "thieves");
    watch_steps(watch, 100, 20, 20);
    wary_counters counters = counters_of(watch->world);
    assert_true(counters.pairs == PAIRS && counters.rays == 20 && counters.deferred == PAIRS - 20);
    end_watch(watch, 30);
}

static void near_and_alarming_pairs_go_first_but_nobody_starves(void **state) {
    (void)state;
    Watch *watch = new_watch(SLOW_GUARD, 10);
    add_pairs(watch, 5, 25, NULL);
    add_pairs(watch, 5, 25, "thieves");
    add_pairs(watch, 90, 2, "thieves");
    watch_steps(watch, 9, 10, 10);
    assert_true(watch->checks[0] == 0 && watch->checks[10] > 0);
    watch_steps(watch, 200, 10, 10);
    assert_true(watch->checks[0] < watch->checks[5] && watch->checks[5] < watch->checks[10]);
    end_watch(watch, 5 * 10);
}

static void a_budget_delays_a_slow_sense_without_hurrying_it(void **state) {
    (void)state;
    Watch *watch = new_watch("senses: {eyes: {type: sight, every: 4}}", 5);
    add_pairs(watch, 50, 20, "thieves");
    watch_steps(watch, 100, 5, 5);
    OK(watch->world, wary_world_set_ray_budget(watch->world, 1000));
    watch_steps(watch, 1, 1, 50);
    watch_steps(watch, 8, 12, 13);
    end_watch(watch, 4 + 10);
}

static void a_deferred_pair_keeps_its_last_result(void **state) {
    (void)state;
    Watch *watch = new_watch(SLOW_GUARD, 0);
    add_pairs(watch, 10, 20, "thieves");
    watch_steps(watch, 1, 10, 10);
    OK(watch->world, wary_world_set_ray_budget(watch->world, 1));
    watch->transmission = 0;
    for (uint32_t i = 0; i < watch->pairs; i++) {
        move_to(watch->world, watch->thieves[i], 21, 100.0 * i);
    }
    watch_steps(watch, 5, 1, 1);
    for (uint32_t i = 0; i < watch->pairs; i++) {
        wary_record record = record_of(watch->world, watch->guards[i], watch->thieves[i]);
        assert_int_equal(record.visible, watch->checks[i] == 1);
        ASSERT_AT(record.position, 20, 0, 100.0 * i);
        ASSERT_NEAR(record.awareness, 0.1 / 60 * (record.visible ? 6 : watch->last[i] - 1));
    }
    end_watch(watch, 10);
}

static void counters_describe_the_latest_step(void **state) {
    (void)state;
    wary_world *world = new_world();
    add_guard(world, "senses: {eyes: {type: sight}}, max_records: 1");
    add_door(world, 5, 0, 0);
    wary_actor_def tall = actor_at("tall", 10, 0);
    tall.points = (wary_offset[]){{.up = 1}, {.up = 2}};
    tall.point_count = 2;
    add_actor(world, &tall);
    add_thief(world, 10, 9);
    add_thief(world, -10, 0);
    add_thief(world, 31, 0);
    OK(world, wary_actor_set(world, add_thief(world, 3, 0), WARY_PROPERTY_LIGHT, 0));
    run(world, 0.1);
    wary_counters counters = counters_of(world);
    assert_memory_equal(&counters, (&(wary_counters){.pairs = 2, .rays = 3, .actors = 6, .observers = 1, .records = 1}),
                        sizeof counters);
    add_thief(world, 2, 0);
    run(world, 0.1);
    assert_int_equal(counters_of(world).evictions, 1);
    run(world, 0.1);
    assert_int_equal(counters_of(world).evictions, 0);
    wary_world_destroy(world);
}

int test_timing(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pause_only_delivers_the_events_of_direct_calls),
        cmocka_unit_test(one_long_step_holds_a_whole_story),
        cmocka_unit_test(time_does_not_drift_after_a_month),
        cmocka_unit_test(observers_are_spread_evenly_over_the_period),
        cmocka_unit_test(equal_pairs_share_the_ray_budget_in_turn),
        cmocka_unit_test(near_and_alarming_pairs_go_first_but_nobody_starves),
        cmocka_unit_test(a_budget_delays_a_slow_sense_without_hurrying_it),
        cmocka_unit_test(a_deferred_pair_keeps_its_last_result),
        cmocka_unit_test(counters_describe_the_latest_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
