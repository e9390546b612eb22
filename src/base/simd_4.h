// The SIMD wrapper, four lanes wide: SSE2, NEON or WebAssembly SIMD. See simd_scalar.h.
#ifndef WY_SIMD_4_H
#define WY_SIMD_4_H

#include "base/simd.h"

enum { LANES = 4 };

#if defined(WY_SSE2)
#include <emmintrin.h>

typedef __m128 Lanes;

WY_INLINE Lanes lanes_of(float x, float y, float z) {
    return _mm_setr_ps(x, y, z, 0);
}

WY_INLINE Lanes lanes_splat(float value) {
    return _mm_set1_ps(value);
}

WY_INLINE Lanes lanes_load(const float *values) {
    return _mm_loadu_ps(values);
}

WY_INLINE void lanes_store(float *values, Lanes a) {
    _mm_storeu_ps(values, a);
}

WY_INLINE void lanes_truncate(uint32_t *values, Lanes a) {
    _mm_storeu_si128((__m128i *)values, _mm_cvttps_epi32(a));
}

WY_INLINE Lanes lanes_add(Lanes a, Lanes b) {
    return _mm_add_ps(a, b);
}

WY_INLINE Lanes lanes_sub(Lanes a, Lanes b) {
    return _mm_sub_ps(a, b);
}

WY_INLINE Lanes lanes_mul(Lanes a, Lanes b) {
    return _mm_mul_ps(a, b);
}

WY_INLINE Lanes lanes_div(Lanes a, Lanes b) {
    return _mm_div_ps(a, b);
}

WY_INLINE Lanes lanes_min(Lanes a, Lanes b) {
    return _mm_min_ps(a, b);
}

WY_INLINE Lanes lanes_max(Lanes a, Lanes b) {
    return _mm_max_ps(a, b);
}

WY_INLINE Lanes lanes_sqrt(Lanes a) {
    return _mm_sqrt_ps(a);
}

WY_INLINE Lanes lanes_flip(Lanes a, Lanes sign) {
    return _mm_xor_ps(a, _mm_and_ps(sign, _mm_set1_ps(-0.0F)));
}

WY_INLINE uint32_t lanes_at_most(Lanes a, Lanes b) {
    return (uint32_t)_mm_movemask_ps(_mm_cmple_ps(a, b));
}

#elif defined(WY_NEON)
#include <arm_neon.h>

typedef float32x4_t Lanes;

WY_INLINE Lanes lanes_of(float x, float y, float z) {
    return vsetq_lane_f32(z, vsetq_lane_f32(y, vsetq_lane_f32(x, vdupq_n_f32(0), 0), 1), 2);
}

WY_INLINE Lanes lanes_splat(float value) {
    return vdupq_n_f32(value);
}

WY_INLINE Lanes lanes_load(const float *values) {
    return vld1q_f32(values);
}

WY_INLINE void lanes_store(float *values, Lanes a) {
    vst1q_f32(values, a);
}

WY_INLINE void lanes_truncate(uint32_t *values, Lanes a) {
    vst1q_u32(values, vcvtq_u32_f32(a));
}

WY_INLINE Lanes lanes_add(Lanes a, Lanes b) {
    return vaddq_f32(a, b);
}

WY_INLINE Lanes lanes_sub(Lanes a, Lanes b) {
    return vsubq_f32(a, b);
}

WY_INLINE Lanes lanes_mul(Lanes a, Lanes b) {
    return vmulq_f32(a, b);
}

WY_INLINE Lanes lanes_div(Lanes a, Lanes b) {
    return vdivq_f32(a, b);
}

WY_INLINE Lanes lanes_min(Lanes a, Lanes b) {
    return vminq_f32(a, b);
}

WY_INLINE Lanes lanes_max(Lanes a, Lanes b) {
    return vmaxq_f32(a, b);
}

WY_INLINE Lanes lanes_sqrt(Lanes a) {
    return vsqrtq_f32(a);
}

WY_INLINE Lanes lanes_flip(Lanes a, Lanes sign) {
    uint32x4_t bit = vandq_u32(vreinterpretq_u32_f32(sign), vdupq_n_u32(0x80000000U));
    return vreinterpretq_f32_u32(veorq_u32(vreinterpretq_u32_f32(a), bit));
}

WY_INLINE uint32_t lanes_at_most(Lanes a, Lanes b) {
    static const uint32_t BITS[LANES] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vcleq_f32(a, b), vld1q_u32(BITS)));
}

#else
#include <wasm_simd128.h>

typedef v128_t Lanes;

WY_INLINE Lanes lanes_of(float x, float y, float z) {
    return wasm_f32x4_make(x, y, z, 0);
}

WY_INLINE Lanes lanes_splat(float value) {
    return wasm_f32x4_splat(value);
}

WY_INLINE Lanes lanes_load(const float *values) {
    return wasm_v128_load(values);
}

WY_INLINE void lanes_store(float *values, Lanes a) {
    wasm_v128_store(values, a);
}

WY_INLINE void lanes_truncate(uint32_t *values, Lanes a) {
    wasm_v128_store(values, wasm_i32x4_trunc_sat_f32x4(a));
}

WY_INLINE Lanes lanes_add(Lanes a, Lanes b) {
    return wasm_f32x4_add(a, b);
}

WY_INLINE Lanes lanes_sub(Lanes a, Lanes b) {
    return wasm_f32x4_sub(a, b);
}

WY_INLINE Lanes lanes_mul(Lanes a, Lanes b) {
    return wasm_f32x4_mul(a, b);
}

WY_INLINE Lanes lanes_div(Lanes a, Lanes b) {
    return wasm_f32x4_div(a, b);
}

WY_INLINE Lanes lanes_min(Lanes a, Lanes b) {
    return wasm_f32x4_pmin(a, b);
}

WY_INLINE Lanes lanes_max(Lanes a, Lanes b) {
    return wasm_f32x4_pmax(a, b);
}

WY_INLINE Lanes lanes_sqrt(Lanes a) {
    return wasm_f32x4_sqrt(a);
}

WY_INLINE Lanes lanes_flip(Lanes a, Lanes sign) {
    return wasm_v128_xor(a, wasm_v128_and(sign, wasm_f32x4_splat(-0.0F)));
}

WY_INLINE uint32_t lanes_at_most(Lanes a, Lanes b) {
    return wasm_i32x4_bitmask(wasm_f32x4_le(a, b));
}

#endif

WY_INLINE Lanes lanes_mul_add(Lanes a, Lanes b, Lanes c) {
    return lanes_add(lanes_mul(a, b), c);
}

WY_INLINE Lanes lanes_mul_sub(Lanes a, Lanes b, Lanes c) {
    return lanes_sub(lanes_mul(a, b), c);
}

WY_INLINE uint32_t lanes_pack(uint32_t *to, const uint32_t *words, uint32_t bits) {
    return wy_pack_four(to, words, bits);
}

#endif
