// Four hours of an open world. A player runs down an endless road, while chunks stream in ahead and out behind. Each
// has a mesh, occluders, a zone, guards, a dog and a body, all with names of their own; and the origin follows the
// player.
#include "cliffs.h"
#include "sections.h"
#include "table.h"
#include "wary/file.h"

#include <stdio.h>

enum { CHUNK_METERS = 40, LOADED_CHUNKS = 8, CHUNKS_PER_SHIFT = 25, GUARDS_PER_CHUNK = 8, CRATES_PER_CHUNK = 24 };
enum { STEPS_PER_CHUNK = 480, STEPS_PER_HOUR = 60 * 3600 };

typedef struct Chunk {
    wary_id mesh, zone;
    wary_id occluders[1 + CRATES_PER_CHUNK];
    wary_id actors[GUARDS_PER_CHUNK + 2];
} Chunk;

typedef struct Road {
    Game *game;
    wary_id dog_profile;
    Chunk chunks[LOADED_CHUNKS];
    uint32_t next_chunk;
    double origin; // how far down the road the world's origin is
} Road;

static void unload(wary_world *world, const Chunk *chunk) {
    for (size_t i = 0; i < sizeof chunk->actors / sizeof *chunk->actors; i++) {
        check(world, wary_actor_destroy(world, chunk->actors[i]));
    }
    for (size_t i = 0; i < sizeof chunk->occluders / sizeof *chunk->occluders; i++) {
        check(world, wary_occluder_destroy(world, chunk->occluders[i]));
    }
    check(world, wary_zone_destroy(world, chunk->zone));
    check(world, wary_mesh_destroy(world, chunk->mesh));
}

static void place_in_chunk(Road *road, double position[3]) {
    position[0] = (road->next_chunk + next_random(&road->game->seed)) * CHUNK_METERS - road->origin;
    position[2] = random_between(&road->game->seed, -15, 15);
}

static void load_level(Road *road, Chunk *chunk) {
    wary_world *world = road->game->world;
    Soup houses = {0};
    for (int i = 0; i < 20; i++) {
        float x = (float)random_between(&road->game->seed, 0, 4), z = (float)random_between(&road->game->seed, -2, 2);
        soup_add_box(&houses, (float[3]){x, 0, z}, (float[3]){x + 1, 3, z + 1});
    }
    double position[3] = {0};
    place_in_chunk(road, position);
    chunk->occluders[0] = place_triangles(world, &houses, position);
    soup_free(&houses);
    wary_occluder_def def;
    check(world, wary_occluder_get(world, chunk->occluders[0], &def, sizeof def));
    chunk->mesh = def.mesh;
    wary_occluder_def_init(&def, sizeof def);
    def.half_extents[0] = def.half_extents[2] = 0.5;
    def.half_extents[1] = 1.5;
    for (uint32_t i = 1; i <= CRATES_PER_CHUNK; i++) {
        place_in_chunk(road, def.position);
        check(world, wary_occluder_create(world, &def, &chunk->occluders[i]));
    }
    wary_zone_def shade;
    wary_zone_def_init(&shade, sizeof shade);
    shade.half_extents[0] = shade.half_extents[1] = shade.half_extents[2] = 5;
    shade.level = 0.4;
    place_in_chunk(road, shade.position);
    check(world, wary_zone_create(world, &shade, &chunk->zone));
}

static void load_actors(Road *road, Chunk *chunk) {
    wary_world *world = road->game->world;
    for (uint32_t i = 0; i < GUARDS_PER_CHUNK + 2; i++) {
        char name[48];
        snprintf(name, sizeof name, "chunk %u, actor %u", road->next_chunk, i);
        wary_actor_def def;
        wary_actor_def_init(&def, sizeof def);
        def.name = name;
        def.team = "team 0";
        def.item = def.tampered = i == 0;
        def.evidence = i == 0 ? name : NULL;
        def.profile = i == 0 ? 0 : i == 1 ? road->dog_profile : road->game->profile;
        def.facing[0] = i % 2 ? 1 : -1;
        place_in_chunk(road, def.position);
        check(world, wary_actor_create(world, &def, &chunk->actors[i]));
    }
}

static void stream(Road *road) {
    wary_world *world = road->game->world;
    Chunk *chunk = &road->chunks[road->next_chunk % LOADED_CHUNKS];
    if (road->next_chunk >= LOADED_CHUNKS) {
        unload(world, chunk);
    }
    load_level(road, chunk);
    load_actors(road, chunk);
    if (++road->next_chunk % CHUNKS_PER_SHIFT == 0) {
        double meters = CHUNKS_PER_SHIFT * CHUNK_METERS;
        check(world, wary_world_shift(world, (double[3]){-meters, 0, 0}));
        road->origin += meters;
        road->game->town.walkers->pose.position[0] -= meters;
    }
}

static void run_on(Game *game) {
    game->town.walkers->pose.position[0] += (double)CHUNK_METERS / STEPS_PER_CHUNK;
}

static void stream_and_report(Game *game) {
    if (game->step % STEPS_PER_CHUNK == 0) {
        stream(game->ground);
    }
    report_footsteps(game);
    if (game->step % 15 == 0) {
        wary_scent_def scent;
        wary_scent_def_init(&scent, sizeof scent);
        scent.source = game->town.walkers->pose.actor;
        check(game->world, wary_report_scent(game->world, &scent));
    }
}

static void open_road(Road *road) {
    Game *game = open_ground(1, 1);
    *road = (Road){.game = game};
    scene_choose_profile(&GUARDS, game);
    check(game->world, wary_file_profile(NULL, "guard_dog", game->world, &road->dog_profile, NULL, 0));
    game->intruder_every = 1;
    game->town.walkers->pose.position[0] = CHUNK_METERS * LOADED_CHUNKS / 2.0;
    game->walk = run_on;
    game->ground = road;
    populated(game, stream_and_report);
    while (road->next_chunk < LOADED_CHUNKS) {
        stream(road);
    }
}

void print_soak(const Plan *plan) {
    uint32_t steps = STEPS_PER_HOUR / plan->shrink / plan->shrink;
    Road old, young;
    open_road(&old);
    printf("\nAn open world, with chunks and named actors streaming in and out.\n\n");
    printf("| Minutes | Actors so far | Median step | Worst step | Save | Held |\n|--:|--:|--:|--:|--:|--:|\n");
    for (int hour = 1; hour <= 4; hour++) {
        Spread spread = spread_of((Contender){game_step, old.game}, steps);
        printf("| %3.0f | %5u | %.4f ms | %.3f ms | %.1f KB | %.2f MB |\n", wary_world_time(old.game->world) / 60,
               old.next_chunk * (GUARDS_PER_CHUNK + 2), spread.median * 1e3, spread.worst * 1e3,
               (double)save_bytes(old.game) / 1e3, (double)old.game->bytes / 1e6);
    }
    open_road(&young);
    heading("New world", "At the end");
    Comparison times =
        compare((Contender){game_step, young.game}, (Contender){game_step, old.game}, plan->effort.rounds, steps / 20);
    row("Step", times.first, times.second, times.ratio, at_most(1.15));
    game_destroy(old.game);
    game_destroy(young.game);
}
