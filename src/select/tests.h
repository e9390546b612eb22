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

// What a record's tests add up to, for a selector whose tests have fixed bounds.
double wy_sum_results(const Mind *mind, const Selector *selector, const Record *record, double now);

// What can change while a record stays as it is: the time, up to `until`, and the observer's facing and position,
// within `radius` of `center`.
typedef struct Leeway {
    double until;
    Vec3f center;
    float radius;
} Leeway;

// The most that they can add up to meanwhile; -WY_NEVER if a test is sure to reject the record.
double wy_most_results(const Mind *mind, const Selector *selector, const Record *record, double now,
                       const Leeway *leeway);

#endif
