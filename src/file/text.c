#include "file/text.h"

#include "file/number.h"

#include <stdio.h>
#include <string.h>

TextBuffer wy_text_buffer(char *storage, size_t capacity) {
    if (capacity > 0) {
        storage[0] = 0;
    }
    return (TextBuffer){storage, capacity, 0, NULL};
}

static void make_room(TextBuffer *buffer, size_t more) {
    if (!buffer->allocator || !wy_text_fits(buffer) || buffer->length + more < buffer->capacity) {
        return;
    }
    size_t capacity = (buffer->length + more) * 2 + 256;
    char *bytes = wy_allocate(buffer->allocator, capacity);
    if (!bytes) {
        return;
    }
    if (buffer->length > 0) {
        memcpy(bytes, buffer->bytes, buffer->length);
    }
    wy_free(buffer->allocator, buffer->bytes);
    buffer->bytes = bytes;
    buffer->capacity = capacity;
}

void wy_put_bytes(TextBuffer *buffer, const char *bytes, size_t length) {
    make_room(buffer, length);
    if (buffer->length < buffer->capacity) {
        size_t fits = buffer->capacity - 1 - buffer->length;
        fits = length < fits ? length : fits;
        while (fits > 0 && fits < length && (bytes[fits] & 0xc0) == 0x80) {
            fits--; // never cut a character in two
        }
        memcpy(buffer->bytes + buffer->length, bytes, fits);
        buffer->bytes[buffer->length + fits] = 0;
    }
    buffer->length += length;
}

void wy_put(TextBuffer *buffer, const char *text) {
    wy_put_bytes(buffer, text, strlen(text));
}

void wy_put_format(TextBuffer *buffer, const char *format, ...) {
    char piece[1024];
    va_list arguments;
    va_start(arguments, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it was just started
    vsnprintf(piece, sizeof piece, format, arguments);
    va_end(arguments);
    wy_put(buffer, piece);
}

size_t wy_decode_utf8(const char *text, uint32_t *character) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    uint32_t first = (unsigned char)text[0];
    *character = first;
    if (first < 0x80) {
        return 1;
    }
    size_t length = first >= 0xf0 ? 4 : first >= 0xe0 ? 3 : 2;
    uint32_t value = first & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) {
            return 0;
        }
        value = value << 6 | (uint32_t)(text[i] & 0x3f);
    }
    if (first < 0xc0 || first > 0xf4 || value < least[length] || value > 0x10ffff || value >> 11 == 0xd800 >> 11) {
        return 0;
    }
    *character = value;
    return length;
}

// Control characters, line separators, and the marks that reorder a terminal's line.
static bool is_unprintable(uint32_t c) {
    return c < 0x20 || (c >= 0x7f && c <= 0xa0) || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069) ||
           c == 0xfeff || c == 0xfffe || c == 0xffff;
}

static void put_escaped(TextBuffer *buffer, const char *text, bool quoted) {
    while (*text) {
        uint32_t character;
        size_t length = wy_decode_utf8(text, &character);
        if (length == 0 || is_unprintable(character)) {
            wy_put_format(buffer, "\\u%04x", length ? (unsigned)character : 0xfffdU);
        } else if (quoted && (character == '"' || character == '\\')) {
            wy_put_format(buffer, "\\%c", *text);
        } else {
            wy_put_bytes(buffer, text, length);
        }
        text += length ? length : 1;
    }
}

void wy_put_quoted(TextBuffer *buffer, const char *text) {
    wy_put(buffer, "\"");
    put_escaped(buffer, text, true);
    wy_put(buffer, "\"");
}

void wy_put_printable(TextBuffer *buffer, const char *text) {
    put_escaped(buffer, text, false);
}

void wy_put_vector(TextBuffer *buffer, const double vector[3], const char *comma) {
    for (int i = 0; i < 3; i++) {
        wy_put(buffer, i ? comma : "[");
        wy_put(buffer, wy_rounded_text(vector[i]).text);
    }
    wy_put(buffer, "]");
}

bool wy_same_word(const char *a, const char *b) {
    for (; *a && wy_lower_case(*a) == wy_lower_case(*b); a++, b++) {
    }
    return !*a && !*b;
}
