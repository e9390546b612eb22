// What all sense types share: when they are due, whom they admit, and the table of what each does its own way.
#ifndef WY_SENSE_H
#define WY_SENSE_H

#include "actor/rays.h"
#include "mind/contact.h"
#include "sense/scents.h"

// How a target fares against a sense. Steps and explanations both get theirs from the same functions.
typedef struct Finding {
    int32_t reason;      // the first test that failed, or WARY_REASON_NONE
    double value, limit; // of that test
    double distance;
    double strength, lit; // raw = strength * visible * lit; each is WARY_UNSET until its test has run
    double visible;
    double clarity_to_gain, clarity_to_keep; // the visible * lit that `full_clarity` asks for at this distance
    uint32_t points;                         // a bit for each of the target's points that rays may reach
    bool is_partial;                         // those are not all of them
    bool needs_rays;
} Finding;

static inline Finding wy_untested(int32_t reason) {
    return (Finding){.reason = reason, .strength = WARY_UNSET, .lit = WARY_UNSET, .visible = WARY_UNSET};
}

static inline bool wy_fail(Finding *finding, int32_t reason, double value, double limit) {
    finding->reason = reason;
    finding->value = value;
    finding->limit = limit;
    return false;
}

// An observer's sense and a target. For the danger map, `target_body` is a stand-in: a copy placed elsewhere.
typedef struct Pairing {
    const Scene *scene;
    const Sense *sense;
    uint32_t observer, target;
    const Body *observer_body, *target_body;
} Pairing;

static inline Pairing wy_pairing(const Scene *scene, const Sense *sense, uint32_t observer, uint32_t target) {
    return (Pairing){scene, sense, observer, target, wy_body(scene, observer), wy_body(scene, target)};
}

typedef struct Noise {
    wary_id source;
    uint64_t serial;
    Vec3 position;
    Vec3 aim; // where its ray ends
    double loudness, radius, cap;
    double duration; // or WARY_UNSET
    double time;
    wary_name tag, evidence;
    uint32_t follows_source; // no position was given
    uint32_t has_outcomes;   // they are kept when it lands, as release 1.0 did not
} Noise;

// A hit, or a custom stimulus.
typedef struct Report {
    wary_id observer, source;
    uint64_t serial;
    Vec3 position;
    double amount, cap;
    double duration; // or WARY_UNSET
    wary_name sense; // 0 for a hit
    wary_name tag;
    uint32_t follows_source, placed;
} Report;

// What the host has reported: noises and reports until they land, and scents until they fade.
typedef struct Reported {
    WY_ARRAY(Noise) noises;
    WY_ARRAY(Report) reports;
    Scents scents;
} Reported;

typedef WY_ARRAY(Stimulus) Stimuli;

// Scratch for turning what was reported into stimuli.
typedef struct Gatherer {
    const Scene *scene;
    const Reported *reported;
    const uint16_t *due; // by slot: a bit for each checked sense
    Stimuli stimuli;
    Indices nearby, askers;
    SortKeys keys;
    Rays rays;
    HostRays staging;
    Ways ways;
    WY_ARRAY(struct Listening) listenings;
    WY_ARRAY(struct PlaceCheck) place_checks;
    uint64_t ray_count;
} Gatherer;

typedef struct SenseType {
    // Adds this step's stimuli of the type to the gatherer's. False if memory ran out.
    bool (*gather)(Gatherer *gatherer);
    // Puts one of them into the observer's mind.
    void (*land)(const Mind *mind, const Stimulus *stimulus, double now);
    // Judges a target that the sense admits, as things stand. It may cast rays, and leaves the weakest in `ray`.
    void (*judge)(const Pairing *pairing, const Reported *reported, Finding *finding, Ray *ray);
    // For a checked sense that does not look: why it no longer perceives a target that it admits.
    int32_t (*loss_reason)(const Pairing *pairing, const Reported *reported);
} SenseType;

// By enum wary_sense_type. Sight and proximity find their targets through look.h, in batches; their only stimuli are
// the places that they find empty.
const SenseType *wy_sense_type(int32_t type);
extern const SenseType wy_sight, wy_hearing, wy_damage, wy_proximity, wy_smell, wy_custom;

// In 2^32ths of a period. Multiples of the golden ratio spread any number of observers evenly over it.
static inline uint32_t wy_phase_of(uint32_t ordinal) {
    return ordinal * 2654435769U;
}

bool wy_interval_is_up(const Span *span, double interval, uint32_t ordinal);

// Which of `senses` are switched on and due in this step.
WY_INLINE uint32_t wy_senses_due(const Scene *scene, const Profile *profile, const Body *body, uint32_t senses) {
    senses = body->flags & BODY_PERCEIVING ? senses & ~(uint32_t)body->senses_off : 0;
    for (uint32_t periodic = senses & profile->periodic_senses; periodic; periodic &= periodic - 1) {
        const wary_sense_def *def = &profile->senses[wy_lowest_bit(periodic)].def;
        bool waits = def->every > 1 ? (scene->span.number + body->ordinal) % (uint32_t)def->every != 0
                                    : !wy_interval_is_up(&scene->span, def->interval, body->ordinal);
        senses &= ~((uint32_t)waits << wy_lowest_bit(periodic));
    }
    return senses;
}

static inline bool wy_sees_as_evidence(const Sense *sense, const Body *target) {
    return sense->sees && (target->flags & BODY_EVIDENCE);
}

// False for a sense that is for items alone.
static inline bool wy_may_admit_actors(const Sense *sense) {
    return !sense->filter.tags || !wy_tag_query_is_false(sense->filter.tags);
}

// Whether an actor passes `tags`, or an item `items`. What an item gives off is admitted as anyone's would be.
bool wy_filter_admits(const Scene *scene, const Sense *sense, uint32_t target, bool in_person);

// The part of admission that items, tag queries and manual tracking need.
int32_t wy_filtered_fault(const Scene *scene, const Sense *sense, uint32_t observer, uint32_t target, uint32_t relation,
                          bool in_person);

// Why a sense passes over an actor of this relation wherever it is, or WARY_REASON_NONE. `in_person` is for the senses
// that look.
WY_INLINE int32_t wy_admission_fault_as(const Pairing *pairing, uint32_t relation, bool in_person) {
    if (pairing->observer == pairing->target) {
        return WARY_REASON_SELF;
    }
    bool is_filtered = !pairing->sense->admits_by_relation || (pairing->target_body->flags & BODY_ITEM);
    return WY_RARELY(is_filtered) ? wy_filtered_fault(pairing->scene, pairing->sense, pairing->observer,
                                                      pairing->target, relation, in_person)
                                  : wy_standing_fault(pairing->sense, pairing->target_body, relation);
}

static inline int32_t wy_admission_fault(const Scene *scene, const Sense *sense, uint32_t observer, uint32_t target,
                                         bool in_person) {
    Pairing pairing = wy_pairing(scene, sense, observer, target);
    return wy_admission_fault_as(&pairing, wy_regard(scene, observer, target).relation, in_person);
}

// Why a sense passes over a stimulus with this tag from `source`, which is a live actor or 0; or WARY_REASON_NONE.
int32_t wy_stimulus_fault(const Scene *scene, uint32_t observer, const Sense *sense, wary_id source, wary_name tag);

// Moves a placed stimulus along the ground, by up to the sense's `error` times its distance.
void wy_misplace(const Scene *scene, const Sense *sense, uint64_t serial, Stimulus *stimulus);

// Adds a stimulus with the fields that every type sets alike; NULL if memory ran out.
Stimulus *wy_add_stimulus(Gatherer *gatherer, uint32_t observer, const Sense *sense, wary_id source,
                          const Vec3 *position);

// Reported stimuli land in the order of reporting, after the scents.
static inline uint32_t wy_reported_order(const Scene *scene, uint64_t serial) {
    return UINT32_MAX - (uint32_t)(scene->globals->stimulus_serial - serial);
}

// A removed source's stimuli go on without one.
static inline wary_id wy_live_source(const Scene *scene, wary_id source) {
    return wy_actor_lives(scene, source) ? source : 0;
}

// Why a sense passes over an actor wherever it is, or WARY_REASON_NONE. The sense may be off.
int32_t wy_sense_fault(const Pairing *pairing);

// Judges any actor by any sense but hearing, as things stand.
Finding wy_judge(const Pairing *pairing, const Reported *reported, Ray *ray);

// Places a noise where its source now is.
void wy_noise_follow(const Scene *scene, Noise *noise);

// If it is its source's latest, tells the source's copy where its rays now end.
void wy_update_latest_noise(const Scene *scene, const Noise *noise);

#endif
