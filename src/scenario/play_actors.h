// Spawning and changing actors, and their relations.
#ifndef WY_SCENARIO_PLAY_ACTORS_H
#define WY_SCENARIO_PLAY_ACTORS_H

#include "scenario/player.h"

bool wy_spawn(wary_player *player, Report *report, const Actor *actor);
bool wy_change_actor(wary_player *player, Report *report, const Actor *actor);
bool wy_set_relation(wary_player *player, Report *report, const Relation *relation);
// Sets the file's relations whose actors are there: all of them, or those that name `role` if that is not 0.
bool wy_set_file_relations(wary_player *player, Report *report, Role role);

#endif
