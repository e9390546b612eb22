// Plays random stories, and writes, compares or prints their traces. tests/release/check links it with each release.
#include "story.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char USAGE[] = "Usage: driver write|compare|print KIND FIRST_SEED LAST_SEED [READ_EVERY]\n"
                            "Run it from the top of the checkout, as: old/driver write ... | new/driver compare ...\n"
                            "KIND is chaos, patrol, calm, crowd, guards, bots or mixed.\n";

// Release 1.0's save of the story so far, whichever release this is. When printing, it is this release's own.
static Save pass_save(Story *story) {
    Save save = story_save(story);
    trace_pass(story->trace, &save.length);
    if (story->trace->mode == TRACE_COMPARE && !trace_failed(story->trace)) {
        free(save.bytes);
        save.bytes = malloc(save.length);
    }
    trace_pass_bytes(story->trace, save.bytes, save.length);
    return save;
}

static void play(const Setting *setting, const wary_file *presets, Trace *trace, uint32_t read_every) {
    Story story;
    story_begin(&story, setting, presets, trace);
    for (uint32_t step = 0; step < setting->steps; step++) {
        story_step(&story, read_every);
    }
    read_world(&story);
    if (mix(setting->seed, 5) % 2 && !trace_failed(trace)) {
        leave_work_pending(&story);
    }
    Save save = pass_save(&story);
    // A patch may have retuned a profile since the save was made.
    if (mix(setting->seed, 6) % 4 == 0) {
        story.plot.designs[0]++;
        story.plot.is_retuned = true;
    }
    if (!trace_failed(trace)) {
        play_from_save(setting, presets, trace, &story.plot, save, setting->steps / 4, read_every);
    }
    free(save.bytes);
    story_end(&story);
}

static uint32_t index_of(const char *word, const char *const *words, uint32_t count) {
    uint32_t index = 0;
    while (index < count && strcmp(word, words[index]) != 0) {
        index++;
    }
    return index;
}

static bool parse_number(const char *text, uint64_t *number) {
    char *end;
    *number = strtoull(text, &end, 10);
    return end != text && !*end && *number < UINT32_MAX;
}

int main(int count, char **arguments) {
    static const char *const MODES[] = {"write", "compare", "print"};
    uint32_t mode = count > 4 ? index_of(arguments[1], MODES, COUNT(MODES)) : COUNT(MODES);
    uint32_t kind = count > 4 ? index_of(arguments[2], KIND_NAMES, KINDS) : KINDS;
    uint64_t first, last, read_every = 0;
    if (mode == COUNT(MODES) || kind == KINDS || !parse_number(arguments[3], &first) ||
        !parse_number(arguments[4], &last) || last < first || (count > 5 && !parse_number(arguments[5], &read_every))) {
        fputs(USAGE, stderr);
        return 2;
    }

    static Trace trace;
    trace.mode = (TraceMode)(TRACE_WRITE + mode);
    trace.file = trace.mode == TRACE_COMPARE ? stdin : stdout;
    wary_file *presets = load_presets();
    for (uint64_t seed = first; seed <= last && !trace_failed(&trace); seed++) {
        // Release 1.0 followed the contact curve of a friend, whose meter nothing can raise. Here one of its corners
        // falls within an instant of a contact's end, which 1.0 therefore gave 0.1 microseconds early.
        if (kind == KIND_PATROL && seed == 49) {
            continue;
        }
        Setting setting = setting_of((Kind)kind, seed);
        play(&setting, presets, &trace, read_every ? (uint32_t)read_every : setting.actors < 60 ? 25 : 60);
        if (trace_failed(&trace)) {
            fprintf(stderr, "%s, seed %" PRIu64 ", %s\n", KIND_NAMES[kind], seed, trace.failure);
        }
    }
    wary_file_destroy(presets);
    if (trace.mode == TRACE_COMPARE && !trace_failed(&trace)) {
        printf("%s, seeds %" PRIu64 " to %" PRIu64 ": %" PRIu64 " events and %" PRIu64 " other rows agree; %" PRIu64
               " numbers differ in their last bits\n",
               KIND_NAMES[kind], first, last, trace.events, trace.rows - trace.events, trace.inexact);
    }
    return trace_failed(&trace);
}
