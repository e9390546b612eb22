// What the ground adds to a game's steps: with a door that swings, over a large terrain, and for the presets.
#include "section_ground.h"
#include "table.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// One listener and one source, who make a noise in every step while something changes.
typedef struct Outing {
    Hearers hearers;
    void (*change)(struct Outing *outing, double seconds);
    wary_id door;
    uint32_t steps;
} Outing;

static double step_outing(void *context) {
    Outing *outing = context;
    double start = thread_clock();
    outing->change(outing, outing->steps++ * STEP_SECONDS);
    step_with_noise(&outing->hearers, false);
    return thread_clock() - start;
}

static void print_outing(const char *measure, Outing *outing, const Plan *plan) {
    wary_world *world = outing->hearers.world;
    uint32_t steps = 6000 / plan->shrink;
    Spread spread = spread_of((Contender){step_outing, outing}, steps);
    wary_ground_usage usage = usage_of(world);
    printf("| %s | %.4f ms | %.3f ms | %.3f | %llu |\n", measure, spread.median * 1e3, spread.worst * 1e3,
           (double)usage.built / steps, (unsigned long long)usage.tiles);
    check(world, wary_world_destroy(world));
}

static void keep_still(Outing *outing, double seconds) {
    (void)outing;
    (void)seconds;
}

static void swing(Outing *outing, double seconds) {
    double half_turn = 0.4 * (1 + sin(3 * seconds));
    check(outing->hearers.world, wary_occluder_place(outing->hearers.world, outing->door, NULL,
                                                     (double[4]){0, sin(half_turn), 0, cos(half_turn)}));
}

static void print_door(uint32_t across, bool swings, const Plan *plan) {
    FloorPlan rooms = plan_create(across, 17, 0.9, 1);
    Outing outing = {.hearers = hearers_create(1), .change = swings ? swing : keep_still};
    wary_world *world = outing.hearers.world;
    check(world, plan_build(&rooms, PLAN_MESH, world));
    Span doorway = rooms.doorways[rooms.doorway_count / 2];
    wary_occluder_def door;
    wary_occluder_def_init(&door, sizeof door);
    door.shape = WARY_SHAPE_WALL;
    door.door = true;
    plan_to_world(&rooms, doorway.from, 0, door.position);
    plan_to_world(&rooms, doorway.to, 0, door.to);
    door.to[0] -= door.position[0];
    door.to[2] -= door.position[2];
    check(world, wary_occluder_create(world, &door, &outing.door));
    bool along_z = doorway.from.x == doorway.to.x;
    for (int side = -1; side <= 1; side += 2) {
        double place[3];
        plan_to_world(
            &rooms, (Spot){doorway.from.x + (along_z ? 2 * side : -0.2), doorway.from.z + (along_z ? -0.2 : 2 * side)},
            0, place);
        check(world, wary_actor_move(world, side < 0 ? outing.hearers.source : outing.hearers.listeners[0], place, NULL,
                                     NULL));
    }
    char measure[96];
    snprintf(measure, sizeof measure, "%u rooms; the door between them %s", across * across,
             swings ? "swings" : "is shut");
    print_outing(measure, &outing, plan);
    plan_destroy(&rooms);
}

// Ridges up to 4 m high, about 14 m apart.
static double terrain_height(double x, double z) {
    return 2 * sin(0.45 * x + sin(0.1 * z)) * cos(0.13 * z) + 6 * sin(0.02 * x) * sin(0.03 * z);
}

static void run_across(Outing *outing, double seconds) {
    for (int i = 0; i < 2; i++) {
        double x = 20 + 6 * seconds + 12 * i, z = 20 + 4 * seconds;
        check(outing->hearers.world,
              wary_actor_move(outing->hearers.world, i ? outing->hearers.source : outing->hearers.listeners[0],
                              (double[3]){x, terrain_height(x, z), z}, NULL, NULL));
    }
}

static void print_terrain(const Plan *plan) {
    static const int CORNERS[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    uint32_t side = 1000 / plan->shrink;
    Soup soup = {0};
    for (uint32_t i = 0; i < 2 * side * side; i++) {
        uint32_t column = i / 2 % side, line = i / 2 / side;
        float corners[9];
        for (size_t corner = 0; corner < 3; corner++) {
            const int *at = CORNERS[i % 2 * 3 + corner];
            double x = (double)column + at[0], z = (double)line + at[1];
            memcpy(&corners[3 * corner], (float[3]){(float)x, (float)terrain_height(x, z), (float)z}, sizeof(float[3]));
        }
        soup_add(&soup, corners);
    }
    Outing outing = {.hearers = hearers_create(1), .change = run_across};
    check(outing.hearers.world, soup_place_soundproof(&soup, outing.hearers.world));
    char measure[96];
    snprintf(measure, sizeof measure, "They run across %u triangles of hills", soup.count);
    soup_free(&soup);
    print_outing(measure, &outing, plan);
}

static Game *with_straight_sound(Game *game) {
    wary_profile_def profile = *wary_profile_get(game->world, game->profile);
    wary_sense_def senses[WARY_MAX_SENSES];
    for (uint32_t i = 0; i < profile.sense_count; i++) {
        senses[i] = profile.senses[i];
        senses[i].paths = false;
    }
    profile.senses = senses;
    wary_relay_def relay;
    if (profile.relay) {
        relay = *profile.relay;
        relay.shout = false;
        profile.relay = &relay;
    }
    check(game->world, wary_profile_update(game->world, game->profile, &profile));
    return game;
}

static void print_preset(const Scene *scene, uint32_t agents, const Plan *plan) {
    Game *straight = with_straight_sound(scene_in_town(scene, agents)), *round = scene_in_town(scene, agents);
    double start = thread_clock();
    check(round->world, wary_ground_build(round->world, NULL, NULL));
    double building = thread_clock() - start;
    Comparison times = compare(long_warmed_up(straight, plan->effort), long_warmed_up(round, plan->effort),
                               plan->effort.rounds, steps_per_round(agents));
    printf("| %s, %u | %.3f ms | %.3f ms | %.2f | %llu | %.0f ms | %.2f MB |\n", scene->name, agents, times.first * 1e3,
           times.second * 1e3, times.ratio, (unsigned long long)game_counters(round).ways, building * 1e3,
           (double)usage_of(round->world).bytes / 1e6);
    game_destroy(straight);
    game_destroy(round);
}

void print_ground_in_steps(const Plan *plan) {
    printf("\nA source and a listener, with a noise in every step and nothing built beforehand.\n\n| Scene | Median "
           "step | Worst step | Tiles built a step | Tiles held |\n|---|--:|--:|--:|--:|\n");
    print_door(9, false, plan);
    print_door(9, true, plan);
    print_door(MOST_ROOMS_ACROSS, true, plan);
    print_terrain(plan);

    printf("\nThe presets in the town, with sound that goes straight and as shipped.\n\n| Scene | Straight | Round "
           "corners | Ratio | Ways in the last step | Building | Ground |\n|---|--:|--:|--:|--:|--:|--:|\n");
    print_preset(&GUARDS, 200, plan);
    print_preset(&GUARDS, 10000 / plan->shrink, plan);
    print_preset(&BOTS, 200, plan);
    print_preset(&BOTS, 10000 / plan->shrink, plan);
}
