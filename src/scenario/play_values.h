// Reads values from the world, for JSON lines and expectations alike.
#ifndef WY_SCENARIO_PLAY_VALUES_H
#define WY_SCENARIO_PLAY_VALUES_H

#include "scenario/player.h"

// The field of an event or a record that a row of FORM_EXPECT_EVENT or FORM_EXPECT_RECORD names.
JsonValue wy_event_json(const wary_player *player, const wary_event *event, const char *key);
JsonValue wy_record_json(const wary_record *record, const char *key);
JsonValue wy_blackboard_json(const wary_player *player, const wary_value *value);
// Fills `keys`.
wary_status wy_list_blackboard_keys(wary_player *player, wary_id observer);
// Fills `candidates` with those that passed the selector's filters.
wary_status wy_list_passing_candidates(wary_player *player, wary_id observer, const char *selector);
// Whether such a status means that it takes a ray or a function that the recorded game never answered.
static inline bool wy_is_unanswered(const wary_player *player, wary_status status) {
    return player->playback && status == WARY_NOT_FOUND;
}

#endif
