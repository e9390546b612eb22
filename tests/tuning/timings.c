// The timing table, against times worked out from the rules.
#include "support.h"

#include <stdlib.h>

static wary_timing rows[16];

static uint32_t time_profile(const char *fields, const wary_check_def *def) {
    uint32_t count;
    OK(wary_check_timings(profile_from(fields), def, rows, sizeof *rows, COUNT(rows), &count));
    return count;
}

static wary_calming calm(const char *fields) {
    wary_calming calming;
    OK(wary_check_calming(profile_from(fields), NULL, &calming, sizeof calming));
    return calming;
}

TEST(seconds_follow_distance_light_and_reaction) {
    assert_int_equal(
        time_profile(
            "senses: {eyes: {extends: normal_eyes, full_score: 0, motion_curve: null}}, awareness: {gain: 0.5}", NULL),
        12);
    for (uint32_t i = 0; i < 12; i++) {
        uint32_t steps_out = i / 2;
        double rate = 0.5 * (1 - 0.15 * steps_out) * (i % 2 ? 0.5 : 1);
        assert_near(rows[i].distance, 5.0 + 5 * steps_out);
        assert_near(rows[i].light, i % 2 ? 0.5 : 1);
        assert_near(rows[i].seconds[WARY_SUSPICIOUS], 0.3 + 0.05 / rate);
        assert_near(rows[i].seconds[WARY_ALERTED], 0.3 + 0.5 / rate);
        assert_near(rows[i].seconds[WARY_AWARE], 0.3 + 0.95 / rate);
    }
}

TEST(slow_and_unreached_stages) {
    time_profile("senses: {eyes: {type: sight, max_awareness: 0.6, min_light: 0.6}}, awareness: {gain: 0.001}", NULL);
    assert_near(rows[0].seconds[WARY_ALERTED], 500);
    assert_near(rows[0].seconds[WARY_AWARE], WARY_UNLIMITED);
    assert_near(rows[1].seconds[WARY_SUSPICIOUS], WARY_UNLIMITED);
}

TEST(distances_end_at_the_longest_range) {
    assert_int_equal(time_profile("senses: {eyes: hard_eyes, loot: {extends: pickup_sensor, range: 90}}", NULL), 10);
    assert_near(rows[6].distance, 40);
    assert_near(rows[8].distance, 45);
    assert_near(rows[8].seconds[WARY_ALERTED], 0.15);
    assert_int_equal(time_profile("senses: {touch: {type: proximity, range: 0.6}}", NULL), 12);
    assert_int_equal(time_profile("senses: {ears: ears}", NULL), 0);

    wary_check_def def;
    wary_check_def_init(&def, sizeof def);
    def.distances = (const double[]){7, 31};
    def.distance_count = 2;
    def.acuity = 2;
    assert_int_equal(time_profile("senses: {eyes: {type: sight}}, awareness: {}", &def), 4);
    assert_near(rows[0].seconds[WARY_ALERTED], 0.25);
    assert_near(rows[2].seconds[WARY_SUSPICIOUS], WARY_UNLIMITED);
}

TEST(the_intruder_is_one_that_the_profile_watches) {
    time_profile("tracking: manual, awareness: {}, selectors: {s: {method: query}, t: {tests: [{test: mine}]}}, "
                 "senses: {radar: {type: custom, function: sweep}, "
                 "eyes: {type: sight, detects: [friendly], tags: {all: [unit, {none: [unit.ghost]}]}}}",
                 NULL);
    assert_near(rows[0].seconds[WARY_AWARE], 0.95);
}

static double quarter(void *context, double value) {
    (void)context;
    return value / 4;
}

static void set_up(void *context, wary_world *world) {
    OK(wary_register_normalizer(world, "quarter", quarter, context));
}

TEST(normalizers_come_from_the_host) {
    const char *fields = "senses: {eyes: {type: sight, normalize: quarter}}, awareness: {}";
    uint32_t count = 77;
    rows[0].distance = -1;
    assert_int_equal(wary_check_timings(profile_from(fields), NULL, rows, sizeof *rows, 2, &count), WARY_NOT_FOUND);
    assert_true(count == 77 && rows[0].distance == -1);
    wary_check_def def;
    wary_check_def_init(&def, sizeof def);
    def.setup = set_up;
    time_profile(fields, &def);
    assert_near(rows[0].seconds[WARY_ALERTED], 2);
    assert_int_equal(time_profile("senses: {eyes: {type: sight}, ears: {type: hearing, normalize: other}}", NULL), 12);
}

TEST(calming_down) {
    wary_calming calming = calm("senses: {eyes: {type: sight, memory: 30}}, awareness: {}");
    assert_near(calming.seconds[WARY_ALERTED], 10.5);
    assert_near(calming.seconds[WARY_SUSPICIOUS], 15);
    assert_near(calming.seconds[WARY_UNAWARE], 19.5);
    assert_near(calming.forgotten, 30);
    assert_near(calm("senses: {eyes: {type: sight, near: 12, memory: 2}}").seconds[WARY_UNAWARE], 2);
    assert_near(calm("awareness: {drain: always}").seconds[WARY_SUSPICIOUS], 5);
    assert_near(calm("").forgotten, 5);
    assert_near(calm("awareness: {can_forget: false}").seconds[WARY_ALERTED], WARY_UNLIMITED);
}

typedef struct Heap {
    int64_t allowed, live;
} Heap;

static void *allocate(void *context, uint64_t bytes) {
    Heap *heap = context;
    heap->live += heap->allowed > 0;
    return heap->allowed-- > 0 ? malloc((size_t)bytes) : NULL;
}

static void release(void *context, void *block, uint64_t bytes) {
    (void)bytes;
    ((Heap *)context)->live--;
    free(block);
}

TEST(running_out_of_memory_leaks_nothing) {
    const wary_profile_def *profile = profile_from("extends: security_camera");
    Heap heap;
    wary_check_def def;
    wary_check_def_init(&def, sizeof def);
    def.allocate = allocate;
    def.free = release;
    def.allocator_context = &heap;
    wary_status status = WARY_OUT_OF_MEMORY;
    wary_calming calming = {.forgotten = 0};
    for (int64_t allowed = 0; status == WARY_OUT_OF_MEMORY; allowed++) {
        heap = (Heap){allowed, 0};
        uint32_t count;
        status = wary_check(profile, &def, NULL, 0, 0, &count);
        status = status ? status : wary_check_timings(profile, &def, rows, sizeof *rows, 1, &count);
        status = status ? status : wary_check_calming(profile, &def, &calming, sizeof calming);
        assert_int_equal(heap.live, 0);
    }
    OK(status);
    assert_near(calming.forgotten, 12);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(seconds_follow_distance_light_and_reaction),
                                       cmocka_unit_test(slow_and_unreached_stages),
                                       cmocka_unit_test(distances_end_at_the_longest_range),
                                       cmocka_unit_test(the_intruder_is_one_that_the_profile_watches),
                                       cmocka_unit_test(normalizers_come_from_the_host),
                                       cmocka_unit_test(calming_down),
                                       cmocka_unit_test(running_out_of_memory_leaks_nothing)};
    return cmocka_run_group_tests(tests, NULL, free_profile);
}
