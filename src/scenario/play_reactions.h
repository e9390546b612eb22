// Actors with `reacts`: leaving a patrol, carrying out what decide.c says, and going back.
#ifndef WY_SCENARIO_PLAY_REACTIONS_H
#define WY_SCENARIO_PLAY_REACTIONS_H

#include "scenario/player.h"

// Each follows a spawn or a `set` that has succeeded. `def` is the actor as it now is.
void wy_spawn_reactor(wary_player *player, const ActorSpec *actor);
void wy_change_reactor(wary_player *player, const ActorSpec *actor, const wary_actor_def *def);

// Moves those that are away to the present, and has all decide if that is due. Paths have been walked already.
bool wy_move_reactors(wary_player *player, ErrorReport *report);

#endif
