// The checker: finds profiles that load but cannot work, and times those that can.
//
// It reads a def, such as an asset's or the one from wary_profile_get(). Only wary_check_eye() touches a world of the
// host's, so the other calls are safe on any thread. A warning holds for any level, noise and hit, for an observer of
// the given acuity, a relation of gain 1 and light up to 1. What hangs on a registered function is taken to work. A
// call that fails writes nothing; WARY_INVALID means a NULL argument or a wary_check_def that is out of range.
#ifndef WARY_CHECK_H
#define WARY_CHECK_H

#include "wary/profile.h"
#include "wary/world.h"

WARY_BEGIN

// Called on each scratch world that a timing is run in: register the profile's normalizers here.
typedef void wary_check_setup_fn(void *context, wary_world *world);

// Wherever one is taken, NULL means the defaults.
typedef struct wary_check_def {
    uint32_t size;
    uint32_t distance_count;
    double acuity;              // the observer's; 1 by default
    const double *distances;    // in metres, to time at; none: round numbers out to the longest range
    wary_check_setup_fn *setup; // may be NULL
    void *context;
    wary_allocate_fn *allocate;
    wary_free_fn *free;
    void *allocator_context;
    double speed; // the intruder's in timings, in metres a second, for `motion_curve`; 0 by default
} wary_check_def;

WARY_API void wary_check_def_init(wary_check_def *def, uint32_t size);

enum wary_warning_code {
    WARY_WARNING_INVALID = 0,          // wary_profile_create() would refuse it; nothing else is checked
    WARY_WARNING_STAGE_CAPPED = 1,     // every `max_awareness` is under a threshold
    WARY_WARNING_STAGE_DRAINED = 2,    // a bucket drains as fast as the senses fill it
    WARY_WARNING_NO_GAIN = 3,          // the senses count, but a gain or weight of 0 keeps the meter down
    WARY_WARNING_LOSE_RANGE = 4,       // under `range`
    WARY_WARNING_LOSE_FOV = 5,         // under `fov`
    WARY_WARNING_HIDDEN_CONE = 6,      // earlier cones hold all that it does
    WARY_WARNING_BLIND = 7,            // a sense or cone that nothing can pass
    WARY_WARNING_ZERO_CURVE = 8,       // 0 wherever the sense reads it
    WARY_WARNING_NEVER_COUNTS = 9,     // the sense's score cannot pass `min_score`
    WARY_WARNING_NO_CANDIDATE = 10,    // a selector or place that nothing can pass
    WARY_WARNING_DEAD_TEST = 11,       // a test that can never tell two candidates apart
    WARY_WARNING_ENGAGE_SCORE = 12,    // `engage_above` is beyond any score
    WARY_WARNING_ENGAGE_RELATIVE = 13, // `engage_above` on a score that depends on the other candidates
    WARY_WARNING_NEVER_SWITCHES = 14,  // `switch.delta` is beyond any lead
    WARY_WARNING_SILENT_RELAY = 15,    // a relay that can tell nobody anything
    WARY_WARNING_NO_EFFECT = 16,       // a field that the others switch off
    WARY_WARNING_NOISE_TAG = 17,       // a hearing sense's `tags` names a kind of noise, but matches actors
    WARY_WARNING_BURIED_EYE = 18       // an eye that is above the ceiling or inside a wall
};

// Such as "stage_capped"; "?" for an unknown value. Static.
WARY_API const char *wary_warning_name(int32_t code);

typedef struct wary_warning {
    int32_t code; // enum wary_warning_code
    int32_t reserved;
    char path[WARY_MESSAGE_BYTES];    // such as "senses.eyes.lose_range", as wary_file_locate() takes it
    char message[WARY_MESSAGE_BYTES]; // such as "is 10 m, under the range of 30 m, so it has no effect"
    char remedy[WARY_MESSAGE_BYTES];  // such as "raise it above 30, or remove it"
} wary_warning;

// Lists what is wrong with a profile; `count` is 0 for a sound one.
WARY_API wary_status wary_check(const wary_profile_def *profile, const wary_check_def *def, wary_warning *warnings,
                                uint32_t stride, uint32_t capacity, uint32_t *count);

// Warns if an actor's eye, where it now stands, is above the ceiling or inside a wall. It casts rays, which the host's
// physics may answer. `count` gets 0 or 1.
WARY_API wary_status wary_check_eye(wary_world *world, wary_id actor, wary_warning *warnings, uint32_t stride,
                                    uint32_t capacity, uint32_t *count);

// The two calls below run the library in a scratch world, for up to an hour of its time. They give WARY_INVALID for a
// profile that wary_check() calls invalid, and WARY_NOT_FOUND if the answer needs a normalizer that `setup` did not
// register.

// An intruder appears straight ahead, in the open, and stays there. He counts as moving at the def's `speed`.
typedef struct wary_timing {
    double distance;
    double light;      // 1 or 0.5
    double seconds[4]; // until each enum wary_stage is entered; WARY_UNLIMITED for never
} wary_timing;

// Two rows for each distance, full light first. There are none unless a sight or proximity sense raises awareness.
WARY_API wary_status wary_check_timings(const wary_profile_def *profile, const wary_check_def *def,
                                        wary_timing *timings, uint32_t stride, uint32_t capacity, uint32_t *count);

// The meter is full, and the intruder vanishes.
typedef struct wary_calming {
    double seconds[4]; // until the observer is back at each enum wary_stage; WARY_UNLIMITED for never
    double forgotten;  // until the record is gone
} wary_calming;

WARY_API wary_status wary_check_calming(const wary_profile_def *profile, const wary_check_def *def,
                                        wary_calming *calming, uint32_t size);

WARY_END

#endif
