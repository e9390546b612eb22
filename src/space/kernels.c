// The scalar kernels, and the choice between paths.
#include "base/simd_scalar.h"

#include "space/kernel_table.h"

Kernels wy_kernels(int32_t simd) {
    switch (simd) {
#ifdef WY_SIMD_8
    case WARY_SIMD_8:
        return wy_kernels_8();
#endif
#ifdef WY_SIMD_4
    case WARY_SIMD_4:
        return wy_kernels_4();
#endif
    default:
        return kernel_table();
    }
}
