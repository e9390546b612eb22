// What the files of hearing share: hearing.c finds who hears a noise, noise_landing.c puts it into a mind, and
// noise_outcomes.c keeps what came of it for explanations.
#ifndef WY_HEARING_H
#define WY_HEARING_H

#include "actor/earshot.h"
#include "sense/sense.h"

// The way round corners by which a noise arrived. The finding's `visible` is then what its doors let through.
typedef struct Roundabout {
    float extra; // the metres by which it is longer than the straight line; -1 if the noise came straight
    float cost;  // the metres that those count as
} Roundabout;

#define CAME_STRAIGHT ((Roundabout){-1, 0})

static inline bool wy_came_round(Roundabout roundabout) {
    return roundabout.extra >= 0;
}

static inline bool wy_hears_paths(const Sense *sense) {
    return sense->def.paths && wy_type_has(sense->def.type, TRAIT_HEARS);
}

// How loud a noise is after this many metres of open air.
static inline double wy_faded(const Noise *noise, double meters) {
    return noise->loudness * (1 - meters / wy_max(noise->radius, DBL_MIN));
}

// A listener within a noise's radius.
typedef struct Listening {
    const Noise *noise;
    const Sense *sense;
    uint32_t observer;
    wary_id source; // as the listener takes it: 0 for an alarm
    Finding finding;
    Roundabout roundabout;
    Vec3 via; // if it came round: its last corner
    bool has_corner, seeks_way;
} Listening;

// What one sense of one listener made of a noise. Nothing but explanations reads it.
typedef struct NoiseOutcome {
    wary_id listener;
    double distance, limit;
    Vec3f ear;          // the listener's eye, from where the noise's ray ends
    float transmission; // -1 if no ray was cast
    wary_name sense;
    uint32_t reason;
    Roundabout roundabout;
} NoiseOutcome;

// A noise without a source has nobody to keep it, so each listener keeps what it needs of it.
typedef struct StrayOutcome {
    NoiseOutcome outcome;
    Vec3 aim;
    double time, loudness, radius;
    wary_name tag;
    uint32_t unused;
} StrayOutcome;

// How loud a noise that carries is at the listener.
static inline double wy_arriving(const Finding *finding) {
    return finding->visible == WARY_UNSET ? finding->strength : finding->strength * finding->visible;
}

// Whether the sense takes a noise from this live actor as one without a source.
bool wy_is_alarm(const Scene *scene, uint32_t observer, const Sense *sense, wary_id source, wary_name tag);

// Judges a noise from where the listener now stands, and leaves the ray, if it casts one, in `ray`.
Listening wy_judge_noise(const Scene *scene, uint32_t observer, const Sense *sense, const Noise *noise, Ray *ray);

void wy_land_noise(const Mind *mind, const Stimulus *stimulus, double now);

// Keeps the outcomes of the gatherer's listenings, which are in order of noise. False if memory ran out.
bool wy_keep_outcomes(Gatherer *gatherer);

// The outcome that was kept for this sense, or NULL.
const NoiseOutcome *wy_outcome_of(const Scene *scene, uint32_t source, uint32_t observer, const Sense *sense);
const StrayOutcome *wy_stray_outcome_of(const Scene *scene, uint32_t observer, const Sense *sense);

// Turns an outcome back into its finding and its ray.
Finding wy_recall_finding(const NoiseOutcome *outcome, const Noise *noise, Ray *ray);

#endif
