#include "variants.h"

#include "lamps.h"
#include "scenes.h"

#include <string.h>

static wary_id random_actor(Game *game) {
    return game->town.walkers[(uint32_t)random_between(&game->seed, 0, game->town.count)].pose.actor;
}

static void make_noises(Game *game, uint32_t count) {
    wary_noise_def noise;
    wary_noise_def_init(&noise, sizeof noise);
    for (uint32_t i = 0; i < count; i++) {
        noise.source = random_actor(game);
        check(game->world, wary_report_noise(game->world, &noise));
    }
}

// In a second, each agent makes 0.6 noises, and has 0.06 each of hits, scents and custom stimuli.
static void report_everything(Game *game) {
    make_noises(game, game->town.count / 100);
    wary_hit_def hit;
    wary_scent_def scent;
    wary_stimulus_def hunch;
    wary_hit_def_init(&hit, sizeof hit);
    wary_scent_def_init(&scent, sizeof scent);
    wary_stimulus_def_init(&hunch, sizeof hunch);
    hit.amount = 10;
    scent.radius = 3;
    scent.lifetime = 2;
    hunch.sense = wary_name_find(game->world, "hunch");
    hunch.strength = 0.5;
    for (uint32_t i = 0; i <= game->town.count / 1000; i++) {
        hit.source = scent.source = hunch.source = random_actor(game);
        hit.target = hunch.observer = random_actor(game);
        check(game->world, wary_report_scent(game->world, &scent));
        if (hit.source != hit.target) {
            check(game->world, wary_report_hit(game->world, &hit));
            check(game->world, wary_report_stimulus(game->world, &hunch));
        }
    }
}

static Game *every_sense(uint32_t agents) {
    Game *game = game_open(town_create(agents));
    game_add_sense(game, WARY_SENSE_HEARING, "ears");
    game_add_sense(game, WARY_SENSE_DAMAGE, "pain");
    game_add_sense(game, WARY_SENSE_PROXIMITY, "touch");
    game_add_sense(game, WARY_SENSE_SMELL, "nose");
    game_add_sense(game, WARY_SENSE_CUSTOM, "hunch");
    static const char *const NAMES[] = {"distance", "awareness", "damage"};
    wary_test_def tests[3];
    for (int i = 0; i < 3; i++) {
        wary_test_def_init(&tests[i], sizeof tests[i]);
        tests[i].test = NAMES[i];
    }
    tests[0].factor = -1;
    game->guard.focus.tests = tests;
    game->guard.focus.test_count = 3;
    populated(game, report_everything);
    game->guard.focus.tests = NULL;
    return game;
}

static void recast(Game *game, uint32_t walker, wary_id profile, const char *team) {
    wary_id actor = game->town.walkers[walker].pose.actor;
    wary_actor_def def;
    check(game->world, wary_actor_get(game->world, actor, &def, sizeof def));
    def.profile = profile;
    def.team = team;
    check(game->world, wary_actor_update(game->world, actor, &def));
}

static Game *one_player(uint32_t agents) {
    Game *game = game_open(town_create(agents + 1));
    game->teams = 1;
    recast(populated(game, NULL), 0, 0, "player");
    return game;
}

static Game *sniper(uint32_t agents) {
    Game *game = game_open(town_create(agents));
    game->guard.senses[0].range = 20;
    populated(game, NULL);
    wary_id profile;
    game->guard.senses[0].range = 500;
    check(game->world, wary_profile_create(game->world, &game->guard.profile, &profile));
    recast(game, 0, profile, "team 0");
    return game;
}

static Game *many_teams(uint32_t agents) {
    Game *game = game_open(town_create(agents));
    game->teams = 32;
    return populated(game, NULL);
}

static Game *two_clusters(uint32_t agents) {
    return populated(game_open(town_create_copies(agents, 2, (double[3]){8e5, 0, 6e5})), NULL);
}

static Game *tower(uint32_t agents) {
    enum { STOREYS = 50, HEIGHT = 4 };
    Game *game = game_open(town_create_copies(agents, STOREYS, (double[3]){0, HEIGHT, 0}));
    Soup floors = {0};
    float side = (float)game->town.side;
    for (int storey = 0; storey < STOREYS; storey++) {
        float y = (float)(storey * HEIGHT);
        soup_add_box(&floors, (float[3]){0, y - 0.3F, 0}, (float[3]){side, y, side});
    }
    place_triangles(game->world, &floors, (double[3]){0});
    soup_free(&floors);
    return populated(game, NULL);
}

// Each cart rolls 3 m behind a walker.
static void move_carts(Game *game) {
    for (uint32_t i = 0; i < game->town.count / 10; i++) {
        const wary_pose *pose = &game->town.walkers[i].pose;
        double position[3] = {pose->position[0] - 3 * pose->facing[0], 1, pose->position[2] - 3 * pose->facing[2]};
        double rotation[4] = {0, -pose->facing[2], 0, 1.0001 + pose->facing[0]};
        check(game->world, wary_occluder_place(game->world, game->props[i], position, rotation));
    }
}

static Game *moving_occluders(uint32_t agents) {
    Game *game = game_open(town_create(agents));
    wary_occluder_def cart;
    wary_occluder_def_init(&cart, sizeof cart);
    memcpy(cart.half_extents, (double[3]){2, 1, 1}, sizeof cart.half_extents);
    game->props = zeroed(agents / 10, sizeof(wary_id));
    for (uint32_t i = 0; i < agents / 10; i++) {
        check(game->world, wary_occluder_create(game->world, &cart, &game->props[i]));
    }
    return populated(game, move_carts);
}

static void make_a_din(Game *game) {
    make_noises(game, game->town.count / 10);
}

static Game *noisy(uint32_t agents) {
    Game *game = game_open(town_create(agents));
    game_add_sense(game, WARY_SENSE_HEARING, "ears");
    return populated(game, make_a_din);
}

static void replace_actors(Game *game) {
    for (uint32_t i = 0; i < game->town.count / 100; i++) {
        uint32_t walker = (uint32_t)random_between(&game->seed, 0, game->town.count);
        check(game->world, wary_actor_destroy(game->world, game->town.walkers[walker].pose.actor));
        game_spawn(game, walker);
    }
}

static Game *churn(uint32_t agents) {
    return populated(game_open(town_create(agents)), replace_actors);
}

static Game *guards(uint32_t agents) {
    return scene_in_town(&GUARDS_1_0, agents);
}

static Game *bots(uint32_t agents) {
    return scene_in_town(&BOTS_1_0, agents);
}

static Game *shipped_guards(uint32_t agents) {
    return scene_in_town(&GUARDS, agents);
}

static Game *lamplit_guards(uint32_t agents) {
    return with_street_lamps(shipped_guards(agents), 1000);
}

static Game *shipped_bots(uint32_t agents) {
    return scene_in_town(&BOTS, agents);
}

const Variant VARIANTS[] = {
    {"senses", "every sense, a three-test selector", every_sense, 10000, false},
    {"player", "guards and one player", one_player, 1000, false},
    {"sniper", "a 500 m sniper among 20 m guards", sniper, 10000, false},
    {"teams", "32 teams", many_teams, 10000, false},
    {"clusters", "two clusters 1,000 km apart", two_clusters, 10000, false},
    {"tower", "a 50-storey tower", tower, 5000, false},
    {"occluders", "a moving occluder to 10 agents", moving_occluders, 10000, false},
    {"noises", "a noise a step to 10 agents", noisy, 10000, false},
    {"churn", "1% die and spawn each step", churn, 10000, false},
    {"guards", "guards, and an intruder to 20", guards, 10000, true},
    {"bots", "two teams of bots", bots, 10000, true},
    {"stealth_guard", "the guards, with today's preset", shipped_guards, 10000, true},
    {"lamps", "the same, by the light of 1,000 lamps", lamplit_guards, 10000, true},
    {"shooter_bot", "the bots, with today's preset", shipped_bots, 10000, true},
    {NULL, NULL, NULL, 0, false},
};
