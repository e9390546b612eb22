// Puts all that the public API can tell about a world into the trace.
#include "layouts.h"
#include "story.h"

#include <stdlib.h>
#include <string.h>

// Explanations cost more than all else together, so a reading takes them for a sample of the pairs.
enum { EXPLAINED_OBSERVERS = 8, EXPLAINED_RECORDS = 3, MOST_KEYS = 512, MOST_DRAWINGS = 1024 };

typedef struct Listed {
    wary_id observer, target;
    uint32_t index;
} Listed;

static int by_pair_then_index(const void *first, const void *second) {
    const Listed *a = first, *b = second;
    if (a->observer != b->observer) {
        return a->observer < b->observer ? -1 : 1;
    }
    if (a->target != b->target) {
        return a->target < b->target ? -1 : 1;
    }
    return a->index < b->index ? -1 : 1;
}

// Events whose times differ only in their last bits may swap places when rounding changes. So the events of one moment
// are compared pair by pair of observer and target, and the order between pairs only where both releases gave them all
// exactly one time. Returns a digest of that order, or 0 if their times differ.
static uint64_t read_moment(Story *story, uint32_t first, uint32_t count) {
    Listed *events = malloc(count * sizeof *events);
    for (uint32_t i = 0; i < count; i++) {
        const wary_event *event = wary_event_at(story->world, first + i);
        events[i] = (Listed){event->observer, event->target, first + i};
    }
    qsort(events, count, sizeof *events, by_pair_then_index);
    uint64_t order = 1;
    for (uint32_t i = 0; i < count; i++) {
        trace_row(story->trace, story->world, &EVENT, wary_event_at(story->world, events[i].index));
        if (story->trace->mode == TRACE_PRINT) {
            trace_integer(story->trace, "its place", events[i].index);
        }
        order = events[i].index == first + i ? order : mix(order, mix(i, events[i].index));
    }
    free(events);
    story->trace->events += count;

    bool exact = wary_event_at(story->world, first)->time == wary_event_at(story->world, first + count - 1)->time;
    return exact ? order : 0;
}

static void read_events(Story *story) {
    Trace *trace = story->trace;
    uint32_t count = 0;
    MUST(story, wary_events_read(story->world, NULL, sizeof(wary_event), 0, &count));
    uint64_t *orders = malloc((count + 1) * sizeof *orders);
    uint32_t moments = 0;
    for (uint32_t first = 0, next = 1; next <= count; next++) {
        const wary_event *before = wary_event_at(story->world, next - 1), *after = wary_event_at(story->world, next);
        if (after && after->time < before->time) {
            trace_fail(trace, "events", "are not in order of time");
        }
        if (!after || !are_close(before->time, after->time)) {
            orders[moments++] = read_moment(story, first, next - first);
            first = next;
        }
    }
    // The list ends with a row of type -1, so that a missing event is shown beside the one that was expected.
    trace_row(trace, story->world, &EVENT, &(wary_event){.type = -1});
    for (uint32_t i = 0; i < moments; i++) {
        uint64_t expected = orders[i];
        trace_pass(trace, &expected);
        if (expected && orders[i] && expected != orders[i]) {
            trace_fail(trace, "events", "of one time come in another order; --print shows their places");
        }
    }
    free(orders);
}

void read_step(Story *story) {
    Trace *trace = story->trace;
    trace->subject = (Subject){0};
    read_events(story);
    wary_counters counters = {0};
    MUST(story, wary_world_counters(story->world, &counters, sizeof counters));
    trace_row(trace, story->world, &COUNTERS, &counters);
}

static void read_record(Story *story, const wary_profile_def *profile, const wary_record *record) {
    Trace *trace = story->trace;
    const wary_world *world = story->world;
    wary_id observer = record->observer, target = record->target;
    trace->subject = (Subject){observer, target, NULL};
    trace_row(trace, world, &RECORD, record);

    Prediction guess = {0};
    guess.status = wary_record_predict(world, observer, target, 0.5, 2, guess.position, &guess.radius);
    trace_row(trace, world, &PREDICTION, &guess);

    wary_meter_report meter = {0};
    MUST(story, wary_explain_meter(story->world, observer, target, &meter, sizeof meter));
    // Between a change of acuity and the next step, release 1.0 wrongly gave the old rate and its trend.
    if (!story->is_freshly_stepped) {
        meter.rate = meter.seconds_held = 0;
        meter.trend = 0;
    }
    trace_row(trace, world, &METER_REPORT, &meter);

    for (uint32_t i = 0; i < profile->sense_count; i++) {
        trace->subject.name = sense_at(profile, i)->name;
        wary_name sense = story_name(story, trace->subject.name);
        wary_entry entry = {0};
        MUST(story, wary_entry_get(world, observer, target, sense, &entry, sizeof entry));
        trace_row(trace, world, &ENTRY, &entry);
        if (sense_at(profile, i)->type == WARY_SENSE_SMELL) {
            wary_trail_point point = {0};
            MAY(story, wary_trail_next(world, observer, sense, target, &point, sizeof point));
            trace_row(trace, world, &TRAIL, &point);
        }
    }
}

static void read_selector(Story *story, wary_id observer, const char *name) {
    static wary_candidate candidates[WARY_MAX_RECORDS];
    Trace *trace = story->trace;
    trace->subject = (Subject){observer, 0, name};
    wary_name selector = story_name(story, name);
    wary_choice choice = {0};
    MUST(story, wary_choices_read(story->world, &observer, 1, selector, &choice, sizeof choice));
    // Until a retuned selector runs, its score may be by the old rules or the new, in either release.
    choice.score = story->plot.is_retuned ? 0 : choice.score;
    trace_row(trace, story->world, &CHOICE, &choice);

    uint32_t count = 0;
    MUST(story,
         wary_candidates(story->world, observer, selector, candidates, sizeof *candidates, COUNT(candidates), &count));
    trace_integer(trace, "count of candidates", count);
    for (const wary_candidate *candidate = candidates; candidate < candidates + count; candidate++) {
        trace->subject.target = candidate->target;
        trace_row(trace, story->world, &CANDIDATE, candidate);
        for (uint32_t i = 0; i < candidate->test_count; i++) {
            TestResult result = {(int32_t)i, candidate->values[i], candidate->contributions[i]};
            trace_row(trace, story->world, &TEST, &result);
        }
    }
}

// Later releases may add keys, which are passed over.
static bool is_key_of_first_release(const char *key) {
    static const char *const ENDINGS[] = {"awareness", "stage",    "is_suspicious", "is_alerted", "is_aware", "target",
                                          "score",     "position", "visible",       "engage",     "source",   "time",
                                          "tag",       "relation", "strength",      "mood"};
    const char *dot = strchr(key, '.');
    for (uint32_t i = 0; i < COUNT(ENDINGS); i++) {
        if (strcmp(dot ? dot + 1 : key, ENDINGS[i]) == 0) {
            return true;
        }
    }
    return false;
}

static void read_blackboard(Story *story, wary_id observer) {
    wary_name keys[MOST_KEYS];
    uint32_t listed = 0, count = 0;
    MUST(story, wary_blackboard_keys(story->world, observer, keys, MOST_KEYS, &listed));
    for (uint32_t i = 0; i < listed && i < MOST_KEYS; i++) {
        if (is_key_of_first_release(wary_name_text(story->world, keys[i]))) {
            keys[count++] = keys[i];
        }
    }
    story->trace->subject = (Subject){observer, 0, NULL};
    trace_integer(story->trace, "count of blackboard keys", count);
    for (uint32_t i = 0; i < count; i++) {
        wary_value value = {0};
        story->trace->subject.name = wary_name_text(story->world, keys[i]);
        MUST(story, wary_blackboard_get(story->world, observer, keys[i], &value, sizeof value));
        value.number = story->plot.is_retuned && strstr(story->trace->subject.name, ".score") ? 0 : value.number;
        trace_row(story->trace, story->world, &VALUE, &value);
    }
}

// Release 1.0 gave 1 for a test that never ran, and judged an old noise from where the listener now stands.
static void leave_out_corrections(wary_sense_report *report, wary_id target) {
    double *tests[] = {&report->cone_strength, &report->visible, &report->lit};
    for (uint32_t i = 0; i < COUNT(tests); i++) {
        *tests[i] = *tests[i] == WARY_UNSET || report->type == WARY_SENSE_HEARING || wary_unknown_number(target)
                        ? 1
                        : *tests[i];
    }
    if (report->type == WARY_SENSE_HEARING) {
        report->reason = report->in_contact ? report->reason : WARY_REASON_ENDED;
        report->distance = report->in_contact ? report->distance : 0;
        report->value = report->limit = 0;
        report->blocker = 0;
        memset(report->blocked_at, 0, sizeof report->blocked_at);
    }
}

static void explain_senses(Story *story, wary_id observer, wary_id target) {
    wary_sense_report reports[WARY_MAX_SENSES];
    uint32_t count = 0;
    story->trace->subject = (Subject){observer, target, NULL};
    MAY(story, wary_explain_senses(story->world, observer, target, reports, sizeof *reports, COUNT(reports), &count));
    for (uint32_t i = 0; i < count; i++) {
        leave_out_corrections(&reports[i], target);
        trace_row(story->trace, story->world, &SENSE_REPORT, &reports[i]);
    }
    int32_t relation = 0;
    double gain = 0;
    MAY(story, wary_relation_get(story->world, observer, target, &relation, &gain));
    trace_integer(story->trace, "relation", (uint64_t)relation);
    trace_number(story->trace, "relation's gain", gain);
}

static void explain_selectors(Story *story, wary_id observer) {
    wary_selector_report reports[WARY_MAX_SELECTORS];
    uint32_t count = 0;
    story->trace->subject = (Subject){observer, 0, NULL};
    MUST(story, wary_explain_selectors(story->world, observer, reports, sizeof *reports, COUNT(reports), &count));
    for (uint32_t i = 0; i < count; i++) {
        trace_row(story->trace, story->world, &SELECTOR_REPORT, &reports[i]);
    }
}

static void read_actor(Story *story, wary_id actor, Random *sampler) {
    static wary_record records[WARY_MAX_RECORDS];
    wary_actor_def def = {0};
    story->trace->subject = (Subject){actor, 0, NULL};
    MUST(story, wary_actor_get(story->world, actor, &def, sizeof def));
    trace_row(story->trace, story->world, &ACTOR, &def);
    const wary_profile_def *profile = wary_profile_get(story->world, def.profile);
    trace_text(story->trace, "actor's profile", profile ? profile->name : NULL);
    for (uint32_t i = 0; i < def.tag_count; i++) {
        trace_text(story->trace, "tag", def.tags[i]);
    }
    for (uint32_t i = 0; i < def.attribute_count; i++) {
        trace_number(story->trace, "attribute", def.attributes[i].value);
    }
    if (!profile) {
        return;
    }

    uint32_t count = 0;
    MUST(story, wary_records_of(story->world, actor, records, sizeof *records, COUNT(records), &count));
    trace_integer(story->trace, "count of records", count);
    for (uint32_t i = 0; i < count; i++) {
        read_record(story, profile, &records[i]);
    }
    for (uint32_t i = 0; i < profile->selector_count; i++) {
        read_selector(story, actor, selector_at(profile, i)->name);
    }
    explain_selectors(story, actor);
    read_blackboard(story, actor);

    if (below(sampler, story->setting.actors) < EXPLAINED_OBSERVERS) {
        explain_senses(story, actor, story->plot.cast[below(sampler, story->setting.actors)]);
        uint32_t first = count ? below(sampler, count) : 0;
        for (uint32_t i = 0; i < count && i < EXPLAINED_RECORDS; i++) {
            explain_senses(story, actor, records[(first + i) % count].target);
        }
    }
}

// The calls that are about one target or place, rather than one observer.
static void read_about(Story *story, wary_id target, Random *sampler) {
    static wary_record records[MOST_ACTORS];
    Trace *trace = story->trace;
    trace->subject = (Subject){0};
    uint32_t count = 0;
    MUST(story, wary_records_about(story->world, target, records, sizeof *records, COUNT(records), &count));
    trace_integer(trace, "count of wary_records_about()", count);
    for (uint32_t i = 0; i < count && i < COUNT(records); i++) {
        trace_row(trace, story->world, &RECORD, &records[i]);
    }

    wary_ray ray = {.target = target, .purpose = (int32_t)below(sampler, WARY_RAY_SELECTOR + 1)};
    random_place(story, sampler, ray.from);
    random_place(story, sampler, ray.to);
    MUST(story, wary_rays_cast(story->world, &ray, sizeof ray, 1, 1));
    trace_row(trace, story->world, &RAY, &ray);

    double seconds = 0;
    MUST(story, wary_exposure(story->world, target, 1 + (int32_t)below(sampler, WARY_AWARE), ray.to, &seconds, 1));
    trace_number(trace, "exposure", seconds);
}

static void read_drawings(Story *story, wary_id observer, int32_t kinds) {
    static wary_drawing drawings[MOST_DRAWINGS];
    wary_draw_def def;
    wary_draw_def_init(&def, sizeof def);
    def.observer = observer;
    def.kinds = kinds;
    uint32_t count = 0;
    story->trace->subject = (Subject){observer, 0, NULL};
    MAY(story, wary_draw(story->world, &def, drawings, sizeof *drawings, MOST_DRAWINGS, &count));
    trace_integer(story->trace, "count of drawings", count);
    for (uint32_t i = 0; i < count && i < MOST_DRAWINGS; i++) {
        trace_row(story->trace, story->world, &DRAWING, &drawings[i]);
    }
}

static void read_level(Story *story) {
    for (uint32_t i = 0; i < PROPS; i++) {
        wary_occluder_def def = {0};
        MUST(story, wary_occluder_get(story->world, story->plot.props[i], &def, sizeof def));
        trace_row(story->trace, story->world, &OCCLUDER, &def);
    }
    for (uint32_t i = 0; i < ZONES; i++) {
        wary_zone_def def = {0};
        MUST(story, wary_zone_get(story->world, story->plot.zones[i], &def, sizeof def));
        trace_row(story->trace, story->world, &ZONE, &def);
    }
}

void read_world(Story *story) {
    Trace *trace = story->trace;
    Random sampler = {mix(story->setting.seed, trace->step), false};
    trace->subject = (Subject){0};
    trace_number(trace, "time", wary_world_time(story->world));
    trace_integer(trace, "steps", wary_world_steps(story->world));
    read_level(story);
    for (uint32_t i = 0; i < story->setting.actors && !trace_failed(trace); i++) {
        read_actor(story, story->plot.cast[i], &sampler);
    }
    read_about(story, story->plot.cast[below(&sampler, story->setting.actors)], &sampler);
    read_drawings(story, story->plot.cast[below(&sampler, story->setting.actors)], WARY_DRAW_ALL);
    read_drawings(story, 0, WARY_DRAW_NOISES | WARY_DRAW_SCENTS);
}
