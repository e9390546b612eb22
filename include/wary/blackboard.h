// Each observer's blackboard. A key is a wary_name; values are worked out when they are read.
//
//   awareness, stage, is_suspicious, is_alerted, is_aware      the highest over its records of non-friends
//   wariness, wariness_floor                                   if the profile has a `wariness` block
//   SELECTOR.target, .score, .position, .visible, .engage      the choice
//   SELECTOR.missing                                           if a sense of the profile has `notices_absence`
//   SELECTOR.waiting                                           if the selector has `max_engaged`
//   SENSE.source, .position, .time, .tag, .relation, .strength the sense's latest stimulus
//   SENSE.via                                                  with `paths`: the last corner that it came round, or
//                                                              else its position
//   search.active, .target, .position, .look                   if the profile has a `search` block
//   PLACE.position, .score                                     the chosen place
//
// Any other key is the host's, and is null until it is set. The host gives a place with `around: given` its centre
// in PLACE.around. A value that it writes to `wariness`, `wariness_floor` or a key of `search` hides the built-in one
// and changes nothing else.
#ifndef WARY_BLACKBOARD_H
#define WARY_BLACKBOARD_H

#include "wary/base.h"

WARY_BEGIN

enum wary_value_type {
    WARY_VALUE_NULL = 0,
    WARY_VALUE_FLAG = 1,    // `number` is 0 or 1
    WARY_VALUE_NUMBER = 2,  // `number`
    WARY_VALUE_ID = 3,      // `id`
    WARY_VALUE_VECTOR = 4,  // `vector`
    WARY_VALUE_NAME = 5,    // `name`
    WARY_VALUE_STAGE = 6,   // `number` is an enum wary_stage
    WARY_VALUE_RELATION = 7 // `number` is an enum wary_relation
};

// The fields that its type does not use are 0.
typedef struct wary_value {
    int32_t type; // enum wary_value_type
    wary_name name;
    wary_id id;
    double number;
    double vector[3];
} wary_value;

WARY_API wary_status wary_blackboard_get(const wary_world *world, wary_id observer, wary_name key, wary_value *value,
                                         uint32_t size);

// One key of `count` observers.
WARY_API wary_status wary_blackboard_read(const wary_world *world, const wary_id *observers, uint32_t count,
                                          wary_name key, wary_value *values, uint32_t stride);

// Writes a key of the host's; a null value removes it. Built-in keys are refused. A custom sense may call it.
WARY_API wary_status wary_blackboard_set(wary_world *world, wary_id observer, wary_name key, const wary_value *value,
                                         uint32_t size);

// Lists the built-in keys of the observer's profile, then the host's.
WARY_API wary_status wary_blackboard_keys(const wary_world *world, wary_id observer, wary_name *keys, uint32_t capacity,
                                          uint32_t *count);

WARY_END

#endif
