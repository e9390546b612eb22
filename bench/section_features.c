// What each feature costs: the town with that one thing added, against the town without it.
#include "scenes.h"
#include "sections.h"
#include "table.h"

#include <stdio.h>
#include <string.h>

// Each of these adds its feature to a game that is open, and populates it.

static void lose_range(Game *game) {
    game->guard.senses[0].lose_range = 30.01;
    game_populate(game);
}

static void reaction_time(Game *game) {
    static const double KEYS[] = {0, 0, 0.3, 1};
    static wary_curve_def curve;
    wary_curve_def_init(&curve, sizeof curve);
    curve.interpolation = WARY_CURVE_STEP;
    curve.keys = KEYS;
    curve.key_count = 2;
    game->guard.senses[0].contact_curve = &curve;
    game_populate(game);
}

static void relation_override(Game *game) {
    game_populate(game);
    wary_relation_def truce;
    wary_relation_def_init(&truce, sizeof truce);
    truce.from_actor = game->town.walkers[0].pose.actor;
    truce.to_actor = game->town.walkers[1].pose.actor;
    truce.relation = WARY_FRIENDLY;
    check(game->world, wary_relation_set(game->world, &truce));
}

static void selector_test(Game *game) {
    static wary_test_def nearest;
    wary_test_def_init(&nearest, sizeof nearest);
    nearest.test = "distance";
    nearest.factor = -1;
    game->guard.focus.tests = &nearest;
    game->guard.focus.test_count = 1;
    game_populate(game);
}

static void three_points(Game *game) {
    give_three_points(game);
    game_populate(game);
}

static void second_sight(Game *game) {
    wary_sense_def *glimpse = game_add_sense(game, WARY_SENSE_SIGHT, "glimpse");
    glimpse->range = 8;
    glimpse->fov = 180;
    glimpse->weight = 0.25;
    game_populate(game);
}

static void proximity(Game *game) {
    game_add_sense(game, WARY_SENSE_PROXIMITY, "touch")->range = 2;
    game_populate(game);
}

static void idle_damage(Game *game) {
    game_add_sense(game, WARY_SENSE_DAMAGE, "pain");
    game_populate(game);
}

static void hearing(Game *game) {
    game_add_sense(game, WARY_SENSE_HEARING, "ears");
    populated(game, report_footsteps);
}

static void relay(Game *game) {
    static wary_relay_def call;
    wary_relay_def_init(&call, sizeof call);
    call.radius = 15;
    call.delay = 1.5;
    call.fidelity = 0.8;
    call.repeat = 3;
    game->guard.profile.relay = &call;
    game_populate(game);
}

// Dim rather than dark, so that as many are seen as without it.
static void light_zone(Game *game) {
    double side = game->town.side;
    wary_zone_def shade;
    wary_zone_def_init(&shade, sizeof shade);
    shade.kind = WARY_ZONE_LIGHT;
    shade.shape = WARY_SHAPE_BOX;
    shade.level = 0.5;
    memcpy(shade.position, (double[3]){side / 4, 0, side / 2}, sizeof shade.position);
    memcpy(shade.half_extents, (double[3]){side / 4, 10, side / 2}, sizeof shade.half_extents);
    wary_id zone;
    check(game->world, wary_zone_create(game->world, &shade, &zone));
    game_populate(game);
}

static void swing_the_door(Game *game) {
    double half_angle = 0.75 * sin(game->step * STEP_SECONDS);
    double rotation[4] = {0, sin(half_angle), 0, cos(half_angle)};
    check(game->world, wary_occluder_place(game->world, game->props[0], NULL, rotation));
}

static void swinging_door(Game *game) {
    wary_occluder_def door;
    wary_occluder_def_init(&door, sizeof door);
    memcpy(door.position, (double[3]){20, 1, 20}, sizeof door.position);
    memcpy(door.half_extents, (double[3]){0.5, 1, 0.05}, sizeof door.half_extents);
    game->props = zeroed(1, sizeof(wary_id));
    check(game->world, wary_occluder_create(game->world, &door, &game->props[0]));
    populated(game, swing_the_door);
}

static void seldom_looking(Game *game) {
    game->guard.senses[0].every = 5;
    game_populate(game);
}

typedef struct Feature {
    const char *description;
    void (*add)(Game *game);
    double limit; // on its ratio; 0 for none
} Feature;

static const Feature FEATURES[] = {
    {"`lose_range: 30.01`", lose_range, 1.15},
    {"A 0.3 s reaction time", reaction_time, 1.15},
    {"One relation override", relation_override, 1.15},
    {"A selector test, of distance", selector_test, 0},
    {"Three points on every body", three_points, 0},
    {"A second sight sense, 8 m and 180 degrees", second_sight, 0},
    {"A proximity sense, 2 m", proximity, 0},
    {"A damage sense that nothing hits", idle_damage, 0},
    {"Hearing, and two 10 m footsteps a second", hearing, 0},
    {"Relay to friends within 15 m, every 3 s", relay, 0},
    {"A dim light zone over half the town", light_zone, 0},
    {"One swinging door", swinging_door, 0},
    {"Looking in every 5th step only", seldom_looking, 0},
};

static void print_cost(const char *description, const Game *game, double seconds, double ratio, double limit) {
    Verdict verdict = judge(ratio, at_most(limit));
    printf("| %-42s | %9.0f | %5.2fx | %6.0f | %s |\n", description, seconds / game->town.count * 1e9, ratio,
           bytes_per_agent(game), verdict.text);
}

void print_features(const Plan *plan) {
    uint32_t agents = 10000 / plan->shrink;
    // These profiles forget within 3 s, and a relayed message takes 1.5 s more.
    Effort effort = {.warm_up = 2 * plan->effort.warm_up, .rounds = plan->effort.rounds};
    printf(
        "\nOne feature at a time, per agent among %u. Each ratio is to the benchmark's profile in the same rounds.\n\n",
        agents);
    printf("| %-42s | ns a step |  Ratio |  Bytes | Target |\n|---|--:|--:|--:|---|\n", "Feature");
    Game *plain = game_create(agents, 1);
    Contender without = warmed_up(plain, effort);
    print_cost("The benchmark's profile", plain, spread_of(without, effort.warm_up / 2).median, 1, 0);
    for (const Feature *feature = FEATURES; feature < FEATURES + sizeof FEATURES / sizeof *FEATURES; feature++) {
        Game *game = game_open(town_create(agents));
        feature->add(game);
        Comparison times = compare(without, warmed_up(game, effort), effort.rounds, steps_per_round(agents));
        print_cost(feature->description, game, times.second, times.ratio, feature->limit);
        game_destroy(game);
    }
    game_destroy(plain);
}
