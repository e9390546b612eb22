// Prints whether the build that it is part of fuses multiplies and adds. See check-guard.
#include "base/fusing.h"

#include <stdio.h>

int main(void) {
    puts(wy_build_fuses() ? "fused" : "unfused");
    return 0;
}
