// What differs between compilers, in one place.
#ifndef WY_COMPILER_H
#define WY_COMPILER_H

#include <float.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "wary gives the same bits everywhere only without fast-math"
#endif
#if defined(FLT_EVAL_METHOD) && FLT_EVAL_METHOD != 0
#error "wary needs floats rounded after every operation; on 32-bit x86, build with SSE2 maths"
#endif

#if defined(__GNUC__)
#if defined(__MINGW32__) && !defined(__clang__)
#define WY_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define WY_PRINTF(text, first) __attribute__((format(printf, text, first)))
#endif
#define WY_PREFETCH(address) __builtin_prefetch(address)
#define WY_INLINE static inline __attribute__((always_inline))
#define WY_OUT_OF_LINE static __attribute__((noinline))
#else
#include <intrin.h>
#define WY_PRINTF(text, first)
#define WY_PREFETCH(address) ((void)(address))
#define WY_INLINE static __forceinline
#define WY_OUT_OF_LINE static __declspec(noinline)
#endif

#define WY_COUNT(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

// The index of the lowest set bit; `bits` is not 0.
static inline uint32_t wy_lowest_bit(uint32_t bits) {
#if defined(__GNUC__)
    return (uint32_t)__builtin_ctz(bits);
#else
    unsigned long index;
    _BitScanForward(&index, bits);
    return index;
#endif
}

#endif
