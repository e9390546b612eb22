// What observers know: records, meters, tracking and relay.
// The calls that change it take effect at once; their events come with the next step's.
#ifndef WARY_MEMORY_H
#define WARY_MEMORY_H

#include "wary/base.h"

WARY_BEGIN

// All that one observer knows of one target.
typedef struct wary_record {
    wary_id observer;
    wary_id target;  // an actor, or see wary_unknown_number()
    wary_id told_by; // the ally whose word it last took, until its own contact counts; else 0
    double awareness;
    double score;
    double position[3];
    double position_time; // when the position was taken
    double uncertainty;   // of the position, in metres
    double velocity[3];   // as last seen
    double facing[3];     // as last seen; zero if it never was
    double evidence_time; // WARY_UNSET if nothing has counted yet
    int32_t known;        // flag: 0 if there is no record, and all else is then 0
    int32_t stage;        // enum wary_stage
    int32_t relation;     // enum wary_relation
    int32_t has_position; // flag
    int32_t visible;      // flag: in contact with a sight sense
    int32_t tracked;      // flag
    uint32_t contacts;    // bit i: in contact with the profile's sense i
    uint32_t entries;     // bit i: sense i remembers it
    int32_t hops;
    int32_t reserved;
    int32_t missing; // flag: it has looked at `position`, and found nobody there
    int32_t reserved_2;
} wary_record;

// One record. Having none is no error.
WARY_API wary_status wary_record_get(const wary_world *world, wary_id observer, wary_id target, wary_record *record,
                                     uint32_t size);

// An observer's records, oldest first.
WARY_API wary_status wary_records_of(const wary_world *world, wary_id observer, wary_record *records, uint32_t stride,
                                     uint32_t capacity, uint32_t *count);

// Everyone's record of one actor, for a stealth HUD. It visits every observer.
WARY_API wary_status wary_records_about(const wary_world *world, wary_id target, wary_record *records, uint32_t stride,
                                        uint32_t capacity, uint32_t *count);

// One sense's latest stimulus in a record.
typedef struct wary_entry {
    double position[3];
    double time;
    double strength; // raw
    double score;
    double distance;
    double contact_seconds;
    double age;
    wary_name tag;
    int32_t known;        // flag: 0 if the sense holds no entry
    int32_t in_contact;   // flag
    int32_t has_position; // flag
} wary_entry;

WARY_API wary_status wary_entry_get(const wary_world *world, wary_id observer, wary_id target, wary_name sense,
                                    wary_entry *entry, uint32_t size);

// Where the target would be `ahead` seconds from now, had it kept its last seen velocity for at most `limit` seconds
// from where it was last placed. `radius`, which may be NULL, gets the uncertainty plus the metres extrapolated.
// WARY_NOT_FOUND without a position. Give sight a `max_speed`, or a velocity seen long ago applies to a fresh position.
WARY_API wary_status wary_record_predict(const wary_world *world, wary_id observer, wary_id target, double ahead,
                                         double limit, double position[3], double *radius);

// Raises a meter by `amount`, but not past `max`. `position` may be NULL.
WARY_API wary_status wary_awareness_increase(wary_world *world, wary_id observer, wary_id target, double amount,
                                             double max, const double position[3]);
WARY_API wary_status wary_awareness_decrease(wary_world *world, wary_id observer, wary_id target, double amount);
WARY_API wary_status wary_awareness_set(wary_world *world, wary_id observer, wary_id target, double value,
                                        const double position[3]);

// Forgets one target, or all with 0. A tracked target stays tracked.
WARY_API wary_status wary_forget(wary_world *world, wary_id observer, wary_id target);

// A tracked target always has a record. Under manual tracking only such targets are sensed. Untracking forgets.
WARY_API wary_status wary_track(wary_world *world, wary_id observer, wary_id target);
WARY_API wary_status wary_untrack(wary_world *world, wary_id observer, wary_id target);

// Sets an observer's wariness and the floor that it fades to, each from 0 to 1; WARY_UNSET keeps either. The wariness
// is never under the floor. The profile needs a `wariness` block. The blackboard has both values.
WARY_API wary_status wary_wariness_set(wary_world *world, wary_id observer, double wariness, double floor);

typedef struct wary_message_def {
    uint32_t size;
    uint32_t to_count;
    wary_id from;
    double radius;
    double delay;
    double fidelity;
    const wary_id *to;      // NULL: the sender's friends within `radius`
    const void *reserved;   // NULL
    int32_t max_recipients; // of those friends, the nearest; 0 is no limit
    int32_t news_only;      // flag
    wary_id target;         // sends only the record of this target; 0 sends all
    int32_t shout;          // flag: those friends must be in earshot, round corners and through walls
    int32_t reserved_2;
} wary_message_def;

WARY_API void wary_message_def_init(wary_message_def *def, uint32_t size);

// Sends the records of `from` whose meter is above 0.
WARY_API wary_status wary_relay(wary_world *world, const wary_message_def *def);

WARY_END

#endif
