// The rules of a profile that span several fields or defs.
#include "profile/def.h"
#include "profile/profile.h"

typedef struct Validator {
    const Registry *registry; // may be NULL
    wary_problem *problem;
    const char *
        names[WARY_MAX_SENSES + WARY_MAX_SELECTORS + WARY_MAX_PLACES]; // the senses so far, then selectors, then places
    uint32_t sense_count, selector_count;
    uint32_t name_count;
    const char *perceived[WARY_MAX_PERCEIVED_ATTRIBUTES + 1]; // the attributes that tests remember; ends with NULL
} Validator;

static bool has_name(const Validator *validator, uint32_t count, const char *name) {
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(validator->names[i], name) == 0) {
            return true;
        }
    }
    return false;
}

static bool claim_name(Validator *validator, const DefPath *path, const char *name) {
    if (has_name(validator, validator->name_count, name)) {
        return wy_problem(validator->problem, path, "name", "is \"%s\", which another sense%s has", name,
                          strcmp(path->field, "places") == 0 ? ", selector or place" : " or selector");
    }
    validator->names[validator->name_count++] = name;
    return true;
}

static bool names_a_sense(const Validator *validator, const DefPath *path, const char *field, const char *name) {
    if (!name || has_name(validator, validator->sense_count, name)) {
        return true;
    }
    char senses[WARY_MESSAGE_BYTES / 2];
    Text text = wy_text(senses, sizeof senses);
    for (uint32_t i = 0; i < validator->sense_count; i++) {
        wy_write(&text, "%s%s", i ? ", " : "", validator->names[i]);
    }
    return wy_problem(validator->problem, path, field, "is \"%s\", but the profile's senses are: %s", name,
                      validator->sense_count ? senses : "(none)");
}

static bool names_a_function(const Validator *validator, const DefPath *path, const char *field, FunctionKind kind,
                             const char *const *built_in, const char *name) {
    if (!name || !validator->registry || wy_word_index(built_in, name) >= 0 ||
        wy_function_is_registered(validator->registry, kind, name)) {
        return true;
    }
    char words[WARY_MESSAGE_BYTES / 2];
    Text text = wy_text(words, sizeof words);
    for (const char *const *word = built_in; word && *word; word++) {
        wy_write(&text, "%s%s", text.length ? ", " : ", nor one of: ", *word);
    }
    return wy_problem(validator->problem, path, field, "is \"%s\", which is not a registered function%s", name, words);
}

static bool has_one_period(const Validator *validator, const DefPath *path, double interval, int32_t every) {
    return interval == 0 || every == 1 ||
           wy_problem(validator->problem, path, "every", "cannot be used with interval; keep one of them");
}

static bool check_tag_weights(const Validator *validator, const DefPath *path, const wary_sense_def *sense) {
    for (uint32_t i = 0; !wy_type_has(sense->type, TRAIT_LOOKS) && i < sense->tag_weight_count; i++) {
        const wary_attribute *weight = &sense->tag_weights[i];
        if (weight->value < 0 || weight->value > BIG) {
            return wy_problem(validator->problem, path, "tag_weights", "gives \"%s\" %g, but it must be from 0 to %g",
                              weight->name, weight->value, BIG);
        }
        for (const wary_attribute *earlier = sense->tag_weights; earlier < weight; earlier++) {
            if (strcmp(earlier->name, weight->name) == 0) {
                return wy_problem(validator->problem, path, "tag_weights", "has \"%s\" twice", weight->name);
            }
        }
    }
    return true;
}

static bool check_sense(Validator *validator, const DefPath *path, const wary_sense_def *sense) {
    if (!claim_name(validator, path, sense->name) || !check_tag_weights(validator, path, sense)) {
        return false;
    }
    validator->sense_count++;
    if (!sense->normalize && sense->normalize_range[0] == sense->normalize_range[1]) {
        return wy_problem(validator->problem, path, "normalize", "has both ends at %g, but they must differ",
                          sense->normalize_range[0]);
    }
    const char *function = wy_type_has(sense->type, TRAIT_HOSTED) ? sense->function : NULL;
    return has_one_period(validator, path, sense->interval, sense->every) &&
           names_a_function(validator, path, "normalize", FUNCTION_NORMALIZER, WORDS("binary"), sense->normalize) &&
           names_a_function(validator, path, "function", FUNCTION_SENSE, NULL, function);
}

static bool check_curve(const Validator *validator, const DefPath *path, const wary_curve_def *curve) {
    bool multiplies_a_score = strcmp(path->field, "shape") != 0;
    for (uint32_t i = 0; multiplies_a_score && i < curve->key_count; i++) {
        if (curve->keys[2 * i + 1] < 0) {
            return wy_problem(validator->problem, path, "keys", "has a y of %g, but it must be at least 0",
                              curve->keys[2 * i + 1]);
        }
    }
    return true;
}

static bool check_awareness(const Validator *validator, const DefPath *path, const wary_awareness_def *awareness) {
    return (awareness->suspicious < awareness->alerted && awareness->alerted < awareness->aware) ||
           wy_problem(validator->problem, path, "thresholds",
                      "must rise, but they are suspicious %g, alerted %g and aware %g", awareness->suspicious,
                      awareness->alerted, awareness->aware);
}

static bool check_selector(Validator *validator, const DefPath *path, const wary_selector_def *selector) {
    validator->selector_count++;
    bool sound = claim_name(validator, path, selector->name) &&
                 has_one_period(validator, path, selector->interval, selector->every);
    for (uint32_t i = 0; sound && i < selector->sensed_by_count; i++) {
        sound = names_a_sense(validator, path, "sensed_by", selector->sensed_by[i]);
    }
    for (uint32_t i = 0; sound && i < selector->sensed_by_all_count; i++) {
        sound = names_a_sense(validator, path, "sensed_by.all", selector->sensed_by_all[i]);
    }
    const char *query = selector->query ? selector->query : selector->name;
    return sound && (selector->method != WARY_METHOD_QUERY ||
                     names_a_function(validator, path, "query", FUNCTION_QUERY, NULL, query));
}

static bool has_room_to_remember(Validator *validator, const DefPath *path, const char *attribute) {
    uint32_t i = 0;
    while (validator->perceived[i] && strcmp(validator->perceived[i], attribute) != 0) {
        i++;
    }
    if (i == WARY_MAX_PERCEIVED_ATTRIBUTES) {
        return wy_problem(validator->problem, path, "data",
                          "is perceived, but a profile remembers at most %d attributes", WARY_MAX_PERCEIVED_ATTRIBUTES);
    }
    validator->perceived[i] = attribute;
    return true;
}

static bool has_ordered_limits(const Validator *validator, const DefPath *path, double min, double max) {
    return max == WARY_UNSET || min <= max ||
           wy_problem(validator->problem, path, "min", "is %g, which is above max, %g", min, max);
}

static bool check_test(Validator *validator, const DefPath *path, const wary_test_def *test) {
    bool reads_attribute = wy_word_index(wy_test_words, test->test) == TEST_ATTRIBUTE;
    if (reads_attribute && !test->name) {
        return wy_problem(validator->problem, path, "name", "is missing: say which attribute the test reads");
    }
    if (reads_attribute && test->data == WARY_DATA_PERCEIVED && !has_room_to_remember(validator, path, test->name)) {
        return false;
    }
    return has_ordered_limits(validator, path, test->min, test->max) &&
           names_a_sense(validator, path, "sense", test->sense) &&
           names_a_function(validator, path, "test", FUNCTION_TEST, wy_test_words, test->test);
}

static bool has_selector(const Validator *validator, const char *name) {
    bool has = validator->selector_count == 0 && strcmp(name, WY_DEFAULT_SELECTOR) == 0;
    for (uint32_t i = 0; i < validator->selector_count; i++) {
        has |= strcmp(validator->names[validator->sense_count + i], name) == 0;
    }
    return has;
}

static bool check_place(Validator *validator, const DefPath *path, const wary_place_def *place) {
    enum { MOST_GRID_STEPS = 64 };
    wary_problem *problem = validator->problem;
    if (strcmp(place->name, "search") == 0 || has_selector(validator, place->name)) {
        return wy_problem(problem, path, "name", "is \"%s\", whose blackboard keys are taken", place->name);
    }
    if (place->selector && !has_selector(validator, place->selector)) {
        return wy_problem(problem, path, "selector", "is \"%s\", but the profile has no such selector",
                          place->selector);
    }
    if (place->min_radius > place->radius) {
        return wy_problem(problem, path, "min_radius", "is %g, which is above radius, %g", place->min_radius,
                          place->radius);
    }
    if (place->generator == WARY_GENERATOR_GRID && place->spacing * MOST_GRID_STEPS < place->radius) {
        return wy_problem(problem, path, "spacing", "is %g, but a grid of radius %g needs at least %g", place->spacing,
                          place->radius, place->radius / MOST_GRID_STEPS);
    }
    return claim_name(validator, path, place->name);
}

static bool check_place_test(const Validator *validator, const DefPath *path, const wary_place_test_def *test) {
    return has_ordered_limits(validator, path, test->min, test->max) &&
           names_a_function(validator, path, "test", FUNCTION_PLACE_TEST, wy_place_test_words, test->test);
}

static bool check_profile(const Validator *validator, const DefPath *path, const wary_profile_def *profile) {
    if (profile->selector_count == 0 && has_name(validator, validator->sense_count, WY_DEFAULT_SELECTOR)) {
        return wy_problem(validator->problem, path, "senses",
                          "has one called \"focus\", which is the name of the default selector");
    }
    return names_a_sense(validator, path, "dominant", profile->dominant) &&
           names_a_function(validator, path, "score_normalization", FUNCTION_NORMALIZER, wy_score_normalization_words,
                            profile->score_normalization);
}

static bool check_rules(Validator *validator, int32_t kind, const DefPath *path, const AnyDef *def) {
    switch (kind) {
    case WARY_DEF_PROFILE:
        return check_profile(validator, path, &def->profile);
    case WARY_DEF_SENSE:
        return check_sense(validator, path, &def->sense);
    case WARY_DEF_CURVE:
        return check_curve(validator, path, &def->curve);
    case WARY_DEF_AWARENESS:
        return check_awareness(validator, path, &def->awareness);
    case WARY_DEF_SELECTOR:
        return check_selector(validator, path, &def->selector);
    case WARY_DEF_TEST:
        return check_test(validator, path, &def->test);
    case WARY_DEF_PLACE:
        return check_place(validator, path, &def->place);
    case WARY_DEF_PLACE_TEST:
        return check_place_test(validator, path, &def->place_test);
    default:
        return true;
    }
}

// The name of a sense, selector or place, if its struct is long enough to have one.
static const char *key_of(int32_t kind, const void *def) {
    const wary_field *name = wy_def_fields(kind);
    uint32_t size = *(const uint32_t *)def;
    bool readable = size >= name->offset + sizeof(char *) && size <= wary_def_size(kind);
    return readable ? wy_field_pointer(name, def) : NULL;
}

// The table lists senses, then selectors, then places, so each is known by the time one is named.
static bool check_def(Validator *validator, int32_t kind, const DefPath *path) {
    AnyDef def;
    if (!wy_def_accept(kind, path, &def, validator->problem)) {
        return false;
    }
    for (const wary_field *field = wy_def_fields(kind); field->name; field++) {
        if (!wy_field_holds_defs(field) || !wy_field_applies(field, &def)) {
            continue;
        }
        for (uint32_t i = 0; i < wy_field_count(field, &def); i++) {
            DefPath inner = {.outer = path,
                             .def = wy_def_element(wy_field_pointer(field, &def), i),
                             .field = field->name,
                             .index = field->type == WARY_FIELD_DEF ? -1 : (int32_t)i};
            inner.key = field->type == WARY_FIELD_DEF_MAP ? key_of(field->child, inner.def) : NULL;
            if (!check_def(validator, field->child, &inner)) {
                return false;
            }
        }
    }
    return check_rules(validator, kind, path, &def);
}

bool wy_profile_validate(const Registry *registry, const wary_profile_def *def, wary_problem *problem) {
    Validator validator = {.registry = registry, .problem = problem};
    DefPath path = wy_root_path(def);
    return check_def(&validator, WARY_DEF_PROFILE, &path);
}
