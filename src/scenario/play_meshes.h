// Makes the world's meshes from the level's mesh entries.
#ifndef WY_SCENARIO_PLAY_MESHES_H
#define WY_SCENARIO_PLAY_MESHES_H

#include "scenario/player.h"

// The first of the entry's meshes, until the next call; NULL after a failure. Entries share their meshes if they have
// the same file, scale and division into parts. `known` remembers those that were made.
const Mesh *wy_find_meshes(wary_player *player, ErrorReport *report, const Shape *shape, StringMap *known);

#endif
