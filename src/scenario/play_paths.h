// Walking. A pose is worked out from the time alone, so it is the same at every rate and never drifts.
#ifndef WY_SCENARIO_PLAY_PATHS_H
#define WY_SCENARIO_PLAY_PATHS_H

#include "scenario/player.h"

// Sets out from `origin` now, making for the point `first` of path `number`.
void wy_set_out(wary_player *player, Role role, uint32_t number, uint32_t first, const double origin[3]);
// Where the role's path has it now. It leaves the facing alone while the actor does not move, and gives the point
// that it is making for. False once the path has ended.
bool wy_walk(const wary_player *player, Role role, wary_pose *pose, uint32_t *next);
bool wy_move_walkers(wary_player *player, Report *report);

#endif
