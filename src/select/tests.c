// The selector tests. Each reads a Knowledge, which is either what the observer remembers or the truth.
#include "select/rank.h"

static const double ROUNDING = 1e-12;

typedef struct Knowledge {
    const Mind *mind;
    const Test *test;
    const Record *record;
    const Entry *entry; // the named sense's, when reading it
    const Body *actor;  // when reading the truth
    double now;
} Knowledge;

static const Body *own_body(const Knowledge *knowledge) {
    return wy_body(knowledge->mind->scene, knowledge->mind->slot);
}

static bool way_to_target(const Knowledge *knowledge, Vec3 *way) {
    Fix fix;
    bool known = true;
    if (knowledge->actor) {
        fix.position = knowledge->actor->position;
    } else if (knowledge->entry) {
        fix.position = knowledge->entry->position;
        known = knowledge->entry->flags & ENTRY_PLACED;
    } else {
        known = wy_record_fix(knowledge->mind->profile, knowledge->record, &fix);
    }
    *way = wy_sub(fix.position, own_body(knowledge)->position);
    return known;
}

static double test_distance(const Knowledge *knowledge) {
    Vec3 way;
    return way_to_target(knowledge, &way) ? wy_length(way) : WARY_UNSET;
}

static double test_angle(const Knowledge *knowledge) {
    Vec3 way;
    return way_to_target(knowledge, &way) ? wy_degrees_between(wy_widen(own_body(knowledge)->facing), way) : WARY_UNSET;
}

static double test_facing(const Knowledge *knowledge) {
    Vec3 way;
    if (!way_to_target(knowledge, &way) || (!knowledge->actor && !(knowledge->record->flags & RECORD_SEEN))) {
        return WARY_UNSET;
    }
    Vec3f facing = knowledge->actor ? knowledge->actor->facing : knowledge->record->facing;
    return wy_degrees_between(wy_widen(facing), wy_scale(way, -1));
}

static double test_awareness(const Knowledge *knowledge) {
    return wy_meter_at(knowledge->record, knowledge->now);
}

static double test_score(const Knowledge *knowledge) {
    const Profile *profile = knowledge->mind->profile;
    return knowledge->entry ? wy_entry_score(&profile->senses[knowledge->test->sense], knowledge->entry, knowledge->now)
                            : wy_perception_score(profile, knowledge->record, knowledge->now);
}

static double test_age(const Knowledge *knowledge) {
    if (knowledge->entry) {
        return wy_entry_age(knowledge->entry, knowledge->now);
    }
    double age = WY_NEVER;
    for (uint32_t used = wy_entries_with(knowledge->mind->profile, knowledge->record, ENTRY_USED); used;
         used &= used - 1) {
        age = wy_min(age, wy_entry_age(&knowledge->record->entries[wy_lowest_bit(used)], knowledge->now));
    }
    return age == WY_NEVER ? WARY_UNSET : age;
}

static double test_damage(const Knowledge *knowledge) {
    const Profile *profile = knowledge->mind->profile;
    const Record *record = knowledge->record;
    uint32_t senses = profile->senses_of_type[WARY_SENSE_DAMAGE];
    senses &= knowledge->entry ? 1U << knowledge->test->sense : senses;
    if (!senses) {
        return WARY_UNSET;
    }
    uint32_t s = wy_lowest_bit(senses);
    // Hits without a source share one sum, which belongs to the records that they made.
    if (!wy_has_actor(record) && !(record->entries[s].flags & ENTRY_USED)) {
        return 0;
    }
    return wy_damage_sum(knowledge->mind, &profile->senses[s], wy_has_actor(record) ? record->target : 0,
                         knowledge->now);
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

static double test_attribute(const Knowledge *knowledge) {
    const Record *record = knowledge->record;
    return wy_has_actor(record) ? attribute_of(knowledge->mind->scene, wy_id_slot(record->target),
                                               knowledge->test->attribute, knowledge->test->function)
                                : WARY_UNSET;
}

static double own_attribute(const Mind *mind, wary_name name) {
    return attribute_of(mind->scene, mind->slot, name,
                        wy_function_find(&mind->scene->registry, FUNCTION_ATTRIBUTE, name));
}

static double test_need(const Knowledge *knowledge) {
    const Record *record = knowledge->record;
    const Traits *item = wy_has_actor(record) ? wy_traits(knowledge->mind->scene, wy_id_slot(record->target)) : NULL;
    if (!item || !item->gives) {
        return WARY_UNSET;
    }
    double have = own_attribute(knowledge->mind, item->gives);
    double most = own_attribute(knowledge->mind, item->gives_max);
    return have != WARY_UNSET && most > 0 ? usable(1 - have / most) : WARY_UNSET;
}

static double test_registered(const Knowledge *knowledge) {
    const Scene *scene = knowledge->mind->scene;
    const Function *function = knowledge->test->function;
    return usable(function->call.test(function->context, scene->world, wy_actor_id(scene, knowledge->mind->slot),
                                      knowledge->record->target));
}

static double (*const TESTS[])(const Knowledge *) = {
    [TEST_DISTANCE] = test_distance,    [TEST_ANGLE] = test_angle,         [TEST_FACING] = test_facing,
    [TEST_AWARENESS] = test_awareness,  [TEST_SCORE] = test_score,         [TEST_AGE] = test_age,
    [TEST_DAMAGE] = test_damage,        [TEST_ATTRIBUTE] = test_attribute, [TEST_NEED] = test_need,
    [TEST_REGISTERED] = test_registered};

double wy_test_value(const Mind *mind, const Test *test, const Record *record, double now) {
    Knowledge knowledge = {.mind = mind, .test = test, .record = record, .now = now};
    if (test->def->data == WARY_DATA_MEMORY) {
        knowledge.entry = test->sense == NO_SENSE ? NULL : &record->entries[test->sense];
        bool remembered = test->sense == NO_SENSE || (record->entries[test->sense].flags & ENTRY_HELD);
        double value = remembered ? TESTS[test->kind](&knowledge) : WARY_UNSET;
        if (value != WARY_UNSET || !test->def->fallback) {
            return value;
        }
    }
    if (!wy_has_actor(record)) {
        return WARY_UNSET;
    }
    knowledge.entry = NULL;
    knowledge.actor = wy_body(mind->scene, wy_id_slot(record->target));
    return TESTS[test->kind](&knowledge);
}

static double shaped(const wary_test_def *def, double unit) {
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

double wy_test_result(const Test *test, double value, double low, double high) {
    const wary_test_def *def = test->def;
    double unit = high == low ? 0 : (value - low) / (high - low);
    // Scores are compared by their ratio, so next to a score of 0 mere rounding would count as a lead.
    unit = unit < ROUNDING ? 0 : unit > 1 - ROUNDING ? 1 : unit;
    double part = (def->range[1] - def->range[0]) * shaped(def, unit);
    return fabs(def->factor) * (def->factor >= 0 ? def->range[0] + part : def->range[1] - part);
}
