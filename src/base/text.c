#include "base/text.h"

#include <stdio.h>

Text wy_text(char *buffer, size_t capacity) {
    if (capacity > 0) {
        buffer[0] = 0;
    }
    return (Text){buffer, capacity, 0};
}

// Drops a UTF-8 sequence that the end of the buffer cut short.
static void drop_partial_character(char *buffer, size_t length) {
    size_t start = length;
    while (start > 0 && ((unsigned char)buffer[start - 1] & 0xc0) == 0x80) {
        start--;
    }
    unsigned char lead = start > 0 ? (unsigned char)buffer[start - 1] : 0;
    size_t needed = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : lead >= 0xc0 ? 1 : 0;
    if (length - start < needed) {
        buffer[start - 1] = 0;
    }
}

void wy_write_list(Text *text, const char *format, va_list arguments) {
    size_t room = text->length < text->capacity ? text->capacity - text->length : 0;
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): the caller started it
    int written = vsnprintf(room ? text->buffer + text->length : NULL, room, format, arguments);
    text->length += written > 0 ? (size_t)written : 0;
    if (room > 0 && text->length >= text->capacity) {
        drop_partial_character(text->buffer, text->capacity - 1);
    }
}

void wy_write(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    wy_write_list(text, format, arguments);
    va_end(arguments);
}
