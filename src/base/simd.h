// Which SIMD paths this build has. simd_scalar.h, simd_4.h and simd_8.h each define LANES, the type Lanes and the same
// lanes_ functions, so one source file includes one of them. simd_scalar.h says what the functions do.
#ifndef WY_SIMD_H
#define WY_SIMD_H

#include "base/compiler.h"

#if defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC)) || (defined(_M_IX86_FP) && _M_IX86_FP == 2)
#define WY_SSE2 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define WY_NEON 1
#elif defined(__wasm_simd128__)
#define WY_WASM_SIMD 1
#endif

#if defined(WY_SSE2) || defined(WY_NEON) || defined(WY_WASM_SIMD)
#define WY_SIMD_4 1
#endif

// clang-cl hides the AVX2 intrinsics unless the whole build has them.
#if defined(WY_SSE2) && (defined(__x86_64__) || defined(_M_X64)) &&                                                    \
    !(defined(__clang__) && defined(_MSC_VER) && !defined(__AVX2__))
#define WY_SIMD_8 1
#endif

// lanes_pack() for four lanes, without a branch.
WY_INLINE uint32_t wy_pack_four(uint32_t *to, const uint32_t *words, uint32_t bits) {
    uint32_t count = 0;
    for (uint32_t lane = 0; lane < 4; lane++) {
        to[count] = words[lane];
        count += bits >> lane & 1;
    }
    return count;
}

#endif
