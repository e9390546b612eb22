// Puts the level into the world, and moves its shapes as the script says.
#ifndef WY_SCENARIO_PLAY_LEVEL_H
#define WY_SCENARIO_PLAY_LEVEL_H

#include "scenario/player.h"

bool wy_build_level(wary_player *player, Report *report);
bool wy_move_shape(wary_player *player, Report *report, const Action *action);
bool wy_hand_shapes_to_owner(wary_player *player, Report *report, Role role);

#endif
