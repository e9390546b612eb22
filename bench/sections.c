#include "sections.h"

#include "table.h"
#include "variants.h"

#include <stdio.h>

static void print_agreement(const char *measure, Agreement agreement) {
    if (agreement.pairs > 0) {
        printf("%s: the two sides differ on %llu of %llu.\n", measure, (unsigned long long)agreement.differing,
               (unsigned long long)agreement.pairs);
    }
}

static void print_careful(const Plan *plan) {
    heading("wary", "Careful C");
    Agreement total = {0, 0};
    for (int i = 0; i < 4; i++) {
        uint32_t agents = (i % 2 ? 100000 : 10000) / plan->shrink;
        uint32_t every = i < 2 ? 1 : 5;
        Game *game = game_create(agents, every);
        Agreement agreement;
        Comparison times = against_careful_c(game, every, plan->effort, &agreement);
        game_destroy(game);
        total = (Agreement){total.pairs + agreement.pairs, total.differing + agreement.differing};
        char measure[64];
        snprintf(measure, sizeof measure, "Step, %u agents%s", agents, every > 1 ? ", sight every 5th" : "");
        row(measure, times.first, times.second, times.ratio, every > 1 ? at_least(1.25) : aiming(1.5, 2));
    }
    print_agreement("\nPairs in sight", total);
}

static void print_yuka(const Plan *plan) {
    heading("wary", "Yuka");
    Comparison times;
    Agreement agreement;
    if (against_yuka(1000, plan->effort, &times, &agreement)) {
        row("Step, 1000 agents", times.first, times.second, times.ratio, at_least(50));
        print_agreement("\nThe count of pairs in sight", agreement);
    } else {
        skipped("Step, 1000 agents", "needs node, and `npm ci` in bench/yuka");
    }
}

static void print_rays(const Plan *plan) {
    static const char *const FILES[] = {"recast/dungeon.obj", "zdm2/zdm2.glb"};
    heading("wary", "Embree");
    Agreement total = {0, 0};
    for (int i = 0; i < 2; i++) {
        char path[4096];
        char measure[64];
        snprintf(path, sizeof path, "%s/%s", plan->levels, FILES[i]);
        snprintf(measure, sizeof measure, "Uncached ray, %s", FILES[i]);
        Comparison times;
        Agreement agreement;
        if (against_embree(path, plan->effort, &times, &agreement)) {
            row(measure, times.first, times.second, 1 / times.ratio, at_most(1.2));
            total = (Agreement){total.pairs + agreement.pairs, total.differing + agreement.differing};
        } else {
            skipped(measure, "the file is not under --levels");
        }
    }
    print_agreement("\nRays", total);
}

// Seconds per agent.
static Comparison small_against_large(Game *small, Game *large, Effort effort) {
    Comparison times =
        compare(warmed_up(small, effort), warmed_up(large, effort), effort.rounds, steps_per_round(large->town.count));
    return (Comparison){.first = times.first / small->town.count,
                        .second = times.second / large->town.count,
                        .ratio = times.ratio * small->town.count / large->town.count};
}

static void print_memory(Game *game, Effort effort) {
    uint64_t before = game->allocations;
    run_for((Contender){game_step, game}, effort.warm_up);
    uint64_t allocations = game->allocations - before;
    printf("| %6u | %5.0f | %llu in %u steps | at most 2048, and none: %s |\n", game->town.count, bytes_per_agent(game),
           (unsigned long long)allocations, effort.warm_up,
           bytes_per_agent(game) <= 2048 && allocations == 0 ? "met" : "MISSED");
}

static void print_scale(const Plan *plan) {
    Game *small = game_create(10000 / plan->shrink, 1);
    Game *large = game_create(100000 / plan->shrink, 1);
    Comparison times = small_against_large(small, large, plan->effort);
    char measure[64];
    snprintf(measure, sizeof measure, "Time per agent, %u and %u agents", small->town.count, large->town.count);
    heading("Fewer", "More");
    row(measure, times.first, times.second, times.ratio, at_most(1.5));
    printf("\n| Agents | Bytes per observer, geometry aside | Allocations | Target |\n|--:|--:|--:|---|\n");
    print_memory(small, plan->effort);
    print_memory(large, plan->effort);
    game_destroy(small);
    game_destroy(large);
}

static void print_threads(const Plan *plan) {
    bool same_hash;
    uint32_t agents = 100000 / plan->shrink;
    Comparison times = two_threads_against_one(agents, plan->effort, &same_hash);
    if (!same_hash) {
        die("threads", "the state hashes differ");
    }
    char measure[64];
    snprintf(measure, sizeof measure, "Step, %u agents, same state hash", agents);
    heading("Two threads", "One");
    row(measure, times.first, times.second, times.ratio, at_least(1.6));
}

static void print_checkpoints(const Plan *plan) {
    heading("Checkpoint", "Step");
    for (uint32_t agents = 1000 / plan->shrink; agents <= 100000 / plan->shrink; agents *= 10) {
        Game *game = game_create(agents, 1);
        warmed_up(game, plan->effort);
        for (int restore = 0; restore < 2; restore++) {
            Comparison times = step_against_checkpoint(game, restore, plan->effort);
            char measure[64];
            snprintf(measure, sizeof measure, "%s, %u agents", restore ? "Restore" : "Take", agents);
            row(measure, times.second, times.first, times.ratio, at_most(1));
        }
        game_destroy(game);
    }
}

static double rays_per_agent(const Game *game) {
    return (double)game_counters(game).rays / game->town.count;
}

static void print_variants(const Plan *plan) {
    Effort brief = {.warm_up = plan->effort.warm_up / 2, .rounds = plan->effort.rounds / 2 | 1};
    printf("\nEach variant at two sizes, per agent. Linear cost gives a ratio near 1, and quadratic near 4.\n\n");
    printf("| %-34s | %13s | %13s | %6s | %11s | %13s |\n", "Variant", "Agents", "ns a step", "Ratio", "Rays", "Bytes");
    printf("|---|--:|--:|--:|--:|--:|\n");
    for (const Variant *variant = VARIANTS; variant->name; variant++) {
        if (variant->long_memory) {
            continue;
        }
        uint32_t agents = variant->agents / plan->shrink;
        Game *small = variant->create(agents);
        Game *large = variant->create(4 * agents);
        Comparison times = small_against_large(small, large, brief);
        printf("| %-34s | %5u, %6u | %5.0f, %6.0f | %5.2fx | %4.1f, %5.1f | %5.0f, %6.0f |\n", variant->description,
               agents, 4 * agents, times.first * 1e9, times.second * 1e9, times.ratio, rays_per_agent(small),
               rays_per_agent(large), bytes_per_agent(small), bytes_per_agent(large));
        game_destroy(small);
        game_destroy(large);
    }
}

const Section SECTIONS[] = {
    {"presets", print_presets},
    {"release", print_release},
    {"shipped", print_shipped_presets},
    {"features", print_features},
    {"lamps", print_lamps},
    {"ground", print_ground},
    {"search", print_search},
    {"recording", print_recording},
    {"bots", print_careful_bots},
    {"careful", print_careful},
    {"yuka", print_yuka},
    {"rays", print_rays},
    {"scale", print_scale},
    {"threads", print_threads},
    {"checkpoints", print_checkpoints},
    {"variants", print_variants},
    {"cliffs", print_cliffs},
    {"soak", print_soak},
    {NULL, NULL},
};
