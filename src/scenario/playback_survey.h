// Learns of a recording's actors what a scenario's file says of its own, so that expectations get the same checks.
#ifndef WY_SCENARIO_PLAYBACK_SURVEY_H
#define WY_SCENARIO_PLAYBACK_SURVEY_H

#include "scenario/player.h"

// Adds each observer's present profile and blackboard keys to its NamedActor.
bool wy_survey_actors(wary_player *player, ErrorReport *report);

#endif
