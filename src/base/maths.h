// Vectors and the few functions that libm does not round the same way everywhere.
#ifndef WY_MATHS_H
#define WY_MATHS_H

#include "base/compiler.h"

#include <math.h>

#define WY_NEVER ((double)INFINITY)

// Two times this close are the same instant. The clock stops, after 8 years, before its rounding nears that.
#define WY_INSTANT 1e-7
#define WY_LONGEST_RUN 2.525e8

// Values typed as equal must compare as equal, whatever arithmetic they went through.
#define WY_TOLERANCE 1e-6

// Facings are floats, so an angle exactly on a limit needs this much slack in its cosine.
#define WY_COS_SLACK 2e-7

typedef struct Vec3 {
    double x, y, z;
} Vec3;

typedef struct Vec3f {
    float x, y, z;
} Vec3f;

static inline double wy_min(double a, double b) {
    return a < b ? a : b;
}

static inline double wy_max(double a, double b) {
    return a > b ? a : b;
}

static inline double wy_clamp(double value, double low, double high) {
    return wy_min(wy_max(value, low), high);
}

// The greatest, and the least, that still count as equal to `limit`.
static inline double wy_greatest_equal(double limit) {
    return limit * (1 + copysign(WY_TOLERANCE, limit));
}

static inline double wy_least_equal(double limit) {
    return limit * (1 - copysign(WY_TOLERANCE, limit));
}

static inline bool wy_above(double value, double limit) {
    return value > wy_greatest_equal(limit);
}

static inline bool wy_at_least(double value, double limit) {
    return value >= wy_least_equal(limit);
}

// Whether the moment `when` has come by `now`.
static inline bool wy_reached(double when, double now) {
    return when <= now + WY_INSTANT;
}

static inline Vec3 wy_vec(const double v[3]) {
    return (Vec3){v[0], v[1], v[2]};
}

static inline void wy_store(double out[3], Vec3 v) {
    out[0] = v.x;
    out[1] = v.y;
    out[2] = v.z;
}

static inline Vec3 wy_widen(Vec3f v) {
    return (Vec3){v.x, v.y, v.z};
}

static inline Vec3f wy_narrow(Vec3 v) {
    return (Vec3f){(float)v.x, (float)v.y, (float)v.z};
}

static inline Vec3 wy_add(Vec3 a, Vec3 b) {
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3 wy_sub(Vec3 a, Vec3 b) {
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3 wy_scale(Vec3 v, double factor) {
    return (Vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline double wy_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 wy_cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double wy_length(Vec3 v) {
    return sqrt(wy_dot(v, v));
}

static inline double wy_distance(Vec3 a, Vec3 b) {
    return wy_length(wy_sub(a, b));
}

// A way as seen from above. `up` is of unit length.
static inline Vec3 wy_level_part(Vec3 up, Vec3 way) {
    return wy_sub(way, wy_scale(up, wy_dot(way, up)));
}

// Exact at multiples of 90 degrees.
double wy_cos_degrees(double degrees);
double wy_sin_degrees(double degrees);

// The angle of (x, y) from the x axis, from 0 to 180 degrees; `y` is not negative. The origin gives 0.
double wy_angle_degrees(double y, double x);
double wy_degrees_between(Vec3 a, Vec3 b);

// `share` to the power of `exponent`, for a share from DBL_MIN to 1 and an exponent of 0 or more. Anything under
// 2^-1000 is 0.
double wy_power(double share, double exponent);

static inline uint32_t wy_count_bits(uint32_t bits) {
    uint32_t count = 0;
    for (; bits; bits &= bits - 1) {
        count++;
    }
    return count;
}

// The index of the lowest set bit; `bits` is not 0.
static inline uint32_t wy_lowest_bit64(uint64_t bits) {
    return (uint32_t)bits ? wy_lowest_bit((uint32_t)bits) : 32 + wy_lowest_bit((uint32_t)(bits >> 32));
}

// Scrambles 64 bits; the base of every hash and random number.
static inline uint64_t wy_mix(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

static inline uint64_t wy_hash(uint64_t hash, uint64_t value) {
    return wy_mix(hash + 0x9e3779b97f4a7c15U + wy_mix(value));
}

uint64_t wy_hash_bytes(uint64_t hash, const void *bytes, size_t length);

// A random number in [0, 1) that depends on its key alone, so neither threads nor order can change it.
static inline double wy_random(uint64_t key) {
    return (double)(wy_mix(key) >> 11) / 9007199254740992.0;
}

#endif
