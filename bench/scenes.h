// Guards and bots as a game would ship them: a preset, three points on each body, footsteps and shots.
#ifndef BENCH_SCENES_H
#define BENCH_SCENES_H

#include "game.h"

// One actor in 20 is an intruder, and the rest are guards on one team.
Game *guards_create(uint32_t agents);

// Two teams, and everyone fires.
Game *bots_create(uint32_t agents);

#endif
