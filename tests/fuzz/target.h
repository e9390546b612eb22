// What libFuzzer calls with each input. The target aborts if it finds a fault.
#ifndef TARGET_H
#define TARGET_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

// Far more than the small worlds here need, so that an input which asks for more is refused rather than slow.
enum { MOST_BYTES = 64 << 20 };

#endif
