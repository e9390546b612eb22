// Contacts: how stimuli begin, refresh and end a record's entries.
#ifndef WY_CONTACT_H
#define WY_CONTACT_H

#include "mind/mind.h"

// A bit for each sense.
static inline uint32_t wy_looking_senses(const Profile *profile) {
    return profile->senses_with[TRAIT_LOOKS];
}

static inline uint32_t wy_checked_senses(const Profile *profile) {
    return profile->senses_with[TRAIT_CHECKED];
}

// What one sense of one observer perceived.
typedef struct Stimulus {
    uint32_t observer, sense;
    wary_id source; // or 0
    Vec3 position;
    Vec3f via; // as in Latest
    double raw, distance, cap, detail;
    double duration; // WY_NEVER for a check
    wary_name tag, evidence;
    uint32_t order; // among the observer's stimuli of this step
    bool placed, muted, is_seen_evidence;
} Stimulus;

// Opens a contact in an entry that has none. The caller fills in its values, and then announces it.
void wy_contact_begin(const Mind *mind, Record *record, Entry *entry, double now);

static inline void wy_announce_contact(const Mind *mind, const Record *record, const Entry *entry, double now) {
    wy_emit_about(mind, WARY_EVENT_SENSED, now, record, entry)->name = mind->profile->senses[entry->sense].name;
}

void wy_contact_end(const Mind *mind, Record *record, Entry *entry, double now, int32_t reason);

// The record that a stimulus belongs to, admitting one if need be; NULL if there is no place.
Record *wy_record_for(const Mind *mind, const Stimulus *stimulus, Claim claim, double now);

// The same for a noise, hit or custom stimulus. If there is no room for a record, its `stimulus` event still comes.
Record *wy_record_for_report(const Mind *mind, const Stimulus *stimulus, Claim claim, double now);

// Puts a stimulus into its record. It may move the record, and returns whether the contact counts or may yet.
bool wy_land(const Mind *mind, Record *record, const Stimulus *stimulus, double now);

// Why a sense may not be in contact with an actor of this relation, wherever it is; WARY_REASON_NONE if it may.
WY_INLINE int32_t wy_standing_fault(const Sense *sense, const Body *target, uint32_t relation) {
    return !(target->flags & BODY_PERCEIVABLE)       ? WARY_REASON_HIDDEN
           : relation & (uint32_t)sense->def.detects ? WARY_REASON_NONE
                                                     : WARY_REASON_RELATION;
}

static inline bool wy_sense_is_on(const Body *body, uint32_t sense) {
    return (body->flags & BODY_PERCEIVING) && !(body->senses_off >> sense & 1);
}

// Catches up with what the host changed, as enum Review says: removals, sides, and who perceives or is perceivable.
void wy_mind_review(const Mind *mind, uint32_t review, double now);

#endif
