#include "profile/sense_types.h"

#include "wary/level.h"

#define HAS(trait) (1U << TRAIT_##trait)
#define FIELD(name) offsetof(wary_sense_def, name)

const SenseTypeRow wy_sense_types[SENSE_TYPE_COUNT] = {
    [WARY_SENSE_SIGHT] = {.traits = HAS(CHECKED) | HAS(LOOKS) | HAS(SEES),
                          .ray_purpose = WARY_RAY_SIGHT,
                          .nothing_to_sense = "there is nobody to see"},
    [WARY_SENSE_HEARING] = {.traits = HAS(HEARS) | HAS(RANGED),
                            .ray_purpose = WARY_RAY_SOUND,
                            .least_raw_field = FIELD(min_loudness),
                            .most_raw_field = FIELD(max_loudness),
                            .nothing_to_sense = "the target has made no noise",
                            .before_weak_value = "too faint at ",
                            .before_weak_limit = ", not above min_loudness "},
    [WARY_SENSE_DAMAGE] = {.traits = HAS(HURTS),
                           .least_raw_field = FIELD(threshold),
                           .nothing_to_sense = "the target has not hit it within the window",
                           .before_weak_value = "its hits add up to ",
                           .before_weak_limit = ", under the threshold of "},
    [WARY_SENSE_PROXIMITY] = {.traits = HAS(CHECKED) | HAS(LOOKS) | HAS(RANGED) | HAS(ALL_OR_NOTHING),
                              .ray_purpose = WARY_RAY_PROXIMITY,
                              .nothing_to_sense = "there is nobody to touch"},
    [WARY_SENSE_SMELL] = {.traits = HAS(CHECKED) | HAS(SMELLS),
                          .least_raw_field = FIELD(min_intensity),
                          .nothing_to_sense = "the target has no scent about",
                          .before_weak_value = "too faint to smell at ",
                          .before_weak_limit = ", not above min_intensity "},
    [WARY_SENSE_CUSTOM] = {.traits = HAS(HOSTED), .nothing_to_sense = "no stimulus has been reported"},
};
