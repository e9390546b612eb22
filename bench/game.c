#include "game.h"

#include <stdio.h>
#include <stdlib.h>

void check(const wary_world *world, wary_status status) {
    if (status != WARY_OK) {
        die(wary_status_name(status), world ? wary_world_error(world) : "no world");
    }
}

static void *count_allocation(void *context, uint64_t bytes) {
    Game *game = context;
    game->allocations++;
    uint64_t held = atomic_fetch_add(&game->bytes, bytes) + bytes;
    if (held > game->peak_bytes) {
        game->peak_bytes = held;
    }
    return malloc(bytes);
}

static void count_free(void *context, void *block, uint64_t bytes) {
    ((Game *)context)->bytes -= bytes;
    free(block);
}

wary_id place_triangles(wary_world *world, const Soup *soup, const double position[3]) {
    wary_mesh_def mesh;
    wary_mesh_def_init(&mesh, sizeof mesh);
    mesh.vertices = soup->corners;
    mesh.vertex_count = soup->count * 3;
    mesh.triangle_count = soup->count;
    wary_occluder_def occluder;
    wary_occluder_def_init(&occluder, sizeof occluder);
    occluder.shape = WARY_SHAPE_MESH;
    check(world, wary_mesh_create(world, &mesh, &occluder.mesh));
    wary_id id;
    check(world, wary_occluder_create(world, &occluder, &id));
    check(world, wary_occluder_place(world, id, position, NULL));
    return id;
}

static void describe_guard(Guard *guard) {
    static const double FALLOFF[] = {0, 1, 30, 0.2};
    wary_curve_def_init(&guard->falloff, sizeof guard->falloff);
    guard->falloff.keys = FALLOFF;
    guard->falloff.key_count = 2;

    wary_sense_def *eyes = &guard->senses[0];
    wary_sense_def_init(eyes, sizeof *eyes, WARY_SENSE_SIGHT);
    eyes->name = "eyes";
    eyes->range = 30;
    eyes->fov = 90;
    eyes->memory = 1;
    eyes->distance_curve = &guard->falloff;

    wary_awareness_def_init(&guard->awareness, sizeof guard->awareness);
    guard->awareness.gain = 2;
    guard->awareness.decay = 0.5;
    guard->awareness.forget_delay = guard->awareness.aware_duration = 0;

    wary_selector_def_init(&guard->focus, sizeof guard->focus);
    guard->focus.name = "focus";
    guard->focus.switch_delta = 0.1;

    wary_profile_def_init(&guard->profile, sizeof guard->profile);
    guard->profile.senses = guard->senses;
    guard->profile.sense_count = 1;
    guard->profile.awareness = &guard->awareness;
    guard->profile.selectors = &guard->focus;
    guard->profile.selector_count = 1;
}

static void walk_the_town(Game *game) {
    town_walk(&game->town);
}

void game_add_level(Game *game, const Soup *soup, const double position[3]) {
    uint64_t before = game->bytes;
    place_triangles(game->world, soup, position);
    game->level_bytes += game->bytes - before;
}

wary_sense_def *game_add_sense(Game *game, int32_t type, const char *name) {
    wary_sense_def *sense = &game->guard.senses[game->guard.profile.sense_count++];
    wary_sense_def_init(sense, sizeof *sense, type);
    sense->name = name;
    sense->memory = 1;
    return sense;
}

Game *game_open(Town town) {
    Game *game = zeroed(1, sizeof *game);
    game->town = town;
    game->teams = 2;
    game->clock = thread_clock;
    game->walk = walk_the_town;
    describe_guard(&game->guard);
    wary_world_def def;
    wary_world_def_init(&def, sizeof def);
    def.allocate = count_allocation;
    def.free = count_free;
    def.allocator_context = game;
    check(NULL, wary_world_create(&def, &game->world, NULL, 0));
    Soup soup = town_triangles(&town);
    for (uint32_t copy = 0; copy < town.copies; copy++) {
        const double *spacing = town.spacing;
        game_add_level(game, &soup, (double[3]){spacing[0] * copy, spacing[1] * copy, spacing[2] * copy});
    }
    soup_free(&soup);
    return game;
}

void game_spawn(Game *game, uint32_t walker) {
    wary_pose *pose = &game->town.walkers[walker].pose;
    char team[32];
    bool intruder = game->intruder_every && walker % game->intruder_every == 0;
    snprintf(team, sizeof team, "team %u", game->intruder_every ? intruder : walker % game->teams);
    wary_actor_def def;
    wary_actor_def_init(&def, sizeof def);
    def.profile = intruder ? 0 : game->profile;
    def.points = game->points;
    def.point_count = game->point_count;
    def.team = team;
    def.user_data = walker;
    for (int axis = 0; axis < 3; axis++) {
        def.position[axis] = pose->position[axis];
    }
    check(game->world, wary_actor_create(game->world, &def, &pose->actor));
}

void game_populate(Game *game) {
    if (!game->profile) {
        check(game->world, wary_profile_create(game->world, &game->guard.profile, &game->profile));
    }
    for (uint32_t walker = 0; walker < game->town.count; walker++) {
        game_spawn(game, walker);
    }
}

Game *populated(Game *game, void (*each_step)(Game *game)) {
    game->each_step = each_step;
    game_populate(game);
    return game;
}

Game *game_create(uint32_t agents, uint32_t every) {
    Game *game = game_open(town_create(agents));
    game->guard.senses[0].every = (int32_t)every;
    game_populate(game);
    return game;
}

void game_destroy(Game *game) {
    check(game->world, wary_world_destroy(game->world));
    town_destroy(&game->town);
    free(game->events);
    free(game->props);
    free(game);
}

static void read_events(Game *game) {
    for (;;) {
        check(game->world, wary_events_read(game->world, game->events, sizeof(wary_event), game->event_capacity,
                                            &game->event_count));
        if (game->event_count <= game->event_capacity) {
            return;
        }
        free(game->events);
        game->event_capacity = 2 * game->event_count;
        game->events = zeroed(game->event_capacity, sizeof(wary_event));
    }
}

double game_step(void *context) {
    Game *game = context;
    game->walk(game);
    double start = game->clock();
    check(game->world, wary_poses_set(game->world, &game->town.walkers->pose, sizeof(Walker), game->town.count));
    if (game->each_step) {
        game->each_step(game);
    }
    check(game->world, wary_step(game->world, STEP_SECONDS));
    read_events(game);
    game->step++;
    return game->clock() - start;
}

wary_counters game_counters(const Game *game) {
    wary_counters counters;
    check(game->world, wary_world_counters(game->world, &counters, sizeof counters));
    return counters;
}

double bytes_per_agent(const Game *game) {
    return (double)(game->bytes - game->level_bytes) / game->town.count;
}
