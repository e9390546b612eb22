// Names to ids and back. An id is never forgotten, since events may name an actor that is gone.
#ifndef WY_SCENARIO_PLAY_NAMES_H
#define WY_SCENARIO_PLAY_NAMES_H

#include "scenario/player.h"

// The actor's latest id, even if it has been removed; 0 if it has had none.
wary_id wy_latest_id(const wary_player *player, ActorRef ref);
// False for an actor that has been removed, or not yet spawned.
bool wy_is_present(const wary_player *player, ActorRef ref);
// The same id as wy_latest_id(), but it is an error if the actor is not present.
bool wy_present_id(const wary_player *player, ErrorReport *report, const Node *node, ActorRef ref, wary_id *id);

// Makes room first, so that remembering an id cannot fail.
bool wy_reserve_player_ids(wary_player *player, uint32_t more);
void wy_remember_player_id(wary_player *player, wary_id id, ActorRef ref);
// 0 for an actor that the host created, or a recording.
ActorRef wy_actor_ref_of(const wary_player *player, wary_id id);
// The actor's name, or its id as a number if the host created it without one.
JsonValue wy_id_json(const wary_player *player, wary_id id);
// Fills in the player's `cast` at the start, as wary_player_recording_def() has no way to fail.
bool wy_gather_cast(wary_player *player, ErrorReport *report);

#endif
