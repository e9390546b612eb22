// Profiles: the senses, awareness, wariness, relay, selectors, search and places that observers share.
//
// Fields are named as in profile files; docs/reference.md and wary_field_at() give each one's unit, range and default.
// A tag query is text: a tag, or all(...), any(...) or none(...) of queries with commas between them. So
// "all()" matches everything and "any()" nothing.
#ifndef WARY_PROFILE_H
#define WARY_PROFILE_H

#include "wary/actor.h"

WARY_BEGIN

enum wary_interpolation { WARY_CURVE_LINEAR = 0, WARY_CURVE_STEP = 1, WARY_CURVE_SMOOTH = 2 };

typedef struct wary_curve_def {
    uint32_t size;
    int32_t interpolation; // enum wary_interpolation
    const double *keys;    // x, y, x, y, ... with x rising
    const void *reserved;  // NULL
    uint32_t key_count;    // pairs
    uint32_t reserved_count;
} wary_curve_def;

// A field left WARY_UNSET is the sense's.
typedef struct wary_cone_def {
    uint32_t size;
    uint32_t reserved;
    double range;
    double fov;
    double vertical_fov;
    double lose_range;
    double lose_fov;
    double back_offset;
    double near_radius; // `near` in files, which is a macro on Windows
    double strength;
} wary_cone_def;

enum wary_sense_type {
    WARY_SENSE_SIGHT = 0,
    WARY_SENSE_HEARING = 1,
    WARY_SENSE_DAMAGE = 2,
    WARY_SENSE_PROXIMITY = 3,
    WARY_SENSE_SMELL = 4,
    WARY_SENSE_CUSTOM = 5
};

enum wary_sense_mode { WARY_MODE_CONTINUOUS = 0, WARY_MODE_INSTANT = 1, WARY_MODE_NONE = 2 };

// A sense ignores the fields of other types.
typedef struct wary_sense_def {
    uint32_t size;
    int32_t type; // enum wary_sense_type

    double interval;
    double duration;
    double memory;
    double normalize_range[2];
    double max_strength;
    double weight;
    double awareness_weight;
    double awareness_gain;
    double max_awareness;
    double min_score;
    double range; // sight, hearing, proximity, smell

    double fov; // sight
    double vertical_fov;
    double lose_range;
    double lose_fov;
    double back_offset;
    double near_radius;
    double strength;
    double min_visible;
    double min_light;
    double grace;

    double min_loudness; // hearing
    double max_loudness;
    double error;
    double repeat_window;

    double window; // damage
    double threshold;

    double min_intensity; // smell

    const char *name;
    const char *tags;      // a tag query; NULL admits every actor
    const char *items;     // a tag query; NULL admits no item
    const char *normalize; // NULL for `normalize_range`, "binary", or a registered function
    const char *function;  // custom: a registered sense; NULL looks for one with the sense's own name
    const wary_curve_def *strength_curve;
    const wary_curve_def *distance_curve;
    const wary_curve_def *contact_curve;
    const wary_curve_def *age_curve;
    const wary_cone_def *cones; // sight

    uint32_t cone_count;
    int32_t detects; // a sum of enum wary_relation
    int32_t every;
    int32_t mode;       // enum wary_sense_mode
    int32_t scale_gain; // flag
    int32_t occlusion;  // flag: hearing, proximity

    double full_score;
    double full_clarity; // sight
    double max_gap;
    double max_speed;
    const char *alarms;                // hearing: a tag query on the noise's tag; NULL matches none
    const wary_attribute *tag_weights; // hearing, damage, smell, custom: by the stimulus's tag, or "other"
    uint32_t tag_weight_count;
    int32_t from_eye;        // flag: sight
    int32_t notices_absence; // flag: sight, proximity
    int32_t solids;          // flag: proximity, smell
    int32_t loudest;         // flag: hearing
    int32_t stimulus_events; // flag: hearing, damage, custom

    double full_motion; // sight
    const wary_curve_def *motion_curve;
    const void *reserved; // NULL

    double detour;        // hearing
    int32_t paths;        // flag
    int32_t remember_via; // flag
} wary_sense_def;

enum wary_drain { WARY_DRAIN_IDLE = 0, WARY_DRAIN_ALWAYS = 1 };

typedef struct wary_awareness_def {
    uint32_t size;
    int32_t drain; // enum wary_drain
    double gain;
    double decay;
    double stage_decay[4]; // by enum wary_stage; WARY_UNSET means `decay`
    double forget_delay;
    double aware_duration;
    double hysteresis;
    double suspicious; // the three thresholds
    double alerted;
    double aware;
    int32_t can_forget; // flag
    int32_t reserved;
    double max_neutral;
} wary_awareness_def;

// When an observer tells its friends by itself.
typedef struct wary_relay_def {
    uint32_t size;
    int32_t stage; // enum wary_stage
    double radius;
    double delay;
    double fidelity;
    double repeat;
    int32_t hops;
    int32_t shout;          // flag
    int32_t max_recipients; // the nearest; 0 is no limit
    int32_t news_only;      // flag
} wary_relay_def;

// One slow value from 0 to 1 for each observer, which speeds up all its meters.
typedef struct wary_wariness_def {
    uint32_t size;
    uint32_t reserved;
    double disturbance; // these three raise it
    double alarm;
    double evidence;
    double floor;
    double fade;
    double acuity;
} wary_wariness_def;

enum wary_test_mode { WARY_TEST_SCORE = 0, WARY_TEST_FILTER = 1, WARY_TEST_BOTH = 2, WARY_TEST_DISABLED = 3 };
enum wary_test_data { WARY_DATA_MEMORY = 0, WARY_DATA_ACTOR = 1, WARY_DATA_PERCEIVED = 2 };
enum wary_response {
    WARY_RESPONSE_LINEAR = 0,
    WARY_RESPONSE_INVERSE = 1,
    WARY_RESPONSE_SQUARE = 2,
    WARY_RESPONSE_SQRT = 3,
    WARY_RESPONSE_CONSTANT = 4
};

typedef struct wary_test_def {
    uint32_t size;
    int32_t mode; // enum wary_test_mode
    double min;
    double max;
    double normalize_range[2]; // WARY_UNSET: the test's default bounds
    double factor;
    double range[2];
    const char *test;                  // "distance", "angle", ... or a registered test
    const char *name;                  // the attribute, for "attribute"
    const char *sense;                 // read this sense's entry
    const char *normalize;             // NULL for `normalize_range`, "absolute" or "relative"
    const wary_curve_def *shape_curve; // replaces `shape`
    const void *reserved;              // NULL
    int32_t shape;                     // enum wary_response
    int32_t data;                      // enum wary_test_data
    int32_t fallback;                  // flag
    int32_t reserved_flag;
} wary_test_def;

enum wary_method { WARY_METHOD_AUTOMATIC = 0, WARY_METHOD_MANUAL = 1, WARY_METHOD_QUERY = 2 };
enum wary_filter_mode { WARY_FILTER_ALL = 0, WARY_FILTER_ANY = 1 };
enum wary_pick {
    WARY_PICK_BEST = 0,
    WARY_PICK_BEST_5 = 1,
    WARY_PICK_BEST_25 = 2,
    WARY_PICK_TOP_5 = 3,
    WARY_PICK_TOP_25 = 4,
    WARY_PICK_ANY = 5
};

typedef struct wary_selector_def {
    uint32_t size;
    int32_t method; // enum wary_method
    double interval;
    double switch_cooldown;
    double switch_delta;
    double switch_ratio;
    double engage_above;
    const char *name;
    const char *tags;
    const char *items;
    const char *query; // a registered query; NULL means the one with the selector's own name
    const char *const *sensed_by;
    const char *const *sensed_by_all;
    const wary_test_def *tests;
    const void *reserved; // NULL
    uint32_t sensed_by_count;
    uint32_t sensed_by_all_count;
    uint32_t test_count;
    int32_t relations;      // a sum of enum wary_relation
    int32_t min_stage;      // enum wary_stage
    int32_t engage_stage;   // enum wary_stage
    int32_t line_of_sight;  // flag
    int32_t filter_mode;    // enum wary_filter_mode
    int32_t dominant_first; // flag, or -1: on where no test scores
    int32_t pick;           // enum wary_pick
    int32_t keep;           // flag
    int32_t every;
    double engage_within;
    int32_t threats_first; // flag
    int32_t max_engaged;   // 0 is no limit
} wary_selector_def;

// How it hunts for a target that it has lost, and looks into disturbances.
typedef struct wary_search_def {
    uint32_t size;
    int32_t max_searchers;
    double duration;
    double investigate;
    double speed; // the target's, as it assumes
    double radius;
    double height;
} wary_search_def;

// Its fields mean what a selector test's do.
typedef struct wary_place_test_def {
    uint32_t size;
    int32_t mode; // enum wary_test_mode
    double min;
    double max;
    double normalize_range[2]; // WARY_UNSET: the test's default bounds
    double factor;
    double range[2];
    const char *test;                  // "walk", "hidden", ... or a registered place test
    const char *normalize;             // NULL for `normalize_range`, "absolute" or "relative"
    const wary_curve_def *shape_curve; // replaces `shape`
    const void *reserved;              // NULL
    int32_t shape;                     // enum wary_response
    int32_t crouched;                  // flag
} wary_place_test_def;

enum wary_generator {
    WARY_GENERATOR_REACHABLE = 0,
    WARY_GENERATOR_RING = 1,
    WARY_GENERATOR_GRID = 2,
    WARY_GENERATOR_COVER = 3,
    WARY_GENERATOR_POINTS = 4
};
enum wary_around { WARY_AROUND_OBSERVER = 0, WARY_AROUND_TARGET = 1, WARY_AROUND_GIVEN = 2 };

// Chooses a position, as a selector chooses a target.
typedef struct wary_place_def {
    uint32_t size;
    int32_t generator; // enum wary_generator
    double radius;
    double min_radius;
    double spacing;
    double max_walk; // or WARY_UNSET
    double apart;
    double stand_height;
    double crouch_height;
    double threat_height;
    double interval;
    double switch_cooldown;
    double switch_delta;
    double switch_ratio;
    const char *name;
    const char *selector; // whose choice is the target; NULL: the most pressing threat
    const char *items;    // a tag query: the host's own points
    const wary_place_test_def *tests;
    uint32_t test_count;
    int32_t around;    // enum wary_around
    int32_t min_stage; // enum wary_stage
    int32_t max_threats;
    int32_t pick; // enum wary_pick
    int32_t keep; // flag
} wary_place_def;

enum wary_combine { WARY_COMBINE_SUM = 0, WARY_COMBINE_MAX = 1 };
enum wary_tracking { WARY_TRACKING_AUTOMATIC = 0, WARY_TRACKING_MANUAL = 1 };

typedef struct wary_profile_def {
    uint32_t size;
    int32_t max_records;
    const char *name;                // unique in the world; saves find profiles by it. NULL: "profile 1", ...
    const char *dominant;            // NULL: the first sight sense
    const char *score_normalization; // NULL or "none", "clamp", "weights", or a registered function
    const wary_sense_def *senses;
    const wary_awareness_def *awareness; // NULL: two stages
    const wary_relay_def *relay;         // NULL: only wary_relay() passes the word
    const wary_selector_def *selectors;  // none: one called "focus", with all defaults
    const void *reserved;                // NULL
    uint32_t sense_count;
    uint32_t selector_count;
    int32_t combine;  // enum wary_combine
    int32_t tracking; // enum wary_tracking
    double evidence_memory;
    int32_t in_saves;         // flag: saves hold this def, and wary_load() creates the profile if the world lacks it
    int32_t keep_threats;     // flag
    int32_t examine_evidence; // flag
    int32_t reserved_2;
    const wary_wariness_def *wariness; // NULL: it has none
    const wary_search_def *search;     // NULL: it does not search
    const wary_place_def *places;
    const void *reserved_3; // NULL
    uint32_t place_count;
    int32_t reserved_4;
} wary_profile_def;

WARY_API void wary_curve_def_init(wary_curve_def *def, uint32_t size);
WARY_API void wary_cone_def_init(wary_cone_def *def, uint32_t size);
// The defaults depend on `type`, an enum wary_sense_type.
WARY_API void wary_sense_def_init(wary_sense_def *def, uint32_t size, int32_t type);
WARY_API void wary_awareness_def_init(wary_awareness_def *def, uint32_t size);
WARY_API void wary_relay_def_init(wary_relay_def *def, uint32_t size);
WARY_API void wary_wariness_def_init(wary_wariness_def *def, uint32_t size);
WARY_API void wary_test_def_init(wary_test_def *def, uint32_t size);
WARY_API void wary_selector_def_init(wary_selector_def *def, uint32_t size);
WARY_API void wary_search_def_init(wary_search_def *def, uint32_t size);
WARY_API void wary_place_test_def_init(wary_place_test_def *def, uint32_t size);
WARY_API void wary_place_def_init(wary_place_def *def, uint32_t size);
WARY_API void wary_profile_def_init(wary_profile_def *def, uint32_t size);

// Register the functions that a profile names before creating it.
WARY_API wary_status wary_profile_create(wary_world *world, const wary_profile_def *def, wary_id *profile);

// Retunes a profile under its live observers, which keep what they know. A NULL name keeps the name.
WARY_API wary_status wary_profile_update(wary_world *world, wary_id profile, const wary_profile_def *def);

// Fails while an actor has the profile.
WARY_API wary_status wary_profile_destroy(wary_world *world, wary_id profile);

// The profile with this name, or 0.
WARY_API wary_id wary_profile_find(const wary_world *world, const char *name);

// The world's own copy of the def, `focus` included, until the profile is updated or destroyed; NULL for a stale id.
// Step through its arrays by their `size`.
WARY_API const wary_profile_def *wary_profile_get(const wary_world *world, wary_id profile);

// What is wrong with a def, and where.
typedef struct wary_problem {
    const void *def;   // the caller's struct at fault: the profile, or one of its senses, curves, tests...
    const char *field; // its field as files name it, such as "range" or "switch.delta"; "" for the whole struct
    char path[WARY_MESSAGE_BYTES];    // such as "senses.eyes.range"
    char message[WARY_MESSAGE_BYTES]; // such as "is -3, but must be at least 0"
} wary_problem;

// Tests a def as wary_profile_create() does, without making anything. With a NULL world, any name passes for a
// registered function. `problem` may be NULL.
WARY_API wary_status wary_profile_validate(const wary_world *world, const wary_profile_def *def, wary_problem *problem,
                                           uint32_t size);

WARY_END

#endif
