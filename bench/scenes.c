#include "scenes.h"

#include "wary/file.h"

static const wary_offset POINTS[] = {{0, 0.4, 0}, {0, 1.1, 0}, {0, 1.6, 0}};

static void report_noises(Game *game, double radius, uint32_t period, uint32_t phase) {
    wary_noise_def noise;
    wary_noise_def_init(&noise, sizeof noise);
    noise.radius = radius;
    for (uint32_t walker = (game->step + phase) % period; walker < game->town.count; walker += period) {
        noise.source = game->town.walkers[walker].pose.actor;
        check(game->world, wary_report_noise(game->world, &noise));
    }
}

static void report_footsteps(Game *game) {
    report_noises(game, 10, 30, 0);
}

static void report_footsteps_and_shots(Game *game) {
    report_footsteps(game);
    report_noises(game, 40, 300, 15);
}

static Game *with_profile(uint32_t agents, const char *name) {
    Game *game = game_open(town_create(agents));
    game->points = POINTS;
    game->point_count = 3;
    wary_file *file;
    wary_file_error error;
    if (wary_file_load(BENCH_FOLDER "/presets-1.0.yaml", &file, &error, sizeof error) != WARY_OK ||
        wary_file_profile(file, name, game->world, &game->profile, &error, sizeof error) != WARY_OK) {
        die(name, error.text);
    }
    wary_file_destroy(file);
    return game;
}

Game *guards_create(uint32_t agents) {
    Game *game = with_profile(agents, "stealth_guard_1");
    game->intruder_every = 20;
    game->each_step = report_footsteps;
    game_populate(game);
    return game;
}

Game *bots_create(uint32_t agents) {
    Game *game = with_profile(agents, "shooter_bot_1");
    game->each_step = report_footsteps_and_shots;
    game_populate(game);
    return game;
}
