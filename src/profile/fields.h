// The field table's rows, and shorthand for writing them. Define DEF as the struct before a list of rows.
#ifndef WY_FIELDS_H
#define WY_FIELDS_H

#include "base/words.h"
#include "wary/wary.h"

// Each list ends with a row that has no name.
extern const wary_field wy_profile_fields[], wy_sense_fields[], wy_cone_fields[], wy_curve_fields[],
    wy_awareness_fields[], wy_relay_fields[], wy_selector_fields[], wy_test_fields[], wy_actor_fields[],
    wy_relation_fields[], wy_noise_fields[], wy_hit_fields[], wy_scent_fields[], wy_stimulus_fields[],
    wy_message_fields[], wy_occluder_fields[], wy_zone_fields[], wy_mesh_fields[], wy_world_fields[], wy_draw_fields[],
    wy_lamp_fields[], wy_wariness_fields[], wy_ground_fields[], wy_link_fields[], wy_search_fields[], wy_place_fields[],
    wy_place_test_fields[], wy_place_query_fields[];

// The built-in selector tests, in the order of their words.
typedef enum TestKind {
    TEST_DISTANCE,
    TEST_ANGLE,
    TEST_FACING,
    TEST_AWARENESS,
    TEST_SCORE,
    TEST_AGE,
    TEST_DAMAGE,
    TEST_ATTRIBUTE,
    TEST_NEED,
    TEST_MISSING, // added since 1.0, so a test that the host registers under its word comes first
    TEST_REGISTERED
} TestKind;
extern const char *const wy_test_words[];

// The built-in place tests, in the order of their words.
typedef enum PlaceTestKind {
    PLACE_DISTANCE,
    PLACE_WALK,
    PLACE_THREAT_DISTANCE,
    PLACE_FLANK,
    PLACE_HEIGHT,
    PLACE_ALLIES,
    PLACE_LEAD, // this and the rest are costly, and run in this order
    PLACE_HIDDEN,
    PLACE_SEES,
    PLACE_LIGHT,
    PLACE_EXPOSURE,
    PLACE_REGISTERED
} PlaceTestKind;
extern const char *const wy_place_test_words[];

enum { MOST_THREATS = 8 };

typedef enum ScoreNormalization { SCORE_NONE, SCORE_CLAMP, SCORE_WEIGHTS, SCORE_REGISTERED } ScoreNormalization;
extern const char *const wy_score_normalization_words[];

typedef enum TestBounds { BOUNDS_ABSOLUTE, BOUNDS_RELATIVE, BOUNDS_FIXED } TestBounds;
extern const char *const wy_test_bounds_words[];

extern const char *const wy_sense_type_words[];

// Far above real use, and small enough that no product of fields overflows.
#define BIG 1e9
// The bound of a value in the host's units, which the world checks again in metres.
#define FAR_OFF 1e15

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

#define ROW(kind, key, member, units, text)                                                                            \
    .type = WARY_FIELD_##kind, .name = (key), .offset = (uint32_t)offsetof(DEF, member), .unit = (units), .help = (text)
#define BETWEEN(low, high) .min = (low), .max = (high)
#define COUNTED(member, most) .count_offset = (uint32_t)offsetof(DEF, member), .max = (most)

#define NUMBER(key, member, units, low, high, value, text)                                                             \
    ROW(NUMBER, key, member, units, text), BETWEEN(low, high), .initial = (value)
#define INTEGER(key, member, low, high, value, text)                                                                   \
    ROW(INTEGER, key, member, "", text), BETWEEN(low, high), .initial = (value)
#define FLAG(key, member, value, text) ROW(FLAG, key, member, "", text), BETWEEN(0, 1), .initial = (value)
#define CHOICE(key, member, words, value, text)                                                                        \
    ROW(CHOICE, key, member, "", text), .choices = (words), .initial = (value)
#define RELATIONS(key, member, value, text)                                                                            \
    ROW(CHOICES, key, member, "", text), .choices = wy_relation_words, .initial = (value)
#define PAIR(key, member, first, second, text)                                                                         \
    ROW(PAIR, key, member, "", text), BETWEEN(-BIG, BIG), .initial = (first), .initial_second = (second)
#define VECTOR(key, member, units, x, text)                                                                            \
    ROW(VECTOR, key, member, units, text), BETWEEN(-FAR_OFF, FAR_OFF), .initial = (x)
#define ADDED .flags = WARY_FIELD_ADDED
#define TEXT(key, member, text) ROW(TEXT, key, member, "", text)
#define CHILD(key, member, kind, text) ROW(DEF, key, member, "", text), .child = WARY_DEF_##kind

#endif
