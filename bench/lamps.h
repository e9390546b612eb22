// The town by night.
#ifndef BENCH_LAMPS_H
#define BENCH_LAMPS_H

#include "game.h"

// Each takes a game that is populated, and returns it.

// An ambient light of 0.3.
Game *by_night(Game *game);

// That, and lamps of 12 m range, 4 m above random places in the open.
Game *with_street_lamps(Game *game, uint32_t count);

// That, and torches of 15 m and 50 degrees, for one walker in so many, starting from the second, who is a guard.
Game *with_torches(Game *game, uint32_t count);

#endif
