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

// A fused multiply-add rounds once where a multiply and an add round twice, and only some processors have one. These
// forbid it from here on, so include this header before any arithmetic. Clang's -ffp-contract=fast overrides them, and
// no macro shows that: base/fusing.h detects it at run time.
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#elif defined(__GNUC__) && (!defined(__STRICT_ANSI__) || __GCC_IEC_559 == 0)
// This pragma can disturb other options, so it is left out where GCC does not fuse anyway: in an ISO mode such as
// -std=c17. There, asking for fusing sets __GCC_IEC_559 to 0.
#pragma GCC optimize("fp-contract=off")
#endif
// GCC 12's vectorizer fuses even when told not to. This affects only builds that enable FMA throughout, as
// -march=native does; wary's own SIMD code does not rely on the vectorizer.
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 12 && (defined(__FMA__) || defined(__FMA4__))
#pragma GCC optimize("fp-contract=off", "no-tree-loop-vectorize", "no-tree-slp-vectorize")
#endif

// Without optimisation, MinGW calls its library's sqrt(), which uses the x87 unit and so rounds twice.
#if defined(__MINGW32__) && defined(__SSE2__) && !defined(__OPTIMIZE__)
#include <emmintrin.h>
#include <math.h>
#define sqrt(x) _mm_cvtsd_f64(_mm_sqrt_pd(_mm_set_sd(x)))
#endif

// Lets one x86 function use the FMA instructions. MSVC needs no permission.
#if defined(__GNUC__) || defined(__clang__)
#define WY_TARGET_FMA __attribute__((target("fma")))
#else
#define WY_TARGET_FMA
#endif

#if defined(__GNUC__)
#if defined(__MINGW32__) && !defined(__clang__)
#define WY_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define WY_PRINTF(text, first) __attribute__((format(printf, text, first)))
#endif
#define WY_PREFETCH(address) __builtin_prefetch(address)
#define WY_RARELY(condition) __builtin_expect(!!(condition), 0) // so that registers go to the other branch
#define WY_INLINE static inline __attribute__((always_inline))
#define WY_OUT_OF_LINE static __attribute__((noinline))
#define WY_UNROLLED _Pragma("GCC unroll 32") // before a loop over a constant table, so that the table is compiled in
#define WY_ROLLED _Pragma("GCC unroll 1")    // before a short loop that is to be vectorised, which unrolling prevents
#else
#include <intrin.h>
#define WY_PRINTF(text, first)
#define WY_PREFETCH(address) ((void)(address))
#define WY_RARELY(condition) (condition)
#define WY_INLINE static __forceinline
#define WY_OUT_OF_LINE static __declspec(noinline)
#define WY_UNROLLED
#define WY_ROLLED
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
