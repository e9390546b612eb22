#include "scenario/play_expect.h"

#include "file/number.h"
#include "scenario/format.h"
#include "scenario/play_clock.h"
#include "scenario/play_names.h"
#include "scenario/play_values.h"
#include "scenario/playback_doubt.h"

#include <stdlib.h>

static int compare_timed_checks(const void *first, const void *second) {
    const TimedCheck *a = first;
    const TimedCheck *b = second;
    return a->step != b->step ? (a->step < b->step ? -1 : 1) : a->expectation < b->expectation ? -1 : 1;
}

bool wy_prepare_expectations(wary_player *player, ErrorReport *report) {
    uint32_t count = player->scenario->expectation_count;
    player->results = wy_player_allocate(player, report, count, sizeof *player->results);
    player->timed_checks = wy_player_allocate(player, report, count, sizeof *player->timed_checks);
    if (report->status != WARY_OK || !WY_RESERVE(player->allocator, player->event_expectations, count)) {
        return wy_report_no_memory(report);
    }
    for (uint32_t i = 0; i < count; i++) {
        const Expectation *expectation = &player->scenario->expectations[i];
        if (expectation->form == FORM_EXPECT_EVENT) {
            player->event_expectations.items[player->event_expectations.count++] = i;
            player->results[i].times =
                wy_player_allocate(player, report, expectation->time_count + EXTRA_TIMES, sizeof(double));
        } else {
            double step = fmax(1, wy_step_at(player, expectation->at));
            player->timed_checks[player->timed_check_count++] = (TimedCheck){(uint32_t)step, i};
        }
    }
    qsort(player->timed_checks, player->timed_check_count, sizeof *player->timed_checks, compare_timed_checks);
    return report->status == WARY_OK;
}

static void put_field(TextBuffer *buffer, const char *key, const char *between, const JsonValue *json) {
    wy_put_printable(buffer, key);
    wy_put(buffer, between);
    wy_put_readable(buffer, json);
}

static const char *name_of(const wary_player *player, ActorRef ref) {
    return player->scenario->named_actors.items[ref - 1].name;
}

static void check_field(const Expectation *expectation, uint32_t index, JsonValue json, ExpectationResult *result,
                        TextBuffer *actual) {
    const ExpectedField *field = &expectation->fields[index];
    if (!wy_json_matches(&json, &field->value, expectation->within)) {
        wy_put(actual, result->differing ? ", " : "");
        put_field(actual, field->key, " ", &json);
        result->differing |= 1U << index;
    }
}

// Each of the checks below writes what it found into `actual`, and returns whether that was expected.

static bool check_pose(const wary_player *player, const Expectation *expectation, ExpectationResult *result,
                       TextBuffer *actual) {
    wary_pose pose = {.actor = wy_latest_id(player, expectation->observer)};
    wary_poses_get(player->world, &pose, sizeof pose, 1);
    for (uint32_t i = 0; i < expectation->field_count; i++) {
        bool is_facing = strcmp(expectation->fields[i].key, "facing") == 0;
        check_field(expectation, i, wy_json_vector(is_facing ? pose.facing : pose.position), result, actual);
    }
    return result->differing == 0;
}

static bool check_record(wary_player *player, const Expectation *expectation, ExpectationResult *result,
                         TextBuffer *actual) {
    wary_record record;
    if (wary_record_get(player->world, wy_latest_id(player, expectation->observer),
                        wy_latest_id(player, expectation->target), &record, sizeof record) != WARY_OK) {
        record = (wary_record){0};
    }
    if (record.score == WARY_UNSET && wy_member(expectation->node, "score")) {
        wy_put(actual, WY_UNJUDGED "the score takes a normalizer, which the game never answered");
        result->differing = UINT32_MAX;
        return false;
    }
    for (uint32_t i = 0; i < expectation->field_count; i++) {
        check_field(expectation, i, wy_record_json(&record, expectation->fields[i].key), result, actual);
    }
    wy_put(actual, record.known ? "" : " (there is no record)");
    return result->differing == 0;
}

static bool check_blackboard_key(wary_player *player, const Expectation *expectation, TextBuffer *actual) {
    wary_name key = wary_name_find(player->world, expectation->name);
    wary_value value = {0};
    if (!key || wary_blackboard_get(player->world, wy_latest_id(player, expectation->observer), key, &value,
                                    sizeof value) != WARY_OK) {
        wy_put(actual, key ? wary_world_error(player->world) : "no such key");
        return false;
    }
    JsonValue json = wy_blackboard_json(player, &value);
    wy_put_readable(actual, &json);
    return wy_json_matches(&json, &expectation->fields->value, expectation->within);
}

static bool expects_score(const Expectation *expectation, const char *name, const JsonValue *score) {
    for (uint32_t i = 0; i < expectation->field_count; i++) {
        if (strcmp(expectation->fields[i].key, name) == 0) {
            return wy_json_matches(score, &expectation->fields[i].value, expectation->within);
        }
    }
    return false;
}

static bool check_scores(wary_player *player, ErrorReport *report, const Expectation *expectation, TextBuffer *actual) {
    wary_status status =
        wy_list_passing_candidates(player, wy_latest_id(player, expectation->observer), expectation->name);
    if (status != WARY_OK) {
        wy_put(actual, wy_is_unanswered(player, status) ? WY_UNJUDGED : "");
        wy_put(actual, status == WARY_OUT_OF_MEMORY ? "out of memory" : wary_world_error(player->world));
        return status == WARY_OUT_OF_MEMORY && wy_report_no_memory(report);
    }
    bool holds = player->candidates.count == expectation->field_count;
    wy_put(actual, "{");
    for (uint32_t i = 0; i < player->candidates.count; i++) {
        const char *name = wary_player_name(player, player->candidates.items[i].target);
        JsonValue score = wy_json_number(JSON_NUMBER, player->candidates.items[i].score);
        holds = holds && expects_score(expectation, name, &score);
        wy_put(actual, i ? ", " : "");
        put_field(actual, name, ": ", &score);
    }
    wy_put(actual, "}");
    return holds;
}

static void miss(wary_player *player, ErrorReport *report, ExpectationResult *result, const char *actual) {
    result->outcome = WARY_OUTCOME_MISSED;
    result->actual = wy_arena_copy(&player->arena, actual, strlen(actual));
    if (!result->actual) {
        wy_report_no_memory(report);
    }
}

// A test that cannot be judged must not pass, so it counts as missed.
static bool miss_if_in_doubt(wary_player *player, ErrorReport *report, const Expectation *expectation,
                             ExpectationResult *result) {
    char text[WARY_MESSAGE_BYTES];
    TextBuffer why = WY_TEXT_BUFFER(text);
    if (!wy_put_doubt(player, expectation, &why)) {
        return false;
    }
    result->differing = UINT32_MAX;
    miss(player, report, result, text);
    return true;
}

static void check_state(wary_player *player, ErrorReport *report, const Expectation *expectation,
                        ExpectationResult *result) {
    char text[WARY_MESSAGE_BYTES];
    TextBuffer actual = WY_TEXT_BUFFER(text);
    bool holds = false;
    if (expectation->form == FORM_EXPECT_RECORD) {
        holds = check_record(player, expectation, result, &actual);
    } else if (!wary_actor_exists(player->world, wy_latest_id(player, expectation->observer))) {
        wy_put_printable(&actual, name_of(player, expectation->observer));
        wy_put(&actual, " is not there");
        result->differing = UINT32_MAX;
    } else if (expectation->form == FORM_EXPECT_POSE) {
        holds = check_pose(player, expectation, result, &actual);
    } else {
        holds = expectation->form == FORM_EXPECT_FACT ? check_blackboard_key(player, expectation, &actual)
                                                      : check_scores(player, report, expectation, &actual);
    }
    if (holds) {
        result->outcome = WARY_OUTCOME_HELD;
    } else {
        miss(player, report, result, text);
    }
}

static bool matches(const wary_player *player, const Expectation *expectation, const wary_event *event) {
    bool same = event->type == expectation->event;
    for (uint32_t i = 0; same && i < expectation->field_count; i++) {
        JsonValue json = wy_event_json(player, event, expectation->fields[i].key);
        same = wy_json_matches(&json, &expectation->fields[i].value, expectation->within);
    }
    return same;
}

static bool times_agree(const wary_player *player, const Expectation *expectation, const ExpectationResult *result) {
    double step = 1 / player->def.rate;
    double limit = wy_given(expectation->node, "within") ? fmax(step, expectation->within) : step;
    bool agree = result->matches == (uint32_t)expectation->count;
    for (uint32_t i = 0; agree && i < expectation->time_count; i++) {
        agree = fabs(result->times[i] - expectation->times[i]) <= limit + 1e-6;
    }
    return agree;
}

static void count_events(const wary_player *player, const Expectation *expectation, ExpectationResult *result) {
    const wary_event *event;
    for (uint32_t i = 0; (event = wary_event_at(player->world, i)) != NULL; i++) {
        if (matches(player, expectation, event) && result->matches++ < expectation->time_count + EXTRA_TIMES) {
            result->times[result->matches - 1] = event->time;
        }
    }
    if (player->step == player->steps) {
        result->outcome = times_agree(player, expectation, result) ? WARY_OUTCOME_HELD : WARY_OUTCOME_MISSED;
    }
}

// Steps are checked once and in order, so one that is replayed, or reached by loading a later save, is skipped.
bool wy_check_expectations(wary_player *player, ErrorReport *report) {
    if (player->step != player->checked_steps + 1 || player->step > player->steps) {
        return true;
    }
    player->checked_steps++;
    wy_note_doubts(player);
    const Expectation *expectations = player->scenario->expectations;
    for (uint32_t i = 0; i < player->event_expectations.count; i++) {
        uint32_t index = player->event_expectations.items[i];
        count_events(player, &expectations[index], &player->results[index]);
        if (player->step == player->steps) {
            miss_if_in_doubt(player, report, &expectations[index], &player->results[index]);
        }
    }
    while (player->timed_checks_done < player->timed_check_count &&
           player->timed_checks[player->timed_checks_done].step <= player->step) {
        uint32_t index = player->timed_checks[player->timed_checks_done++].expectation;
        if (!miss_if_in_doubt(player, report, &expectations[index], &player->results[index])) {
            check_state(player, report, &expectations[index], &player->results[index]);
        }
    }
    return report->status == WARY_OK;
}

static void put_expected_fields(TextBuffer *buffer, const Expectation *expectation, uint32_t which,
                                const char *between) {
    const char *comma = "";
    for (uint32_t i = 0; i < expectation->field_count; i++) {
        if (i >= 32 || (which >> i & 1)) {
            wy_put(buffer, comma);
            put_field(buffer, expectation->fields[i].key, between, &expectation->fields[i].value);
            comma = ", ";
        }
    }
}

static void put_subject(TextBuffer *buffer, const wary_player *player, const Expectation *expectation) {
    if (expectation->form == FORM_EXPECT_EVENT) {
        wy_put_format(buffer, "%s events%s", wary_event_name(expectation->event),
                      expectation->field_count ? " with " : "");
        put_expected_fields(buffer, expectation, UINT32_MAX, " ");
        return;
    }
    wy_put_printable(buffer, name_of(player, expectation->observer));
    if (expectation->form == FORM_EXPECT_RECORD) {
        wy_put(buffer, "'s record of ");
        wy_put_printable(buffer, wy_member(expectation->node, "target")->text);
    } else if (expectation->form == FORM_EXPECT_POSE) {
        wy_put(buffer, "'s pose");
    } else {
        wy_put(buffer, expectation->form == FORM_EXPECT_SCORES ? "'s candidates for " : "'s ");
        wy_put_printable(buffer, expectation->name);
    }
    wy_put_format(buffer, " at %s s", wy_rounded_text(expectation->at).text);
}

static void put_times(TextBuffer *buffer, uint32_t count, const double *times, uint32_t known) {
    wy_put_format(buffer, "%u", (unsigned)count);
    for (uint32_t i = 0; i < known && i < count; i++) {
        wy_put_format(buffer, "%s%s", i ? ", " : ", at ", wy_rounded_text(times[i]).text);
    }
    wy_put(buffer, known == 0 || count == 0 ? "" : known < count ? " s, ..." : " s");
}

static void put_miss(TextBuffer *expected, TextBuffer *actual, const Expectation *expectation,
                     const ExpectationResult *result) {
    wy_put(actual, result->actual ? result->actual : "");
    if (expectation->form == FORM_EXPECT_EVENT) {
        put_times(expected, (uint32_t)expectation->count, expectation->times, expectation->time_count);
        if (!result->actual) {
            put_times(actual, result->matches, result->times, expectation->time_count + EXTRA_TIMES);
        }
    } else if (expectation->form == FORM_EXPECT_RECORD || expectation->form == FORM_EXPECT_POSE) {
        put_expected_fields(expected, expectation, result->differing, " ");
    } else if (expectation->form == FORM_EXPECT_FACT) {
        wy_put_readable(expected, &expectation->fields->value);
    } else {
        wy_put(expected, "{");
        put_expected_fields(expected, expectation, UINT32_MAX, ": ");
        wy_put(expected, "}");
    }
}

wary_status wary_player_expectation(const wary_player *player, uint32_t index, wary_expectation *out, uint32_t size) {
    if (!player || !out) {
        return WARY_INVALID;
    }
    if (index >= player->scenario->expectation_count) {
        return WARY_NOT_FOUND;
    }
    const Expectation *expectation = &player->scenario->expectations[index];
    const ExpectationResult *result = &player->results[index];
    wary_expectation summary = {
        .line = expectation->node->line, .column = expectation->node->column, .outcome = result->outcome};
    TextBuffer subject = WY_TEXT_BUFFER(summary.subject);
    TextBuffer expected = WY_TEXT_BUFFER(summary.expected);
    TextBuffer actual = WY_TEXT_BUFFER(summary.actual);
    put_subject(&subject, player, expectation);
    if (result->outcome == WARY_OUTCOME_MISSED) {
        put_miss(&expected, &actual, expectation, result);
    }
    wy_copy_to_caller(out, size, &summary, sizeof summary);
    return WARY_OK;
}
