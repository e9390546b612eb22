// What recording adds to a step, and how large a recording is.
#include "embree.h"
#include "scenes.h"
#include "sections.h"
#include "table.h"

#include "wary/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { STEPS_A_MINUTE = 3600, SLICE_STEPS = 30 };

typedef struct Setting {
    const char *name;
    const Scene *scene;
    void (*walk)(Game *game);
    bool has_host_rays;
    bool to_file;
} Setting;

static void round_to_floats(Game *game) {
    for (Walker *walker = game->town.walkers; walker < game->town.walkers + game->town.count; walker++) {
        for (int axis = 0; axis < 3; axis++) {
            walker->pose.position[axis] = (float)walker->pose.position[axis];
            walker->pose.facing[axis] = (float)walker->pose.facing[axis];
            walker->pose.velocity[axis] = (float)walker->pose.velocity[axis];
        }
    }
}

static void walk_in_doubles(Game *game) {
    town_walk(&game->town);
}

static void walk_in_floats(Game *game) {
    town_walk(&game->town);
    round_to_floats(game);
}

// All nine numbers of a pose change in every step, and none smoothly, as under a physics engine with a varying step.
static void stumble_in_floats(Game *game) {
    town_walk(&game->town);
    for (Walker *walker = game->town.walkers; walker < game->town.walkers + game->town.count; walker++) {
        wary_pose *pose = &walker->pose;
        pose->position[1] = 0.1 + 0.05 * sin(game->step * 0.2 + (double)(walker - game->town.walkers));
        pose->facing[1] = -0.1;
        pose->velocity[1] = 0.6 * cos(game->step * 0.2 + (double)(walker - game->town.walkers));
        for (int axis = 0; axis < 3; axis++) {
            pose->position[axis] += random_between(&game->seed, -0.005, 0.005);
            pose->facing[axis] += random_between(&game->seed, -0.002, 0.002);
            pose->velocity[axis] += random_between(&game->seed, -0.05, 0.05);
        }
    }
    round_to_floats(game);
}

static void ask_embree(void *scene, wary_ray *rays, uint32_t stride, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        wary_ray *ray = (wary_ray *)((char *)rays + (size_t)i * stride);
        float from[3], way[3];
        for (int axis = 0; axis < 3; axis++) {
            from[axis] = (float)ray->from[axis];
            way[axis] = (float)(ray->to[axis] - ray->from[axis]);
        }
        float length = sqrtf(way[0] * way[0] + way[1] * way[1] + way[2] * way[2]);
        ray->transmission = length < 0.03F || !embree_blocked(scene, from, way, length);
    }
}

static Game *open_game(const Setting *setting, uint32_t agents, Effort effort) {
    Game *game = scene_in_town(setting->scene, agents);
    game->walk = setting->walk;
    if (setting->has_host_rays) {
        game->ground = embree_town(&game->town);
        check(game->world, wary_world_set_rays(game->world, ask_embree, game->ground));
    }
    long_warmed_up(game, effort);
    return game;
}

static void close_game(Game *game) {
    if (game->ground) {
        rtcReleaseScene(game->ground);
    }
    game_destroy(game);
}

typedef struct Timing {
    double total, worst;
} Timing;

static void time_slice(Game *game, Timing *timing) {
    for (int i = 0; i < SLICE_STEPS; i++) {
        double seconds = game_step(game);
        timing->total += seconds;
        timing->worst = fmax(timing->worst, seconds);
    }
}

// The file is unlinked at once, and goes when it is closed.
static void start_recording(const Setting *setting, wary_world *world) {
    char path[] = "/tmp/wary-bench-XXXXXX";
    wary_file_error error = {.text = "cannot create it"};
    if (!setting->to_file) {
        check(world, wary_recording_start(world, NULL));
    } else if (close(mkstemp(path)) != 0 || wary_file_record(world, path, NULL, &error, sizeof error) != WARY_OK) {
        die(path, error.text);
    } else {
        unlink(path);
    }
}

// Means and not medians, so that the keyframes and the hashes count. The two games take turns.
static void print_setting(const Plan *plan, const Setting *setting, uint32_t agents, uint32_t steps) {
    Game *plain = open_game(setting, agents, plan->effort), *recorded = open_game(setting, agents, plan->effort);
    start_recording(setting, recorded->world);
    Timing without = {0}, with = {0};
    for (uint32_t done = 0; done < steps; done += SLICE_STEPS) {
        time_slice(plain, &without);
        time_slice(recorded, &with);
    }
    if (wary_world_hash(plain->world) != wary_world_hash(recorded->world)) {
        die(setting->name, "recording changed the hash");
    }
    wary_recording_status status;
    check(recorded->world, wary_recording_get(recorded->world, &status, sizeof status));
    check(recorded->world, wary_recording_stop(recorded->world));
    double ratio = with.total / without.total, megabytes = (double)status.bytes / 1e6 * 60 / status.seconds;
    bool has_targets = setting->scene == &GUARDS && setting->walk != walk_in_doubles && !setting->has_host_rays;
    printf("| %-34s | %6u | %8.4f ms | %8.4f ms | %5.2f | %-20s | %6.2f ms | %6.2f ms | %7.1f | %-16s |\n",
           setting->name, agents, without.total / steps * 1e3, with.total / steps * 1e3, ratio,
           judge(ratio, at_most(setting->scene == &GUARDS ? 1.15 : 0)).text, without.worst * 1e3, with.worst * 1e3,
           megabytes, judge(megabytes, at_most(has_targets && agents == 50 ? 5 : 0)).text);
    close_game(plain);
    close_game(recorded);
}

void print_recording(const Plan *plan) {
    static const Setting SETTINGS[] = {{"Guards", &GUARDS, .walk = walk_in_floats},
                                       {"Guards, to a file", &GUARDS, walk_in_floats, .to_file = true},
                                       {"Guards, with jittery poses", &GUARDS, .walk = stumble_in_floats},
                                       {"Guards, with poses in doubles", &GUARDS, .walk = walk_in_doubles},
                                       {"Guards, with the host's rays", &GUARDS, walk_in_floats, .has_host_rays = true},
                                       {"Bots", &BOTS, .walk = walk_in_floats},
                                       {"Bots, with the host's rays", &BOTS, walk_in_floats, .has_host_rays = true}};
    uint32_t minute = plan->shrink > 1 ? 2 * SLICE_STEPS : STEPS_A_MINUTE;
    printf("\nRecording, to the default ring unless it says otherwise, against the same game unrecorded. Sizes include "
           "the level.\n\n");
    printf(
        "| Scene | Agents | Mean step | Recorded | Ratio | Target | Worst step | Recorded | MB a minute | Target |\n");
    printf("|---|--:|--:|--:|--:|---|--:|--:|--:|---|\n");
    for (const Setting *setting = SETTINGS; setting < SETTINGS + sizeof SETTINGS / sizeof *SETTINGS; setting++) {
        print_setting(plan, setting, 50, 3 * minute);
        print_setting(plan, setting, 200, 3 * minute);
    }
    print_setting(plan, SETTINGS, 10000 / plan->shrink, minute / 2);
}
