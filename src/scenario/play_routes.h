// Paths with `route`. Their ways are found once, as the level stands at the start, and are then walked as any path is.
#ifndef WY_SCENARIO_PLAY_ROUTES_H
#define WY_SCENARIO_PLAY_ROUTES_H

#include "scenario/player.h"

// Puts a copy with its corners in the place of each such path, and turns those who are on one to face along it.
bool wy_route_paths(wary_player *player, ErrorReport *report);

#endif
