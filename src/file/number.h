// Numbers to and from text, the same in every locale.
#ifndef WY_FILE_NUMBER_H
#define WY_FILE_NUMBER_H

#include "base/compiler.h"

// Reads a decimal number such as 5, -.5 or 1e3 from the start of `text`. Returns what follows it, or NULL if there is
// none. The result is correctly rounded, and infinite on overflow.
const char *wy_scan_number(const char *text, double *value);

// Reads digits, and nothing else, as an exact 64-bit number.
bool wy_scan_whole(const char *text, uint64_t *value);

typedef struct NumberText {
    char text[40];
} NumberText;

// The fewest digits that read back as the same finite number.
NumberText wy_number_text(double value);

// The same, after rounding to six decimal places.
NumberText wy_rounded_text(double value);

#endif
