#include "cliffs.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const double TURN = 6.283185307179586;

static void stroll(Game *game) {
    for (Walker *walker = game->town.walkers; walker < game->town.walkers + game->town.count; walker++) {
        double *position = walker->pose.position;
        double stride[2];
        walker_turn(walker, stride);
        bool blocked =
            fabs(position[0] + stride[0]) > game->town.side / 2 || fabs(position[2] + stride[1]) > game->town.side / 2;
        position[0] += blocked ? 0 : stride[0];
        position[2] += blocked ? 0 : stride[1];
        walker_settle(walker, blocked);
    }
}

static void stand_still(Game *game) {
    (void)game;
}

Game *open_ground(uint32_t walkers, double square_meters_each) {
    Town town = {
        .walkers = zeroed(walkers, sizeof(Walker)), .count = walkers, .side = sqrt(walkers * square_meters_each)};
    uint64_t seed = 1;
    for (uint32_t i = 0; i < walkers; i++) {
        double x = random_between(&seed, -0.5, 0.5) * town.side;
        double z = random_between(&seed, -0.5, 0.5) * town.side;
        town.walkers[i] = walker_at((double[3]){x, 0, z}, &seed);
    }
    Game *game = game_open(town);
    game->walk = stroll;
    return game;
}

Game *crowd_round_players(const Scene *guards, uint32_t count, double square_meters_each, uint32_t players) {
    Game *game = open_ground(count + players, square_meters_each);
    scene_choose_profile(guards, game);
    game->intruder_every = (count + 2 * players - 1) / players;
    for (uint32_t i = 0; i < game->town.count; i += game->intruder_every) {
        game->town.walkers[i].pose.position[0] *= 2 / game->town.side;
        game->town.walkers[i].pose.position[2] *= 2 / game->town.side;
    }
    return populated(game, NULL);
}

Game *ring_of_watchers(const Scene *guards, uint32_t count) {
    Game *game = open_ground(count + 1, 1);
    scene_choose_profile(guards, game);
    game->intruder_every = count + 1;
    game->walk = stand_still;
    for (uint32_t i = 0; i <= count; i++) {
        double x = cos(TURN * i / count), z = sin(TURN * i / count);
        double radius = i > 0 ? 6 : 0, outward = i % 5 == 0 ? 1 : -1;
        game->town.walkers[i].pose =
            (wary_pose){.position = {x * radius, 0, z * radius}, .facing = {x * outward, 0, z * outward}};
    }
    return populated(game, NULL);
}

// A 0 for either actor stands for the guards' team.
static void relate(Game *game, wary_id from, wary_id to, int32_t relation) {
    wary_relation_def def;
    wary_relation_def_init(&def, sizeof def);
    def.from_actor = from;
    def.from_team = from ? NULL : "team 0";
    def.to_actor = to;
    def.to_team = to ? NULL : "team 0";
    def.relation = relation;
    check(game->world, wary_relation_set(game->world, &def));
}

void declare_team_friendly(Game *game) {
    relate(game, 0, 0, WARY_FRIENDLY);
}

static void change_disguise(Game *game) {
    report_footsteps(game);
    if (game->step % 60 == 0) {
        relate(game, 0, game->town.walkers[0].pose.actor, game->step % 120 ? WARY_FRIENDLY : 0);
    }
}

void add_traitors_and_a_disguise(Game *game) {
    for (uint32_t i = 1; i < game->town.count; i += 500) {
        relate(game, 0, game->town.walkers[i].pose.actor, WARY_HOSTILE);
        relate(game, game->town.walkers[i].pose.actor, 0, WARY_HOSTILE);
    }
    game->each_step = change_disguise;
}

static void leave_scents(Game *game) {
    wary_scent_def scent;
    wary_scent_def_init(&scent, sizeof scent);
    scent.lifetime = 10;
    for (uint32_t i = game->step % 10; i < game->town.count; i += 10) {
        scent.source = game->town.walkers[i].pose.actor;
        check(game->world, wary_report_scent(game->world, &scent));
    }
}

Game *scented_town(uint32_t walkers, bool has_nose) {
    Game *game = game_open(town_create(walkers));
    for (uint32_t i = 0; i < walkers; i++) {
        game_spawn(game, i);
    }
    game_add_sense(game, WARY_SENSE_SMELL, "nose")->interval = 0.5;
    game->guard.profile.senses = &game->guard.senses[1];
    game->guard.profile.sense_count = 1;
    check(game->world, wary_profile_create(game->world, &game->guard.profile, &game->profile));
    check(game->world,
          wary_actor_set_profile(game->world, game->town.walkers[0].pose.actor, has_nose ? game->profile : 0));
    game->each_step = leave_scents;
    return game;
}

static void replace_evidence(Game *game) {
    if (game->step % STEPS_PER_EVIDENCE != 0) {
        return;
    }
    wary_id *piece = &game->props[game->step / STEPS_PER_EVIDENCE % LYING_EVIDENCE];
    if (*piece) {
        check(game->world, wary_actor_destroy(game->world, *piece));
    }
    char name[32];
    snprintf(name, sizeof name, "clue %u", game->step / STEPS_PER_EVIDENCE);
    wary_actor_def def;
    wary_actor_def_init(&def, sizeof def);
    def.item = def.tampered = 1;
    def.evidence = name;
    def.alarm = 0.1;
    check(game->world, wary_actor_create(game->world, &def, piece));
}

Game *trail_of_evidence(const Scene *guards) {
    Game *game = ring_of_watchers(guards, 50);
    check(game->world, wary_actor_set(game->world, game->town.walkers[0].pose.actor, WARY_PROPERTY_PERCEIVABLE, 0));
    game->props = zeroed(LYING_EVIDENCE, sizeof(wary_id));
    game->each_step = replace_evidence;
    return game;
}

Game *ten_who_remain(uint32_t visitors) {
    enum { REMAINING = 10 };
    Game *game = open_ground(REMAINING, 100);
    check(game->world, wary_profile_create(game->world, &game->guard.profile, &game->profile));
    wary_id *ids = zeroed(visitors, sizeof *ids);
    wary_actor_def def;
    wary_actor_def_init(&def, sizeof def);
    def.profile = game->profile;
    for (uint32_t walker = 0, visitor = 0; walker < REMAINING; walker++) {
        game_spawn(game, walker);
        for (; visitor < (walker + 1) * (visitors / REMAINING); visitor++) {
            def.team = visitor % 2 ? "team 0" : "team 1";
            def.position[0] = 100 + random_between(&game->seed, 0, 13 * sqrt(visitors));
            def.position[2] = random_between(&game->seed, 0, 13 * sqrt(visitors));
            check(game->world, wary_actor_create(game->world, &def, &ids[visitor]));
        }
    }
    check(game->world, wary_step(game->world, 1));
    for (uint32_t i = 0; i < visitors / REMAINING * REMAINING; i++) {
        check(game->world, wary_actor_destroy(game->world, ids[i]));
    }
    check(game->world, wary_step(game->world, 0));
    free(ids);
    return game;
}

static void scatter(Game *game, double position[3]) {
    position[0] = random_between(&game->seed, 0, game->town.side);
    position[2] = random_between(&game->seed, 0, game->town.side);
}

void add_tiles(Game *game, uint32_t count) {
    wary_occluder_def tile;
    wary_occluder_def_init(&tile, sizeof tile);
    tile.half_extents[0] = tile.half_extents[1] = tile.half_extents[2] = 0.5;
    tile.position[1] = -0.5;
    for (uint32_t i = 0; i < count; i++) {
        wary_id id;
        scatter(game, tile.position);
        check(game->world, wary_occluder_create(game->world, &tile, &id));
    }
}

void add_items(Game *game, uint32_t count) {
    wary_actor_def item;
    wary_actor_def_init(&item, sizeof item);
    item.item = 1;
    for (uint32_t i = 0; i < count; i++) {
        wary_id id;
        scatter(game, item.position);
        // Below the ground by more than anyone can see, so that they cost the step as little as an actor can.
        item.position[1] = -100;
        check(game->world, wary_actor_create(game->world, &item, &id));
    }
}

uint64_t save_bytes(const Game *game) {
    uint64_t length;
    check(game->world, wary_save(game->world, NULL, 0, &length));
    return length;
}
