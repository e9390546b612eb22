// Embree's answer to "is anything in the way?", for the rivals.
#ifndef BENCH_EMBREE_H
#define BENCH_EMBREE_H

#include "soup.h"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

// Built at Embree's highest quality. Free it with rtcReleaseScene().
RTCScene embree_scene(const Soup *soup);

// Like wary's, the ray ignores its first and last centimetre.
static inline bool embree_blocked(RTCScene scene, const float from[3], const float way[3], float length) {
    float trim = 0.01F / length;
    struct RTCRay ray = {from[0], from[1], from[2], trim, way[0], way[1], way[2], 0, 1 - trim, ~0U, 0, 0};
#if RTC_VERSION_MAJOR >= 4
    rtcOccluded1(scene, &ray, NULL);
#else
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcOccluded1(scene, &context, &ray);
#endif
    return ray.tfar < 0;
}

#endif
