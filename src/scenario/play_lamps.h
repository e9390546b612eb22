// Puts the level's ambient light and lamps into the world, and changes them as the script says.
#ifndef WY_SCENARIO_PLAY_LAMPS_H
#define WY_SCENARIO_PLAY_LAMPS_H

#include "scenario/player.h"

bool wy_build_lighting(wary_player *player, ErrorReport *report);
// The action's carrier is an id by now.
bool wy_change_lamp(wary_player *player, ErrorReport *report, const Action *action);
// After an actor is spawned again, gives it the lamps that it had under its `previous` id.
bool wy_update_carried_lamps(wary_player *player, ErrorReport *report, ActorRef ref, wary_id previous);

#endif
