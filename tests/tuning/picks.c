// Random picks are uniform over exactly their pools, and no pick or preset flaps between equals.
#include "support.h"

#define BY_VALUE "tests: [{test: attribute, name: v, normalize: [0, 100]}]"

enum { SEEDS = 1000, DRAWS = 10000, RIVALS = 21 };

// Best last, so that the order of creation cannot pass for the ranking. 95 and 75 lie on the edges of the pools.
static const double VALUES[RIVALS] = {0,  5,    10, 15, 20, 25, 30,   35, 40, 45, 50,
                                      55, 74.9, 75, 80, 85, 90, 94.9, 95, 98, 100};

// With the chi-squared that a fair draw stays under 9,999 times in 10,000.
static const struct {
    const char *pick;
    uint32_t pool;
    double limit;
} PICKS[] = {{"best", 1, 0},      {"best_5", 3, 18.42}, {"best_25", 8, 29.88},
             {"top_5", 2, 15.14}, {"top_25", 6, 25.74}, {"any", 21, 52.39}};

static Arena crowded(const wary_profile_def *profile, uint64_t seed, wary_id rivals[RIVALS]) {
    Arena arena = open_arena(seed);
    add_observer(&arena, profile);
    for (uint32_t i = 0; i < RIVALS; i++) {
        rivals[i] = add_enemy(&arena, 10, 0, VALUES[i]);
    }
    return arena;
}

static void tally(const Arena *arena, const wary_id rivals[RIVALS], uint32_t wins[RIVALS]) {
    play(arena, 1);
    wary_id chosen = choice_of(arena).target;
    assert_true(chosen != 0);
    for (uint32_t i = 0; i < RIVALS; i++) {
        wins[i] += rivals[i] == chosen;
    }
}

static void assert_uniform(const uint32_t wins[RIVALS], uint32_t draws, uint32_t mode) {
    double expected = (double)draws / PICKS[mode].pool;
    double chi_squared = 0;
    for (uint32_t i = 0; i < RIVALS; i++) {
        bool in_pool = i >= RIVALS - PICKS[mode].pool;
        assert_int_equal(wins[i] > 0, in_pool);
        chi_squared += in_pool ? (wins[i] - expected) * (wins[i] - expected) / expected : 0;
    }
    if (chi_squared > PICKS[mode].limit) {
        fail_msg("%s: chi-squared is %g", PICKS[mode].pick, chi_squared);
    }
}

static const wary_profile_def *picking(uint32_t mode, const char *more) {
    char fields[256];
    snprintf(fields, sizeof fields, "pick: %s, %s", PICKS[mode].pick, more);
    return choosing_by(fields);
}

TEST(each_pick_is_uniform_over_seeds) {
    for (uint32_t mode = 0; mode < COUNT(PICKS); mode++) {
        const wary_profile_def *profile = picking(mode, BY_VALUE);
        uint32_t wins[RIVALS] = {0};
        for (uint64_t seed = 1; seed <= SEEDS; seed++) {
            wary_id rivals[RIVALS];
            Arena arena = crowded(profile, seed, rivals);
            tally(&arena, rivals, wins);
            for (uint32_t i = 0; seed == 1 && i < RIVALS; i++) {
                assert_int_equal(candidate(&arena, rivals[i]).in_pool, i >= RIVALS - PICKS[mode].pool);
            }
            wary_world_destroy(arena.world);
        }
        assert_uniform(wins, SEEDS, mode);
    }
}

TEST(fresh_draws_are_uniform_over_time_and_repeat_with_the_seed) {
    for (uint32_t mode = 0; mode < COUNT(PICKS); mode++) {
        uint32_t wins[2][RIVALS] = {{0}};
        for (uint32_t run = 0; run < 2; run++) {
            wary_id rivals[RIVALS];
            Arena arena = crowded(picking(mode, "keep: false, " BY_VALUE), 7, rivals);
            for (uint32_t step = 0; step < DRAWS; step++) {
                tally(&arena, rivals, wins[run]);
            }
            wary_world_destroy(arena.world);
        }
        assert_uniform(wins[0], DRAWS, mode);
        assert_memory_equal(wins[0], wins[1], sizeof wins[0]);
    }
}

TEST(a_fresh_draw_waits_for_the_cooldown_only) {
    wary_id rivals[RIVALS];
    Arena arena = crowded(choosing_by("pick: any, keep: false, switch: {cooldown: 1, delta: 9}, " BY_VALUE), 1, rivals);
    assert_in_range(play(&arena, 100), 8, 10);
    wary_world_destroy(arena.world);
}

// The rivals circle at one distance, so their scores differ by rounding alone, or by `wobble`.
static uint32_t switches_among_equals(const wary_profile_def *profile, double wobble) {
    Arena arena = open_arena(3);
    add_observer(&arena, profile);
    wary_id rivals[8];
    for (uint32_t i = 0; i < COUNT(rivals); i++) {
        rivals[i] = add_enemy(&arena, 0, 0, WARY_UNSET);
    }
    uint32_t switches = 0;
    for (uint32_t step = 0; step < 300; step++) {
        for (uint32_t i = 0; i < COUNT(rivals); i++) {
            double distance = 10 + wobble * sin(step * 0.37 + i * 2.1);
            double angle = 0.02 * sin(step * 0.11 + i);
            move(&arena, rivals[i], distance * cos(angle), distance * sin(angle));
            set_attribute(&arena, rivals[i], "health", 5 * distance);
        }
        switches += play(&arena, 1);
    }
    wary_world_destroy(arena.world);
    return switches;
}

TEST(equal_candidates_never_flap) {
    static const char *const TESTS[] = {"",
                                        "tests: [{test: distance, factor: -1}]",
                                        "tests: [{test: distance, normalize: absolute}]",
                                        "tests: [{test: distance, normalize: absolute, factor: -1}]",
                                        "tests: [{test: distance, normalize: relative}]",
                                        "tests: [{test: distance, normalize: [10, 20]}]",
                                        "tests: [{test: distance, normalize: [0, 20], range: [-1, 1]}]",
                                        "tests: [{test: distance, normalize: [0, 10], factor: -1}]"};
    for (uint32_t mode = 0; mode < COUNT(PICKS); mode++) {
        for (uint32_t i = 0; i < COUNT(TESTS); i++) {
            uint32_t switches = switches_among_equals(picking(mode, TESTS[i]), 0);
            if (switches != 1) {
                fail_msg("%s, %s: %u choices", PICKS[mode].pick, TESTS[i], switches);
            }
        }
    }
}

TEST(a_margin_stops_nearly_equal_candidates_flapping) {
#define NEAREST "tests: [{test: distance, factor: -1}]"
    assert_true(switches_among_equals(choosing_by(NEAREST), 0.3) > 50);
    static const char *const STEADY[] = {NEAREST ", switch: {delta: 0.02}",
                                         NEAREST ", switch: {ratio: 1.05}",
                                         NEAREST ", pick: best_5",
                                         "extends: nearest",
                                         "extends: most_threatening",
                                         "extends: weakest",
                                         "extends: best_in_view"};
    for (uint32_t i = 0; i < COUNT(STEADY); i++) {
        assert_int_equal(switches_among_equals(choosing_by(STEADY[i]), 0.3), 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_pick_is_uniform_over_seeds),
                                       cmocka_unit_test(fresh_draws_are_uniform_over_time_and_repeat_with_the_seed),
                                       cmocka_unit_test(a_fresh_draw_waits_for_the_cooldown_only),
                                       cmocka_unit_test(equal_candidates_never_flap),
                                       cmocka_unit_test(a_margin_stops_nearly_equal_candidates_flapping)};
    return cmocka_run_group_tests(tests, NULL, free_profile);
}
