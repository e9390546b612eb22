// Each test reads a Reading, which is either what the observer remembers or the truth.
#include "select/tests.h"

#include "profile/shaping.h"

typedef struct Reading {
    Subject *subject;
    const Test *test;
    const Entry *entry; // the named sense's, when reading it
    const Body *actor;  // when reading the truth
} Reading;

WY_INLINE void locate(Subject *subject) {
    const Record *record = subject->record;
    const Entry *entry = wy_locating_entry(subject->mind->profile, record);
    subject->has_position = entry || (record->flags & RECORD_TOLD);
    subject->way = wy_sub(entry ? entry->position : wy_hearsay_of(record)->fix.position, subject->from);
    subject->is_located = true;
}

WY_INLINE bool way_to_target(const Reading *reading, Vec3 *way) {
    Subject *subject = reading->subject;
    if (reading->actor || reading->entry) {
        *way = wy_sub(reading->actor ? reading->actor->position : reading->entry->position, subject->from);
        return reading->actor || (reading->entry->flags & ENTRY_PLACED);
    }
    if (!subject->is_located) {
        locate(subject);
    }
    *way = subject->way;
    return subject->has_position;
}

WY_INLINE double test_distance(const Reading *reading) {
    Vec3 way;
    return way_to_target(reading, &way) ? wy_length(way) : WARY_UNSET;
}

WY_INLINE double test_angle(const Reading *reading) {
    const Mind *mind = reading->subject->mind;
    Vec3 way;
    return way_to_target(reading, &way) ? wy_degrees_between(wy_widen(wy_body(mind->scene, mind->slot)->facing), way)
                                        : WARY_UNSET;
}

WY_INLINE double test_facing(const Reading *reading) {
    const Record *record = reading->subject->record;
    Vec3 way;
    if ((!reading->actor && !(record->parts & PART_MOTION)) || !way_to_target(reading, &way)) {
        return WARY_UNSET;
    }
    Vec3f facing = reading->actor ? reading->actor->facing : wy_motion_of(record)->facing;
    return wy_degrees_between(wy_widen(facing), wy_scale(way, -1));
}

WY_INLINE double test_awareness(const Reading *reading) {
    return wy_meter_at(reading->subject->record, reading->subject->now);
}

WY_INLINE double test_score(const Reading *reading) {
    const Subject *subject = reading->subject;
    const Profile *profile = subject->mind->profile;
    return reading->entry ? wy_entry_score(&profile->senses[reading->test->sense], reading->entry, subject->now)
                          : wy_perception_score(profile, subject->record, subject->now);
}

WY_INLINE double test_age(const Reading *reading) {
    const Subject *subject = reading->subject;
    if (reading->entry) {
        return wy_entry_age(reading->entry, subject->now);
    }
    double age = WY_NEVER;
    WY_EACH_ENTRY(entry, subject->record) {
        age = wy_min(age, wy_entry_age(entry, subject->now));
    }
    return age == WY_NEVER ? WARY_UNSET : age;
}

WY_INLINE double test_damage(const Reading *reading) {
    const Subject *subject = reading->subject;
    const Profile *profile = subject->mind->profile;
    const Record *record = subject->record;
    uint32_t senses = profile->senses_with[TRAIT_HURTS];
    senses &= reading->entry ? 1U << reading->test->sense : senses;
    if (!senses) {
        return WARY_UNSET;
    }
    uint32_t s = wy_lowest_bit(senses);
    // Hits without a source share one sum, which belongs to the records that they made.
    if (!wy_has_actor(record) && !wy_entry(record, s)) {
        return 0;
    }
    return wy_damage_sum(subject->mind, &profile->senses[s], wy_has_actor(record) ? record->target : 0, subject->now);
}

WY_INLINE double test_attribute(const Reading *reading) {
    const Record *record = reading->subject->record;
    if (reading->test->reads_perceived && !reading->actor) {
        return wy_perceived_value(record, reading->test->attribute);
    }
    return wy_has_actor(record) ? wy_attribute_value(reading->subject->mind->scene, wy_id_slot(record->target),
                                                     reading->test->attribute, reading->test->function)
                                : WARY_UNSET;
}

static double own_attribute(const Mind *mind, wary_name name) {
    return wy_attribute_value(mind->scene, mind->slot, name,
                              wy_function_find(&mind->scene->registry, FUNCTION_ATTRIBUTE, name));
}

WY_INLINE double test_need(const Reading *reading) {
    const Record *record = reading->subject->record;
    const Traits *item =
        wy_has_actor(record) ? wy_traits(reading->subject->mind->scene, wy_id_slot(record->target)) : NULL;
    if (!item || !item->gives) {
        return WARY_UNSET;
    }
    double have = own_attribute(reading->subject->mind, item->gives);
    double most = own_attribute(reading->subject->mind, item->gives_max);
    return have != WARY_UNSET && most > 0 ? wy_usable(1 - have / most) : WARY_UNSET;
}

WY_INLINE double test_registered(const Reading *reading) {
    const Scene *scene = reading->subject->mind->scene;
    const Function *function = reading->test->function;
    return wy_usable(function->call.test(function->context, scene->world,
                                         wy_actor_id(scene, reading->subject->mind->slot),
                                         reading->subject->record->target));
}

WY_INLINE double value_of(const Reading *reading) {
    switch (reading->test->kind) {
    case TEST_DISTANCE:
        return test_distance(reading);
    case TEST_ANGLE:
        return test_angle(reading);
    case TEST_FACING:
        return test_facing(reading);
    case TEST_AWARENESS:
        return test_awareness(reading);
    case TEST_SCORE:
        return test_score(reading);
    case TEST_AGE:
        return test_age(reading);
    case TEST_DAMAGE:
        return test_damage(reading);
    case TEST_ATTRIBUTE:
        return test_attribute(reading);
    case TEST_NEED:
        return test_need(reading);
    case TEST_MISSING:
        return (reading->subject->record->marks & MARK_MISSING) != 0;
    case TEST_REGISTERED:
        return test_registered(reading);
    }
    return WARY_UNSET;
}

// It leaves the test's own entry, if it names a sense, in the reading.
WY_INLINE double remembered_value(Reading *reading) {
    const Test *test = reading->test;
    if (WY_RARELY(test->sense != NO_SENSE)) {
        reading->entry = wy_entry_with(reading->subject->record, (uint32_t)test->sense, ENTRY_HELD);
    }
    return test->sense == NO_SENSE || reading->entry ? value_of(reading) : WARY_UNSET;
}

WY_OUT_OF_LINE double true_value(const Mind *mind, const Record *record, double now, const Test *test) {
    Subject subject = wy_subject(mind, record, now);
    if (!wy_has_actor(record)) {
        return WARY_UNSET;
    }
    const Body *actor = wy_body(mind->scene, wy_id_slot(record->target));
    return value_of(&(Reading){.subject = &subject, .test = test, .actor = actor});
}

WY_INLINE double test_value(Subject *subject, const Test *test) {
    double value = test->reads_memory ? remembered_value(&(Reading){.subject = subject, .test = test}) : WARY_UNSET;
    return WY_RARELY(test->reads_truth) && value == WARY_UNSET
               ? true_value(subject->mind, subject->record, subject->now, test)
               : value;
}

double wy_test_value(Subject *subject, const Test *test) {
    return test_value(subject, test);
}

double wy_sum_results(const Mind *mind, const Selector *selector, const Record *record, double now) {
    Subject subject = wy_subject(mind, record, now);
    double sum = 0;
    for (const Test *test = selector->tests, *end = test + selector->test_count; test < end; test++) {
        double value = test->scores ? test_value(&subject, test) : WARY_UNSET;
        sum += value == WARY_UNSET ? 0 : wy_test_result(test, value, test->low, test->unit_scale);
    }
    return sum;
}

// The values that a test could have. Without data, both are WARY_UNSET.
typedef struct ValueRange {
    double least, most;
    bool may_be_unset;
} ValueRange;

// Its ends are finite, so that a scale of 0 makes them 0.
static const ValueRange ANY_VALUE = {-DBL_MAX, DBL_MAX, true};

WY_INLINE ValueRange between(double a, double b) {
    return (ValueRange){wy_min(a, b), wy_max(a, b), false};
}

// Seen from a target that is d away, a move of r turns the observer by at most asin(r / d), which is under 90 r / d.
WY_INLINE ValueRange range_of_facing(const Reading *reading, double value, double radius) {
    double distance = test_distance(reading);
    double turn = distance > radius ? 90 * radius / distance + 1e-6 : 181;
    return between(value - turn, value + turn);
}

// The values that a test can reach from its present one, read from memory. ANY_VALUE is always right.
WY_INLINE ValueRange range_from(const Reading *reading, double value, const Leeway *leeway) {
    const Subject *subject = reading->subject;
    switch (reading->test->kind) {
    case TEST_DISTANCE:
        return between(value - leeway->radius, value + leeway->radius);
    case TEST_FACING:
        return range_of_facing(reading, value, leeway->radius);
    case TEST_AWARENESS:
        return between(value, wy_meter_at(subject->record, leeway->until));
    case TEST_SCORE:
        return wy_score_is_moving(subject->mind->profile, subject->record, subject->now) ? ANY_VALUE
                                                                                         : between(value, value);
    case TEST_AGE:
        return between(value, value + (leeway->until - subject->now) + WY_INSTANT);
    case TEST_DAMAGE: // hits leave the window as time passes
        return between(0, value);
    case TEST_ATTRIBUTE: // whatever changes an attribute tells the selectors
    case TEST_NEED:
    case TEST_MISSING:
        return between(value, value);
    default:
        return ANY_VALUE;
    }
}

WY_INLINE ValueRange test_range(Subject *subject, const Test *test, const Leeway *leeway) {
    Reading reading = {.subject = subject, .test = test};
    double value = test->reads_memory ? remembered_value(&reading) : WARY_UNSET;
    if (value == WARY_UNSET) {
        return test->reads_truth ? ANY_VALUE : (ValueRange){WARY_UNSET, WARY_UNSET, true};
    }
    return range_from(&reading, value, leeway);
}

// Every shape is at its most at one end of the range, or at a key of its curve.
WY_INLINE double most_result(const Test *test, ValueRange range) {
    if (range.most == WARY_UNSET) {
        return 0;
    }
    const wary_curve_def *curve = test->def->shape_curve;
    double value = test->grows_with_value ? range.most : range.least;
    double most = wy_test_result(test, value, test->low, test->unit_scale);
    if (curve) {
        double first = wy_test_unit(range.least, test->low, test->unit_scale);
        double last = wy_test_unit(range.most, test->low, test->unit_scale);
        most = wy_max(wy_result_at(test, first), wy_result_at(test, last));
        for (uint32_t key = 0; key < curve->key_count; key++) {
            double unit = wy_clamp(curve->keys[2 * key], wy_min(first, last), wy_max(first, last));
            most = wy_max(most, wy_result_at(test, unit));
        }
    }
    return range.may_be_unset ? wy_max(most, 0) : most;
}

WY_INLINE bool may_pass(const wary_test_def *def, ValueRange range) {
    return range.most != WARY_UNSET && (def->min == WARY_UNSET || wy_at_least(range.most, def->min)) &&
           (def->max == WARY_UNSET || !wy_above(range.least, def->max));
}

double wy_most_results(const Mind *mind, const Selector *selector, const Record *record, double now,
                       const Leeway *leeway) {
    Subject subject = {.mind = mind, .record = record, .now = now, .from = wy_widen(leeway->center)};
    double most = 0;
    bool any_passes = false, all_pass = true;
    for (const Test *test = selector->tests, *end = test + selector->test_count; test < end; test++) {
        ValueRange range = test_range(&subject, test, leeway);
        most += test->scores ? most_result(test, range) : 0;
        if (test->filters) {
            any_passes |= may_pass(test->def, range);
            all_pass &= may_pass(test->def, range);
        }
    }
    bool needs_any = selector->has_filters && selector->def.filter_mode == WARY_FILTER_ANY;
    return (needs_any ? any_passes : all_pass) ? most : -WY_NEVER;
}
