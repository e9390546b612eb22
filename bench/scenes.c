#include "scenes.h"

#include "wary/file.h"

const Scene GUARDS = {"Guards", NULL, "stealth_guard", false};
const Scene BOTS = {"Bots", NULL, "shooter_bot", true};
const Scene GUARDS_1_0 = {"Guards", BENCH_FOLDER "/presets-1.0.yaml", "stealth_guard_1", false};
const Scene BOTS_1_0 = {"Bots", BENCH_FOLDER "/presets-1.0.yaml", "shooter_bot_1", true};

static void report(Game *game, Noise noise, const char *tag) {
    wary_noise_def def;
    wary_noise_def_init(&def, sizeof def);
    check(game->world, tag ? wary_name_intern(game->world, tag, &def.tag) : WARY_OK);
    def.radius = noise.radius;
    for (uint32_t walker = first_to_make(noise, game->step); walker < game->town.count; walker += noise.period) {
        def.source = game->town.walkers[walker].pose.actor;
        check(game->world, wary_report_noise(game->world, &def));
    }
}

void report_footsteps(Game *game) {
    report(game, FOOTSTEP, NULL);
}

static void report_footsteps_and_shots(Game *game) {
    report(game, FOOTSTEP, NULL);
    report(game, SHOT, NULL);
}

// The shipped presets heed a friend's shot by its tag.
static void report_footsteps_and_gunshots(Game *game) {
    report(game, FOOTSTEP, NULL);
    report(game, SHOT, "gunshot");
}

void give_three_points(Game *game) {
    static const wary_offset POINTS[] = {{0, 0.4, 0}, {0, 1.1, 0}, {0, 1.6, 0}};
    game->points = POINTS;
    game->point_count = 3;
}

void scene_choose_profile(const Scene *scene, Game *game) {
    wary_file *file = NULL;
    wary_file_error error;
    if ((scene->file && wary_file_load(scene->file, &file, &error, sizeof error) != WARY_OK) ||
        wary_file_profile(file, scene->profile, game->world, &game->profile, &error, sizeof error) != WARY_OK) {
        die(scene->profile, error.text);
    }
    wary_file_destroy(file);
}

Game *scene_populate(const Scene *scene, Game *game) {
    scene_choose_profile(scene, game);
    give_three_points(game);
    game->intruder_every = scene->bots ? 0 : 20;
    return populated(game, !scene->bots  ? report_footsteps
                           : scene->file ? report_footsteps_and_shots
                                         : report_footsteps_and_gunshots);
}

Game *scene_in_town(const Scene *scene, uint32_t agents) {
    return scene_populate(scene, game_open(town_create(agents)));
}
