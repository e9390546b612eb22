// Contacts: how stimuli begin, refresh and end a record's entries.
#ifndef WY_CONTACT_H
#define WY_CONTACT_H

#include "mind/mind.h"

// The senses that look around for actors, and with smell, those whose result holds until their next check.
static inline uint32_t wy_looking_senses(const Profile *profile) {
    return profile->senses_of_type[WARY_SENSE_SIGHT] | profile->senses_of_type[WARY_SENSE_PROXIMITY];
}

static inline uint32_t wy_checked_senses(const Profile *profile) {
    return wy_looking_senses(profile) | profile->senses_of_type[WARY_SENSE_SMELL];
}

static inline bool wy_is_checked_contact(const Entry *entry) {
    return ((entry->flags & ENTRY_CONTACT) != 0) & (entry->end == WY_NEVER);
}

// What one sense of one observer perceived.
typedef struct Stimulus {
    uint32_t observer, sense;
    wary_id source; // or 0
    Vec3 position;
    double raw, distance, cap, detail;
    double duration; // WY_NEVER for a check
    wary_name tag, evidence;
    uint32_t order; // among the observer's stimuli of this step
    bool placed, muted, is_seen_evidence;
} Stimulus;

// Opens a contact if there is none, with its event; true if it did.
bool wy_contact_begin(const Mind *mind, Record *record, const Sense *sense, double now);
void wy_contact_end(const Mind *mind, Record *record, uint32_t sense, double now, int32_t reason);

// The record that a stimulus belongs to, admitting one if need be; NULL if there is no place.
Record *wy_record_for(const Mind *mind, const Stimulus *stimulus, Claim claim, double now);

// Puts a stimulus into its record. It may move the records, and returns whether the contact counts or may yet.
bool wy_land(const Mind *mind, Record *record, const Stimulus *stimulus, double now);

// Why the observer's sense may not be in contact with an actor, wherever it is; WARY_REASON_NONE if it may.
WY_INLINE int32_t wy_standing_fault(const Scene *scene, uint32_t observer, const Sense *sense, uint32_t target) {
    if (!(wy_body(scene, target)->flags & BODY_PERCEIVABLE)) {
        return WARY_REASON_HIDDEN;
    }
    return wy_regard(scene, observer, target).relation & (uint32_t)sense->def.detects ? WARY_REASON_NONE
                                                                                      : WARY_REASON_RELATION;
}

static inline bool wy_sense_is_on(const Body *body, uint32_t sense) {
    return (body->flags & BODY_PERCEIVING) && !(body->senses_off >> sense & 1);
}

// Catches up with what the host changed, as enum Review says: removals, sides, and who perceives or is perceivable.
void wy_mind_review(const Mind *mind, uint32_t review, double now);

#endif
