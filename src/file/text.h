// Text that is built up piece by piece.
#ifndef WY_FILE_TEXT_H
#define WY_FILE_TEXT_H

#include "base/alloc.h"

#include <stdarg.h>

// With an allocator it grows. Without one it is cut to its capacity, while `length` goes on counting.
typedef struct TextBuffer {
    char *bytes;
    size_t capacity;
    size_t length;
    const Allocator *allocator;
} TextBuffer;

TextBuffer wy_text_buffer(char *storage, size_t capacity);
#define WY_TEXT_BUFFER(array) wy_text_buffer(array, sizeof(array))

// False if some of the text did not fit.
static inline bool wy_text_fits(const TextBuffer *buffer) {
    return buffer->length == 0 || buffer->length < buffer->capacity;
}

void wy_put(TextBuffer *buffer, const char *text);
void wy_put_bytes(TextBuffer *buffer, const char *bytes, size_t length);
// For short pieces, without floating-point conversions: those depend on the locale.
void wy_put_format(TextBuffer *buffer, const char *format, ...) WY_PRINTF(2, 3);

// In double quotes, with escapes that both JSON and YAML read.
void wy_put_quoted(TextBuffer *buffer, const char *text);
// With control characters and broken UTF-8 as visible escapes.
void wy_put_printable(TextBuffer *buffer, const char *text);
// "[x,y,z]" with `comma` between the numbers, rounded.
void wy_put_vector(TextBuffer *buffer, const double vector[3], const char *comma);

// Decodes one character and returns its length in bytes; 0 if it is not valid UTF-8.
size_t wy_decode_utf8(const char *text, uint32_t *character);

static inline int wy_lower_case(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

// Compares without regard to the case of ASCII letters.
bool wy_same_word(const char *a, const char *b);

#endif
