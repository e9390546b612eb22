// The rows for senses, their cones and curves.
#include "profile/fields.h"
#include "profile/sense_types.h"

enum {
    SIGHT = 1 << WARY_SENSE_SIGHT,
    HEARING = 1 << WARY_SENSE_HEARING,
    DAMAGE = 1 << WARY_SENSE_DAMAGE,
    PROXIMITY = 1 << WARY_SENSE_PROXIMITY,
    SMELL = 1 << WARY_SENSE_SMELL,
    CUSTOM = 1 << WARY_SENSE_CUSTOM,
    EVERY = (1 << SENSE_TYPE_COUNT) - 1
};

const char *const wy_sense_type_words[] = {"sight", "hearing", "damage", "proximity", "smell", "custom", NULL};
_Static_assert(WY_COUNT(wy_sense_type_words) == SENSE_TYPE_COUNT + 1, "each type of sense needs a word");
static const char *const MODES[] = {"continuous", "instant", "none", NULL};

#define FOR(types) .sense_types = (types)

// A sight sense has the fields of a cone, with defaults of its own; a cone inherits them.
#define CONE_ROWS(DEFAULT, extra_flags, types)                                                                         \
    {NUMBER("range", range, "m", 0, BIG, DEFAULT(30), "How far it sees."), FOR(types),                                 \
     .flags = WARY_FIELD_UNLIMITED | (extra_flags)},                                                                   \
        {NUMBER("fov", fov, "deg", 0, 360, DEFAULT(120),                                                               \
                "The full angle of a round cone; with vertical_fov, the angle from side to side."),                    \
         FOR(types), .flags = (extra_flags)},                                                                          \
        {NUMBER("vertical_fov", vertical_fov, "deg", 0, 180, WARY_UNSET,                                               \
                "The full angle from top to bottom, as a separate limit."),                                            \
         FOR(types), .flags = WARY_FIELD_OPTIONAL},                                                                    \
        {NUMBER("lose_range", lose_range, "m", 0, BIG, WARY_UNSET,                                                     \
                "How far it keeps a target that it already sees; never less than range."),                             \
         FOR(types), .flags = WARY_FIELD_OPTIONAL | WARY_FIELD_UNLIMITED},                                             \
        {NUMBER("lose_fov", lose_fov, "deg", 0, 360, WARY_UNSET,                                                       \
                "The angle in which it keeps a target that it already sees; never less than fov."),                    \
         FOR(types), .flags = WARY_FIELD_OPTIONAL},                                                                    \
        {NUMBER("back_offset", back_offset, "m", 0, BIG, DEFAULT(0),                                                   \
                "Moves the cone's apex backwards for the angle test, which widens it close by."),                      \
         FOR(types), .flags = (extra_flags)},                                                                          \
        {NUMBER("near", near_radius, "m", 0, BIG, DEFAULT(0), "It is blind within this radius."), FOR(types),          \
         .flags = (extra_flags)},                                                                                      \
    {                                                                                                                  \
        NUMBER("strength", strength, "", 0, BIG, DEFAULT(1), "The raw strength of a lit target in full view."),        \
            FOR(types), .flags = (extra_flags)                                                                         \
    }
#define OWN(value) (value)
#define INHERITED(value) WARY_UNSET

#define DETECTS_HELP "The relations that it perceives. A stimulus without a source always passes."
#define MODE_HELP "How it raises awareness: by the second, once for each stimulus, or not at all."
#define NORMALIZE_HELP "The raw strengths that map to 0 and 1."
#define GAIN_HELP "In instant mode, what each stimulus or contact adds to the meter."
#define CAP_HELP "It cannot raise the meter past this."

#define DEF wary_sense_def
const wary_field wy_sense_fields[] = {
    {TEXT("name", name, "Its name in events and blackboard keys."), FOR(EVERY),
     .flags = WARY_FIELD_KEY | WARY_FIELD_REQUIRED},
    {CHOICE("type", type, wy_sense_type_words, 0, "What kind of sense it is."), FOR(EVERY),
     .flags = WARY_FIELD_REQUIRED},

    CONE_ROWS(OWN, 0, SIGHT),
    {ROW(DEF_LIST, "cones", cones, "",
         "Replaces the single cone: the first that holds the target wins. Each inherits what it omits from the sense."),
     COUNTED(cone_count, WARY_MAX_CONES), .child = WARY_DEF_CONE, FOR(SIGHT)},
    {NUMBER("min_visible", min_visible, "", 0, 1, 0, "The least share of the target that must be in view."),
     FOR(SIGHT)},
    {NUMBER("min_light", min_light, "", 0, BIG, 0, "The least light, after camouflage, that it can see by."),
     FOR(SIGHT)},
    {NUMBER("grace", grace, "s", 0, BIG, 0, "How long after losing sight the remembered position follows the target."),
     FOR(SIGHT)},
    {FLAG("from_eye", from_eye, 0, "Ranges and angles run from the eye to each of the target's points."), FOR(SIGHT),
     ADDED},
    {NUMBER("full_clarity", full_clarity, "", 0, BIG, 0,
            "The visible x lit that a target needs at full range. A fainter one must be nearer in proportion."),
     FOR(SIGHT), ADDED},
    {NUMBER("max_gap", max_gap, "s", 0, BIG, 0, "How long a contact outlasts cover or darkness, as behind railings."),
     FOR(SIGHT), ADDED},
    {NUMBER("max_speed", max_speed, "m/s", 0, 1e6, WARY_UNLIMITED,
            "A faster move is a teleport, which grace does not follow. Slower ones give a velocity if the host sends "
            "none."),
     FOR(SIGHT), .flags = WARY_FIELD_UNLIMITED | WARY_FIELD_ADDED},
    {CHILD("motion_curve", motion_curve, CURVE, "Multiplies its score, by the target's speed in metres a second."),
     FOR(SIGHT), ADDED},
    {NUMBER("full_motion", full_motion, "m", 0, BIG, 0,
            "The distance from which motion_curve counts in full. Nearer, it counts in proportion."),
     FOR(SIGHT), ADDED},

    {NUMBER("range", range, "m", 0, BIG, WARY_UNLIMITED, "How far it hears, however loud the noise."), FOR(HEARING),
     .flags = WARY_FIELD_UNLIMITED},
    {NUMBER("min_loudness", min_loudness, "", 0, BIG, 0, "A noise must arrive louder than this."), FOR(HEARING)},
    {NUMBER("max_loudness", max_loudness, "", 0, BIG, WARY_UNLIMITED, "A noise that arrives louder is ignored."),
     FOR(HEARING), .flags = WARY_FIELD_UNLIMITED},
    {FLAG("paths", paths, 0, "It hears round corners too, by the best way through open air and doors."), FOR(HEARING),
     ADDED},
    {NUMBER("detour", detour, "", 0, 100, 0.5,
            "With paths: each metre that a way is longer than the straight line counts this much more."),
     FOR(HEARING), ADDED},
    {FLAG("remember_via", remember_via, 0,
          "With paths: it remembers the corner that a noise came round, in place of where it was made."),
     FOR(HEARING), ADDED},
    {NUMBER("error", error, "", 0, 100, 0, "Misplaces a noise by up to this share of its distance."), FOR(HEARING)},
    {NUMBER("repeat_window", repeat_window, "s", 0, BIG, 0,
            "For this long after a noise raised awareness, the same source and tag raise none."),
     FOR(HEARING)},
    {FLAG("loudest", loudest, 0, "A quieter noise never hides a louder one, in a contact or in repeat_window."),
     FOR(HEARING), ADDED},
    {ROW(TAG_QUERY, "alarms", alarms, "",
         "The noises, by their tag, that make it suspicious of the place even if a friend or bystander made them."),
     FOR(HEARING), ADDED},

    {NUMBER("window", window, "s", 0, BIG, 5, "How long an attacker's hits add up."), FOR(DAMAGE)},
    {NUMBER("threshold", threshold, "", 0, BIG, 0, "The least sum of an attacker's hits that is noticed."),
     FOR(DAMAGE)},
    {NUMBER("error", error, "", 0, 100, 0, "Misplaces an attacker by up to this share of its distance."), FOR(DAMAGE),
     ADDED},

    {NUMBER("range", range, "m", 0, BIG, 1, "How far it feels, from body to body, in any direction and any light."),
     FOR(PROXIMITY), .flags = WARY_FIELD_UNLIMITED},
    {FLAG("occlusion", occlusion, 1, "Whether occluders weaken or block it."), FOR(HEARING | PROXIMITY)},
    {FLAG("solids", solids, 0, "Solid things stop it, glass included; smoke and bushes do not."),
     FOR(PROXIMITY | SMELL), ADDED},
    {FLAG("notices_absence", notices_absence, 0, "It notices that a target is missing from where it is remembered."),
     FOR(SIGHT | PROXIMITY), ADDED},

    {NUMBER("range", range, "m", 0, BIG, 0, "How far beyond a scent's own radius it smells."), FOR(SMELL),
     .flags = WARY_FIELD_UNLIMITED},
    {NUMBER("min_intensity", min_intensity, "", 0, BIG, 0, "A scent must be stronger than this."), FOR(SMELL)},

    {TEXT("function", function,
          "The registered function to call when it is due. By default, the one with its own name."),
     FOR(CUSTOM), .flags = WARY_FIELD_OPEN},

    {RELATIONS("detects", detects, WARY_HOSTILE | WARY_NEUTRAL, DETECTS_HELP), FOR(EVERY & ~(HEARING | DAMAGE))},
    {RELATIONS("detects", detects, WARY_HOSTILE | WARY_NEUTRAL | WARY_FRIENDLY, DETECTS_HELP), FOR(HEARING | DAMAGE)},
    {ROW(TAG_QUERY, "tags", tags, "", "The tag query that actors must match; false admits items only."), FOR(EVERY)},
    {ROW(TAG_QUERY, "items", items, "", "The tag query that admits items."), FOR(EVERY)},
    {ROW(ATTRIBUTES, "tag_weights", tag_weights, "",
         "Multiplies its score, by the stimulus's own tag; 0 ignores it. The key `other` stands for the rest."),
     COUNTED(tag_weight_count, WARY_MAX_TAGS), FOR(HEARING | DAMAGE | SMELL | CUSTOM), ADDED},
    {FLAG("stimulus_events", stimulus_events, 0, "Each stimulus gives an event, not only the first of a contact."),
     FOR(HEARING | DAMAGE | CUSTOM), ADDED},
    {NUMBER("interval", interval, "s", 0, BIG, 0,
            "Seconds between checks; 0 is every step. Reported stimuli always land at once."),
     FOR(EVERY)},
    {INTEGER("every", every, 1, 1000000, 1, "Steps between checks, in place of interval."), FOR(EVERY)},
    {NUMBER("duration", duration, "s", 0, BIG, 0.5,
            "How long a reported stimulus, or seen evidence, stays in contact."),
     FOR(EVERY)},
    {NUMBER("memory", memory, "s", 0, BIG, 5, "How long its entry outlives the contact."), FOR(EVERY),
     .flags = WARY_FIELD_UNLIMITED},

    {PAIR("normalize", normalize_range, 0, 1, NORMALIZE_HELP), FOR(EVERY & ~DAMAGE)},
    {PAIR("normalize", normalize_range, 0, 100, NORMALIZE_HELP), FOR(DAMAGE)},
    {TEXT("normalize", normalize, "binary maps any raw strength above 0 to 1; or name a registered function."),
     FOR(EVERY), .choices = WORDS("binary"), .flags = WARY_FIELD_OPEN},
    {NUMBER("max_strength", max_strength, "", 0, BIG, 1, "The most that the normalised strength can be."), FOR(EVERY)},
    {NUMBER("weight", weight, "", 0, BIG, 1, "Multiplies its score."), FOR(EVERY)},
    {CHILD("strength_curve", strength_curve, CURVE, "Multiplies its score, by normalised strength."), FOR(EVERY)},
    {CHILD("distance_curve", distance_curve, CURVE, "Multiplies its score, by metres to the stimulus."), FOR(EVERY)},
    {CHILD("contact_curve", contact_curve, CURVE, "Multiplies its score, by seconds in contact: a reaction time."),
     FOR(EVERY)},
    {CHILD("age_curve", age_curve, CURVE, "Multiplies its score, by seconds since the contact ended: fading."),
     FOR(EVERY)},

    {CHOICE("mode", mode, MODES, WARY_MODE_CONTINUOUS, MODE_HELP), FOR(EVERY & ~(HEARING | DAMAGE))},
    {CHOICE("mode", mode, MODES, WARY_MODE_INSTANT, MODE_HELP), FOR(HEARING | DAMAGE)},
    {NUMBER("awareness_weight", awareness_weight, "", 0, BIG, 1,
            "In continuous mode, multiplies its drive on the meter."),
     FOR(EVERY)},
    {NUMBER("awareness_gain", awareness_gain, "", 0, BIG, 0.3, GAIN_HELP), FOR(EVERY & ~DAMAGE)},
    {NUMBER("awareness_gain", awareness_gain, "", 0, BIG, 1, GAIN_HELP), FOR(DAMAGE)},
    {FLAG("scale_gain", scale_gain, 0, "Multiplies awareness_gain by the score."), FOR(EVERY)},
    {NUMBER("max_awareness", max_awareness, "", 0, 1, 1, CAP_HELP), FOR(EVERY & ~HEARING)},
    {NUMBER("max_awareness", max_awareness, "", 0, 1, 0.9, CAP_HELP), FOR(HEARING)},
    {NUMBER("full_score", full_score, "", 0, BIG, 0,
            "The score that it takes to fill the meter. A fainter contact fills it only in proportion."),
     FOR(EVERY), ADDED},
    {NUMBER("min_score", min_score, "", 0, BIG, 0, "A contact counts only while its score is above this."), FOR(EVERY)},
    {.name = NULL}};
#undef DEF

#define DEF wary_cone_def
const wary_field wy_cone_fields[] = {CONE_ROWS(INHERITED, WARY_FIELD_OPTIONAL, 0), {.name = NULL}};
#undef DEF

#define DEF wary_curve_def
const wary_field wy_curve_fields[] = {
    {ROW(KEYS, "keys", keys, "", "[x, y] pairs with x rising. The curve is flat outside them."),
     COUNTED(key_count, WARY_MAX_CURVE_KEYS), .min = 1, .flags = WARY_FIELD_REQUIRED},
    {CHOICE("interpolation", interpolation, WORDS("linear", "step", "smooth"), WARY_CURVE_LINEAR,
            "Between keys: a straight line, the left key's value, or an S that never overshoots.")},
    {.name = NULL}};
#undef DEF
