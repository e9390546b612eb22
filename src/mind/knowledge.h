// The items of an observer's lists: all that it knows beside its records.
#ifndef WY_KNOWLEDGE_H
#define WY_KNOWLEDGE_H

#include "mind/record.h"

// Where a record is, with what a search through all of them needs, so that it touches none. All of it is derived.
typedef struct RecordRef {
    double wake;     // the record's next turning point
    uint32_t key;    // the low half of the target's id
    uint32_t offset; // in the shard's pool; 0 for the gap that a forgotten record leaves
} RecordRef;

enum { TIERS = WARY_URGENCY_PRESSING + 1 };

// The most that a selector's other candidates can score, while none of their records changes, the observer stays near
// `center` and the time is before `until`. See select/rivals.c.
typedef struct RivalBound {
    double until;      // 0 if there is no bound
    float most[TIERS]; // by the candidates' tier
    Vec3f center;
} RivalBound;

enum ChoiceFlag {
    CHOICE_ENGAGE = 1,
    CHOICE_ENGAGE_ANNOUNCED = 2,
    CHOICE_URGENT = 4, // its target was dropped or set by the host, so it runs whether due or not
    CHOICE_STARTED = 8,
    CHOICE_FOLLOWS_PERCEPTION = 16, // `score` is not kept, since it is the target's perception score
    CHOICE_WAITING = 32             // it would engage, but has no slot under `max_engaged`
};

// One selector's state.
typedef struct Choice {
    wary_id target;
    wary_id announced; // the target that events last named
    double score, chosen_at;
    double first_run; // the time, or for `every` the step, from which its period counts
    uint32_t draws;
    uint16_t flags;
    uint16_t place;    // derived: where the target's record was last found
    RivalBound rivals; // derived
} Choice;

// One sense's latest stimulus of any target, for the blackboard.
typedef struct Latest {
    wary_id source;
    Vec3 position;
    double time, raw;
    wary_name tag;
    uint16_t relation; // 0 before the first
    uint16_t placed;
    Vec3f via; // from `position` to the corner that a noise came round
} Latest;

typedef enum NoteKind { NOTE_HIT, NOTE_NOISE, NOTE_EVIDENCE } NoteKind;

// What outlasts records: a hit within its window, a noise within its repeat window, or evidence already noticed.
// Those of evidence come first, in the order of their names' hashes and then of source, since there may be thousands.
// The amount of a piece that is examined is 0 until it is found.
typedef struct Note {
    wary_id source;
    double until, amount;
    uint32_t kind;
    wary_name sense, tag;
    uint32_t unused;
} Note;

// It fades in a straight line from `level` at `since`, down to `floor`.
typedef struct Wariness {
    double level, since, floor;
    double due;       // when the observer's sharpening next follows it, or WY_NEVER
    uint32_t is_held; // it does not fade, since some meter is at alerted or above
    uint32_t unused;
} Wariness;

// A key of the host's on the blackboard.
typedef struct Fact {
    wary_value value;
    wary_name key;
    uint32_t unused;
} Fact;

#endif
