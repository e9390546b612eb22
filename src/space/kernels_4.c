// The kernels, four lanes wide.
#include "base/simd.h"
#include "space/kernels.h"

#ifdef WY_SIMD_4
#include "base/simd_4.h"

#include "space/kernel_table.h"

Kernels wy_kernels_4(void) {
    return kernel_table();
}
#endif
