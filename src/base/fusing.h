// Detects a build in which the compiler has fused multiplies and adds in spite of base/compiler.h.
#ifndef WY_FUSING_H
#define WY_FUSING_H

#include "base/compiler.h"

#define WY_FUSING_REFUSAL                                                                                              \
    "wary was compiled to fuse multiplies and adds, which changes its results: compile it with -ffp-contract=off"

// Whether any code that this processor can run is fused. It assumes that all of wary was compiled with the same flags.
bool wy_build_fuses(void);

#endif
