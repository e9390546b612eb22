// Searching and cover: how often guards find a thief, beside two usual methods, and what it costs in sight rays.
#include "search/cover.h"
#include "search/hunts.h"
#include "sections.h"
#include "table.h"

#include <stdio.h>

enum { FLOOR_PLANS = 4, HUNTS = 400, TIMED_HUNTS = 40, QUESTIONS = 400 };

typedef struct Venue {
    const char *name;
    Arena *arenas[FLOOR_PLANS];
    uint32_t count;
} Venue;

static HuntScore score_of(const Venue *venue, Hunt hunt, uint32_t hunts) {
    HuntScore score = {0};
    for (uint32_t seed = 0; seed < hunts; seed++) {
        play_hunt(venue->arenas[seed % venue->count], &hunt, seed, &score);
    }
    return score;
}

static void print_hunts(const Venue *venue, Quarry quarry, const Plan *plan) {
    HuntScore score = {0};
    printf("| %s, %s |", venue->name, quarry == HIDER ? "hider" : "runner");
    for (int method = 0; method < METHODS; method++) {
        score = score_of(venue, (Hunt){(Method)method, quarry, 3, 10, NULL, NULL}, HUNTS / plan->shrink);
        printf(" %.0f%% |", percent_found(&score));
    }
    printf(" %s | %.1f; %s |", judge(percent_found(&score), at_least(quarry == HIDER ? 90 : 65)).text,
           turns_back_a_minute(&score), judge(turns_back_a_minute(&score), at_most(5)).text);
    for (uint32_t guards = 1; guards <= MOST_HUNTERS; guards += MOST_HUNTERS - 1) {
        score = score_of(venue, (Hunt){METHOD_SEARCH, quarry, guards, 10, NULL, NULL}, HUNTS / plan->shrink);
        printf(" %.0f%% |", percent_found(&score));
    }
    printf("\n");
}

// At 64 steps a second, each guard's turn has a step to itself. So steps can be sorted by what was done in them.
typedef enum StepKind { IDLE, LOOK, LOOK_AND_SPREAD, LOOK_AND_GOAL, STEP_KINDS } StepKind;

typedef struct StepTimes {
    double seconds[STEP_KINDS];
    uint32_t counts[STEP_KINDS];
    uint64_t work, steps;
} StepTimes;

static void time_step(void *context, const Arena *arena, const Runner *guards, const Runner *thief, double seconds) {
    (void)guards;
    (void)thief;
    StepTimes *times = context;
    wary_counters done;
    arena_check(arena, wary_world_counters(arena->world, &done, sizeof done));
    times->work += done.work;
    times->steps++;
    if (done.looks <= 1 && done.spreads + done.goals <= 1) {
        StepKind kind = done.goals ? LOOK_AND_GOAL : done.spreads ? LOOK_AND_SPREAD : done.looks ? LOOK : IDLE;
        times->seconds[kind] += seconds;
        times->counts[kind]++;
    }
}

static double extra_seconds(const StepTimes *times, StepKind kind, StepKind base) {
    return times->seconds[kind] / times->counts[kind] - times->seconds[base] / times->counts[base];
}

static double ray_seconds(const Venue *venue) {
    double sum = 0;
    for (uint32_t i = 0; i < venue->count; i++) {
        sum += spread_of((Contender){arena_time_rays, venue->arenas[i]}, 9).median;
    }
    return sum / venue->count;
}

static void print_cost(double seconds, double ray, double most) {
    printf(" %.0f R; %s |", seconds / ray, judge(seconds / ray, at_most(most)).text);
}

static void print_search_costs(const Venue *venue, const Plan *plan) {
    StepTimes times = {0};
    double ray = ray_seconds(venue);
    for (int quarry = HIDER; quarry <= RUNNER; quarry++) {
        score_of(venue, (Hunt){METHOD_SEARCH, (Quarry)quarry, 3, 64, time_step, &times}, TIMED_HUNTS / plan->shrink);
    }
    ray = (ray + ray_seconds(venue)) / 2;
    printf("| %s | %.0f ns |", venue->name, ray * 1e9);
    print_cost(extra_seconds(&times, LOOK_AND_SPREAD, LOOK), ray, 120);
    print_cost(extra_seconds(&times, LOOK, IDLE), ray, 250);
    print_cost(extra_seconds(&times, LOOK_AND_GOAL, LOOK), ray, 3000);
    printf(" %.0f |\n", 64.0 * (double)times.work / (double)times.steps);
}

static void print_cover(const Venue *venue, const Plan *plan) {
    CoverScore score = {0};
    for (uint32_t i = 0; i < venue->count; i++) {
        // The first round builds the ground.
        ask_for_cover(venue->arenas[i], QUESTIONS / venue->count / plan->shrink, &(CoverScore){0});
        ask_for_cover(venue->arenas[i], QUESTIONS / venue->count / plan->shrink, &score);
    }
    double ray = ray_seconds(venue);
    printf("| %s | %u of %u | %u | %u | %u | %.0f ns |", venue->name, score.answers, score.questions, score.exposed,
           score.unreachable, score.missed, ray * 1e9);
    print_cost(score.seconds / score.questions, ray, 5000);
    printf(" %.0f R |\n", score.worst_seconds / ray);
}

void print_search(const Plan *plan) {
    Venue venues[3] = {{"Crates in the open", {0}, 0}, {"Floor plans", {0}, 0}, {"dungeon.obj", {0}, 0}};
    for (uint32_t i = 0; i < FLOOR_PLANS; i++) {
        venues[0].arenas[venues[0].count++] = arena_of_crates(6U << i, i + 1);
        venues[1].arenas[venues[1].count++] = arena_of_rooms(i + 1);
    }
    char path[1024];
    snprintf(path, sizeof path, "%s/recast/dungeon.obj", plan->levels);
    Soup dungeon = {0};
    if (soup_read(&dungeon, path)) {
        venues[2].arenas[venues[2].count++] = arena_on(&dungeon);
    }
    soup_free(&dungeon);
    const Venue *end = venues + 2 + venues[2].count;

    printf("\nThieves whom three guards find within 60 s, and how often a guard turns back in a minute.\n\n| Hunt | "
           "Last position | "
           "Random spots | wary's goals | And its looks | Target | Turns back | 1 guard | 6 guards "
           "|\n|---|--:|--:|--:|--:|---|---|--:|--:|\n");
    for (const Venue *venue = venues + 1; venue < end; venue++) {
        print_hunts(venue, HIDER, plan);
        print_hunts(venue, RUNNER, plan);
    }
    if (venues[2].count == 0) {
        skipped(venues[2].name, "the level is absent");
    }
    printf("\nWhat searching costs. R is the time of one sight ray on the same level.\n\n| Level | R | A belief update "
           "| A look | A new goal | Budget used a second |\n|---|--:|---|---|---|--:|\n");
    for (const Venue *venue = venues + 1; venue < end; venue++) {
        print_search_costs(venue, plan);
    }
    printf("\nThe preset cover.\n\n| Level | Answered | Exposed | Unreachable | Missed | R | A query | The worst "
           "|\n|---|--:|--:|--:|--:|--:|---|--:|\n");
    for (const Venue *venue = venues; venue < end; venue++) {
        print_cover(venue, plan);
        for (uint32_t i = 0; i < venue->count; i++) {
            arena_destroy(venue->arenas[i]);
        }
    }
}
