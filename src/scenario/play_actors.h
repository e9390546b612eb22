// Spawning and changing actors, and their relations.
#ifndef WY_SCENARIO_PLAY_ACTORS_H
#define WY_SCENARIO_PLAY_ACTORS_H

#include "scenario/player.h"

// What a spawn or a `set` makes of an actor's def. They start or stop its path, and leave the world alone. The def's
// attributes last until the player next merges some. False if memory runs out.
bool wy_def_after_spawn(wary_player *player, const ActorSpec *actor, wary_actor_def *def);
bool wy_def_after_set(wary_player *player, const ActorSpec *actor, wary_actor_def *def);

bool wy_spawn_actor(wary_player *player, ErrorReport *report, const ActorSpec *actor);
bool wy_change_actor(wary_player *player, ErrorReport *report, const ActorSpec *actor);
bool wy_set_relation(wary_player *player, ErrorReport *report, const Relation *relation);
// Sets the file's relations whose actors are there: all of them, or those that name `ref` if that is not 0.
bool wy_set_file_relations(wary_player *player, ErrorReport *report, ActorRef ref);

#endif
