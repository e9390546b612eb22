// The SIMD wrapper, eight lanes wide: AVX2 with FMA, which the including file switches on. See simd_scalar.h.
#ifndef WY_SIMD_8_H
#define WY_SIMD_8_H

#include "base/simd.h"

#include <immintrin.h>

enum { LANES = 8 };

typedef __m256 Lanes;

WY_INLINE Lanes lanes_of(float x, float y, float z) {
    return _mm256_setr_ps(x, y, z, 0, 0, 0, 0, 0);
}

WY_INLINE Lanes lanes_splat(float value) {
    return _mm256_set1_ps(value);
}

WY_INLINE Lanes lanes_load(const float *values) {
    return _mm256_loadu_ps(values);
}

WY_INLINE void lanes_store(float *values, Lanes a) {
    _mm256_storeu_ps(values, a);
}

WY_INLINE void lanes_truncate(uint32_t *values, Lanes a) {
    _mm256_storeu_si256((__m256i *)values, _mm256_cvttps_epi32(a));
}

WY_INLINE Lanes lanes_add(Lanes a, Lanes b) {
    return _mm256_add_ps(a, b);
}

WY_INLINE Lanes lanes_sub(Lanes a, Lanes b) {
    return _mm256_sub_ps(a, b);
}

WY_INLINE Lanes lanes_mul(Lanes a, Lanes b) {
    return _mm256_mul_ps(a, b);
}

WY_INLINE Lanes lanes_div(Lanes a, Lanes b) {
    return _mm256_div_ps(a, b);
}

WY_INLINE Lanes lanes_min(Lanes a, Lanes b) {
    return _mm256_min_ps(a, b);
}

WY_INLINE Lanes lanes_max(Lanes a, Lanes b) {
    return _mm256_max_ps(a, b);
}

WY_INLINE Lanes lanes_sqrt(Lanes a) {
    return _mm256_sqrt_ps(a);
}

WY_INLINE Lanes lanes_flip(Lanes a, Lanes sign) {
    return _mm256_xor_ps(a, _mm256_and_ps(sign, _mm256_set1_ps(-0.0F)));
}

WY_INLINE uint32_t lanes_at_most(Lanes a, Lanes b) {
    return (uint32_t)_mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_LE_OQ));
}

WY_INLINE Lanes lanes_mul_add(Lanes a, Lanes b, Lanes c) {
    return _mm256_fmadd_ps(a, b, c);
}

WY_INLINE Lanes lanes_mul_sub(Lanes a, Lanes b, Lanes c) {
    return _mm256_fmsub_ps(a, b, c);
}

// For each byte, the numbers of its set bits from the lowest up, one to a byte. Each macro adds one lower bit.
#define SET_BITS_1(later) (later), (later) << 8
#define SET_BITS_2(later) SET_BITS_1(later), SET_BITS_1((later) << 8 | 1)
#define SET_BITS_3(later) SET_BITS_2(later), SET_BITS_2((later) << 8 | 2)
#define SET_BITS_4(later) SET_BITS_3(later), SET_BITS_3((later) << 8 | 3)
#define SET_BITS_5(later) SET_BITS_4(later), SET_BITS_4((later) << 8 | 4)
#define SET_BITS_6(later) SET_BITS_5(later), SET_BITS_5((later) << 8 | 5)
#define SET_BITS_7(later) SET_BITS_6(later), SET_BITS_6((later) << 8 | 6)
static const uint64_t SET_BITS[256] = {SET_BITS_7(0ULL), SET_BITS_7(7ULL)};

WY_INLINE uint32_t lanes_pack(uint32_t *to, const uint32_t *words, uint32_t bits) {
    __m256i order = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&SET_BITS[bits]));
    _mm256_storeu_si256((__m256i *)to, _mm256_permutevar8x32_epi32(_mm256_loadu_si256((const __m256i *)words), order));
    return (uint32_t)_mm_popcnt_u32(bits);
}

#endif
