// Proximity: anything within range, in any direction and any light.
#include "sense/absence.h"
#include "sense/sight.h"

static void judge(const Pairing *pairing, const Reported *reported, Finding *finding, Ray *ray) {
    (void)reported;
    if (wy_reaches(pairing, finding)) {
        wy_judge_occlusion(pairing, finding, ray);
    }
}

const SenseType wy_proximity = {.land = wy_land_absence, .judge = judge};
