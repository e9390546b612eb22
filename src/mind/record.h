// What an observer keeps in its lists. All of it is plain data, which snapshots copy.
#ifndef WY_RECORD_H
#define WY_RECORD_H

#include "base/ids.h"
#include "profile/score.h"

enum EntryFlag {
    ENTRY_USED = 1, // it has had a stimulus, whose values stay after it expires
    ENTRY_HELD = 2, // it has not expired
    ENTRY_CONTACT = 4,
    ENTRY_PLACED = 8,   // it has a position
    ENTRY_PENDING = 16, // an instant gain waits for the contact to count
    ENTRY_COUNTS = 32,
    ENTRY_COUNTED = 64, // it has counted since it was first held, which keeps a two-stage observer aware
    ENTRY_MUTED = 128,  // a repeated noise, which holds the meter and adds nothing
    ENTRY_EVIDENCE = 256,
    ENTRY_STEADY = 512, // another score above `min_score` would not change the record's course...
    ENTRY_DRIVES = 1024 // ...but for its rate, which is in proportion to it
};

// One sense's latest stimulus.
typedef struct Entry {
    uint32_t flags;
    wary_name tag;
    double base; // the score before the curves that run on time
    double raw, distance;
    Vec3 position;
    double time;
    double start, end; // of the contact; a checked contact ends WY_NEVER until a check fails
    double cap;
    double detail; // seen evidence: its alarm. A scent: when it was left
} Entry;

// Where a target is thought to be.
typedef struct Fix {
    Vec3 position;
    double time;
    double uncertainty;
} Fix;

enum RecordFlag {
    RECORD_COUNTING = 1,
    RECORD_RAMPING = 2, // a contact curve is changing its rate
    RECORD_TRACKED = 4,
    RECORD_TOLD = 8,  // `told` holds a position
    RECORD_SEEN = 16, // `velocity` and `facing` hold values
    RECORD_SEND = 32,
    RECORD_ITEM = 64 // so that selectors need not look at the target to learn that it is none
};

// All that one observer knows of one target; an entry for each sense follows it.
//
// The meter is a straight line from (`since`, `meter`) at `rate`, which stops at `goal`. Nothing about the record
// changes before `wake`, so until then it costs nothing.
typedef struct Record {
    Fix told; // a position that no sense gave: the host's, an ally's, or one followed during grace
    wary_id told_by;
    double sent_at;
    double evidence_time; // while it is counting, that is now instead
    double hold_until;
    uint32_t hops;
    wary_name told_tag; // of a relayed record without an actor

    double gain; // the relation's
    double meter, since, rate, goal, wake;

    // From here to an entry's `time` is all that a steady contact touches.
    wary_id target; // 0 once forgotten, until the list is tidied
    uint32_t flags;
    uint16_t stage, relation;
    Vec3f velocity, facing;
    Entry entries[];
} Record;

enum ChoiceFlag {
    CHOICE_ENGAGE = 1,
    CHOICE_ENGAGE_ANNOUNCED = 2,
    CHOICE_URGENT = 4, // its target was dropped or set by the host, so it runs whether due or not
    CHOICE_STARTED = 8
};

// One selector's state.
typedef struct Choice {
    wary_id target;
    wary_id announced; // the target that events last named
    double score, chosen_at;
    double first_run; // the time, or for `every` the step, from which its period counts
    uint32_t flags, draws;
} Choice;

// One sense's latest stimulus of any target, for the blackboard.
typedef struct Latest {
    wary_id source;
    Vec3 position;
    double time, raw;
    wary_name tag;
    uint16_t relation; // 0 before the first
    uint16_t placed;
} Latest;

typedef enum NoteKind { NOTE_HIT, NOTE_NOISE, NOTE_EVIDENCE } NoteKind;

// What outlasts records: a hit within its window, a noise within its repeat window, or evidence already noticed.
typedef struct Note {
    wary_id source;
    double until, amount;
    uint32_t kind;
    wary_name sense, tag;
    uint32_t unused;
} Note;

// A key of the host's on the blackboard.
typedef struct Fact {
    wary_value value;
    wary_name key;
    uint32_t unused;
} Fact;

static inline uint32_t wy_record_size(uint32_t sense_count) {
    return (uint32_t)(sizeof(Record) + sense_count * sizeof(Entry));
}

static inline bool wy_has_actor(const Record *record) {
    return wy_id_kind(record->target) == ID_ACTOR;
}

static inline double wy_meter_at(const Record *record, double now) {
    if (record->rate == 0) {
        return record->meter;
    }
    double elapsed = wy_max(now - record->since, 0);
    // Within two instants of the goal it is there, so that reaching a level is exact.
    bool arrived = fabs(record->rate) * (elapsed + 2 * WY_INSTANT) >= fabs(record->goal - record->meter);
    return arrived ? record->goal : record->meter + record->rate * elapsed;
}

static inline double wy_goal_time(const Record *record) {
    return record->rate == 0 ? WY_NEVER : record->since + (record->goal - record->meter) / record->rate;
}

static inline double wy_evidence_time(const Record *record, double now) {
    return record->flags & RECORD_COUNTING ? now : record->evidence_time;
}

static inline double wy_contact_seconds(const Entry *entry, double now) {
    return wy_min(now, entry->end) - entry->start;
}

static inline double wy_entry_age(const Entry *entry, double now) {
    return entry->flags & ENTRY_CONTACT ? 0 : wy_max(now - entry->end, 0);
}

static inline double wy_entry_score(const Sense *sense, const Entry *entry, double now) {
    if (!sense->def.contact_curve && !sense->def.age_curve) {
        return entry->base;
    }
    return entry->base * wy_curve_at(sense->def.contact_curve, wy_contact_seconds(entry, now)) *
           wy_curve_at(sense->def.age_curve, wy_entry_age(entry, now));
}

static inline double wy_perception_score(const Profile *profile, const Record *record, double now) {
    double total = 0;
    for (uint32_t s = 0; s < profile->sense_count; s++) {
        if (record->entries[s].flags & ENTRY_HELD) {
            total = wy_combine(profile, total, wy_entry_score(&profile->senses[s], &record->entries[s], now));
        }
    }
    return wy_normalize_total(profile, total);
}

// A bit for each sense whose entry has the flag.
static inline uint32_t wy_entries_with(const Profile *profile, const Record *record, uint32_t flag) {
    uint32_t senses = 0;
    for (uint32_t s = 0; s < profile->sense_count; s++) {
        senses |= (uint32_t)((record->entries[s].flags & flag) != 0) << s;
    }
    return senses;
}

static inline bool wy_is_visible(const Profile *profile, const Record *record) {
    return (wy_entries_with(profile, record, ENTRY_CONTACT) & profile->senses_of_type[WARY_SENSE_SIGHT]) != 0;
}

static inline bool wy_is_dominant(const Profile *profile, const Record *record) {
    return profile->dominant != NO_SENSE && (record->entries[profile->dominant].flags & ENTRY_CONTACT);
}

static inline Fix wy_entry_fix(const Sense *sense, const Entry *entry) {
    return (Fix){entry->position, entry->time, sense->def.error * entry->distance};
}

// The dominant sense's position while it is in contact, otherwise the newest. False if there is none.
bool wy_record_fix(const Profile *profile, const Record *record, Fix *fix);

#endif
