#include "base/fusing.h"

#include "base/cpu.h"
#include "base/simd.h"
#include "wary/world.h"

// The product is 1 - 2^-60, which rounds to 1, so the sum is 0 unless that rounding is left out. The operands are
// volatile so that the compiler cannot work the answer out itself.
WY_INLINE bool skips_rounding(void) {
    volatile double above_one = 1 + 0x1p-30;
    volatile double below_one = 1 - 0x1p-30;
    volatile double minus_one = -1;
    return above_one * below_one + minus_one != 0;
}

#ifdef WY_SIMD_8
// The AVX2 kernels switch FMA on for themselves, so they can be fused when nothing else is.
WY_TARGET_FMA static bool skips_rounding_with_fma(void) {
    return skips_rounding();
}
#endif

bool wy_build_fuses(void) {
#ifdef WY_SIMD_8
    if (wy_simd_choose(WARY_SIMD_BEST) == WARY_SIMD_8) {
        return skips_rounding_with_fma();
    }
#endif
    return skips_rounding();
}
