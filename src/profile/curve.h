// Curves. A missing curve is 1 everywhere.
#ifndef WY_CURVE_H
#define WY_CURVE_H

#include "base/maths.h"
#include "wary/profile.h"

// How many keys lie at or before x. One that is an instant ahead counts, so a step is never late by a rounding.
static inline uint32_t wy_keys_reached(const wary_curve_def *curve, double x) {
    uint32_t count = 0;
    while (count < curve->key_count && wy_reached(curve->keys[2 * count], x)) {
        count++;
    }
    return count;
}

static inline double wy_curve_at(const wary_curve_def *curve, double x) {
    if (!curve) {
        return 1;
    }
    const double *last = curve->keys + 2 * (curve->key_count - 1);
    if (wy_reached(last[0], x)) {
        return last[1];
    }
    uint32_t reached = wy_keys_reached(curve, x);
    if (reached == 0) {
        return curve->keys[1];
    }
    const double *left = curve->keys + 2 * (reached - 1);
    if (curve->interpolation == WARY_CURVE_STEP) {
        return left[1];
    }
    double along = wy_max((x - left[0]) / (left[2] - left[0]), 0);
    if (curve->interpolation == WARY_CURVE_SMOOTH) {
        along = along * along * (3 - 2 * along);
    }
    return left[1] + (left[3] - left[1]) * along;
}

// Whether the curve changes anywhere past x.
static inline bool wy_curve_is_moving(const wary_curve_def *curve, double x) {
    return curve && !wy_reached(curve->keys[2 * (curve->key_count - 1)], x);
}

#endif
