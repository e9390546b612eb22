#include "profile/sense_types.h"

#include "wary/level.h"

#define HAS(trait) (1U << TRAIT_##trait)

const SenseTypeRow wy_sense_types[SENSE_TYPE_COUNT] = {
    [WARY_SENSE_SIGHT] = {.traits = HAS(CHECKED) | HAS(LOOKS) | HAS(SEES), .ray_purpose = WARY_RAY_SIGHT},
    [WARY_SENSE_HEARING] = {.ray_purpose = WARY_RAY_SOUND},
    [WARY_SENSE_DAMAGE] = {.traits = HAS(HURTS)},
    [WARY_SENSE_PROXIMITY] = {.traits = HAS(CHECKED) | HAS(LOOKS), .ray_purpose = WARY_RAY_PROXIMITY},
    [WARY_SENSE_SMELL] = {.traits = HAS(CHECKED)},
    [WARY_SENSE_CUSTOM] = {.traits = HAS(HOSTED)},
};
