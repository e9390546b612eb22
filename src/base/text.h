// Writing into a fixed buffer. Text that does not fit is cut between characters, and still counted.
#ifndef WY_TEXT_H
#define WY_TEXT_H

#include "base/compiler.h"

#include <stdarg.h>

typedef struct Text {
    char *buffer;
    size_t capacity;
    size_t length; // of all that was written, cut or not
} Text;

// `buffer` may be NULL if `capacity` is 0.
Text wy_text(char *buffer, size_t capacity);
void wy_write(Text *text, const char *format, ...) WY_PRINTF(2, 3);
void wy_write_list(Text *text, const char *format, va_list arguments) WY_PRINTF(2, 0);

#endif
