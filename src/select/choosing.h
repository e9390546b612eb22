// The rules by which selectors and places alike filter, pick and switch.
#ifndef WY_CHOOSING_H
#define WY_CHOOSING_H

#include "profile/shaping.h"

// Whether one score is greater than another by more than rounding, which near 0 is no ratio.
static inline bool wy_leads(double score, double other) {
    return score > wy_greatest_equal(other) + 1e-9;
}

static inline bool wy_value_passes(const wary_test_def *def, double value) {
    return value != WARY_UNSET && (def->min == WARY_UNSET || wy_at_least(value, def->min)) &&
           (def->max == WARY_UNSET || !wy_above(value, def->max));
}

typedef struct Scaling {
    double low, scale;
} Scaling;

// How a test normalises, given the least and the greatest value among the candidates.
static inline Scaling wy_scaling_among(const Test *test, double least, double greatest) {
    // A spread that is only rounding would otherwise be stretched over the whole range.
    double low = test->bounds == BOUNDS_RELATIVE ? (wy_above(greatest, least) ? least : greatest) : test->low;
    return (Scaling){low, wy_unit_scale(low, test->bounds == BOUNDS_FIXED ? test->high : wy_max(greatest, low))};
}

// The least score that a pick may choose beside the best; -WY_NEVER for one that goes by rank.
static inline double wy_least_in_pool(int32_t pick, double best) {
    return pick == WARY_PICK_BEST      ? best
           : pick == WARY_PICK_BEST_5  ? best - fabs(best) * 0.05
           : pick == WARY_PICK_BEST_25 ? best - fabs(best) * 0.25
                                       : -WY_NEVER;
}

// How many of the best it may choose, at most.
static inline uint32_t wy_most_in_pool(int32_t pick, uint32_t count) {
    return pick == WARY_PICK_BEST     ? count > 0
           : pick == WARY_PICK_TOP_5  ? (count + 19) / 20
           : pick == WARY_PICK_TOP_25 ? (count + 3) / 4
                                      : count;
}

static inline bool wy_draws_afresh(int32_t pick, int32_t keep) {
    return !keep && pick != WARY_PICK_BEST;
}

// What stands between a challenger and the current choice.
typedef struct Obstacle {
    int32_t verdict; // enum wary_verdict; WARY_VERDICT_BEST if nothing does
    double value, limit;
} Obstacle;

WY_INLINE Obstacle wy_margin_obstacle(double current, double challenger, double delta, double ratio) {
    if (!wy_leads(challenger, current) || !wy_at_least(challenger, current + delta)) {
        return (Obstacle){WARY_VERDICT_DELTA, challenger - current, delta};
    }
    if (current > 0 && !wy_at_least(challenger, current * ratio)) {
        return (Obstacle){WARY_VERDICT_RATIO, challenger / current, ratio};
    }
    return (Obstacle){WARY_VERDICT_BEST, 0, 0};
}

#endif
