// wary's own arctangent, against the C library's.
#include "base/maths.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

static void an_angle_is_right_to_the_last_few_bits(void **state) {
    (void)state;
    double degrees_per_radian = 45 / atan(1);
    for (uint64_t i = 0; i < 100000; i++) {
        double y = wy_random(wy_hash(i, 1)), x = 2 * wy_random(wy_hash(i, 2)) - 1;
        y *= i % 3 == 0 ? 1e-6 : 1;
        double expected = atan2(y, x) * degrees_per_radian;
        assert_true(fabs(wy_angle_degrees(y, x) - expected) <= 1e-14 * expected);
    }
}

static void the_angles_that_designers_type_are_exact(void **state) {
    (void)state;
    static const double CASES[][3] = {{0, 0, 0}, {0, 2, 0}, {2, 2, 45}, {2, 0, 90}, {2, -2, 135}, {0, -2, 180}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        assert_true(wy_angle_degrees(CASES[i][0], CASES[i][1]) == CASES[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_angle_is_right_to_the_last_few_bits),
        cmocka_unit_test(the_angles_that_designers_type_are_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
