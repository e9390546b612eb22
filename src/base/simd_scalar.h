// The reference for the SIMD wrapper: four lanes in plain C.
#ifndef WY_SIMD_SCALAR_H
#define WY_SIMD_SCALAR_H

#include "base/simd.h"

#include <math.h>

enum { LANES = 4 };

typedef struct Lanes {
    float at[LANES];
} Lanes;

#define RETURN_EACH_LANE(expression)                                                                                   \
    Lanes result;                                                                                                      \
    for (int i = 0; i < LANES; i++) {                                                                                  \
        result.at[i] = (expression);                                                                                   \
    }                                                                                                                  \
    return result

static inline Lanes lanes_splat(float value) {
    RETURN_EACH_LANE(value);
}

// The lanes after the third are 0.
static inline Lanes lanes_of(float x, float y, float z) {
    return (Lanes){{x, y, z, 0}};
}

// `values` need not be aligned.
static inline Lanes lanes_load(const float *values) {
    RETURN_EACH_LANE(values[i]);
}

static inline void lanes_store(float *values, Lanes a) {
    for (int i = 0; i < LANES; i++) {
        values[i] = a.at[i];
    }
}

// Stores the whole parts of numbers from 0 to below 2^31.
static inline void lanes_truncate(uint32_t *values, Lanes a) {
    for (int i = 0; i < LANES; i++) {
        values[i] = (uint32_t)a.at[i];
    }
}

static inline Lanes lanes_add(Lanes a, Lanes b) {
    RETURN_EACH_LANE(a.at[i] + b.at[i]);
}

static inline Lanes lanes_sub(Lanes a, Lanes b) {
    RETURN_EACH_LANE(a.at[i] - b.at[i]);
}

static inline Lanes lanes_mul(Lanes a, Lanes b) {
    RETURN_EACH_LANE(a.at[i] * b.at[i]);
}

static inline Lanes lanes_div(Lanes a, Lanes b) {
    RETURN_EACH_LANE(a.at[i] / b.at[i]);
}

// a * b + c and a * b - c. Some paths round once and others twice, so these are for filters that allow for rounding.
static inline Lanes lanes_mul_add(Lanes a, Lanes b, Lanes c) {
    return lanes_add(lanes_mul(a, b), c);
}

static inline Lanes lanes_mul_sub(Lanes a, Lanes b, Lanes c) {
    return lanes_sub(lanes_mul(a, b), c);
}

// Two NaNs give a NaN. Paths differ on one.
static inline Lanes lanes_min(Lanes a, Lanes b) {
    RETURN_EACH_LANE(a.at[i] < b.at[i] ? a.at[i] : b.at[i]);
}

static inline Lanes lanes_max(Lanes a, Lanes b) {
    RETURN_EACH_LANE(a.at[i] > b.at[i] ? a.at[i] : b.at[i]);
}

static inline Lanes lanes_sqrt(Lanes a) {
    RETURN_EACH_LANE((float)sqrt((double)a.at[i]));
}

// `a`, negated where `sign` is negative. Paths differ on -0.
static inline Lanes lanes_flip(Lanes a, Lanes sign) {
    RETURN_EACH_LANE(sign.at[i] < 0 ? -a.at[i] : a.at[i]);
}

// A bit for each lane where a <= b.
static inline uint32_t lanes_at_most(Lanes a, Lanes b) {
    uint32_t bits = 0;
    for (int i = 0; i < LANES; i++) {
        bits |= (uint32_t)(a.at[i] <= b.at[i]) << i;
    }
    return bits;
}

// Copies the words whose bits are set to the front of `to`, which has room for LANES, and returns how many.
static inline uint32_t lanes_pack(uint32_t *to, const uint32_t *words, uint32_t bits) {
    return wy_pack_four(to, words, bits);
}

#endif
