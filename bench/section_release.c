// Guards and bots against release 1.0, which plays the same scenes and must give the same events.
#include "release.h"
#include "sections.h"
#include "table.h"

#include <inttypes.h>
#include <stdio.h>

#ifdef BENCH_HAS_RELEASE_1_0
static const Release *const OLD_RELEASE = &RELEASE_1_0;
#else
static const Release *const OLD_RELEASE = NULL;
#endif

static const char NO_OLD_RELEASE[] =
    "bench/run builds release 1.0 from commit d1e22a7, which was not in the git history";

typedef struct Result {
    char measure[64];
    Tally now, old;
} Result;

static void require_same_events(const Result *result) {
    if (result->now.events == 0) {
        die(result->measure, "there were no events to compare");
    }
    if (result->now.events != result->old.events || result->now.digest != result->old.digest) {
        char why[160];
        snprintf(why, sizeof why,
                 "%" PRIu64 " events with digest %016" PRIx64 ", but release 1.0 gave %" PRIu64 " with %016" PRIx64,
                 result->now.events, result->now.digest, result->old.events, result->old.digest);
        die(result->measure, why);
    }
}

static Result print_times(const Scene *scene, uint32_t agents, Effort effort) {
    Result result = {0};
    snprintf(result.measure, sizeof result.measure, "%s, %u agents", scene->name, agents);
    if (!OLD_RELEASE) {
        skipped(result.measure, NO_OLD_RELEASE);
        return result;
    }
    Contender now = {THIS_RELEASE.step, THIS_RELEASE.start(scene, agents)};
    Contender old = {OLD_RELEASE->step, OLD_RELEASE->start(scene, agents)};
    run_for(now, effort.long_warm_up);
    run_for(old, effort.long_warm_up);
    Comparison times = compare(now, old, effort.rounds, steps_per_round(agents));
    result.now = THIS_RELEASE.finish(now.context);
    result.old = OLD_RELEASE->finish(old.context);
    require_same_events(&result);
    Verdict verdict = judge(times.ratio, aiming(2.5, 4));
    printf("| %-20s | %7.3f, %7.3f ms | %7.3f, %7.3f ms | %5.2fx | %11" PRIu64 " | %s |\n", result.measure,
           times.first_units.median * 1e3, times.first_units.worst * 1e3, times.second_units.median * 1e3,
           times.second_units.worst * 1e3, times.ratio, result.now.events, verdict.text);
    return result;
}

// Each release has its own presets, so their events differ.
static void print_shipped(const Scene *scene, const Scene *old_scene, uint32_t agents, Effort effort) {
    char measure[64];
    snprintf(measure, sizeof measure, "%s, %u agents", scene->name, agents);
    if (!OLD_RELEASE) {
        skipped(measure, NO_OLD_RELEASE);
        return;
    }
    Contender now = {THIS_RELEASE.step, THIS_RELEASE.start(scene, agents)};
    Contender old = {OLD_RELEASE->step, OLD_RELEASE->start(old_scene, agents)};
    run_for(now, effort.long_warm_up);
    run_for(old, effort.long_warm_up);
    Comparison times = compare(now, old, effort.rounds, steps_per_round(agents));
    row(measure, times.first, times.second, times.ratio, at_least(1.2));
    THIS_RELEASE.finish(now.context);
    OLD_RELEASE->finish(old.context);
}

static void print_bytes(const Result *result, double limit) {
    Verdict verdict = judge(result->now.bytes_per_agent, at_most(limit));
    printf("| %-20s | %6.0f | %6.0f | %s |\n", result->measure, result->now.bytes_per_agent,
           result->old.bytes_per_agent, verdict.text);
}

void print_release(const Plan *plan) {
    printf("\nThe presets of release 1.0 in the town: the median and the worst step.\n\n");
    printf("| %-20s | %19s | %19s | %6s | Same events | Target |\n", "Scene", "wary", "Release 1.0", "Ratio");
    printf("|---|--:|--:|--:|--:|---|\n");
    print_times(&GUARDS_1_0, 200, plan->effort);
    Result guards = print_times(&GUARDS_1_0, 10000 / plan->shrink, plan->effort);
    print_times(&BOTS_1_0, 200, plan->effort);
    Result bots = print_times(&BOTS_1_0, 10000 / plan->shrink, plan->effort);
    if (OLD_RELEASE) {
        printf("\n| %-20s | %6s | %6s | Target |\n|---|--:|--:|---|\n", "Bytes per agent", "wary", "1.0");
        print_bytes(&guards, 2700);
        print_bytes(&bots, 6500);
    }
}

void print_shipped_presets(const Plan *plan) {
    printf("\nThe shipped presets in the town, against release 1.0 with its own: the mean step.\n");
    heading("wary", "Release 1.0");
    print_shipped(&GUARDS, &GUARDS_1_0, 200, plan->effort);
    print_shipped(&GUARDS, &GUARDS_1_0, 10000 / plan->shrink, plan->effort);
    print_shipped(&BOTS, &BOTS_1_0, 200, plan->effort);
    print_shipped(&BOTS, &BOTS_1_0, 10000 / plan->shrink, plan->effort);
}
