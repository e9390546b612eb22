// The checker against the library itself, on random profiles: it warns exactly when play shows the fault.
#include "support.h"

static uint64_t dice = 1;

static double one_of(const double *values, uint32_t count) {
    dice = dice * 6364136223846793005U + 1442695040888963407U;
    return values[(dice >> 33) % count];
}
#define ONE_OF(...) one_of((const double[]){__VA_ARGS__}, COUNT(((const double[]){__VA_ARGS__})))

static bool warns(const wary_profile_def *profile, const char *name_start, const char *saying) {
    wary_warning warnings[8];
    uint32_t count;
    OK(wary_check(profile, NULL, warnings, sizeof *warnings, COUNT(warnings), &count));
    bool found = false;
    for (uint32_t i = 0; i < count; i++) {
        found |= strstr(wary_warning_name(warnings[i].code), name_start) && strstr(warnings[i].message, saying);
    }
    return found;
}

static void random_sense(char *text, size_t size) {
    double strength = ONE_OF(0.3, 1, 1);
    double weight = ONE_OF(0.25, 1, 2);
    double drive = ONE_OF(0.5, 1, 1);
    double cap = ONE_OF(0.04, 0.3, 0.5, 0.7, 0.95, 1, 1, 1);
    snprintf(text, size,
             "{type: sight, strength: %g, weight: %g, awareness_weight: %g, max_awareness: %g, "
             "distance_curve: [[0, %g], [30, 0]]}",
             strength, weight, drive, cap, ONE_OF(0.4, 1));
}

// Every sense is at its best at distance 0, so the timing there shows all that can be reached.
TEST(a_stage_is_called_unreachable_exactly_when_it_is) {
    static const char *const TOTALS[] = {"combine: sum", "combine: max", "score_normalization: clamp",
                                         "score_normalization: weights"};
    wary_check_def def;
    wary_check_def_init(&def, sizeof def);
    def.distances = (const double[]){0};
    def.distance_count = 1;
    uint32_t by_first_missed[5] = {0};
    for (uint32_t round = 0; round < 400; round++) {
        char senses[2][200], fields[800];
        random_sense(senses[0], sizeof senses[0]);
        random_sense(senses[1], sizeof senses[1]);
        double decay = ONE_OF(0.01, 0.11, 0.33);
        double alerted_decay = ONE_OF(0.01, 0.11, 0.77);
        snprintf(fields, sizeof fields,
                 "senses: {a: %s, b: %s}, %s, awareness: {drain: %s, gain: %g, "
                 "decay: {unaware: %g, suspicious: %g, alerted: %g}}",
                 senses[0], senses[1], TOTALS[round % 4], round % 5 ? "always" : "idle", ONE_OF(0.5, 1), decay, decay,
                 alerted_decay);
        const wary_profile_def *profile = profile_from(fields);
        wary_timing timing;
        uint32_t count;
        OK(wary_check_timings(profile, &def, &timing, sizeof timing, 1, &count));
        int32_t missed = WARY_SUSPICIOUS;
        while (missed <= WARY_AWARE && isfinite(timing.seconds[missed])) {
            missed++;
        }
        char saying[40];
        snprintf(saying, sizeof saying, "make it %s", missed <= WARY_AWARE ? wary_stage_name(missed) : "");
        if (warns(profile, "stage_", saying) != (missed <= WARY_AWARE)) {
            fail_msg("%s\nfirst misses stage %d", fields, missed);
        }
        by_first_missed[missed]++;
    }
    for (uint32_t stage = WARY_SUSPICIOUS; stage < COUNT(by_first_missed); stage++) {
        assert_true(by_first_missed[stage] >= 20);
    }
}

// Only the first cone has a strength above 0.5.
static bool second_cone_is_ever_used(const wary_profile_def *profile) {
    Arena arena = open_arena(1);
    add_observer(&arena, profile);
    wary_id target = add_enemy(&arena, 0, 0, WARY_UNSET);
    wary_name eyes = wary_name_find(arena.world, "eyes");
    bool used = false;
    for (uint32_t step = 0; step < 600 && !used; step++) {
        double scale = ONE_OF(0.1, 0.5, 1, 2, 4);
        double position[3];
        for (int axis = 0; axis < 3; axis++) {
            position[axis] = scale * ONE_OF(-4, -3, -2, -1, -0.3, 0, 0.3, 1, 2, 3, 4) + ONE_OF(0.011, 0.047);
        }
        OK(wary_actor_move(arena.world, target, position, NULL, NULL));
        play(&arena, 1);
        wary_entry entry;
        OK(wary_entry_get(arena.world, arena.observer, target, eyes, &entry, sizeof entry));
        used = entry.in_contact && entry.strength < 0.5;
    }
    wary_world_destroy(arena.world);
    return used;
}

static void random_cone(char *text, size_t size) {
    double range = ONE_OF(5, 10, 10);
    double fov = ONE_OF(40, 100, 180, 250, 360);
    double back = ONE_OF(0, 0, 2);
    double near = ONE_OF(0, 0, 2);
    double vertical = ONE_OF(0, 0, 40, 100, 180);
    int length = snprintf(text, size, "range: %g, fov: %g, back_offset: %g, near: %g", range, fov, back, near);
    if (vertical > 0) {
        snprintf(text + length, size - (size_t)length, ", vertical_fov: %g", vertical);
    }
}

TEST(a_cone_called_hidden_is_never_used) {
    uint32_t hidden = 0;
    uint32_t used = 0;
    for (uint32_t round = 0; round < 300; round++) {
        char cones[2][120], fields[400];
        random_cone(cones[0], sizeof cones[0]);
        random_cone(cones[1], sizeof cones[1]);
        snprintf(fields, sizeof fields, "senses: {eyes: {type: sight, cones: [{%s}, {%s, strength: 0.25}]}}", cones[0],
                 cones[1]);
        const wary_profile_def *profile = profile_from(fields);
        bool is_hidden = warns(profile, "hidden_cone", "");
        bool is_used = second_cone_is_ever_used(profile);
        if (is_hidden && is_used) {
            fail_msg("%s", fields);
        }
        hidden += is_hidden;
        used += is_used;
    }
    assert_true(hidden >= 30 && used >= 150);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_stage_is_called_unreachable_exactly_when_it_is),
                                       cmocka_unit_test(a_cone_called_hidden_is_never_used)};
    return cmocka_run_group_tests(tests, NULL, free_profile);
}
