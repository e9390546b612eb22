// The presets that the library ships, in the town and on a real map.
#include "floors.h"
#include "scenes.h"
#include "sections.h"
#include "table.h"

#include <stdio.h>
#include <stdlib.h>

// A full match. The map's main floor is about 1,200 square metres.
enum { MAP_AGENTS = 32 };

static const char MAP_FILE[] = "zdm2/zdm2.glb";

typedef struct Map {
    Soup soup;
    RTCScene scene;
    Spot *spots;
    uint32_t spot_count;
} Map;

static void walk_the_map(Game *game) {
    const Map *map = game->ground;
    for (Walker *walker = game->town.walkers; walker < game->town.walkers + game->town.count; walker++) {
        double stride[2];
        walker_turn(walker, stride);
        walker_settle(walker, !floors_move(map->scene, walker->pose.position, stride[0], stride[1]));
    }
}

static Game *open_on_map(Map *map) {
    Town crowd = {.walkers = zeroed(MAP_AGENTS, sizeof(Walker)), .count = MAP_AGENTS};
    uint64_t seed = 1;
    for (uint32_t i = 0; i < MAP_AGENTS; i++) {
        crowd.walkers[i] = walker_at(map->spots[(uint32_t)random_between(&seed, 0, map->spot_count)].position, &seed);
    }
    Game *game = game_open(crowd);
    game_add_level(game, &map->soup, (double[3]){0});
    game->walk = walk_the_map;
    game->ground = map;
    return game;
}

// It destroys the game.
static void print_scene(const Scene *scene, const char *place, Game *game, Effort effort) {
    uint32_t agents = game->town.count;
    Spread steps = spread_of(long_warmed_up(game, effort), effort.rounds * steps_per_round(agents));
    wary_counters counters = game_counters(game);
    printf("| %-13s | %-4s | %6u | %8.3f ms | %8.3f ms | %6.0f | %4.1f | %7.1f |\n", scene->profile, place, agents,
           steps.median * 1e3, steps.worst * 1e3, bytes_per_agent(game), (double)counters.rays / agents,
           (double)counters.records / agents);
    game_destroy(game);
}

static void print_on_map(const Plan *plan) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", plan->levels, MAP_FILE);
    Map map = {0};
    if (!soup_read(&map.soup, path)) {
        skipped(MAP_FILE, "the file is not under --levels");
        return;
    }
    map.scene = embree_scene(&map.soup);
    map.spots = floors_find(map.scene, &map.soup, &map.spot_count);
    if (map.spot_count == 0) {
        die(path, "it has no covered floor to stand on");
    }
    print_scene(&GUARDS, "zdm2", scene_populate(&GUARDS, open_on_map(&map)), plan->effort);
    print_scene(&BOTS, "zdm2", scene_populate(&BOTS, open_on_map(&map)), plan->effort);
    free(map.spots);
    rtcReleaseScene(map.scene);
    soup_free(&map.soup);
}

void print_presets(const Plan *plan) {
    printf("\nThe shipped presets, with three points a body, footsteps and shots. Bytes, rays and records are per "
           "agent.\n\n");
    printf("| Preset        | In   | Agents | Median step |  Worst step |  Bytes | Rays | Records |\n");
    printf("|---|---|--:|--:|--:|--:|--:|--:|\n");
    for (int i = 0; i < 4; i++) {
        const Scene *scene = i < 2 ? &GUARDS : &BOTS;
        print_scene(scene, "town", scene_in_town(scene, i % 2 ? 10000 / plan->shrink : 200), plan->effort);
    }
    print_on_map(plan);
}
