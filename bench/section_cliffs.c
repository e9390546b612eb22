// Each of the uses in cliffs.h, at its usual size and at ten times that.
#include "cliffs.h"
#include "sections.h"
#include "table.h"

#include <stdio.h>

static const Scene DOGS = {"Dogs", NULL, "guard_dog", false};

static double megabytes(uint64_t bytes) {
    return (double)bytes / 1e6;
}

// A game, and the most events that one of its steps has given.
typedef struct Watch {
    Game *game;
    uint32_t most_events;
} Watch;

static double watched_step(void *context) {
    Watch *watch = context;
    double seconds = game_step(watch->game);
    watch->most_events = watch->game->event_count > watch->most_events ? watch->game->event_count : watch->most_events;
    return seconds;
}

// From the very first step. Returns the peak bytes for each guard.
static double print_crowd(const Plan *plan, const Scene *scene, uint32_t guards, double square_meters_each) {
    Watch watch = {crowd_round_players(scene, guards, square_meters_each, 4), 0};
    Spread steps = spread_of((Contender){watched_step, &watch}, plan->effort.long_warm_up);
    uint64_t peak = watch.game->peak_bytes;
    printf("| %-16s | %6u | %8.3f ms | %8.3f ms | %7u | %7.2f MB | %6.0f |\n", scene->profile, guards,
           steps.median * 1e3, steps.worst * 1e3, watch.most_events, megabytes(peak), (double)peak / guards);
    game_destroy(watch.game);
    return (double)peak / guards;
}

static void print_crowds(const Plan *plan) {
    printf("\nA crowd round 4 players: guards one to a square metre, and dogs two.\n\n");
    printf("| Profile | Agents | Median step | Worst step | Most events | Peak | Bytes each "
           "|\n|---|--:|--:|--:|--:|--:|--:|\n");
    double few = print_crowd(plan, &GUARDS, 100 / plan->shrink, 1);
    double many = print_crowd(plan, &GUARDS, 1000 / plan->shrink, 1);
    print_crowd(plan, &GUARDS, 10000 / plan->shrink, 1);
    print_crowd(plan, &DOGS, 500 / plan->shrink, 0.5);
    print_crowd(plan, &DOGS, 5000 / plan->shrink, 0.5);
    print_crowd(plan, &GUARDS_1_0, 1000 / plan->shrink, 1);
    printf("\nBytes a guard, in the second row against the first: %.2fx; %s\n", many / few,
           judge(many / few, at_most(2)).text);
}

static void print_long_step(const Scene *scene, uint32_t guards) {
    Game *game = ring_of_watchers(scene, guards);
    run_for((Contender){game_step, game}, 600);
    double start = thread_clock();
    check(game->world, wary_step(game->world, 3600));
    double seconds = thread_clock() - start;
    uint32_t events;
    check(game->world, wary_events_read(game->world, NULL, sizeof(wary_event), 0, &events));
    Spread after = spread_of((Contender){game_step, game}, 180);
    printf("| %-16s | %4u | %6.0f ms | %7u | %6.1f MB | %6.3f ms | %5.1f MB | %s |\n", scene->profile, guards,
           seconds * 1e3, events, megabytes(game->peak_bytes), after.worst * 1e3, megabytes(game->bytes),
           judge(megabytes(game->bytes), at_most(50)).text);
    game_destroy(game);
}

static void print_long_steps(const Plan *plan) {
    printf("\nOne step of an hour, while guards watch a player.\n\n");
    printf("| Profile | Guards | It takes | Events | Peak | Worst step after | Held 3 s later | Target |\n");
    printf("|---|--:|--:|--:|--:|--:|--:|---|\n");
    print_long_step(&GUARDS, 50 / plan->shrink);
    print_long_step(&GUARDS, 500 / plan->shrink);
    print_long_step(&GUARDS_1_0, 50 / plan->shrink);
}

static void print_heading(const char *subject, const char *measured, const char *against) {
    printf("\n%s\n\n| Use | Size | %s | Worst | %s | Ratio | Peak | Target |\n|---|--:|--:|--:|--:|--:|--:|---|\n",
           subject, measured, against);
}

// The reference comes first in `times`.
static void print_row(const char *use, uint32_t size, Comparison times, const Game *game, Target target) {
    printf("| %-40s | %6u | %9.4f ms | %9.4f ms | %9.4f ms | %5.2fx | %6.1f MB | %s |\n", use, size, times.second * 1e3,
           times.second_units.worst * 1e3, times.first * 1e3, times.ratio, megabytes(game->peak_bytes),
           judge(times.ratio, target).text);
}

static Comparison compare_games(const Plan *plan, Game *reference, Game *game, uint32_t steps_each_round) {
    return compare((Contender){game_step, reference}, (Contender){game_step, game}, plan->effort.rounds / 2 | 1,
                   steps_each_round);
}

// The two take turns over a whole second, so that each round has one change of disguise.
static void print_relations(const Plan *plan, uint32_t agents) {
    Game *plain = scene_in_town(&GUARDS, agents), *game = scene_in_town(&GUARDS, agents);
    declare_team_friendly(game);
    warmed_up(plain, (Effort){.warm_up = 30});
    warmed_up(game, (Effort){.warm_up = 30});
    print_row("A team declared friendly to itself", agents, compare_games(plan, plain, game, steps_per_round(agents)),
              game, at_most(1.15));
    add_traitors_and_a_disguise(game);
    print_row("And a traitor in 500, and a disguise", agents,
              compare_games(plan, plain, game, agents > 30000 ? 15 : 60), game, at_most(1.15));
    game_destroy(plain);
    game_destroy(game);
}

// At this density each agent has about 55 enemies in view.
static void print_budget(const Plan *plan, uint32_t agents) {
    Game *plain = populated(open_ground(agents, 5.5), NULL), *game = populated(open_ground(agents, 5.5), NULL);
    check(game->world, wary_world_set_ray_budget(game->world, agents / 2));
    run_for((Contender){game_step, plain}, 10);
    run_for((Contender){game_step, game}, agents > 10000 ? 30 : plan->effort.warm_up);
    char use[64];
    snprintf(use, sizeof use, "A budget of %u of %llu rays", agents / 2, (unsigned long long)game_counters(plain).rays);
    print_row(use, agents, compare_games(plan, plain, game, agents > 10000 ? 2 : 20), game, at_most(1));
    game_destroy(plain);
    game_destroy(game);
}

static void print_scents(const Plan *plan, uint32_t scents) {
    Game *plain = scented_town(scents / 60, false), *game = scented_town(scents / 60, true);
    run_for((Contender){game_step, plain}, 660);
    run_for((Contender){game_step, game}, 660);
    print_row("Live scents, and one nose", scents, compare_games(plan, plain, game, 60), game, at_most(1.15));
    game_destroy(plain);
    game_destroy(game);
}

// The row would show nothing if the guards had no time to find the pieces.
static void require_findings(Game *game) {
    uint32_t found = 0;
    for (uint32_t step = 0; step < 10 * STEPS_PER_EVIDENCE; step++) {
        run_for((Contender){game_step, game}, 1);
        for (uint32_t i = 0; i < game->event_count; i++) {
            found += game->events[i].type == WARY_EVENT_EVIDENCE;
        }
    }
    if (found < 10 * 40) {
        die("the trail of evidence", "most guards did not find most pieces");
    }
}

static void print_evidence(const Plan *plan, const Scene *scene, uint32_t pieces) {
    Game *young = trail_of_evidence(scene), *game = trail_of_evidence(scene);
    run_for((Contender){game_step, young}, 900);
    run_for((Contender){game_step, game}, pieces * STEPS_PER_EVIDENCE);
    require_findings(young);
    char use[80];
    snprintf(use, sizeof use, "Evidence, %s: save %.0f KB to %.0f", scene->profile, (double)save_bytes(young) / 1e3,
             (double)save_bytes(game) / 1e3);
    print_row(use, pieces, compare_games(plan, young, game, 120), game, scene == &GUARDS ? at_most(1.15) : (Target){0});
    game_destroy(young);
    game_destroy(game);
}

static void print_visitors(const Plan *plan, uint32_t visitors) {
    Game *plain = ten_who_remain(0), *game = ten_who_remain(visitors);
    run_for((Contender){game_step, plain}, 180);
    run_for((Contender){game_step, game}, 180);
    Comparison times = compare_games(plan, plain, game, 600);
    uint64_t untrimmed = game->bytes;
    check(game->world, wary_world_trim(game->world));
    char use[80];
    snprintf(use, sizeof use, "10 remain: %.0f MB, trimmed %.0f", megabytes(untrimmed), megabytes(game->bytes));
    print_row(use, visitors, times, game, at_most(5));
    game_destroy(plain);
    game_destroy(game);
}

static double hash_once(void *context) {
    Game *game = context;
    game_step(game);
    double start = thread_clock();
    game->seed += wary_world_hash(game->world);
    return thread_clock() - start;
}

// With the step that follows, which casts every ray again.
static double shift_once(void *context) {
    Game *game = context;
    double start = thread_clock();
    check(game->world, wary_world_shift(game->world, (double[3]){1000, 0, 0}));
    check(game->world, wary_step(game->world, STEP_SECONDS));
    double seconds = thread_clock() - start;
    check(game->world, wary_world_shift(game->world, (double[3]){-1000, 0, 0}));
    check(game->world, wary_step(game->world, STEP_SECONDS));
    return seconds;
}

static void print_call(const Plan *plan, const char *use, double (*call)(void *), Game *game, Target target) {
    uint32_t steps = call == shift_once ? 2 : steps_per_round(game->town.count);
    Comparison times =
        compare((Contender){game_step, game}, (Contender){call, game}, plan->effort.rounds / 2 | 1, steps);
    print_row(use, game->town.count, times, game, target);
}

static void print_calls(const Plan *plan, uint32_t agents) {
    Game *guards = scene_in_town(&GUARDS, agents), *bots = scene_in_town(&BOTS, agents);
    long_warmed_up(guards, plan->effort);
    print_call(plan, "Hash: guards", hash_once, guards, at_most(1));
    print_call(plan, "Shift: guards", shift_once, guards, (Target){0});
    add_tiles(guards, 50 * agents);
    game_step(guards);
    print_call(plan, "Hash: and 50 tiles to a guard", hash_once, guards, at_most(1));
    print_call(plan, "Shift: and 50 tiles to a guard", shift_once, guards, (Target){0});
    add_items(guards, 50 * agents);
    game_step(guards);
    print_call(plan, "Hash: and 50 items to a guard", hash_once, guards, at_most(1));
    warmed_up(bots, plan->effort);
    print_call(plan, "Hash: bots", hash_once, bots, at_most(1));
    game_destroy(guards);
    game_destroy(bots);
}

void print_cliffs(const Plan *plan) {
    print_crowds(plan);
    print_long_steps(plan);
    print_heading("Steps, against the same game without the use, or when it was young.", "Step", "Without");
    for (uint32_t times = 1; times <= 10; times *= 10) {
        // A quick run shrinks these twice over, since they are large.
        uint32_t shrink = plan->shrink * (plan->shrink > 1 ? 5 : 1);
        print_relations(plan, times * 10000 / shrink);
        print_budget(plan, times * 4000 / shrink);
        print_scents(plan, times * 60000 / shrink);
        print_evidence(plan, &GUARDS, times * 3000 / shrink);
        print_evidence(plan, &GUARDS_1_0, times * 3000 / shrink);
        print_visitors(plan, times * 50000 / shrink);
    }
    print_heading("Calls, against a step of the same game.", "Call", "Step");
    print_calls(plan, 1000 / plan->shrink / plan->shrink);
    print_calls(plan, 10000 / plan->shrink / plan->shrink);
}
