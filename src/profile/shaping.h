// From a test's value to its result: normalised to 0..1, shaped, and stretched over the test's range and factor.
#ifndef WY_SHAPING_H
#define WY_SHAPING_H

#include "profile/profile.h"

// `scale` is wy_unit_scale() of the bounds.
WY_INLINE double wy_test_unit(double value, double low, double scale) {
    double unit = wy_clamp((value - low) * scale, 0, 1);
    // Scores are compared by their ratio, so next to a score of 0 mere rounding would count as a lead. These two snap
    // to the ends without a branch.
    return wy_max(unit * (unit >= 1e-12), unit > 1 - 1e-12);
}

WY_INLINE double wy_shaped(const Test *test, double unit) {
    if (test->is_linear) {
        return unit;
    }
    if (test->def->shape_curve) {
        return wy_curve_at(test->def->shape_curve, unit);
    }
    switch (test->def->shape) {
    case WARY_RESPONSE_INVERSE:
        return 1 - unit;
    case WARY_RESPONSE_SQUARE:
        return unit * unit;
    case WARY_RESPONSE_SQRT:
        return sqrt(unit);
    default:
        return 1;
    }
}

WY_INLINE double wy_result_at(const Test *test, double unit) {
    return test->result_at_0 + test->result_slope * wy_shaped(test, unit);
}

// What a value adds to the score.
WY_INLINE double wy_test_result(const Test *test, double value, double low, double scale) {
    return wy_result_at(test, wy_test_unit(value, low, scale));
}

#endif
