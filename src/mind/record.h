// What an observer knows of one target. A record has only the parts that it needs, and an entry only for each sense
// that has perceived the target. All of it is plain data, which checkpoints copy.
//
// Members marked "derived" follow from the rest. Saves and the hash leave them out, and wy_mind_rebuild() restores
// them.
#ifndef WY_RECORD_H
#define WY_RECORD_H

#include "actor/pool.h"
#include "base/ids.h"
#include "profile/score.h"

enum EntryFlag {
    ENTRY_HELD = 2, // it has not expired; an entry that has still keeps its values
    ENTRY_CONTACT = 4,
    ENTRY_PLACED = 8,      // it has a position
    ENTRY_PENDING = 16,    // an instant gain waits for the contact to count
    ENTRY_COUNTS = 32,     // derived
    ENTRY_COUNTED = 64,    // it has counted since it was first held, which keeps a two-stage observer aware
    ENTRY_MUTED = 128,     // a repeated noise, which holds the meter and adds nothing
    ENTRY_EVIDENCE = 256,  // its detail is its alarm
    ENTRY_CAPPED = 512,    // its detail is the most that it may raise the meter to
    ENTRY_IN_GAP = 1024,   // checks have failed since `end`; the contact goes on for `max_gap`, but does not count
    ENTRY_DARK_GAP = 2048, // that gap is one of darkness, not of cover
    ENTRY_EXAMINED = 4096, // it is of a piece of evidence, which is found when the meter reaches the detail
    ENTRY_ESCAPED = 8192,  // the target has teleported since the contact, so grace is over
    ALL_ENTRY_FLAGS = 16383
};

// One sense's latest stimulus.
typedef struct Entry {
    uint16_t flags;
    uint16_t sense; // its index in the profile
    wary_name tag;
    double start, end; // of the contact; a checked contact ends WY_NEVER until a check fails
    double base;       // the score before the curves that run on time
    double raw, distance;
    Vec3 position;
    double time;
} Entry;

// Where a target is thought to be.
typedef struct Fix {
    Vec3 position;
    double time;
    double uncertainty;
} Fix;

// The meter runs in a straight line from `level` at `since`, and stops at `goal`. Until the record's next turning
// point, nothing needs to touch it.
typedef struct Meter {
    double level, since;
    double rate, goal;    // derived
    double gain;          // the relation's
    double evidence_time; // while the record is counting, that is now instead
    double hold_until;
    double sent_at; // when it was last relayed by itself
} Meter;

// As last seen, by the observer or by an ally who told it.
typedef struct Motion {
    Vec3f velocity, facing;
} Motion;

// What no sense gave: the host's word, an ally's, or a position followed during grace.
typedef struct Hearsay {
    Fix fix; // if RECORD_TOLD
    wary_id told_by;
    uint32_t hops;
    wary_name tag; // of a relayed record without an actor
} Hearsay;

// The target's attributes that tests read, as they were when it was last seen or felt. Unused names are 0.
typedef struct Perceived {
    double values[WARY_MAX_PERCEIVED_ATTRIBUTES];
    wary_name names[WARY_MAX_PERCEIVED_ATTRIBUTES];
} Perceived;

// The optional parts, in the order in which they follow the record. Its entries come last, in order of sense.
enum RecordPart {
    PART_METER = 1, // none while the relation's gain is 0 and nothing has raised the meter, as for most friends
    PART_MOTION = 2,
    PART_HEARSAY = 4,
    PART_PERCEIVED = 8,
    PART_DETAILS = 16, // one more number after each entry: as its flags say, or when its scent was left
    ALL_PARTS = 31
};

enum RecordFlag {
    RECORD_COUNTING = 1,
    RECORD_RAMPING = 2, // derived: a contact curve is changing its rate
    RECORD_TRACKED = 4,
    RECORD_TOLD = 8,
    RECORD_REPEAT_SLOWED = 16, // a very long step stretched the relay's repeat, so the next step plans it again
    RECORD_SEND = 32,
    RECORD_ITEM = 64 // so that selectors need not look at the target to learn that it is none
};

enum RecordMark {
    MARK_MISSING = 1,   // the observer has looked at the remembered position, and found nobody there
    MARK_BYSTANDER = 2, // a neutral actor that has not attacked, whom `max_neutral` caps
    ALL_MARKS = 3
};

// The `place` of a record that is in no observer's list, such as a forecast's.
enum { NO_PLACE = UINT16_MAX };

typedef struct Record {
    wary_id target; // 0 once forgotten
    uint16_t place; // derived: in the observer's list, or higher, since closing gaps there does not update it
    uint8_t flags, parts;
    uint8_t stage, relation;
    uint8_t entry_count, marks;
} Record;

static inline uint32_t wy_parts_size(uint32_t parts) {
    enum { M = sizeof(Meter), V = sizeof(Motion), H = sizeof(Hearsay), P = sizeof(Perceived) };
    static const uint8_t SIZES[PART_DETAILS] = {0, M,     V,     M + V,     H,     M + H,     V + H,     M + V + H,
                                                P, P + M, P + V, P + M + V, P + H, P + M + H, P + V + H, P + M + V + H};
    return SIZES[parts % PART_DETAILS];
}

static inline uint32_t wy_entry_size(uint32_t parts) {
    return (uint32_t)(sizeof(Entry) + (parts & PART_DETAILS ? sizeof(double) : 0));
}

static inline uint32_t wy_record_size(uint32_t parts, uint32_t entry_count) {
    return (uint32_t)(sizeof(Record) + wy_parts_size(parts) + entry_count * wy_entry_size(parts));
}

// Room for any record.
typedef struct RecordRoom {
    Record record;
    unsigned char rest[sizeof(Meter) + sizeof(Motion) + sizeof(Hearsay) + sizeof(Perceived) +
                       WARY_MAX_SENSES * (sizeof(Entry) + sizeof(double))];
} RecordRoom;

_Static_assert(sizeof(Record) == POOL_ZEROS && sizeof(RecordRoom) <= POOL_LARGEST, "records must suit their pool");

// A part that the record has, other than the details.
static inline void *wy_part(const Record *record, uint32_t part) {
    return (char *)(record + 1) + wy_parts_size(record->parts & (part - 1));
}

// For reading. A part that the record lacks reads as blank.
extern const Meter wy_blank_meter;
extern const Motion wy_blank_motion;
extern const Hearsay wy_blank_hearsay;

static inline const Meter *wy_meter_of(const Record *record) {
    return record->parts & PART_METER ? wy_part(record, PART_METER) : &wy_blank_meter;
}

static inline const Motion *wy_motion_of(const Record *record) {
    return record->parts & PART_MOTION ? wy_part(record, PART_MOTION) : &wy_blank_motion;
}

static inline const Hearsay *wy_hearsay_of(const Record *record) {
    return record->parts & PART_HEARSAY ? wy_part(record, PART_HEARSAY) : &wy_blank_hearsay;
}

// WARY_UNSET if it has not perceived that attribute.
double wy_perceived_value(const Record *record, wary_name attribute);

static inline Entry *wy_entry_at(const Record *record, uint32_t index) {
    return (Entry *)((char *)record + wy_record_size(record->parts, index));
}

// NOLINTBEGIN(bugprone-macro-parentheses): `entry` is the name of the variable that it declares
#define WY_EACH_ENTRY(entry, record)                                                                                   \
    for (Entry *entry = wy_entry_at(record, 0), *entry##_end = wy_entry_at(record, (record)->entry_count);             \
         entry < entry##_end; entry = (Entry *)((char *)entry + wy_entry_size((record)->parts)))
// NOLINTEND(bugprone-macro-parentheses)

// Where an entry's detail is, if its record has details.
static inline double *wy_detail(const Entry *entry) {
    return (double *)(entry + 1);
}

static inline double wy_detail_of(const Record *record, const Entry *entry) {
    return record->parts & PART_DETAILS ? *wy_detail(entry) : 0;
}

// Adds a copy of an entry at the end of a record that has room for it. A detail other than 0 needs PART_DETAILS.
Entry *wy_append_entry(Record *record, const Entry *entry, double detail);

// A sense's entry, or NULL.
static inline Entry *wy_entry(const Record *record, uint32_t sense) {
    WY_EACH_ENTRY(entry, record) {
        if (entry->sense == sense) {
            return entry;
        }
    }
    return NULL;
}

// The same, but NULL unless it has the flag.
static inline Entry *wy_entry_with(const Record *record, uint32_t sense, uint32_t flag) {
    Entry *entry = wy_entry(record, sense);
    return entry && (entry->flags & flag) ? entry : NULL;
}

// A bit for each sense whose entry has the flag.
static inline uint32_t wy_senses_with(const Record *record, uint32_t flag) {
    uint32_t senses = 0;
    WY_EACH_ENTRY(entry, record) {
        senses |= (uint32_t)((entry->flags & flag) != 0) << entry->sense;
    }
    return senses;
}

// Copies a record into other memory, adding blank parts, and a blank entry unless `sense` is NO_SENSE.
void wy_record_copy(Record *to, const Record *from, uint32_t more_parts, int32_t sense);

static inline bool wy_has_actor(const Record *record) {
    return wy_id_kind(record->target) == ID_ACTOR;
}

// For loops in which meters that move and meters that stand still come in no order. `now` is finite.
static inline double wy_level_without_branch(const Meter *meter, double now) {
    double elapsed = wy_max(now - meter->since, 0);
    // Within two instants of the goal it is there, so that reaching a level is exact.
    bool arrived = fabs(meter->rate) * (elapsed + 2 * WY_INSTANT) >= fabs(meter->goal - meter->level);
    double levels[] = {meter->level + meter->rate * elapsed, meter->goal};
    return levels[arrived];
}

static inline double wy_level_at(const Meter *meter, double now) {
    return meter->rate == 0 ? meter->level : wy_level_without_branch(meter, now);
}

static inline double wy_meter_at(const Record *record, double now) {
    return wy_level_at(wy_meter_of(record), now);
}

static inline double wy_evidence_time(const Record *record, double now) {
    return record->flags & RECORD_COUNTING ? now : wy_meter_of(record)->evidence_time;
}

static inline bool wy_is_checked_contact(const Entry *entry) {
    return ((entry->flags & ENTRY_CONTACT) != 0) & ((entry->end == WY_NEVER) | ((entry->flags & ENTRY_IN_GAP) != 0));
}

// When a contact ends, unless the sense perceives the target again before.
static inline double wy_contact_deadline(const Sense *sense, const Entry *entry) {
    return entry->flags & ENTRY_IN_GAP ? entry->end + sense->def.max_gap : entry->end;
}

// The most that a contact may raise the meter to.
static inline double wy_entry_cap(const Sense *sense, const Record *record, const Entry *entry) {
    double cap = sense->def.max_awareness;
    cap = entry->flags & ENTRY_CAPPED ? wy_min(*wy_detail(entry), cap) : cap;
    cap = entry->base < sense->def.full_score ? wy_min(entry->base / sense->def.full_score, cap) : cap;
    return record->marks & MARK_BYSTANDER ? wy_min(sense->profile->awareness.max_neutral, cap) : cap;
}

// What `motion_curve` would make of an entry, by the velocity that the record now has.
static inline double wy_entry_motion_factor(const Sense *sense, const Record *record, const Entry *entry) {
    return entry->flags & (ENTRY_EVIDENCE | ENTRY_EXAMINED)
               ? 1
               : wy_motion_factor(sense, wy_motion_of(record)->velocity, entry->distance);
}

static inline double wy_contact_seconds(const Entry *entry, double now) {
    return wy_min(now, entry->end) - entry->start;
}

static inline double wy_entry_age(const Entry *entry, double now) {
    return entry->flags & ENTRY_CONTACT ? 0 : wy_max(now - entry->end, 0);
}

// The entry's score, if its base were this.
WY_INLINE double wy_timed_score(const Sense *sense, const Entry *entry, double base, double now) {
    if (!sense->has_time_curves) {
        return base;
    }
    return base * wy_curve_at(sense->def.contact_curve, wy_contact_seconds(entry, now)) *
           wy_curve_at(sense->def.age_curve, wy_entry_age(entry, now));
}

WY_INLINE double wy_entry_score(const Sense *sense, const Entry *entry, double now) {
    return wy_timed_score(sense, entry, entry->base, now);
}

static inline double wy_perception_score(const Profile *profile, const Record *record, double now) {
    double total = 0;
    WY_EACH_ENTRY(entry, record) {
        if (entry->flags & ENTRY_HELD) {
            total = wy_combine(profile, total, wy_entry_score(&profile->senses[entry->sense], entry, now));
        }
    }
    return wy_normalize_total(profile, total);
}

// Whether time alone can change the perception score before the record is next planned.
static inline bool wy_score_is_moving(const Profile *profile, const Record *record, double now) {
    bool moving = record->flags & RECORD_RAMPING;
    if (profile->has_time_curves) {
        WY_EACH_ENTRY(entry, record) {
            const wary_sense_def *def = &profile->senses[entry->sense].def;
            // With a meter, each corner of a contact curve is a turning point.
            moving |= entry->flags & ENTRY_CONTACT
                          ? !(record->parts & PART_METER) && wy_curve_is_moving(def->contact_curve, now - entry->start)
                          : wy_curve_is_moving(def->age_curve, now - entry->end);
        }
    }
    return moving;
}

static inline bool wy_is_visible(const Profile *profile, const Record *record) {
    return (wy_senses_with(record, ENTRY_CONTACT) & profile->senses_with[TRAIT_SEES]) != 0;
}

static inline bool wy_is_dominant(const Profile *profile, const Record *record) {
    return profile->dominant != NO_SENSE && (wy_senses_with(record, ENTRY_CONTACT) >> profile->dominant & 1);
}

// The entry of the sight sense that saw the target last, or NULL.
const Entry *wy_latest_sighting(const Profile *profile, const Record *record);

// With `max_speed`, a sighting says how a target moves for this many seconds.
#define VELOCITY_SECONDS 1.0

// For when the target is placed by anything but sight.
void wy_drop_stale_velocity(const Profile *profile, Record *record, double now);

static inline Fix wy_entry_fix(const Sense *sense, const Entry *entry) {
    return (Fix){entry->position, entry->time, sense->def.error * entry->distance};
}

// The entry that says where the target is: the dominant sense's while it is in contact, otherwise the newest, and of
// those the surest. NULL if there is none, or if hearsay is better.
WY_INLINE const Entry *wy_locating_entry(const Profile *profile, const Record *record) {
    const Entry *best = NULL;
    const Fix *told = &wy_hearsay_of(record)->fix;
    double time = record->flags & RECORD_TOLD ? told->time : -WY_NEVER;
    WY_EACH_ENTRY(entry, record) {
        if (!(entry->flags & ENTRY_PLACED)) {
            continue;
        }
        if (entry->sense == profile->dominant && (entry->flags & (ENTRY_CONTACT | ENTRY_IN_GAP)) == ENTRY_CONTACT) {
            return entry;
        }
        bool is_better = entry->time > time;
        if (entry->time == time) {
            is_better = wy_entry_fix(&profile->senses[entry->sense], entry).uncertainty <
                        (best ? wy_entry_fix(&profile->senses[best->sense], best) : *told).uncertainty;
        }
        best = is_better ? entry : best;
        time = wy_max(time, entry->time);
    }
    return best;
}

// That entry's position, or else the hearsay's. False if there is neither.
bool wy_record_fix(const Profile *profile, const Record *record, Fix *fix);

#endif
