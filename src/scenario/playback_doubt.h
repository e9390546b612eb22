// Which expectations a recording cannot settle, since its steps asked what the game never answered.
#ifndef WY_SCENARIO_PLAYBACK_DOUBT_H
#define WY_SCENARIO_PLAYBACK_DOUBT_H

#include "scenario/player.h"

#define WY_UNJUDGED "cannot be judged: "

// Call it after each step whose expectations are checked. It does nothing for a scenario's own world.
void wy_note_doubts(wary_player *player);
// If the expectation cannot be judged now, it writes why and returns true.
bool wy_put_doubt(const wary_player *player, const Expectation *expectation, TextBuffer *why);

#endif
