// An observer's wariness: one slow value that makes all its meters rise faster.
//
// Meters run in straight lines, so they cannot follow a value that fades smoothly. They take it up at fixed moments
// instead: when it is raised, and then after each fiftieth of its `fade`. Those are turning points like any other, so
// the tick rate cannot matter.
#ifndef WY_WARINESS_H
#define WY_WARINESS_H

#include "mind/mind.h"

// NULL if its profile has none.
static inline Wariness *wy_wariness_of(const Mind *mind) {
    return !mind->profile->def.wariness ? NULL
           : mind->wariness             ? mind->wariness
                                        : wy_list_items(mind->shard, LIST_WARINESS, mind->slot);
}

static inline double wy_wariness_due(const Mind *mind) {
    return mind->profile->def.wariness ? wy_wariness_of(mind)->due : WY_NEVER;
}

// These do nothing for a profile without wariness. What they add sharpens the senses once the mind has advanced to
// `now`.
void wy_note_stage_change(const Mind *mind, const Record *record, uint32_t stage, double now);
void wy_note_disturbance(const Mind *mind, double now);
void wy_note_found_evidence(const Mind *mind, double alarm, double now);

// For a change of profile: brings it up to `now` at the pace that it had, and makes it due.
void wy_interrupt_fading(Wariness *wariness, double now);

// The calls below are for a profile that has it.

double wy_wariness_at(const Mind *mind, double now);

// Brings the observer's sharpening up to `now`. Returns whether that changed it.
bool wy_update_sharpening(const Mind *mind, bool is_held, double now);

// The same, and then restarts the meters. It gives no event, and does not allocate.
void wy_follow_wariness(const Mind *mind, double now);

#endif
