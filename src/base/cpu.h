// Which SIMD path this machine runs.
#ifndef WY_CPU_H
#define WY_CPU_H

#include "base/compiler.h"

// The widest enum wary_simd that this build and processor have, no wider than `wanted`; never WARY_SIMD_BEST.
int32_t wy_simd_choose(int32_t wanted);

#endif
