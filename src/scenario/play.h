#ifndef WY_SCENARIO_PLAY_H
#define WY_SCENARIO_PLAY_H

#include "file/report.h"

// A player of the report's file with only the level and the first actors, who have no profiles, so that it needs none
// of the host's functions. It is for looking at, not for stepping. NULL after a fault.
wary_player *wy_create_bare_player(ErrorReport *report, wary_read_fn *read_mesh, void *context);

#endif
