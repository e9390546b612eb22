// Puts the level into the world, and moves its shapes as the script says.
#ifndef WY_SCENARIO_PLAY_LEVEL_H
#define WY_SCENARIO_PLAY_LEVEL_H

#include "scenario/player.h"

bool wy_build_level(wary_player *player, ErrorReport *report);
bool wy_move_shape(wary_player *player, ErrorReport *report, const Action *action);
// Gives the shapes that an actor owns its new id, after it is spawned.
bool wy_update_owned_shapes(wary_player *player, ErrorReport *report, ActorRef ref);

#endif
