// Usage: test_ground_accuracy [FOLDER]
// The ground against exact answers on floor plans; or with the folder of real levels, against Detour on those.
#include "ground/accuracy.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>

#include <cmocka.h>

static void floor_plans_at_any_angle_neither_leak_nor_shut(void **state) {
    (void)state;
    PlanAccuracy found = measure_plans(60, 40);
    assert_true(found.sealed_pairs > 100 && found.doorways > 2000 && found.sound.count > 1000);
    assert_int_equal(found.leaks, 0);
    assert_int_equal(found.shut_doorways, 0);
    assert_int_equal(found.missed, 0);
    assert_int_equal(found.through_walls, 0);
    assert_true(found.sound.least > 1 - 1e-4 && found.walking.least > 1 - 1e-4);
    assert_true(found.sound.median <= 1.01 && found.sound.ninety_fifth <= 1.03);
}

static void a_real_level_is_walked_as_detour_walks_it(void **state) {
    const Soup *level = *state;
    DetourAgreement found;
    if (!measure_against_detour(level, 2000, &found)) {
        puts("SKIPPED: the ground against Detour, which needs librecast-dev and g++ (install with apt-get)");
        return;
    }
    printf("%u of %u agree; %u distances: 5th percentile %.3f, median %.3f, 95th %.3f\n", found.agreeing, found.pairs,
           found.distance.count, found.distance.fifth, found.distance.median, found.distance.ninety_fifth);
    assert_true(found.agreeing >= 0.98 * found.pairs && found.distance.count > 50);
    assert_true(found.distance.median >= 1 / 1.05 && found.distance.median <= 1.05 &&
                found.distance.ninety_fifth <= 1.10);
}

static void a_real_level_takes_at_most_20_bytes_a_node(void **state) {
    wary_world *world;
    wary_ground_usage usage;
    assert_int_equal(wary_world_create(NULL, &world, NULL, 0), WARY_OK);
    assert_int_equal(soup_place_soundproof(*state, world), WARY_OK);
    assert_int_equal(wary_ground_build(world, NULL, NULL), WARY_OK);
    assert_int_equal(wary_ground_usage_get(world, &usage, sizeof usage), WARY_OK);
    assert_true(usage.nodes > 10000 && usage.bytes <= 20 * usage.nodes);
    wary_world_destroy(world);
}

static int test_level(const char *folder, const char *file) {
    char path[1024];
    snprintf(path, sizeof path, "%s/%s", folder, file);
    Soup level = {0};
    if (!soup_read(&level, path)) {
        printf("SKIPPED: the ground on %s, which is absent\n", path);
        return 0;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(a_real_level_is_walked_as_detour_walks_it, &level),
        cmocka_unit_test_prestate(a_real_level_takes_at_most_20_bytes_a_node, &level),
    };
    int failed = cmocka_run_group_tests_name(file, tests, NULL, NULL);
    soup_free(&level);
    return failed;
}

int main(int argc, char **argv) {
    if (argc > 1) {
        return test_level(argv[1], "recast/dungeon.obj") + test_level(argv[1], "recast/nav_test.obj") +
               test_level(argv[1], "recast/undulating.obj") + test_level(argv[1], "zdm2/zdm2.glb");
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(floor_plans_at_any_angle_neither_leak_nor_shut)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
