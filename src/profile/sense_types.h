// What sets each type of sense apart. Code asks for a trait here rather than naming a type, so that a new type needs
// one row and its own file in sense/.
#ifndef WY_SENSE_TYPES_H
#define WY_SENSE_TYPES_H

#include "base/compiler.h"
#include "wary/profile.h"

enum { SENSE_TYPE_COUNT = WARY_SENSE_CUSTOM + 1 };

typedef enum SenseTrait {
    TRAIT_CHECKED,        // it checks the world when it is due, and the result stands until its next check
    TRAIT_LOOKS,          // it checks the actors around it, in person
    TRAIT_SEES,           // it has cones and needs light; it notices evidence, and a target's velocity and facing
    TRAIT_HURTS,          // its targets are attackers
    TRAIT_HOSTED,         // its stimuli come from the host, which may register a function for it
    TRAIT_HEARS,          // its stimuli are noises, which must be between min_loudness and max_loudness
    TRAIT_SMELLS,         // its stimuli are scents, whose trail can be followed
    TRAIT_RANGED,         // a contact is never further away than the sense's `range`
    TRAIT_ALL_OR_NOTHING, // its raw strength is 1 in every contact
    TRAIT_COUNT
} SenseTrait;

typedef struct SenseTypeRow {
    uint32_t traits;      // a bit for each SenseTrait
    uint32_t ray_purpose; // enum wary_ray_purpose, if it casts rays

    // The offsets in wary_sense_def of the fields that bound a contact's raw strength; 0 where there is none.
    uint32_t least_raw_field, most_raw_field;

    // Words for explanations.
    const char *nothing_to_sense;
    const char *before_weak_value, *before_weak_limit; // if the sense can give WARY_REASON_WEAK
} SenseTypeRow;

// By enum wary_sense_type.
extern const SenseTypeRow wy_sense_types[SENSE_TYPE_COUNT];

static inline bool wy_type_has(int32_t type, SenseTrait trait) {
    return (wy_sense_types[type].traits >> trait & 1) != 0;
}

#endif
