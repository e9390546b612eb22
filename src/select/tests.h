// The selector tests: what each reads of a candidate, and what that adds to its score.
#ifndef WY_TESTS_H
#define WY_TESTS_H

#include "mind/mind.h"

// A record under test. It keeps what several tests share.
typedef struct Subject {
    const Mind *mind;
    const Record *record;
    double now;
    Vec3 from; // the observer's position
    // The way to where the target is remembered, once a test has asked for it.
    bool is_located, has_position;
    Vec3 way;
} Subject;

static inline Subject wy_subject(const Mind *mind, const Record *record, double now) {
    return (Subject){.mind = mind, .record = record, .now = now, .from = wy_body(mind->scene, mind->slot)->position};
}

// A test's value, or WARY_UNSET without data.
double wy_test_value(Subject *subject, const Test *test);

// What a value, between the bounds `low` and `high`, adds to the score.
double wy_test_result(const Test *test, double value, double low, double high);

// The values that a test could have. Without data, both are WARY_UNSET.
typedef struct ValueRange {
    double least, most;
    bool may_be_unset;
} ValueRange;

// Those up to `until`, while the record does not change and the observer stays within `radius` of the subject's `from`.
ValueRange wy_test_range(Subject *subject, const Test *test, double until, double radius);

// The most that any of them adds to the score, for a test with fixed bounds.
double wy_most_result(const Test *test, ValueRange range);

#endif
