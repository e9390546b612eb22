// The events of the latest step, in order of time. They stay until the next step or restore.
// Every WARY_EVENT_SENSED gets exactly one WARY_EVENT_LOST, and every WARY_EVENT_SEARCH_BEGAN one
// WARY_EVENT_SEARCH_ENDED. An event may name an actor that is gone.
#ifndef WARY_EVENTS_H
#define WARY_EVENTS_H

#include "wary/base.h"

WARY_BEGIN

enum wary_event_type {
    WARY_EVENT_SENSED = 0,        // `name` is the sense
    WARY_EVENT_LOST = 1,          // `name` is the sense; `reason`
    WARY_EVENT_EXPIRED = 2,       // `name` is the sense
    WARY_EVENT_STAGE = 3,         // `from_stage`, `to_stage`
    WARY_EVENT_FORGOTTEN = 4,     // `reason`
    WARY_EVENT_TARGET = 5,        // `name` is the selector; `other` the previous target; `score`; `target` may be 0
    WARY_EVENT_ENGAGE = 6,        // `name` is the selector; `engage`
    WARY_EVENT_RELAYED = 7,       // `other` is the sender
    WARY_EVENT_EVIDENCE = 8,      // `name` is the evidence
    WARY_EVENT_STIMULUS = 9,      // `name` is the sense; `target` is 0 if it has no source and the memory is full
    WARY_EVENT_MISSING = 10,      // `name` is the sense that found the remembered place empty
    WARY_EVENT_SEARCH_BEGAN = 11, // `position` is where the news put the target
    WARY_EVENT_SEARCH_ENDED = 12, // likewise; `reason`
    WARY_EVENT_PLACE = 13         // `name` is the place; `position`, unless it now has none; `score`; `target` is 0
};

typedef struct wary_event {
    double time;
    wary_id observer;
    wary_id target;
    wary_id other;
    double score;
    int32_t type; // enum wary_event_type
    wary_name name;
    int32_t reason;     // enum wary_reason
    int32_t from_stage; // enum wary_stage
    int32_t to_stage;
    int32_t engage; // flag

    // The stimulus: that of the sense which the event names, or else the one that best places the target.
    double position[3]; // where the observer takes it to be
    double strength;    // raw; 0 if no sense of its own gave the position
    wary_name tag;
    int32_t has_position; // flag

    // The `user_data` of the three actors above, even of one that has just been destroyed; 0 where there is none.
    uint64_t observer_data;
    uint64_t target_data;
    uint64_t other_data;
} wary_event;

// The word that JSON lines use, such as "sensed"; static.
WARY_API const char *wary_event_name(int32_t type);

// One event, or NULL past the last.
WARY_API const wary_event *wary_event_at(const wary_world *world, uint32_t index);

// All of them in one batch.
WARY_API wary_status wary_events_read(const wary_world *world, wary_event *events, uint32_t stride, uint32_t capacity,
                                      uint32_t *count);

WARY_END

#endif
