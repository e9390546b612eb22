// The kernels, eight lanes wide. AVX2 is switched on here, so the build needs no flag and runs on any x86-64.
#include "base/simd.h"
#include "space/kernels.h"

#ifdef WY_SIMD_8
#include <immintrin.h>

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2,fma,popcnt"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC target("avx2,fma,popcnt")
#endif

// On Windows, GCC spills 32-byte values with aligned moves to a stack that it aligns to only 16.
#if defined(_WIN64) && defined(__GNUC__) && !defined(__clang__)
__asm__(".macro vmovaps operands:vararg\n vmovups \\operands\n .endm\n"
        ".macro vmovapd operands:vararg\n vmovupd \\operands\n .endm\n"
        ".macro vmovdqa operands:vararg\n vmovdqu \\operands\n .endm\n");
#endif

#include "base/simd_8.h"

#include "space/kernel_table.h"

Kernels wy_kernels_8(void) {
    return kernel_table();
}

#if defined(__clang__)
#pragma clang attribute pop
#endif
#endif
