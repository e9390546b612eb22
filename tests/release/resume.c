// Going on from a save that release 1.0 wrote.
#include "story.h"

#include <stdlib.h>
#include <string.h>

// Hashing a crowd takes longer than stepping it.
enum { CROWD_HASH_PERIOD = 10 };

enum { FIXTURE_STEPS = 200 };

static void pass_all(Trace *trace, uint64_t *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        trace_pass(trace, &values[i]);
    }
}

static void pass_plot(Trace *trace, const Setting *setting, Plot *plot) {
    uint64_t tenths = plot->random.tenths;
    trace_pass(trace, &tenths);
    plot->random.tenths = tenths != 0;
    plot->is_retuned = false;
    trace_pass(trace, &plot->random.state);
    trace_pass(trace, &plot->step);
    pass_all(trace, plot->designs, PROFILES);
    pass_all(trace, plot->props, PROPS);
    pass_all(trace, plot->zones, ZONES);
    pass_all(trace, plot->cast, setting->actors);
}

static bool have_same_events(const wary_world *first, const wary_world *second) {
    for (uint32_t i = 0;; i++) {
        const wary_event *a = wary_event_at(first, i), *b = wary_event_at(second, i);
        if (!a || !b) {
            return !a && !b;
        }
        if (a->time != b->time || a->type != b->type || a->observer != b->observer || a->target != b->target ||
            a->other != b->other || a->score != b->score || a->reason != b->reason || a->from_stage != b->from_stage ||
            a->to_stage != b->to_stage || a->engage != b->engage ||
            strcmp(wary_name_text(first, a->name), wary_name_text(second, b->name)) != 0) {
            return false;
        }
    }
}

static void compare_with_copy(Story *story, const Story *copy, bool hashes) {
    const char *what = "the world loaded from this release's own save";
    if (trace_failed(copy->trace)) {
        trace_fail(story->trace, what, copy->trace->failure);
    } else if (!have_same_events(story->world, copy->world)) {
        trace_fail(story->trace, what, "has other events");
    } else if (hashes && wary_world_hash(story->world) != wary_world_hash(copy->world)) {
        trace_fail(story->trace, what, "has another hash");
    }
}

void play_from_save(const Setting *setting, const wary_file *presets, Trace *trace, const Plot *plot, Save save,
                    uint32_t steps, uint32_t read_every) {
    Story story, copy;
    Trace silent = {.mode = TRACE_SILENT, .phase = "unread"};
    trace->phase = "after loading 1.0's save";
    story_resume(&story, setting, presets, trace, plot, save);
    read_step(&story);
    read_world(&story);

    Save own = story_save(&story);
    story_resume(&copy, setting, presets, &silent, plot, own);
    free(own.bytes);
    compare_with_copy(&story, &copy, true);

    for (uint32_t step = 1; step <= steps && !trace_failed(trace); step++) {
        story_step(&story, read_every);
        story_step(&copy, 0);
        compare_with_copy(&story, &copy, setting->actors < 16 || step % CROWD_HASH_PERIOD == 0 || step == steps);
    }
    read_world(&story);
    story_end(&copy);
    story_end(&story);
}

void play_fixture(Kind kind, uint64_t seed, Plot *plot, const wary_file *presets, Trace *trace, Save save) {
    uint64_t kind_number = kind;
    trace->phase = "opening";
    trace_pass(trace, &kind_number);
    trace_pass(trace, &seed);
    if (kind_number >= KINDS) {
        trace_fail(trace, "the trace", "names no kind of story");
        return;
    }
    Setting setting = setting_of((Kind)kind_number, seed);
    pass_plot(trace, &setting, plot);
    if (!trace_failed(trace)) {
        play_from_save(&setting, presets, trace, plot, save, FIXTURE_STEPS, 0);
    }
}
