// Embree's answer to "is anything in the way?", for the rivals.
#ifndef BENCH_EMBREE_H
#define BENCH_EMBREE_H

#include "town.h"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

// Built at Embree's highest quality. Free it with rtcReleaseScene().
RTCScene embree_scene(const Soup *soup);
RTCScene embree_town(const Town *town);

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

// How many of three rays are clear. They leave one point, differ only in how far they rise, and are cast as a packet.
static inline uint32_t embree_count_clear(RTCScene scene, const float from[3], float east, const float rises[3],
                                          float south) {
    _Alignas(16) static const int VALID[4] = {-1, -1, -1, 0};
    struct RTCRay4 rays = {0};
    for (int i = 0; i < 4; i++) {
        rays.org_x[i] = from[0];
        rays.org_y[i] = from[1];
        rays.org_z[i] = from[2];
        rays.dir_x[i] = east;
        rays.dir_y[i] = rises[i % 3];
        rays.dir_z[i] = south;
        rays.tnear[i] = 0.01F / sqrtf(east * east + rays.dir_y[i] * rays.dir_y[i] + south * south);
        rays.tfar[i] = 1 - rays.tnear[i];
        rays.mask[i] = ~0U;
    }
#if RTC_VERSION_MAJOR >= 4
    rtcOccluded4(VALID, scene, &rays, NULL);
#else
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcOccluded4(VALID, scene, &context, &rays);
#endif
    return (uint32_t)((rays.tfar[0] > -INFINITY) + (rays.tfar[1] > -INFINITY) + (rays.tfar[2] > -INFINITY));
}

// The first surface between `start` and `end`, which like the result's `ray.tfar` are in lengths of `way`. If there is
// none, `hit.geomID` is RTC_INVALID_GEOMETRY_ID.
static inline struct RTCRayHit embree_first_hit(RTCScene scene, const float from[3], const float way[3], float start,
                                                float end) {
    struct RTCRayHit query = {{from[0], from[1], from[2], start, way[0], way[1], way[2], 0, end, ~0U, 0, 0},
                              {.geomID = RTC_INVALID_GEOMETRY_ID}};
#if RTC_VERSION_MAJOR >= 4
    rtcIntersect1(scene, &query, NULL);
#else
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(scene, &context, &query);
#endif
    return query;
}

#endif
