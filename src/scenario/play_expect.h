// Judges expectations as the scenario plays, and puts the verdicts into words.
#ifndef WY_SCENARIO_PLAY_EXPECT_H
#define WY_SCENARIO_PLAY_EXPECT_H

#include "scenario/player.h"

bool wy_prepare_verdicts(wary_player *player, Report *report);
bool wy_judge_step(wary_player *player, Report *report);

#endif
