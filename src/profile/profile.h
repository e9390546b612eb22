// A profile as the step reads it: a private copy of the def, with names resolved and constants worked out.
#ifndef WY_PROFILE_H
#define WY_PROFILE_H

#include "profile/curve.h"
#include "profile/fields.h"
#include "profile/functions.h"
#include "profile/sense_types.h"
#include "profile/tag_query.h"

#define WY_DEFAULT_SELECTOR "focus"

enum { NO_SENSE = -1 };

typedef struct Cone {
    double range, near_radius, back_offset, strength;
    double nearest, farthest, cos_half_fov, cos_half_vertical; // each with its tolerance
    double fov, vertical_fov;
    bool round;
    bool is_shaped; // it is not round, or its apex is behind the observer
} Cone;

// Which actors a sense or selector admits.
typedef struct TagFilter {
    const TagNode *tags;  // NULL: every actor
    const TagNode *items; // NULL: no item
} TagFilter;

typedef struct TagWeight {
    wary_name tag;
    double weight;
} TagWeight;

typedef struct Sense {
    wary_sense_def def;
    const struct Profile *profile;
    wary_name name;
    uint32_t index;
    TagFilter filter;
    bool binary;
    bool has_time_curves;                             // a contact curve or an age curve
    bool sees;                                        // its type has TRAIT_SEES
    bool admits_by_relation;                          // no tag query and no manual tracking
    double least_lit, least_visible, most_idle_score; // `min_light`, `min_visible` and `min_score` with their tolerance
    double farthest;                                  // and `range`

    const TagNode *alarms;        // or NULL
    const TagWeight *tag_weights; // as many as the def's
    double other_weight;          // of a stimulus with none of those tags
    uint32_t ray_purpose;         // enum wary_ray_purpose, if it casts rays

    double normalize_scale; // 1 over the width of its range
    const Function *normalizer;
    const Function *function;

    const Cone *cones;      // sight: for a target out of contact
    const Cone *lose_cones; // and in contact; the same array where they do not differ
    uint32_t cone_count;

    // A round cone, with its apex at the observer, that holds all that the sense can check.
    double reach;
    float reach_cos, reach_sin;
} Sense;

typedef struct Test {
    const wary_test_def *def;
    TestKind kind;
    bool filters, scores;
    bool reads_memory, reads_truth; // with both, the truth is the fallback
    bool reads_perceived;           // an attribute as it was when the target was last seen or felt
    bool is_linear;                 // its shape changes nothing
    bool grows_with_value;          // its result does, rather than falling; not for a curve
    int32_t sense;
    TestBounds bounds;
    double low, high, unit_scale;     // for BOUNDS_FIXED
    double result_at_0, result_slope; // the result, as a straight line in the shaped value
    wary_name attribute;
    const Function *function; // a registered test, or what fetches the attribute
} Test;

// What takes the span between two bounds to 1. It is 0 for equal bounds, and finite however near they are.
static inline double wy_unit_scale(double low, double high) {
    return high == low ? 0 : wy_clamp(1 / (high - low), -DBL_MAX, DBL_MAX);
}

typedef struct Selector {
    wary_selector_def def;
    wary_name name;
    uint32_t index;
    TagFilter filter;
    uint32_t sensed_by_any, sensed_by_all; // a bit for each sense
    const Test *tests;
    uint32_t test_count; // 0 for a query
    const Function *query;
    double most_idle_score; // `engage_above` with its tolerance
    bool has_filters, has_scores, dominant_first, threats_first, runs_every_step;
    bool follows_perception; // its score is its target's perception score, at every moment
    bool can_be_bounded;     // it picks the best, and each candidate's score depends on that candidate alone
} Selector;

typedef struct PlaceTest {
    PlaceTestKind kind;
    bool crouched;
    wary_test_def as_test; // its def in a selector test's form, so that the two are filtered and shaped alike
    Test test;             // of that
    double most;           // that it can add to a score
} PlaceTest;

// One of a profile's `places`.
typedef struct Place {
    wary_place_def def;
    wary_name name, around_key;
    const Selector *selector; // or NULL
    const TagNode *items;     // or NULL
    const PlaceTest *tests;
    bool needs_threat;
} Place;

// A sum of gains that should land on a threshold may miss it by this much.
#define METER_ROUNDING 1e-9

// The meter's rules.
typedef struct Awareness {
    bool two_stage, bucket, can_forget;
    double gain, hysteresis, forget_delay, aware_duration, max_neutral;
    double decay[4], thresholds[4];       // by stage
    double stays_from[4], stays_below[4]; // levels at which a meter surely keeps its stage
    double leak[4];                       // what a bucket takes from the gain, even where the meter cannot fall
} Awareness;

typedef struct Profile {
    wary_profile_def def;
    wary_name name;
    uint64_t fingerprint; // of every field, to tell whether a save was made with the same tuning
    const Sense *senses;
    const Selector *selectors;
    const Place *places;
    uint32_t sense_count, selector_count, place_count;
    uint32_t senses_of_type[SENSE_TYPE_COUNT]; // a bit for each sense
    uint32_t senses_with[TRAIT_COUNT];         // likewise
    uint32_t periodic_senses;                  // those not due in every step
    uint32_t absence_senses;                   // those with `notices_absence`
    uint32_t limited_selectors;                // a bit for each selector with `max_engaged`
    int32_t dominant;
    const Test *perceived[WARY_MAX_PERCEIVED_ATTRIBUTES]; // a test for each attribute that its records remember
    uint32_t perceived_count;
    double max_speed; // the least of its senses'
    Awareness awareness;
    ScoreNormalization score_normalization;
    const Function *score_normalizer;
    double score_divisor;
    double longest_range;     // of the finite ones; 30 if there is none
    bool has_time_curves;     // a contact curve or an age curve
    bool weighs_still_meters; // a new score can start a meter that stands still, without another contact counting
    bool has_grace;
    bool calls_host;            // so its observers think on the calling thread; the world keeps this up to date
    uint32_t events_per_record; // the most that one record can give in a step, stimuli and messages aside

    Blocks blocks; // all of its memory but itself
} Profile;

// With a NULL registry, any name passes for a registered function.
bool wy_profile_validate(const Registry *registry, const wary_profile_def *def, wary_problem *problem);

// `def` is valid, and `name` replaces its own. NULL if memory ran out.
Profile *wy_profile_create(Registry *registry, const wary_profile_def *def, const char *name);
void wy_profile_destroy(const Allocator *allocator, Profile *profile);

// The index of a sense, selector or place, or -1.
int32_t wy_sense_named(const Profile *profile, wary_name name);
int32_t wy_selector_named(const Profile *profile, wary_name name);
int32_t wy_place_named(const Profile *profile, wary_name name);

#endif
