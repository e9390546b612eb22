// Names to ids and back. An id is never forgotten, since events may name an actor that is gone.
#ifndef WY_SCENARIO_PLAY_NAMES_H
#define WY_SCENARIO_PLAY_NAMES_H

#include "scenario/player.h"

// The latest id of a role, there or not.
wary_id wy_latest_id(const wary_player *player, Role role);
// False for an actor that has been removed, or not yet spawned.
bool wy_is_present(const wary_player *player, Role role);
// The id of a role that must be there now; 0 for nobody.
bool wy_live_id(const wary_player *player, Report *report, const Node *node, Role role, wary_id *id);

bool wy_reserve_castings(wary_player *player, uint32_t more);
void wy_note_casting(wary_player *player, wary_id id, Role role);
Role wy_role_of(const wary_player *player, wary_id id);
// Its name. An actor of the host's that has none gives its id, as a number.
Fact wy_id_fact(const wary_player *player, wary_id id);

#endif
