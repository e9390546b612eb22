#include "duels.h"

#include "rival.h"
#include "wary/threads.h"

#include <stdio.h>
#include <stdlib.h>

uint32_t steps_per_round(uint32_t agents) {
    return agents >= 30000 ? 5 : agents >= 3000 ? 20 : 60;
}

Contender warmed_up(Game *game, Effort effort) {
    Contender contender = {game_step, game};
    run_for(contender, effort.warm_up);
    return contender;
}

Contender long_warmed_up(Game *game, Effort effort) {
    return warmed_up(game, (Effort){.warm_up = effort.long_warm_up});
}

void require_agreement(const char *rival, Agreement agreement) {
    if (agreement.differing > 1 + agreement.pairs / 1000) {
        char why[128];
        snprintf(why, sizeof why, "it differs from wary on %llu of %llu pairs", (unsigned long long)agreement.differing,
                 (unsigned long long)agreement.pairs);
        die(rival, why);
    }
}

// Counts the pairs that wary sees, and those of them that the rival, if there is one, sees too.
static uint64_t pairs_seen(const Game *game, const Rival *rival, uint64_t *shared) {
    uint64_t pairs = 0;
    for (uint32_t agent = 0; agent < game->town.count; agent++) {
        wary_record records[16];
        uint32_t count;
        wary_id observer = game->town.walkers[agent].pose.actor;
        check(game->world, wary_records_of(game->world, observer, records, sizeof *records, 16, &count));
        for (const wary_record *record = records; record < records + count; record++) {
            pairs += record->visible != 0;
            if (record->visible && rival) {
                *shared += rival_sees(rival, agent, (uint32_t)wary_actor_user_data(game->world, record->target));
            }
        }
    }
    return pairs;
}

Comparison against_careful_c(Game *game, uint32_t every, Effort effort, Agreement *agreement) {
    Rival *rival = rival_create(game->town.count, every);
    Contender careful = {rival_step, rival};
    run_for(careful, effort.warm_up);
    Comparison times = compare(warmed_up(game, effort), careful, effort.rounds, steps_per_round(game->town.count));
    *agreement = (Agreement){0, 0};
    if (every == 1) {
        uint64_t shared = 0;
        uint64_t both = pairs_seen(game, rival, &shared) + rival_pairs_seen(rival);
        *agreement = (Agreement){both - shared, both - 2 * shared};
        require_agreement("the careful C", *agreement);
    }
    rival_destroy(rival);
    return times;
}

// Each round is a run of node over the same steps, so wary's side starts afresh too.
typedef struct YukaRound {
    uint32_t agents, warm_up, steps;
    uint64_t wary_pairs, yuka_pairs;
} YukaRound;

static double wary_round(void *context) {
    YukaRound *round = context;
    Game *game = game_create(round->agents, 1);
    game->clock = wall_clock;
    double seconds = run_for(warmed_up(game, (Effort){.warm_up = round->warm_up}), round->steps);
    round->wary_pairs = pairs_seen(game, NULL, NULL);
    game_destroy(game);
    return seconds;
}

static double yuka_round(void *context) {
    YukaRound *round = context;
    char text[128];
    snprintf(text, sizeof text, "node \"$WARY_YUKA\" %u %u %u", round->agents, round->warm_up, round->steps);
    FILE *node = popen(text, "r");
    if (!node || !fgets(text, sizeof text, node) || pclose(node) != 0) {
        die("Yuka", "node failed");
    }
    char *rest;
    double milliseconds = strtod(text, &rest);
    round->yuka_pairs = strtoull(rest, NULL, 10);
    return milliseconds / 1000;
}

bool against_yuka(uint32_t agents, Effort effort, Comparison *times, Agreement *agreement) {
    setenv("WARY_YUKA", BENCH_FOLDER "/yuka/run.js", 1); // so that the shell need not quote the path
    if (system("node \"$WARY_YUKA\" 2 0 1 >/dev/null 2>&1") != 0) {
        return false;
    }
    YukaRound round = {agents, effort.warm_up, effort.warm_up, 0, 0};
    *times = compare((Contender){wary_round, &round}, (Contender){yuka_round, &round}, effort.rounds / 2 | 1, 1);
    *agreement = (Agreement){round.wary_pairs, (uint64_t)llabs((long long)(round.wary_pairs - round.yuka_pairs))};
    require_agreement("Yuka", *agreement);
    return true;
}

Comparison two_threads_against_one(uint32_t agents, Effort effort, bool *same_hash) {
    Game *two = game_create(agents, 1);
    Game *one = game_create(agents, 1);
    wary_pool *pool;
    check(NULL, wary_pool_create(2, &pool));
    check(two->world, wary_world_set_scheduler(two->world, wary_pool_run, pool, 2));
    two->clock = one->clock = wall_clock;
    Comparison times = compare(warmed_up(two, effort), warmed_up(one, effort), effort.rounds, steps_per_round(agents));
    *same_hash = wary_world_hash(two->world) == wary_world_hash(one->world);
    game_destroy(two);
    game_destroy(one);
    wary_pool_destroy(pool);
    return times;
}

typedef struct Rollback {
    Game *game;
    wary_checkpoint *checkpoint;
    bool restore;
} Rollback;

// A step comes between taking and restoring, so that there is something to undo.
static double roll_back(void *context) {
    Rollback *rollback = context;
    wary_world *world = rollback->game->world;
    double start = thread_clock();
    check(world, wary_checkpoint_take(world, rollback->checkpoint));
    double taking = thread_clock() - start;
    game_step(rollback->game);
    if (!rollback->restore) {
        return taking;
    }
    start = thread_clock();
    check(world, wary_checkpoint_restore(world, rollback->checkpoint));
    return thread_clock() - start;
}

Comparison step_against_checkpoint(Game *game, bool restore, Effort effort) {
    Rollback rollback = {game, NULL, restore};
    check(game->world, wary_checkpoint_create(game->world, &rollback.checkpoint));
    roll_back(&rollback);
    Comparison times = compare((Contender){game_step, game}, (Contender){roll_back, &rollback}, effort.rounds, 5);
    wary_checkpoint_destroy(rollback.checkpoint);
    return times;
}
