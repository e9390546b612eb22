// Walking. A pose is worked out from the time alone, so it is the same at every rate and never drifts.
#ifndef WY_SCENARIO_PLAY_PATHS_H
#define WY_SCENARIO_PLAY_PATHS_H

#include "scenario/player.h"

// Starts from `origin` now, heading for the point `first` of path `number`.
void wy_start_path(wary_player *player, ActorRef ref, uint32_t number, uint32_t first, const double origin[3]);
// The actor's pose on its path now. The facing is left alone while it does not move, and `next` gets the point that it
// is heading for. False once the path has ended.
bool wy_pose_on_path(const wary_player *player, ActorRef ref, wary_pose *pose, uint32_t *next);
bool wy_move_walkers(wary_player *player, ErrorReport *report);

#endif
