#include "base/cpu.h"

#include "base/simd.h"
#include "wary/world.h"

#ifdef WY_SIMD_8
#ifdef _MSC_VER
#include <intrin.h>
#else
#include <cpuid.h>
#endif

typedef struct Registers {
    uint32_t a, b, c, d;
} Registers;

static Registers identify(int leaf) {
#ifdef _MSC_VER
    int words[4];
    __cpuidex(words, leaf, 0);
    return (Registers){(uint32_t)words[0], (uint32_t)words[1], (uint32_t)words[2], (uint32_t)words[3]};
#else
    Registers registers;
    __cpuid_count(leaf, 0, registers.a, registers.b, registers.c, registers.d);
    return registers;
#endif
}

// A bit for each kind of register that the operating system saves.
static uint32_t saved_registers(void) {
#ifdef _MSC_VER
    return (uint32_t)_xgetbv(0);
#else
    uint32_t low;
    uint32_t high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
#endif
}

static bool has_avx2(void) {
    const uint32_t fma_xsave_avx = 1U << 12 | 1U << 27 | 1U << 28;
    const uint32_t xmm_ymm = 6;
    const uint32_t avx2 = 1U << 5;
    return identify(0).a >= 7 && (identify(1).c & fma_xsave_avx) == fma_xsave_avx &&
           (saved_registers() & xmm_ymm) == xmm_ymm && (identify(7).b & avx2) != 0;
}
#endif

int32_t wy_simd_choose(int32_t wanted) {
    if (wanted == WARY_SIMD_SCALAR) {
        return WARY_SIMD_SCALAR;
    }
#ifdef WY_SIMD_8
    if (wanted != WARY_SIMD_4 && has_avx2()) {
        return WARY_SIMD_8;
    }
#endif
#ifdef WY_SIMD_4
    return WARY_SIMD_4;
#else
    return WARY_SIMD_SCALAR;
#endif
}
