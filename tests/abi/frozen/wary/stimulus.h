// Noises, hits, scents and custom stimuli. All land at the start of the next step.
// A `position` left WARY_UNSET is the source's.
#ifndef WARY_STIMULUS_H
#define WARY_STIMULUS_H

#include "wary/base.h"

WARY_BEGIN

typedef struct wary_noise_def {
    uint32_t size;
    wary_name tag;
    wary_id source; // 0 for a thrown bottle, which then needs a position
    double position[3];
    double loudness;
    double radius;
    double max_awareness;
    double duration; // WARY_UNSET: the sense's
    wary_name evidence;
    uint32_t reserved;
} wary_noise_def;

typedef struct wary_hit_def {
    uint32_t size;
    wary_name tag;
    wary_id target;
    wary_id source;
    double position[3];
    double amount;
} wary_hit_def;

typedef struct wary_scent_def {
    uint32_t size;
    wary_name tag;
    wary_id source;
    double position[3];
    double intensity;
    double radius;
    double growth;
    double lifetime;
    wary_name evidence;
    uint32_t reserved;
} wary_scent_def;

typedef struct wary_stimulus_def {
    uint32_t size;
    wary_name sense; // a custom sense of the observer
    wary_id observer;
    wary_id source;
    double position[3];
    double strength;
    double duration; // WARY_UNSET: the sense's
    double max_awareness;
    wary_name tag;
    uint32_t reserved;
} wary_stimulus_def;

WARY_API void wary_noise_def_init(wary_noise_def *def, uint32_t size);
WARY_API void wary_hit_def_init(wary_hit_def *def, uint32_t size);
WARY_API void wary_scent_def_init(wary_scent_def *def, uint32_t size);
WARY_API void wary_stimulus_def_init(wary_stimulus_def *def, uint32_t size);

// A custom sense may call these, and what it reports lands in the same step.
WARY_API wary_status wary_report_noise(wary_world *world, const wary_noise_def *def);
WARY_API wary_status wary_report_hit(wary_world *world, const wary_hit_def *def);
WARY_API wary_status wary_report_scent(wary_world *world, const wary_scent_def *def);
WARY_API wary_status wary_report_stimulus(wary_world *world, const wary_stimulus_def *def);

typedef struct wary_trail_point {
    double position[3];
    double time;      // when it was left
    double intensity; // now
} wary_trail_point;

// The scent that the target left next after the one that `sense` last smelled: where a dog should go.
// WARY_NOT_FOUND if the observer remembers no scent of the target, or the trail ends there.
WARY_API wary_status wary_trail_next(const wary_world *world, wary_id observer, wary_name sense, wary_id target,
                                     wary_trail_point *point, uint32_t size);

WARY_END

#endif
