#include "scenario/read_expectations.h"

#include "file/defs.h"
#include "file/number.h"
#include "file/read_form.h"
#include "file/read_scalar.h"
#include "file/read_value.h"
#include "file/text.h"
#include "scenario/format.h"
#include "scenario/json_value.h"
#include "scenario/read_actors.h"
#include "scenario/scenario.h"

#include <stdlib.h>

// The blackboard's built-in keys, and the type of row that reads each one's value.
typedef struct BuiltInKey {
    const char *name; // follows its owner's name, unless that is the profile
    int32_t owner;    // a sense, a selector, a place or the profile
    int32_t type;
    const char *const *choices;
} BuiltInKey;

static const BuiltInKey KEYS[] = {
    {"awareness", WARY_DEF_PROFILE, WARY_FIELD_NUMBER, NULL},
    {"stage", WARY_DEF_PROFILE, WARY_FIELD_CHOICE, wy_file_stage_words},
    {"is_suspicious", WARY_DEF_PROFILE, WARY_FIELD_FLAG, NULL},
    {"is_alerted", WARY_DEF_PROFILE, WARY_FIELD_FLAG, NULL},
    {"is_aware", WARY_DEF_PROFILE, WARY_FIELD_FLAG, NULL},
    {"wariness", WARY_DEF_PROFILE, WARY_FIELD_NUMBER, NULL},
    {"wariness_floor", WARY_DEF_PROFILE, WARY_FIELD_NUMBER, NULL},
    {".target", WARY_DEF_SELECTOR, FIELD_TARGET, NULL},
    {".score", WARY_DEF_SELECTOR, WARY_FIELD_NUMBER, NULL},
    {".position", WARY_DEF_SELECTOR, WARY_FIELD_VECTOR, NULL},
    {".visible", WARY_DEF_SELECTOR, WARY_FIELD_FLAG, NULL},
    {".engage", WARY_DEF_SELECTOR, WARY_FIELD_FLAG, NULL},
    {".missing", WARY_DEF_SELECTOR, WARY_FIELD_FLAG, NULL},
    {".waiting", WARY_DEF_SELECTOR, WARY_FIELD_FLAG, NULL},
    {".source", WARY_DEF_SENSE, WARY_FIELD_ID, NULL},
    {".position", WARY_DEF_SENSE, WARY_FIELD_VECTOR, NULL},
    {".via", WARY_DEF_SENSE, WARY_FIELD_VECTOR, NULL},
    {".time", WARY_DEF_SENSE, WARY_FIELD_NUMBER, NULL},
    {".tag", WARY_DEF_SENSE, WARY_FIELD_TEXT, NULL},
    {".relation", WARY_DEF_SENSE, WARY_FIELD_CHOICE, wy_file_relation_words},
    {".strength", WARY_DEF_SENSE, WARY_FIELD_NUMBER, NULL},
    {"search.active", WARY_DEF_PROFILE, WARY_FIELD_FLAG, NULL},
    {"search.target", WARY_DEF_PROFILE, FIELD_TARGET, NULL},
    {"search.position", WARY_DEF_PROFILE, WARY_FIELD_VECTOR, NULL},
    {"search.look", WARY_DEF_PROFILE, WARY_FIELD_VECTOR, NULL},
    {".position", WARY_DEF_PLACE, WARY_FIELD_VECTOR, NULL},
    {".score", WARY_DEF_PLACE, WARY_FIELD_NUMBER, NULL},
};

static bool read_reason(Loader *loader, const Node *node, JsonValue *json) {
    const char *reasons[64] = {0};
    for (int32_t i = 0; i < 63 && strcmp(wary_reason_name(i + 1), "?") != 0; i++) {
        reasons[i] = wary_reason_name(i + 1);
    }
    json->kind = JSON_TEXT;
    return wy_read_value(loader, &(wary_field){.type = WARY_FIELD_TEXT, .name = "reason", .choices = reasons}, node,
                         &json->text);
}

static bool read_expected_value(Loader *loader, wary_field row, const Node *node, JsonValue *json) {
    int32_t flag = 0;
    ActorRef ref = 0;
    row.offset = 0;
    if (wy_is_null(node)) {
        return true;
    }
    switch (row.type) {
    case WARY_FIELD_NUMBER:
    case WARY_FIELD_VECTOR:
        json->kind = row.type == WARY_FIELD_NUMBER ? JSON_NUMBER : JSON_VECTOR;
        return wy_read_value(loader, &row, node, json->numbers);
    case WARY_FIELD_FLAG:
        json->kind = wy_read_value(loader, &row, node, &flag) ? JSON_FLAG : JSON_NULL;
        json->numbers[0] = flag;
        return json->kind == JSON_FLAG;
    case WARY_FIELD_ID:
    case FIELD_TARGET:
        if (!wy_read_actor_ref(loader, &row, node, &ref)) {
            return false;
        }
        *json = ref & REF_UNKNOWN ? wy_json_number(JSON_UNKNOWN_ID, (uint32_t)ref) : wy_json_text(node->text);
        return true;
    case FIELD_REASON:
        return read_reason(loader, node, json);
    default:
        json->kind = JSON_TEXT;
        row.type = WARY_FIELD_TEXT;
        row.min = 0;
        return wy_read_value(loader, &row, node, &json->text);
    }
}

// An event's sense, selector or place must be one that its observer has.
static bool check_filter(Loader *loader, const Expectation *expectation, const wary_field *row, const Node *value) {
    bool is_place = expectation->event == WARY_EVENT_PLACE && strcmp(row->name, "name") == 0;
    int32_t kind = strcmp(row->name, "sense") == 0      ? WARY_DEF_SENSE
                   : strcmp(row->name, "selector") == 0 ? WARY_DEF_SELECTOR
                   : is_place                           ? WARY_DEF_PLACE
                                                        : -1;
    bool nullable = row->type == FIELD_TARGET || row->type == WARY_FIELD_VECTOR || strcmp(row->name, "tag") == 0;
    if (wy_is_null(value)) {
        return nullable || WY_REFUSE(loader, value, "%s is never null; give it a value", row->name);
    }
    return kind < 0 || wy_check_part(loader, expectation->observer, kind, value);
}

static bool read_expected_fields(Loader *loader, Expectation *expectation) {
    const Form *form = &loader->file->forms[expectation->form];
    ExpectedField *fields = wy_loader_allocate(loader, expectation->node, expectation->node->count * sizeof *fields);
    expectation->fields = fields;
    for (uint32_t i = 0; fields && i < form->row_count; i++) {
        const wary_field *row = &form->rows[i];
        const Node *value = wy_member(expectation->node, row->name);
        if (value && (row->flags & FIELD_UNSTORED) && wy_row_applies(row, expectation->event)) {
            ExpectedField *next = &fields[expectation->field_count++];
            next->key = row->name;
            if (!read_expected_value(loader, *row, value, &next->value) ||
                !check_filter(loader, expectation, row, value)) {
                return false;
            }
        }
    }
    return fields != NULL;
}

static bool read_record(Loader *loader, Expectation *expectation) {
    expectation->rests_on_places = wy_member(expectation->node, "missing") != NULL;
    return read_expected_fields(loader, expectation) &&
           (expectation->field_count > 0 ||
            WY_REFUSE(loader, expectation->node,
                      "this expects nothing; add awareness, stage, score, position, known or missing"));
}

static bool read_pose(Loader *loader, Expectation *expectation) {
    return read_expected_fields(loader, expectation) &&
           (wy_given(expectation->node, "position") || wy_given(expectation->node, "facing") ||
            WY_REFUSE(loader, expectation->node, "this expects nothing; add position or facing"));
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static bool read_events(Loader *loader, Expectation *expectation) {
    const Node *observer = wy_given(expectation->node, "observer");
    if (observer && !(wy_read_actor_ref(loader, &(wary_field){.name = "observer"}, observer, &expectation->observer) &&
                      wy_check_observer(loader, observer, expectation->observer))) {
        return false;
    }
    bool is_of_search = expectation->event == WARY_EVENT_SEARCH_BEGAN || expectation->event == WARY_EVENT_SEARCH_ENDED;
    expectation->rests_on_places =
        is_of_search || expectation->event == WARY_EVENT_PLACE || expectation->event == WARY_EVENT_MISSING;
    expectation->rests_on_choices = expectation->event == WARY_EVENT_TARGET || expectation->event == WARY_EVENT_ENGAGE;
    if (observer && is_of_search && !wy_check_searcher(loader, observer, expectation->observer)) {
        return false;
    }
    if (!expectation->times && expectation->count < 0) {
        return WY_REFUSE(loader, expectation->node, "this expects nothing; add times or count");
    }
    if (expectation->times && expectation->count >= 0 && (uint32_t)expectation->count != expectation->time_count) {
        return WY_REFUSE(loader, wy_member(expectation->node, "count"), "count is %d, but times has %u entries",
                         (int)expectation->count, (unsigned)expectation->time_count);
    }
    if (expectation->times) {
        expectation->count = (int32_t)expectation->time_count;
        qsort(expectation->times, expectation->time_count, sizeof(double), compare_times);
    }
    return read_expected_fields(loader, expectation);
}

static bool read_scores(Loader *loader, Expectation *expectation) {
    const Node *scores = wy_member(expectation->node, "scores");
    if (!wy_check_part(loader, expectation->observer, WARY_DEF_SELECTOR, wy_member(expectation->node, "selector"))) {
        return false;
    }
    if (scores->kind != NODE_MAP) {
        return WY_REFUSE(loader, scores, "scores is %s, but must be a map from names to scores, or {}",
                         wy_excerpt(scores).text);
    }
    ExpectedField *fields = wy_loader_allocate(loader, scores, (uint64_t)scores->count * sizeof *fields);
    expectation->fields = fields;
    expectation->field_count = scores->count;
    for (uint32_t i = 0; fields && i < scores->count; i++) {
        const Node *key = wy_key_at(scores, i);
        wary_field row = {.type = FIELD_TARGET, .name = "a score", .unit = "", .min = -DBL_MAX, .max = DBL_MAX};
        fields[i] = (ExpectedField){key->text, {.kind = JSON_NUMBER}};
        if (!wy_read_actor_ref(loader, &row, key, &(ActorRef){0}) ||
            !wy_read_number(loader, &row, key + 1, fields[i].value.numbers)) {
            return false;
        }
    }
    return fields != NULL;
}

static bool notices_absence(const wary_profile_def *profile) {
    bool any = false;
    for (uint32_t i = 0; i < profile->sense_count; i++) {
        any |= profile->senses[i].notices_absence != 0;
    }
    return any;
}

static bool is_search_key(const BuiltInKey *key) {
    return strncmp(key->name, "search.", strlen("search.")) == 0;
}

// Some keys come with a feature. `part` is the index of the key's sense, selector or place.
static bool has_key(const wary_profile_def *profile, const BuiltInKey *key, uint32_t part) {
    if (strcmp(key->name, ".waiting") == 0) {
        return part < profile->selector_count && profile->selectors[part].max_engaged > 0;
    }
    if (strcmp(key->name, ".via") == 0) {
        return profile->senses[part].paths;
    }
    if (strcmp(key->name, ".missing") == 0) {
        return notices_absence(profile);
    }
    if (is_search_key(key)) {
        return profile->search != NULL;
    }
    return profile->wariness || strncmp(key->name, "wariness", strlen("wariness")) != 0;
}

// NULL if the profile has no such key. `suggestion`, unless NULL, is offered each key that it does have.
static const BuiltInKey *find_key(const wary_profile_def *profile, const char *name, Suggestion *suggestion) {
    for (const BuiltInKey *key = KEYS; key < KEYS + WY_COUNT(KEYS); key++) {
        bool own = key->owner == WARY_DEF_PROFILE;
        for (uint32_t i = 0; i < (own ? 1 : wy_part_count(profile, key->owner)); i++) {
            if (!has_key(profile, key, i)) {
                continue;
            }
            const char *part = own ? "" : wy_part_name(profile, key->owner, i);
            size_t length = strlen(part);
            if (strncmp(name, part, length) == 0 && strcmp(name + length, key->name) == 0) {
                return key;
            }
            if (suggestion) {
                char full[WARY_MAX_NAME_BYTES + 32];
                TextBuffer buffer = WY_TEXT_BUFFER(full);
                wy_put_format(&buffer, "%s%s", part, key->name);
                wy_suggestion_offer(suggestion, full);
            }
        }
    }
    return NULL;
}

// A key that a custom sense writes can hold anything, so the value's spelling decides.
static int32_t guess_type(const Node *value) {
    double number;
    const char *rest = value->kind == NODE_TEXT && !value->quoted ? wy_scan_number(value->text, &number) : NULL;
    return value->kind == NODE_LIST                                  ? WARY_FIELD_VECTOR
           : rest && !*rest                                          ? WARY_FIELD_NUMBER
           : wy_is_word(value, "true") || wy_is_word(value, "false") ? WARY_FIELD_FLAG
                                                                     : WARY_FIELD_TEXT;
}

static bool find_value_row(Loader *loader, Expectation *expectation, const Node *value, wary_field *row) {
    const NamedActor *named = &loader->file->scenario->named_actors.items[expectation->observer - 1];
    bool has_own_keys = loader->file->scenario->takes_any_part;
    for (const ProfileUse *use = named->profiles; use; use = use->next) {
        const BuiltInKey *key = use->def ? find_key(use->def, expectation->name, NULL) : NULL;
        if (key) {
            row->type = key->type;
            row->choices = key->choices;
            expectation->rests_on_places =
                key->owner == WARY_DEF_PLACE || is_search_key(key) || strcmp(key->name, ".missing") == 0;
            expectation->rests_on_choices = key->owner == WARY_DEF_SELECTOR;
            return true;
        }
        for (uint32_t i = 0; use->def && i < use->def->sense_count; i++) {
            has_own_keys |= use->def->senses[i].type == WARY_SENSE_CUSTOM;
        }
        has_own_keys |= !use->def;
    }
    for (const KeyUse *use = named->keys; use; use = use->next) {
        has_own_keys |= strcmp(use->name, expectation->name) == 0;
    }
    row->type = guess_type(value);
    if (has_own_keys) {
        return true;
    }
    Suggestion suggestion;
    wy_suggestion_start(&suggestion, expectation->name);
    for (const ProfileUse *use = named->profiles; use; use = use->next) {
        find_key(use->def, expectation->name, &suggestion);
    }
    for (const KeyUse *use = named->keys; use; use = use->next) {
        wy_suggestion_offer(&suggestion, use->name);
    }
    return WY_REFUSE(loader, wy_member(expectation->node, "fact"), "%s's blackboard has no key '%s'%s", named->name,
                     expectation->name, wy_suggestion_text(&suggestion, "Keys").text);
}

static bool read_blackboard_value(Loader *loader, Expectation *expectation) {
    const Node *value = wy_member(expectation->node, "is");
    if (!value) {
        return WY_REFUSE(loader, expectation->node, "an expectation of a fact needs 'is'");
    }
    wary_field row = {.name = expectation->name, .unit = "", .min = -DBL_MAX, .max = DBL_MAX};
    ExpectedField *fields = wy_loader_allocate(loader, value, sizeof *fields);
    expectation->fields = fields;
    expectation->field_count = 1;
    return fields && find_value_row(loader, expectation, value, &row) &&
           read_expected_value(loader, row, value, &fields->value);
}

// The form that knows most of the keys, so that a misspelt one is compared with the right list.
static int32_t likeliest_form(const wary_file *file, const Node *node) {
    int32_t best = FORM_EXPECT_RECORD;
    uint32_t most = 0;
    for (int32_t id = FORM_EXPECT_RECORD; id <= FORM_EXPECT_EVENT; id++) {
        uint32_t known = 0;
        for (uint32_t i = 0; i < file->forms[id].row_count; i++) {
            known += wy_member(node, file->forms[id].rows[i].name) != NULL;
        }
        best = known > most ? id : best;
        most = known > most ? known : most;
    }
    return wy_member(node, "event") ? FORM_EXPECT_EVENT : best;
}

static bool read_expectation(Loader *loader, const Node *node, Expectation *expectation) {
    double duration = loader->file->scenario->duration;
    expectation->form = likeliest_form(loader->file, node);
    if (!wy_read_form(loader, expectation->form, node, NULL, expectation)) {
        return false;
    }
    if (expectation->form == FORM_EXPECT_EVENT) {
        return read_events(loader, expectation);
    }
    if (expectation->at > duration && !wy_given(loader->root, "recording")) {
        return WY_REFUSE(loader, wy_member(node, "at"), "at is %s, which is after the scenario ends, at %s s",
                         wy_number_text(expectation->at).text, wy_number_text(duration).text);
    }
    if (expectation->form == FORM_EXPECT_POSE) {
        return read_pose(loader, expectation);
    }
    return wy_check_observer(loader, wy_member(node, "observer"), expectation->observer) &&
           (expectation->form == FORM_EXPECT_RECORD ? read_record(loader, expectation)
            : expectation->form == FORM_EXPECT_FACT ? read_blackboard_value(loader, expectation)
                                                    : read_scores(loader, expectation));
}

bool wy_read_expectations(Loader *loader) {
    Scenario *scenario = loader->file->scenario;
    const Node *list = wy_given(loader->root, "expect");
    if (!list || list->kind != NODE_LIST) {
        return !list || WY_REFUSE(loader, list, "expect is %s, but must be a list", wy_excerpt(list).text);
    }
    scenario->expectations = wy_loader_allocate(loader, list, (uint64_t)list->count * sizeof(Expectation));
    scenario->expectation_count = list->count;
    for (uint32_t i = 0; scenario->expectations && i < list->count; i++) {
        if (!read_expectation(loader, &list->items[i], &scenario->expectations[i])) {
            return false;
        }
    }
    return scenario->expectations != NULL;
}
