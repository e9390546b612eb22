// Spawning and changing actors, and their relations.
#ifndef WY_SCENARIO_PLAY_ACTORS_H
#define WY_SCENARIO_PLAY_ACTORS_H

#include "scenario/player.h"

bool wy_spawn_actor(wary_player *player, ErrorReport *report, const ActorSpec *actor);
bool wy_change_actor(wary_player *player, ErrorReport *report, const ActorSpec *actor);
bool wy_set_relation(wary_player *player, ErrorReport *report, const Relation *relation);
// Sets the file's relations whose actors are there: all of them, or those that name `ref` if that is not 0.
bool wy_set_file_relations(wary_player *player, ErrorReport *report, ActorRef ref);

#endif
