// Proximity: anything within range, in any direction and any light.
#include "sense/sight.h"

static void judge(const Pairing *pairing, const Reported *reported, Verdict *verdict, Ray *ray) {
    (void)reported;
    if (wy_proximity_reaches(pairing, verdict)) {
        wy_judge_occlusion(pairing, verdict, ray);
    }
}

const SenseType wy_proximity = {.judge = judge};
