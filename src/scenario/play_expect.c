#include "scenario/play_expect.h"

#include "file/number.h"
#include "scenario/format.h"
#include "scenario/play_names.h"
#include "scenario/play_values.h"

#include <stdlib.h>

static int compare_appointments(const void *first, const void *second) {
    const Appointment *a = first;
    const Appointment *b = second;
    return a->step != b->step ? (a->step < b->step ? -1 : 1) : a->expectation < b->expectation ? -1 : 1;
}

bool wy_prepare_verdicts(wary_player *player, Report *report) {
    uint32_t count = player->scenario->expectation_count;
    player->verdicts = wy_player_take(player, report, count, sizeof *player->verdicts);
    player->appointments = wy_player_take(player, report, count, sizeof *player->appointments);
    if (report->status != WARY_OK || !WY_RESERVE(player->allocator, player->event_watchers, count)) {
        return wy_report_no_memory(report);
    }
    for (uint32_t i = 0; i < count; i++) {
        const Expectation *expectation = &player->scenario->expectations[i];
        if (expectation->form == FORM_EXPECT_EVENT) {
            player->event_watchers.items[player->event_watchers.count++] = i;
            player->verdicts[i].times =
                wy_player_take(player, report, expectation->time_count + SPARE_TIMES, sizeof(double));
        } else {
            double step = fmax(1, wy_steps_until(expectation->at, player->def.rate));
            player->appointments[player->appointment_count++] = (Appointment){(uint32_t)step, i};
        }
    }
    qsort(player->appointments, player->appointment_count, sizeof *player->appointments, compare_appointments);
    return report->status == WARY_OK;
}

static void put_named_fact(Draft *draft, const char *key, const char *between, const Fact *fact) {
    wy_put_printable(draft, key);
    wy_put(draft, between);
    wy_put_fact(draft, fact);
}

static const char *name_of(const wary_player *player, Role role) {
    return player->scenario->cast.items[role - 1].name;
}

// Each judge writes what it found into `actual`, and says whether that is what was wanted.

static bool judge_record(wary_player *player, const Expectation *expectation, Verdict *verdict, Draft *actual) {
    wary_record record;
    if (wary_record_get(player->world, wy_latest_id(player, expectation->observer),
                        wy_latest_id(player, expectation->target), &record, sizeof record) != WARY_OK) {
        record = (wary_record){0};
    }
    for (uint32_t i = 0; i < expectation->wanted_count; i++) {
        const Wanted *wanted = &expectation->wanted[i];
        Fact fact = wy_record_fact(&record, wanted->key);
        if (!wy_facts_agree(&fact, &wanted->fact, expectation->within)) {
            wy_put(actual, verdict->differing ? ", " : "");
            put_named_fact(actual, wanted->key, " ", &fact);
            verdict->differing |= 1U << i;
        }
    }
    wy_put(actual, record.known ? "" : " (there is no record)");
    return verdict->differing == 0;
}

static bool judge_fact(wary_player *player, const Expectation *expectation, Draft *actual) {
    wary_name key = wary_name_find(player->world, expectation->name);
    wary_value value = {0};
    if (!key || wary_blackboard_get(player->world, wy_latest_id(player, expectation->observer), key, &value,
                                    sizeof value) != WARY_OK) {
        wy_put(actual, key ? wary_world_error(player->world) : "no such key");
        return false;
    }
    Fact fact = wy_value_fact(player, &value);
    wy_put_fact(actual, &fact);
    return wy_facts_agree(&fact, &expectation->wanted->fact, expectation->within);
}

static bool wants_score(const Expectation *expectation, const char *name, const Fact *score) {
    for (uint32_t i = 0; i < expectation->wanted_count; i++) {
        if (strcmp(expectation->wanted[i].key, name) == 0) {
            return wy_facts_agree(score, &expectation->wanted[i].fact, expectation->within);
        }
    }
    return false;
}

static bool judge_scores(wary_player *player, Report *report, const Expectation *expectation, Draft *actual) {
    wary_status status = wy_rank(player, wy_latest_id(player, expectation->observer), expectation->name);
    if (status != WARY_OK) {
        wy_put(actual, status == WARY_OUT_OF_MEMORY ? "out of memory" : wary_world_error(player->world));
        return status == WARY_OUT_OF_MEMORY && wy_report_no_memory(report);
    }
    bool holds = player->candidates.count == expectation->wanted_count;
    wy_put(actual, "{");
    for (uint32_t i = 0; i < player->candidates.count; i++) {
        const char *name = wary_player_name(player, player->candidates.items[i].target);
        Fact score = wy_fact_number(FACT_NUMBER, player->candidates.items[i].score);
        holds = holds && wants_score(expectation, name, &score);
        wy_put(actual, i ? ", " : "");
        put_named_fact(actual, name, ": ", &score);
    }
    wy_put(actual, "}");
    return holds;
}

static void judge_state(wary_player *player, Report *report, const Expectation *expectation, Verdict *verdict) {
    char text[WARY_MESSAGE_BYTES];
    Draft actual = WY_DRAFT_IN(text);
    bool holds = false;
    if (expectation->form == FORM_EXPECT_RECORD) {
        holds = judge_record(player, expectation, verdict, &actual);
    } else if (!wary_actor_exists(player->world, wy_latest_id(player, expectation->observer))) {
        wy_put_printable(&actual, name_of(player, expectation->observer));
        wy_put(&actual, " is not there");
    } else {
        holds = expectation->form == FORM_EXPECT_FACT ? judge_fact(player, expectation, &actual)
                                                      : judge_scores(player, report, expectation, &actual);
    }
    verdict->outcome = holds ? WARY_OUTCOME_HELD : WARY_OUTCOME_MISSED;
    verdict->actual = holds ? NULL : wy_arena_copy(&player->arena, text, strlen(text));
    if (!holds && !verdict->actual) {
        wy_report_no_memory(report);
    }
}

static bool matches(const wary_player *player, const Expectation *expectation, const wary_event *event) {
    bool same = event->type == expectation->event;
    for (uint32_t i = 0; same && i < expectation->wanted_count; i++) {
        Fact fact = wy_event_fact(player, event, expectation->wanted[i].key);
        same = wy_facts_agree(&fact, &expectation->wanted[i].fact, expectation->within);
    }
    return same;
}

static bool times_agree(const wary_player *player, const Expectation *expectation, const Verdict *verdict) {
    double step = 1 / player->def.rate;
    double limit = wy_given(expectation->node, "within") ? fmax(step, expectation->within) : step;
    bool agree = verdict->matches == (uint32_t)expectation->count;
    for (uint32_t i = 0; agree && i < expectation->time_count; i++) {
        agree = fabs(verdict->times[i] - expectation->times[i]) <= limit + 1e-6;
    }
    return agree;
}

static void watch_events(const wary_player *player, const Expectation *expectation, Verdict *verdict) {
    const wary_event *event;
    for (uint32_t i = 0; (event = wary_event_at(player->world, i)) != NULL; i++) {
        if (matches(player, expectation, event) && verdict->matches++ < expectation->time_count + SPARE_TIMES) {
            verdict->times[verdict->matches - 1] = event->time;
        }
    }
    if (player->step == player->steps) {
        verdict->outcome = times_agree(player, expectation, verdict) ? WARY_OUTCOME_HELD : WARY_OUTCOME_MISSED;
    }
}

// A step that was judged before, or that a loaded save jumped past, is not judged.
bool wy_judge_step(wary_player *player, Report *report) {
    if (player->step != player->judged_steps + 1 || player->step > player->steps) {
        return true;
    }
    player->judged_steps++;
    const Expectation *expectations = player->scenario->expectations;
    for (uint32_t i = 0; i < player->event_watchers.count; i++) {
        uint32_t index = player->event_watchers.items[i];
        watch_events(player, &expectations[index], &player->verdicts[index]);
    }
    while (player->appointments_kept < player->appointment_count &&
           player->appointments[player->appointments_kept].step <= player->step) {
        uint32_t index = player->appointments[player->appointments_kept++].expectation;
        judge_state(player, report, &expectations[index], &player->verdicts[index]);
    }
    return report->status == WARY_OK;
}

static void put_wanted(Draft *draft, const Expectation *expectation, uint32_t which, const char *between) {
    const char *comma = "";
    for (uint32_t i = 0; i < expectation->wanted_count; i++) {
        if (i >= 32 || (which >> i & 1)) {
            wy_put(draft, comma);
            put_named_fact(draft, expectation->wanted[i].key, between, &expectation->wanted[i].fact);
            comma = ", ";
        }
    }
}

static void put_subject(Draft *draft, const wary_player *player, const Expectation *expectation) {
    if (expectation->form == FORM_EXPECT_EVENT) {
        wy_put_format(draft, "%s events%s", wary_event_name(expectation->event),
                      expectation->wanted_count ? " with " : "");
        put_wanted(draft, expectation, UINT32_MAX, " ");
        return;
    }
    wy_put_printable(draft, name_of(player, expectation->observer));
    if (expectation->form == FORM_EXPECT_RECORD) {
        wy_put(draft, "'s record of ");
        wy_put_printable(draft, wy_member(expectation->node, "target")->text);
    } else {
        wy_put(draft, expectation->form == FORM_EXPECT_SCORES ? "'s candidates for " : "'s ");
        wy_put_printable(draft, expectation->name);
    }
    wy_put_format(draft, " at %s s", wy_numeral_rounded(expectation->at).text);
}

static void put_times(Draft *draft, uint32_t count, const double *times, uint32_t known) {
    wy_put_format(draft, "%u", (unsigned)count);
    for (uint32_t i = 0; i < known && i < count; i++) {
        wy_put_format(draft, "%s%s", i ? ", " : ", at ", wy_numeral_rounded(times[i]).text);
    }
    wy_put(draft, known == 0 || count == 0 ? "" : known < count ? " s, ..." : " s");
}

static void put_miss(Draft *expected, Draft *actual, const Expectation *expectation, const Verdict *verdict) {
    wy_put(actual, verdict->actual ? verdict->actual : "");
    if (expectation->form == FORM_EXPECT_EVENT) {
        put_times(expected, (uint32_t)expectation->count, expectation->times, expectation->time_count);
        put_times(actual, verdict->matches, verdict->times, expectation->time_count + SPARE_TIMES);
    } else if (expectation->form == FORM_EXPECT_RECORD) {
        put_wanted(expected, expectation, verdict->differing, " ");
    } else if (expectation->form == FORM_EXPECT_FACT) {
        wy_put_fact(expected, &expectation->wanted->fact);
    } else {
        wy_put(expected, "{");
        put_wanted(expected, expectation, UINT32_MAX, ": ");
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
    const Verdict *verdict = &player->verdicts[index];
    wary_expectation result = {
        .line = expectation->node->line, .column = expectation->node->column, .outcome = verdict->outcome};
    Draft subject = WY_DRAFT_IN(result.subject);
    Draft expected = WY_DRAFT_IN(result.expected);
    Draft actual = WY_DRAFT_IN(result.actual);
    put_subject(&subject, player, expectation);
    if (verdict->outcome == WARY_OUTCOME_MISSED) {
        put_miss(&expected, &actual, expectation, verdict);
    }
    wy_hand_over(out, size, &result, sizeof result);
    return WARY_OK;
}
