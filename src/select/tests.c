// Each test reads a Reading, which is either what the observer remembers or the truth.
#include "select/tests.h"

static const double ROUNDING = 1e-12;

typedef struct Reading {
    Subject *subject;
    const Test *test;
    const Entry *entry; // the named sense's, when reading it
    const Body *actor;  // when reading the truth
} Reading;

static void locate(Subject *subject) {
    Fix fix;
    subject->has_position = wy_record_fix(subject->mind->profile, subject->record, &fix);
    subject->way = wy_sub(fix.position, subject->from);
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

static double test_distance(const Reading *reading) {
    Vec3 way;
    return way_to_target(reading, &way) ? wy_length(way) : WARY_UNSET;
}

static double test_angle(const Reading *reading) {
    const Mind *mind = reading->subject->mind;
    Vec3 way;
    return way_to_target(reading, &way) ? wy_degrees_between(wy_widen(wy_body(mind->scene, mind->slot)->facing), way)
                                        : WARY_UNSET;
}

static double test_facing(const Reading *reading) {
    const Record *record = reading->subject->record;
    Vec3 way;
    if ((!reading->actor && !(record->parts & PART_MOTION)) || !way_to_target(reading, &way)) {
        return WARY_UNSET;
    }
    Vec3f facing = reading->actor ? reading->actor->facing : wy_motion_of(record)->facing;
    return wy_degrees_between(wy_widen(facing), wy_scale(way, -1));
}

static double test_awareness(const Reading *reading) {
    return wy_meter_at(reading->subject->record, reading->subject->now);
}

static double test_score(const Reading *reading) {
    const Subject *subject = reading->subject;
    const Profile *profile = subject->mind->profile;
    return reading->entry ? wy_entry_score(&profile->senses[reading->test->sense], reading->entry, subject->now)
                          : wy_perception_score(profile, subject->record, subject->now);
}

static double test_age(const Reading *reading) {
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

static double test_damage(const Reading *reading) {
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

static double usable(double value) {
    return fabs(value) <= FAR_OFF ? value : WARY_UNSET;
}

static double attribute_of(const Scene *scene, uint32_t slot, wary_name name, const Function *function) {
    const Attribute *stored = wy_attribute_of(scene->actors, slot, name);
    if (stored || !function || !function->registered) {
        return stored ? stored->value : WARY_UNSET;
    }
    return usable(function->call.attribute(function->context, scene->world, wy_actor_id(scene, slot)));
}

static double test_attribute(const Reading *reading) {
    const Record *record = reading->subject->record;
    return wy_has_actor(record) ? attribute_of(reading->subject->mind->scene, wy_id_slot(record->target),
                                               reading->test->attribute, reading->test->function)
                                : WARY_UNSET;
}

static double own_attribute(const Mind *mind, wary_name name) {
    return attribute_of(mind->scene, mind->slot, name,
                        wy_function_find(&mind->scene->registry, FUNCTION_ATTRIBUTE, name));
}

static double test_need(const Reading *reading) {
    const Record *record = reading->subject->record;
    const Traits *item =
        wy_has_actor(record) ? wy_traits(reading->subject->mind->scene, wy_id_slot(record->target)) : NULL;
    if (!item || !item->gives) {
        return WARY_UNSET;
    }
    double have = own_attribute(reading->subject->mind, item->gives);
    double most = own_attribute(reading->subject->mind, item->gives_max);
    return have != WARY_UNSET && most > 0 ? usable(1 - have / most) : WARY_UNSET;
}

static double test_registered(const Reading *reading) {
    const Scene *scene = reading->subject->mind->scene;
    const Function *function = reading->test->function;
    return usable(function->call.test(function->context, scene->world, wy_actor_id(scene, reading->subject->mind->slot),
                                      reading->subject->record->target));
}

// What can change in a step that leaves a record as it is: the time, and the observer's position and facing.
typedef struct Leeway {
    double until, radius;
} Leeway;

static const ValueRange ANY_VALUE = {-WY_NEVER, WY_NEVER, true};

static ValueRange between(double a, double b) {
    return (ValueRange){wy_min(a, b), wy_max(a, b), false};
}

static ValueRange range_of_distance(const Reading *reading, double value, Leeway leeway) {
    (void)reading;
    return between(value - leeway.radius, value + leeway.radius);
}

// Seen from a target that is d away, a move of r turns the observer by at most asin(r / d), which is under 90 r / d.
static ValueRange range_of_facing(const Reading *reading, double value, Leeway leeway) {
    double distance = test_distance(reading);
    double turn = distance > leeway.radius ? 90 * leeway.radius / distance + 1e-6 : 181;
    return between(value - turn, value + turn);
}

static ValueRange range_of_awareness(const Reading *reading, double value, Leeway leeway) {
    return between(value, wy_meter_at(reading->subject->record, leeway.until));
}

static ValueRange range_of_score(const Reading *reading, double value, Leeway leeway) {
    (void)leeway;
    const Subject *subject = reading->subject;
    return wy_score_is_moving(subject->mind->profile, subject->record, subject->now) ? ANY_VALUE
                                                                                     : between(value, value);
}

static ValueRange range_of_age(const Reading *reading, double value, Leeway leeway) {
    return between(value, value + (leeway.until - reading->subject->now) + WY_INSTANT);
}

// Hits leave the window as time passes.
static ValueRange range_of_damage(const Reading *reading, double value, Leeway leeway) {
    (void)reading;
    (void)leeway;
    return between(0, value);
}

// Whatever changes an attribute tells the selectors.
static ValueRange range_of_attribute(const Reading *reading, double value, Leeway leeway) {
    (void)reading;
    (void)leeway;
    return between(value, value);
}

typedef struct TestRow {
    double (*value)(const Reading *reading);
    // The values that it can reach from its present one, read from memory. NULL, for any value, is always right.
    ValueRange (*range)(const Reading *reading, double value, Leeway leeway);
} TestRow;

static const TestRow TESTS[] = {
    [TEST_DISTANCE] = {test_distance, range_of_distance}, [TEST_ANGLE] = {test_angle, NULL},
    [TEST_FACING] = {test_facing, range_of_facing},       [TEST_AWARENESS] = {test_awareness, range_of_awareness},
    [TEST_SCORE] = {test_score, range_of_score},          [TEST_AGE] = {test_age, range_of_age},
    [TEST_DAMAGE] = {test_damage, range_of_damage},       [TEST_ATTRIBUTE] = {test_attribute, range_of_attribute},
    [TEST_NEED] = {test_need, range_of_attribute},        [TEST_REGISTERED] = {test_registered, NULL},
};

// It leaves the test's own entry, if it names a sense, in the reading.
WY_INLINE double remembered_value(Reading *reading) {
    const Test *test = reading->test;
    if (test->sense != NO_SENSE) {
        reading->entry = wy_entry_with(reading->subject->record, (uint32_t)test->sense, ENTRY_HELD);
    }
    return test->sense == NO_SENSE || reading->entry ? TESTS[test->kind].value(reading) : WARY_UNSET;
}

double wy_test_value(Subject *subject, const Test *test) {
    Reading reading = {.subject = subject, .test = test};
    if (test->def->data == WARY_DATA_MEMORY) {
        double value = remembered_value(&reading);
        if (value != WARY_UNSET || !test->def->fallback) {
            return value;
        }
    }
    if (!wy_has_actor(subject->record)) {
        return WARY_UNSET;
    }
    reading.entry = NULL;
    reading.actor = wy_body(subject->mind->scene, wy_id_slot(subject->record->target));
    return TESTS[test->kind].value(&reading);
}

ValueRange wy_test_range(Subject *subject, const Test *test, double until, double radius) {
    if (test->def->data != WARY_DATA_MEMORY || !TESTS[test->kind].range) {
        return ANY_VALUE;
    }
    Reading reading = {.subject = subject, .test = test};
    double value = remembered_value(&reading);
    if (value == WARY_UNSET) {
        return test->def->fallback ? ANY_VALUE : (ValueRange){WARY_UNSET, WARY_UNSET, true};
    }
    return TESTS[test->kind].range(&reading, value, (Leeway){until, radius});
}

WY_INLINE double shaped(const wary_test_def *def, double unit) {
    if (def->shape_curve) {
        return wy_curve_at(def->shape_curve, unit);
    }
    switch (def->shape) {
    case WARY_RESPONSE_INVERSE:
        return 1 - unit;
    case WARY_RESPONSE_SQUARE:
        return unit * unit;
    case WARY_RESPONSE_SQRT:
        return sqrt(unit);
    case WARY_RESPONSE_CONSTANT:
        return 1;
    default:
        return unit;
    }
}

WY_INLINE double unit_of(double value, double low, double high) {
    double unit = high == low ? 0 : (value - low) / (high - low);
    // Scores are compared by their ratio, so next to a score of 0 mere rounding would count as a lead.
    return unit < ROUNDING ? 0 : unit > 1 - ROUNDING ? 1 : unit;
}

WY_INLINE double result_at(const wary_test_def *def, double unit) {
    double part = (def->range[1] - def->range[0]) * shaped(def, unit);
    return fabs(def->factor) * (def->factor >= 0 ? def->range[0] + part : def->range[1] - part);
}

double wy_test_result(const Test *test, double value, double low, double high) {
    return result_at(test->def, unit_of(value, low, high));
}

// Every shape is at its most at one end of the range, or at a key of its curve.
double wy_most_result(const Test *test, ValueRange range) {
    if (range.most == WARY_UNSET) {
        return 0;
    }
    const wary_test_def *def = test->def;
    double first = unit_of(range.least, test->low, test->high);
    double last = unit_of(range.most, test->low, test->high);
    double most = wy_max(result_at(def, first), result_at(def, last));
    for (uint32_t key = 0; def->shape_curve && key < def->shape_curve->key_count; key++) {
        most = wy_max(
            most, result_at(def, wy_clamp(def->shape_curve->keys[2 * key], wy_min(first, last), wy_max(first, last))));
    }
    return range.may_be_unset ? wy_max(most, 0) : most;
}
