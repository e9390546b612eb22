// Guards and bots as a game would ship them: a preset, three points on each body, footsteps and shots.
#ifndef BENCH_SCENES_H
#define BENCH_SCENES_H

#include "game.h"

typedef struct Scene {
    const char *name;
    const char *file; // NULL for the library's own presets
    const char *profile;
    // Bots are two teams, and all fire. Guards are one team, and one actor in 20 is an intruder, who like a player has
    // no profile.
    bool bots;
} Scene;

// With the presets that the library ships, and with those of release 1.0, which stay as they are.
extern const Scene GUARDS, BOTS, GUARDS_1_0, BOTS_1_0;

// Gives a game that is open the scene's profile, and nothing else of the scene.
void scene_choose_profile(const Scene *scene, Game *game);

// Populates a game that is open, and returns it.
Game *scene_populate(const Scene *scene, Game *game);
Game *scene_in_town(const Scene *scene, uint32_t agents);

// A noise of loudness 1 that each walker makes once in `period` steps, the walkers taking turns.
typedef struct Noise {
    float radius;
    uint32_t period, phase;
} Noise;

static const Noise FOOTSTEP = {10, 30, 0};
static const Noise SHOT = {40, 300, 15};

// The first walker to make the noise in a step. So does every `period`th one after it.
static inline uint32_t first_to_make(Noise noise, uint32_t step) {
    return (step + noise.phase) % noise.period;
}

// For a game's `each_step`.
void report_footsteps(Game *game);

// Before game_populate(): gives every body points at the knee, chest and head.
void give_three_points(Game *game);

#endif
