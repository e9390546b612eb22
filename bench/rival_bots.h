// What a careful programmer would write in place of wary for the bots of scenes.h, with shooter_bot_1 in the town.
#ifndef BENCH_RIVAL_BOTS_H
#define BENCH_RIVAL_BOTS_H

#include <stdint.h>

#define NO_ENEMY UINT32_MAX

typedef struct RivalBots RivalBots;

// It walks a town of its own. A noise is misplaced by up to `hearing_error` times its distance.
RivalBots *rival_bots_create(uint32_t agents, float hearing_error);
void rival_bots_destroy(RivalBots *rival);

// A Contender's `run`: one step.
double rival_bots_step(void *rival);

uint32_t rival_bots_enemy(const RivalBots *rival, uint32_t bot);

#endif
